//! The device code in a file.

mod elf;
mod embedded;
mod fatbin;
mod image;
mod sycl;

use object::read::archive::ArchiveFile;

pub use image::{Form, Image};

use crate::{Parsed, bitcode, cubin, ptx, spirv};

/// One module, in each form that the file has of it.
pub struct Unit<'a> {
    /// The member of an archive that it is in.
    pub member: Option<String>,
    pub images: Vec<Image<'a>>,
    /// Whether it is what a device link reads, and so may be called from other modules.
    pub is_relocatable: bool,
}

impl<'a> Unit<'a> {
    fn new(images: Vec<Image<'a>>) -> Self {
        Self { member: None, images, is_relocatable: false }
    }

    fn of(form: Form, bytes: &'a [u8]) -> Self {
        Self::new(vec![Image::new(form, bytes)])
    }

    fn missing(form: Form) -> Self {
        Self::of(form, &[])
    }
}

/// Where to look in a host's file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    /// Where compilers put kernels.
    Quick,
    /// Also in all its data, and among the libraries that it needs.
    Thorough,
}

const ELF: &[u8] = b"\x7fELF";

/// Every module in a file; `None` if the file is of no kind that can hold one.
pub fn units(bytes: &[u8], search: Search) -> Parsed<Option<Vec<Unit<'_>>>> {
    if bytes.starts_with(b"!<arch>\n") || bytes.starts_with(b"!<thin>\n") {
        return members(bytes, search).map(Some);
    }
    outside_archives(bytes, search)
}

fn outside_archives(bytes: &[u8], search: Search) -> Parsed<Option<Vec<Unit<'_>>>> {
    let form = match bytes {
        _ if bytes.starts_with(fatbin::MAGIC) => return fatbin::units(bytes).map(Some),
        _ if bytes.starts_with(ELF) => match number(bytes, 18, 2) {
            Some(cubin::MACHINE) => Form::Cubin,
            Some(sycl::INTEL_GPU) => return Ok(Some(sycl::units(bytes, None))),
            _ => return elf::units(bytes, search).map(Some),
        },
        _ if bytes.starts_with(spirv::MAGIC) => Form::Spirv,
        _ if bytes.starts_with(bitcode::MAGIC) => Form::Bitcode,
        _ if ptx::is_start(bytes) => Form::Ptx,
        _ => return Ok(None),
    };
    Ok(Some(vec![Unit::of(form, bytes)]))
}

fn members(bytes: &[u8], search: Search) -> Parsed<Vec<Unit<'_>>> {
    let archive = ArchiveFile::parse(bytes).map_err(|error| error.to_string())?;
    if archive.is_thin() {
        return Err("it is a thin archive, which holds no code; name its members".into());
    }
    let mut all = Vec::new();
    for member in archive.members() {
        let member = member.map_err(|error| error.to_string())?;
        let name = String::from_utf8_lossy(member.name());
        let data = member.data(bytes).map_err(|error| error.to_string());
        let units = data.and_then(|data| outside_archives(data, search));
        let units = units.map_err(|cause| format!("{name}: {cause}"))?.into_iter().flatten();
        all.extend(units.map(|unit| Unit { member: Some(name.to_string()), ..unit }));
    }
    Ok(all)
}

/// The `length` bytes from `start` on.
fn part(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(start.try_into().ok()?..)?.get(..length.try_into().ok()?)
}

/// A little-endian number of `width` bytes.
pub fn number(bytes: &[u8], at: u64, width: u64) -> Option<u64> {
    Some(part(bytes, at, width)?.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
}

/// The bytes before the first zero.
pub fn until_zero(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())]
}

//! The images of device code that DPC++ writes.

use std::collections::HashMap;

use memchr::memmem;
use object::{Object, ObjectSection, ObjectSegment, ObjectSymbol, RelocationTarget};

use super::elf::File;
use super::image::Packing;
use super::{Form, Image, Unit, embedded, number, part, until_zero};
use crate::{bitcode, spirv};

/// ELF's number for the machine.
pub const INTEL_GPU: u64 = 205;

const OFFLOAD_BINARY: &[u8] = b"\x10\xff\x10\xad";
const ZSTD: &[u8] = b"\x28\xb5\x2f\xfd";

/// The images that a linked file hands to SYCL's runtime, each with its options for the driver.
pub fn registered<'a>(file: &File<'a>) -> Vec<(&'a [u8], String)> {
    if !file.dynamic_symbols().any(|symbol| symbol.name() == Ok("__sycl_register_lib")) {
        return Vec::new();
    }
    let relocations = file.dynamic_relocations().into_iter().flatten();
    let relocated: HashMap<u64, u64> = relocations
        .filter(|(_, it)| it.target() == RelocationTarget::Absolute)
        .map(|(address, it)| (address, it.addend() as u64))
        .collect();
    let memory = |address: u64| {
        file.segments().find_map(|segment| {
            let rest = segment.data().ok()?.get(address.checked_sub(segment.address())? as usize..);
            rest.filter(|rest| !rest.is_empty())
        })
    };
    // The runtime's `sycl_device_binary_struct`, which has two more pointers before version 3.
    let described = |address: u64, head: &[u8]| {
        let &[version @ 1..=3, 0, 4, _, 0, 0, 0, 0] = head else { return None };
        let pointer = |index: u64| {
            let place = address.checked_add(8 * index)?;
            relocated.get(&place).copied().or_else(|| number(memory(place)?, 0, 8))
        };
        let text = |index| Some(until_zero(memory(pointer(index)?)?));
        let start = if version < 3 { 6 } else { 4 };
        let length = pointer(start + 1)?.checked_sub(pointer(start)?).filter(|&it| it > 0)?;
        let image = part(memory(pointer(start)?)?, 0, length)?;
        Some((image, String::from_utf8_lossy(&[text(2)?, text(3)?].join(&b' ')).into()))
    };
    let constant = file.sections().filter(|it| matches!(it.name(), Ok(".rodata" | ".data.rel.ro")));
    let words = constant.flat_map(|section| {
        let words = section.data().unwrap_or_default().chunks_exact(8).zip(0..);
        let first = section.address();
        words.map(move |(word, index)| (first.wrapping_add(8 * index), word))
    });
    words.filter_map(|(address, head)| described(address, head)).collect()
}

/// The images in LLVM's offload binaries, if `bytes` are such; else `bytes`.
pub fn unwrapped(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let start = bytes.iter().position(|&byte| byte != 0)?;
        let whole = &std::mem::take(&mut bytes)[start..];
        let wrapped = || {
            let size = number(whole.strip_prefix(OFFLOAD_BINARY)?, 4, 8).filter(|&it| it > 0)?;
            let (binary, rest) = whole.split_at_checked(size as usize)?;
            let entry = part(binary, number(binary, 16, 8)?, 40)?;
            Some((part(binary, number(entry, 24, 8)?, number(entry, 32, 8)?)?, rest))
        };
        let image;
        (image, bytes) = wrapped().unwrap_or((whole, &[]));
        Some(image)
    })
}

/// The modules of an image.
pub fn units<'a>(image: &'a [u8], options: Option<&str>) -> Vec<Unit<'a>> {
    if !image.starts_with(ZSTD) {
        return uncompressed(image, options);
    }
    match (Image { packing: Packing::Zstd, ..Image::new(Form::Foreign, image) }).bytes() {
        Ok(bytes) => {
            let owned = |unit: Unit| unit.images.into_iter().map(Image::into_owned).collect();
            uncompressed(&bytes, options).into_iter().map(owned).map(Unit::new).collect()
        }
        Err(cause) => vec![Unit::missing(Form::Damaged(cause))],
    }
}

fn uncompressed<'a>(image: &'a [u8], options: Option<&str>) -> Vec<Unit<'a>> {
    let mut options = options.map(String::from);
    let mut units = match image {
        _ if image.starts_with(bitcode::MAGIC) => vec![Unit::of(Form::Bitcode, image)],
        _ if image.starts_with(spirv::MAGIC) && options.is_some() => {
            vec![Unit::of(Form::Spirv, image)]
        }
        // Machine code for Intel's GPUs keeps the SPIR-V and the options that it was made from.
        _ => {
            options = options_ahead_of_time(image).or(options);
            embedded::units(image, |_| true)
        }
    };
    if units.is_empty() {
        units.push(Unit::of(Form::Foreign, image));
    }
    for image in units.iter_mut().flat_map(|unit| &mut unit.images) {
        if image.form == Form::Spirv {
            image.options = options.clone();
        }
    }
    units
}

fn options_ahead_of_time(image: &[u8]) -> Option<String> {
    let file = File::parse(&image[memmem::find(image, super::ELF)?..]).ok()?;
    let options = file.section_by_name(".misc.buildOptions")?.data().ok()?;
    Some(String::from_utf8_lossy(until_zero(options)).into())
}

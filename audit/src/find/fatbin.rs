//! NVIDIA's fat binaries: a header, then a header and an image for each form and architecture.

use super::image::Packing;
use super::{Form, Image, Unit, number, part};
use crate::{CUT_SHORT, Parsed};

/// With the version, 1, and the size of the header.
pub const MAGIC: &[u8] = b"\x50\xed\x55\xba\x01\x00\x10\x00";

const LZ4: u64 = 0x2000;
const ZSTD: u64 = 0x8000;

/// Fat binaries that follow each other, with zeros between.
pub fn units(mut bytes: &[u8]) -> Parsed<Vec<Unit<'_>>> {
    let mut units = Vec::new();
    while let Some(start) = bytes.iter().position(|&byte| byte != 0) {
        let (unit, length) = first(&bytes[start..]).ok_or(CUT_SHORT)?;
        units.push(unit);
        bytes = &bytes[start + length..];
    }
    Ok(units)
}

/// The one that `bytes` start with, and its length.
pub fn first(bytes: &[u8]) -> Option<(Unit<'_>, usize)> {
    let mut rest = part(bytes, 16, number(bytes.strip_prefix(MAGIC)?, 0, 8)?)?;
    let (mut images, length) = (Vec::new(), 16 + rest.len());
    while !rest.is_empty() {
        let header = part(rest, 0, number(rest, 4, 4)?)?;
        let body = part(rest, header.len() as u64, number(header, 8, 8)?)?;
        images.push(image(header, body)?);
        rest = &rest[header.len() + body.len()..];
    }
    Some((Unit::new(images), length))
}

fn image<'a>(header: &[u8], body: &'a [u8]) -> Option<Image<'a>> {
    let field = |at, width| number(header, at, width);
    let form = match field(0, 2)? {
        1 => Form::Ptx,
        2 => Form::Cubin,
        8 => Form::LinkTime,
        _ => Form::Foreign,
    };
    let packing = match field(40, 8)? {
        flags if flags & ZSTD != 0 => Packing::Zstd,
        flags if flags & LZ4 != 0 => Packing::Lz4(field(56, 8)?),
        _ => Packing::Plain,
    };
    let stored = if packing == Packing::Plain { body } else { part(body, 0, field(16, 4)?)? };
    // A field leads to the place and the length of ptxas's options.
    let options = field(20, 4)
        .filter(|&at| at > 0)
        .and_then(|at| part(header, field(at, 4)?, field(at + 4, 4)?))
        .map(|text| String::from_utf8_lossy(text).into());
    Some(Image { sm: Some(field(28, 4)? as u32), options, packing, ..Image::new(form, stored) })
}

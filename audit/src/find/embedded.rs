//! Modules that a program keeps among its data, to hand to a driver itself.

use memchr::memmem;

use super::{Form, Unit, fatbin, until_zero};
use crate::{ptx, spirv};

type Recogniser = fn(&[u8]) -> (Option<Unit<'_>>, usize);

/// Those of `data` that `is_new` accepts, given the bytes from their start on.
pub fn units<'a>(data: &'a [u8], is_new: impl Fn(&[u8]) -> bool) -> Vec<Unit<'a>> {
    let kinds: [(&[u8], Recogniser); 3] =
        [(fatbin::MAGIC, as_fatbin), (spirv::MAGIC, as_spirv), (b".version", as_ptx)];
    let starts = |(magic, recognise): (&'static [u8], Recogniser)| {
        memmem::find_iter(data, magic).map(move |start| (start, recognise))
    };
    let mut starts = Vec::from_iter(kinds.into_iter().flat_map(starts));
    starts.sort_by_key(|&(start, _)| start);
    let (mut units, mut end) = (Vec::new(), 0);
    for (start, recognise) in starts {
        if start >= end {
            let (unit, length) = recognise(&data[start..]);
            units.extend(unit.filter(|_| is_new(&data[start..])));
            end = start + length;
        }
    }
    units
}

fn as_fatbin(bytes: &[u8]) -> (Option<Unit<'_>>, usize) {
    fatbin::first(bytes).map_or((None, 0), |(unit, length)| (Some(unit), length))
}

fn as_spirv(bytes: &[u8]) -> (Option<Unit<'_>>, usize) {
    let length = spirv::length(bytes);
    ((length > 0).then(|| Unit::of(Form::Spirv, &bytes[..length])), length)
}

fn as_ptx(bytes: &[u8]) -> (Option<Unit<'_>>, usize) {
    if !ptx::is_start(&bytes[..bytes.len().min(1000)]) {
        return (None, 0);
    }
    let text = until_zero(bytes);
    (Some(Unit::of(Form::Ptx, text)), text.len())
}

//! The bodies, one family a file.

mod basic;
mod bessel;
mod classify;
mod constant;
mod convert;
mod cr;
mod decompose;
mod dialect;
mod difference;
mod dpx;
mod exp;
mod fast;
mod integer;
mod narrow;
mod nearest;
mod nvvm;
mod pieces;
mod remainder;
mod roots;
mod rounded;
mod simd;
mod special;
mod trig;

use imf_ir::{Format, Rounding};

use crate::catalogue::Library;

/// Each rounding mode with its suffix and its name in a summary.
const MODES: [(Rounding, &str, &str); 4] = [
    (Rounding::Down, "rd", "down"),
    (Rounding::Nearest, "rn", "to nearest"),
    (Rounding::Up, "ru", "up"),
    (Rounding::Zero, "rz", "toward zero"),
];

/// What C appends to a function's name for a format.
fn suffix(format: Format) -> &'static str {
    match format {
        Format::F16 => "f16",
        Format::BF16 => "bf16",
        Format::F32 => "f",
        Format::F64 => "",
    }
}

pub(crate) fn define(library: &mut Library) {
    basic::define(library);
    bessel::define(library);
    classify::define(library);
    constant::define(library);
    convert::define(library);
    decompose::define(library);
    difference::define(library);
    dpx::define(library);
    exp::define(library);
    fast::define(library);
    integer::define(library);
    nearest::define(library);
    nvvm::define(library);
    remainder::define(library);
    roots::define(library);
    rounded::define(library);
    simd::define(library);
    special::define(library);
    trig::define(library);

    dialect::define(library);
    cr::define(library);
    narrow::define(library);
}

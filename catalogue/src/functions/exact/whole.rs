//! Rounding to a whole number, as a float or as a 64-bit integer.

use imf_ir::Format::{BF16, F16, F32, F64};
use imf_ir::Rounding::{Down, Nearest, Up, Zero};
use imf_ir::build::{Float, Handle};
use imf_ir::{NanTo, Op, Type};

use crate::definition::Library;

/// Adds the float just below 1/2 to |x|. The sum rounds up to the next whole number from a tie, but
/// from nothing less.
fn pushed_outward(x: Float) -> Float {
    x + Float::from_bits(x.format(), x.format().power_of_two(-1) - 1).with_sign_of(x)
}

fn round(x: Float) -> Float {
    pushed_outward(x).unary(Op::RoundToIntegral(Zero))
}

pub(super) fn define(library: &mut Library) {
    let summary = |how| format!("x as a whole number, rounded {how}");
    for (stem, rounding, how) in [
        ("ceil", Up, "up"),
        ("floor", Down, "down"),
        ("trunc", Zero, "toward zero"),
        ("rint", Nearest, "to nearest, ties to even"),
        ("nearbyint", Nearest, "to nearest, ties to even"),
    ] {
        library.define(stem, &summary(how), move |x: Float| x.unary(Op::RoundToIntegral(rounding)));
    }
    let summary = summary("to nearest, ties away from zero");
    library.define_in(&[F32, F64], "round", &summary, round);
    let through_f32 = |x: Float| round(x.widen(F32)).convert(x.format(), Nearest);
    library.define_in(&[F16, BF16], "round", &summary, through_f32);

    let summary = |ties| format!("the nearest i64, ties {ties}; saturates; -2^63 for NaN");
    let to_even = |x: Float| x.to_int(Type::S64, Nearest, NanTo::TopBit);
    let away = |x: Float| pushed_outward(x).to_int(Type::S64, Zero, NanTo::TopBit);
    for (rint, round) in [("lrint", "lround"), ("llrint", "llround")] {
        library.define(rint, &summary("to even"), to_even);
        library.define(round, &summary("away from zero"), away);
    }
}

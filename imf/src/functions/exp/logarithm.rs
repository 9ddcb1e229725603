//! Logarithms in three bases, and log(1 + x).

use imf_ir::Format::F32;
use imf_ir::build::{Bool, Float, unless_rare};

use crate::fitted::exp::{LOG2_E, LOG10_2, LOG10_E};
use crate::fitted::log::{LOG2_F32, LOG10_F32};
use crate::math::log::Reduced;

pub(super) fn log(x: Float) -> Float {
    logarithm(x, Reduced::log)
}

pub(super) fn log2(x: Float) -> Float {
    in_base(x, [1.0, 0.0], LOG2_E, &LOG2_F32)
}

pub(super) fn log10(x: Float) -> Float {
    in_base(x, LOG10_2, LOG10_E, &LOG10_F32)
}

fn in_base(x: Float, of_two: [f64; 2], of_e: [f64; 2], series: &[f64]) -> Float {
    logarithm(x, |reduced| match x.format() {
        F32 => reduced.log_by_series(of_two, series),
        _ => reduced.log_in_base(of_two, of_e),
    })
}

pub(super) fn log1p(x: Float) -> Float {
    let reduced = Reduced::of_one_plus(x);
    let moderate = || reduced.log().with_sign_of(x);
    unless_rare(reduced.is_moderate(), moderate, || log_of_any(x + 1.0, 0, Reduced::log))
}

fn logarithm(x: Float, finish: impl Fn(Reduced) -> Float) -> Float {
    let reduced = Reduced::new(x);
    unless_rare(reduced.is_moderate(), || finish(reduced), || log_of_any(x, 0, &finish))
}

/// The logarithm of x·2^n, for any x.
pub(super) fn log_of_any(x: Float, n: i32, finish: impl Fn(Reduced) -> Float) -> Float {
    let finite = finish(Reduced::of_any(x).scaled_if(Bool::new(n != 0), n));
    (x.gt(0.0) & x.is_finite()).select(finite, of_special(x))
}

/// The logarithm of a zero, an infinity, a NaN or a negative number.
fn of_special(x: Float) -> Float {
    x.eq(0.0).select(x.literal(f64::NEG_INFINITY), x.mul_add(f64::INFINITY, f64::INFINITY))
}

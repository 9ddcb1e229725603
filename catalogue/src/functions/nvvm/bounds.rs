//! The bounds of the `approx` builtins as IR. They are the PTX ISA's where it states one, but for
//! the cosine up to 2π: an H100 reaches 2^-20.43 there, and the ISA says 2^-20.5.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use imf_ir::Format::{F16, F32, F64};
use imf_ir::Rounding::{Nearest, Zero};
use imf_ir::build::{Bool, Float};
use imf_ir::{Estimate, Form, NanTo, Type};

use crate::definition::Bound;
use crate::functions::fast::bounds::{
    DIVIDE, LOG2, LOG2_ON_OPENCL, OPENCL_STEPS, TANH, between, exp2, log2, sine, steps,
};
use crate::kernels::exp::power_of_two;

pub(super) fn of(function: Estimate, form: Form) -> Bound {
    match form.to.format() {
        Some(F16) => EXP2_F16,
        Some(F64) if function == Estimate::Rsqrt => RSQRT_F64,
        Some(F64) => RECIPROCAL_F64,
        _ if form.modifiers.ftz => of_f32::<true>(function),
        _ => of_f32::<false>(function),
    }
}

fn of_f32<const FTZ: bool>(function: Estimate) -> Bound {
    /// A bound from a judge of flushed arguments.
    macro_rules! bound {
        ($text:expr, $judge:expr) => {
            Bound {
                text: $text,
                admits: |x, result| flushing(FTZ, x, result, $judge),
                on_opencl: None,
            }
        };
        ($text:expr, $judge:expr; $($on_opencl:expr),+) => {
            Bound { on_opencl: Some(const { &bound!($($on_opencl),+) }), ..bound!($text, $judge) }
        };
    }
    match function {
        Estimate::Sin => bound!(
            "2^-20.5 absolute for abs(x) up to 2pi, 2^-14.7 up to 100pi, none beyond",
            |x, result| periodic(x[0], result, 0.0, -20.5)
        ),
        Estimate::Cos => bound!(
            "2^-20.4 absolute for abs(x) up to 2pi, 2^-14.7 up to 100pi, none beyond",
            |x, result| periodic(x[0], result, FRAC_PI_2, -20.4)
        ),
        Estimate::Exp2 => bound!(
            "2 ULP", |x, result| near::<FTZ>(result, exp2(x[0].widen(F64)), 2);
            "6 ULP", |x, result| near::<FTZ>(result, exp2(x[0].widen(F64)), OPENCL_STEPS)
        ),
        Estimate::Tanh => bound!(TANH.text, TANH.admits),
        Estimate::Log2 => {
            bound!(LOG2.text, LOG2.admits; LOG2_ON_OPENCL.text, LOG2_ON_OPENCL.admits)
        }
        Estimate::Divide => bound!(DIVIDE.text, |x, result| {
            let real = x[0].widen(F64) / x[1].widen(F64);
            (DIVIDE.admits)(x, result) | underflows::<FTZ>(result, real, 2)
        }),
        Estimate::Reciprocal => {
            bound!("1 ULP", |x, result| { near::<FTZ>(result, reciprocal(x[0].widen(F64)), 1) })
        }
        Estimate::Sqrt => bound!("2^-23 relative", |x, result| {
            relative(result.widen(F64), x[0].widen(F64).sqrt(), -23.0)
        }),
        Estimate::Rsqrt => bound!("2^-22.9 relative", |x, result| {
            relative(result.widen(F64), reciprocal(x[0].widen(F64).sqrt()), -22.9)
        }),
    }
}

const EXP2_F16: Bound = Bound {
    text: "2^-9.9 relative, or one step among the subnormals",
    admits: |x, result| {
        let (real, found) = (exp2(half_value(x[0])), half_value(result));
        let is_near =
            relative(found, real, -9.9) | within(found, real, real.literal(2f64.powi(-24)));
        real.ge(65536.0).select(found.eq(f64::INFINITY), is_near)
    },
    on_opencl: None,
};

const RSQRT_F64: Bound = Bound {
    text: "2^-50 relative",
    admits: |x, result| relative(result, reciprocal(x[0].sqrt()), -50.0),
    on_opencl: None,
};

const RECIPROCAL_F64: Bound = Bound {
    text: "2^-19 relative; the low 32 bits of x may be ignored, and those of the result are 0",
    admits: |x, result| {
        let upper = |x: Float| (x.bits() >> 32 << 32).as_float(F64);
        let is_near = |x: Float| relative(result, flushed(reciprocal(flushed(x))), -19.0);
        (is_near(x[0]) | is_near(upper(x[0]))) & upper(result).bits().eq(result.bits())
    },
    on_opencl: None,
};

pub(super) const EXP2_F64: Bound = Bound {
    text: "2^-21 relative, and one step among the subnormals",
    admits: |x, result| {
        // Both sides are scaled by 2^-2n, which brings them near 1.
        let (x, error) = (x[0], 2f64.powi(-21));
        let n = x.exact_mul(0.5).to_int(Type::S32, Zero, NanTo::Zero).min(540).max(-540);
        let scaled = |y: Float| y.exact_mul(power_of_two(F64, -n)).exact_mul(power_of_two(F64, -n));
        let real = exp2(x - (n + n).to_float(F64, Nearest));
        let allowed = real.mul_add(error, scaled(Float::from_bits(F64, 1)));
        let is_near = (scaled(result) - real).abs().le(allowed);
        let overflows = result.eq(f64::INFINITY) & x.ge(1024.0 - error);
        x.is_nan().select(result.is_nan(), is_near | overflows)
    },
    on_opencl: None,
};

pub(super) const LOG2_F64: Bound = Bound {
    text: "2^-21 absolute",
    admits: |x, result| within(result, log2(x[0]), result.literal(2f64.powi(-21))),
    on_opencl: None,
};

fn reciprocal(x: Float) -> Float {
    x.literal(1.0) / x
}

fn is_subnormal(x: Float) -> Bool {
    x.ne(0.0) & x.abs().lt(x.format().min_normal())
}

fn flushed(x: Float) -> Float {
    is_subnormal(x).select(x.sign_bits().as_float(x.format()), x)
}

/// Whether `result` is at most `count` floats from a real value. With `FTZ`, a zero stands for any
/// subnormal.
fn near<const FTZ: bool>(result: Float, real: Float, count: i32) -> Bool {
    between(result, [real; 2], steps(count)) | underflows::<FTZ>(result, real, count)
}

fn underflows<const FTZ: bool>(result: Float, real: Float, count: i32) -> Bool {
    let rounded = real.convert(F32, Nearest);
    let may_be_subnormal = rounded.magnitude_bits().lt(F32.fraction_mask() + 1 + count as u64);
    Bool::new(FTZ) & may_be_subnormal & result.bits().eq(rounded.sign_bits())
}

/// With `ftz`, `judge` sees flushed arguments, and no result is subnormal.
fn flushing(ftz: bool, x: &[Float], result: Float, judge: fn(&[Float], Float) -> Bool) -> Bool {
    if !ftz {
        return judge(x, result);
    }
    judge(&Vec::from_iter(x.iter().copied().map(flushed)), result) & !is_subnormal(result)
}

/// Whether `result` is within `allowed` of a finite real value, or is the same infinity or NaN.
fn within(result: Float, real: Float, allowed: Float) -> Bool {
    let is_near = real.is_finite() & real.mul_add(-1.0, result).abs().le(allowed);
    real.is_nan().select(result.is_nan(), is_near | result.eq(real))
}

fn relative(result: Float, real: Float, log2_error: f64) -> Bool {
    let same_sign = result.sign_bits().eq(real.sign_bits()) | real.is_nan();
    within(result, real, real.abs() * log2_error.exp2()) & same_sign
}

/// Judges sin(x + `phase`).
fn periodic(x: Float, result: Float, phase: f64, log2_error: f64) -> Bool {
    let (real, x) = (sine(x, phase), x.widen(F64));
    let allowed = x.abs().le(TAU).select(x.literal(log2_error.exp2()), (-14.7f64).exp2());
    let is_near = within(result.widen(F64), real, allowed) | x.abs().gt(100.0 * PI);
    x.is_finite().select(is_near, result.is_nan())
}

/// An `F16` as an `F64`, from its bits, so that a device needs no `F16` to judge a pair.
fn half_value(x: Float) -> Float {
    let (magnitude, moved) = (x.magnitude_bits(), x.magnitude_bits() << 13);
    let finite = moved.as_float(F32).exact_mul(2f64.powi(112)).bits();
    let bits = magnitude.lt(F16.infinity()).select(finite, moved | F32.infinity());
    (bits | x.sign_bits() << 16).as_float(F32).widen(F64)
}

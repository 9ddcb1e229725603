//! The bounds of the `fast` functions as IR, so that a device can judge all of its own results.
//!
//! Real values come from Taylor series in `F64`, good to about 2^-45. As in CUDA's documentation,
//! ULP are steps from the correctly rounded result. The first bounds are those of that
//! documentation; the comments derive the ones for OpenCL, whose `exp2` and `log2` may be coarser.

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2, TAU};

use imf_ir::Format::{F32, F64};
use imf_ir::Rounding::{Nearest, Zero};
use imf_ir::build::{Bool, Float, Handle, Int};
use imf_ir::{NanTo, Op, Type};
use imf_lower::unpack;

use crate::definition::Bound;

/// OpenCL allows `exp2` and `log2` 3 ULP of the real value. Just above a power of two, that reaches
/// 6 floats down. Nowhere is it over 6·2^-24 of a normal value.
pub(crate) const OPENCL_STEPS: i32 = 6;

/// Rounding log2(e) and the product moves the result by (0.23 + 1)·abs(x)·2^-24 of itself, and a
/// step is at least 2^-24 of it.
pub(super) const EXP: Bound = Bound {
    text: "2 + floor(abs(1.173x)) ULP",
    admits: |x, result| exponential(x[0], result, LOG2_E, 2, 1.173),
    on_opencl: Some(&Bound {
        text: "6 + floor(abs(1.23x)) ULP",
        admits: |x, result| {
            exponential(x[0], result, LOG2_E, OPENCL_STEPS, 1.23) | vanishes(x[0], result, LOG2_E)
        },
        on_opencl: None,
    }),
};

/// Likewise by (0.36 + 1)·ln(10)·abs(x)·2^-24.
pub(super) const EXP10: Bound = Bound {
    text: "2 + floor(abs(2.97x)) ULP",
    admits: |x, result| exponential(x[0], result, LOG2_10, 2, 2.97),
    on_opencl: Some(&Bound {
        text: "6 + floor(abs(3.13x)) ULP",
        admits: |x, result| {
            exponential(x[0], result, LOG2_10, OPENCL_STEPS, 3.13) | vanishes(x[0], result, LOG2_10)
        },
        on_opencl: None,
    }),
};

/// 3 ULP of log2(x) are up to 3·2·ln(2) = 4.16 of the product. The constant adds 0.05, and rounding
/// the product and the real value 1.
pub(super) const LOG: Bound = Bound {
    text: "2^-21.41 absolute on [1/2, 2], else 3 ULP",
    admits: |x, result| logarithm(x[0], result, LN_2, -21.41, 3),
    on_opencl: Some(&Bound {
        text: "2^-21.41 absolute on [1/2, 2], else 5 ULP",
        admits: |x, result| logarithm(x[0], result, LN_2, -21.41, 5),
        on_opencl: None,
    }),
};

/// On [1/2, 2] an ULP of log2(x) is at most 2^-24.
pub(crate) const LOG2: Bound = Bound {
    text: "2^-22 absolute on [1/2, 2], else 2 ULP",
    admits: |x, result| logarithm(x[0], result, 1.0, -22.0, 2),
    on_opencl: Some(&LOG2_ON_OPENCL),
};

pub(crate) const LOG2_ON_OPENCL: Bound = Bound {
    text: "2^-22 absolute on [1/2, 2], else 6 ULP",
    admits: |x, result| logarithm(x[0], result, 1.0, -22.0, OPENCL_STEPS),
    on_opencl: None,
};

/// 3 ULP of log2(x) are up to 3·4·log10(2) = 3.62 of the product. The constant adds 0.8, rounding
/// down 1, and rounding the real value 0.5. On [1/2, 2] the sum is (0.91 + 0.24 + 0.5)·2^-24.
pub(super) const LOG10: Bound = Bound {
    text: "2^-24 absolute on [1/2, 2], else 3 ULP",
    admits: |x, result| logarithm(x[0], result, LOG10_2, -24.0, 3),
    on_opencl: Some(&Bound {
        text: "2^-23.2 absolute on [1/2, 2], else 5 ULP",
        admits: |x, result| logarithm(x[0], result, LOG10_2, -23.2, 5),
        on_opencl: None,
    }),
};

pub(super) const POW: Bound = Bound {
    text: "that of fast_log2f, times y, then 2 ULP; for x >= 0",
    admits: |x, result| power(x[0], x[1], result, 2),
    on_opencl: Some(&Bound {
        text: "the same with 6 ULP",
        admits: |x, result| power(x[0], x[1], result, OPENCL_STEPS),
        on_opencl: None,
    }),
};

pub(crate) const DIVIDE: Bound = Bound {
    text: "2 ULP for abs(y) in [2^-126, 2^126]",
    admits: |x, result| {
        let (real, y) = (x[0].widen(F64) / x[1].widen(F64), x[1]);
        let in_range = y.abs().ge(2f64.powi(-126)) & y.abs().le(2f64.powi(126));
        between(result, [real; 2], steps(2)) | (y.is_finite_nonzero() & !in_range)
    },
    on_opencl: None,
};

pub(crate) const TANH: Bound = Bound {
    text: "2^-11 relative",
    admits: |x, result| {
        let (x, found) = (x[0].widen(F64), result.widen(F64));
        let power = exp2(x * (2.0 * LOG2_E));
        let real = x.abs().lt(2f64.powi(-15)).select(x, (power - 1.0) / (power + 1.0));
        let is_near = (found - real).abs().le(real.abs() * 2f64.powi(-11));
        x.is_nan().select(result.is_nan(), is_near & found.sign_bits().eq(x.sign_bits()))
    },
    on_opencl: None,
};

pub(crate) fn steps(count: i32) -> Int {
    Int::new(Type::S64, count)
}

fn exponential(x: Float, result: Float, log2_base: f64, ulp: i32, growth: f64) -> Bool {
    let x = x.widen(F64);
    let power = x * log2_base;
    // Far beyond the range of `F32`, only 0 and ∞ will do.
    let allowed = power
        .abs()
        .lt(160.0)
        .select((x * growth).abs().to_int(Type::S64, Zero, NanTo::Zero) + ulp, 0);
    between(result, [exp2(power); 2], allowed)
}

/// Whether an exponential that is below 2^-149 came out within 3 ULP of zero, as OpenCL allows
/// however small the real value is.
fn vanishes(x: Float, result: Float, log2_base: f64) -> Bool {
    x.is_finite() & (x.widen(F64) * log2_base).lt(-149.0) & result.bits().unsigned().le(3)
}

fn logarithm(x: Float, result: Float, factor: f64, log2_absolute: f64, ulp: i32) -> Bool {
    let real = log2(x) * factor;
    let error = log2(x).mul_add(factor, -result.widen(F64)).abs();
    is_near_one(x).select(error.le(log2_absolute.exp2()), between(result, [real; 2], steps(ulp)))
}

fn is_near_one(x: Float) -> Bool {
    x.ge(0.5) & x.le(2.0)
}

fn power(x: Float, y: Float, result: Float, ulp: i32) -> Bool {
    let log = log2(x);
    let nearest = log.convert(F32, Nearest).bits();
    let ends = [-1, 1].map(|side| {
        let stepped = (nearest + ulp * side).as_float(F32).widen(F64);
        let end = is_near_one(x).select(log + f64::from(side) * 2f64.powi(-22), stepped);
        exp2((log.is_finite().select(end, log) * y.widen(F64)).convert(F32, Nearest).widen(F64))
    });
    let unspecified =
        x.lt(0.0) | (log * y.widen(F64)).is_nan() | ends[0].is_nan() | ends[1].is_nan();
    (x.is_nan() | y.is_nan())
        .select(result.is_nan(), unspecified | between(result, ends, steps(ulp)))
}

/// Whether `result` is at most `steps` floats outside the interval between two real values.
pub(crate) fn between(result: Float, ends: [Float; 2], steps: Int) -> Bool {
    let rank = |x: Float| {
        let magnitude = x.magnitude_bits().cast(Type::S64);
        x.is_sign_negative().select(-magnitude, magnitude)
    };
    let [a, b] = ends.map(|end| rank(end.convert(F32, Nearest)));
    let inside = rank(result).ge(a.min(b) - steps) & rank(result).le(a.max(b) + steps);
    ends[0].is_nan().select(result.is_nan(), inside & !result.is_nan())
}

/// sin(x + `phase`), after a reduction to [-π, π].
pub(crate) fn sine(x: Float, phase: f64) -> Float {
    let x = x.widen(F64);
    let turns = ((x + phase) * TAU.recip()).unary(Op::RoundToIntegral(Nearest));
    let r = turns.mul_add(-TAU, x + phase);
    let term = |n: u32| (1..=n).map(|k| -1.0 / f64::from(2 * k * (2 * k + 1))).product();
    r * (r * r).polynomial(&Vec::from_iter((0..13).map(term)))
}

/// 2^t, kept within 2^±200.
pub(crate) fn exp2(t: Float) -> Float {
    let t = t.abs().gt(200.0).select(t.literal(200.0).with_sign_of(t), t).unary(Op::Fence);
    let whole = t.unary(Op::RoundToIntegral(Nearest));
    let terms: Vec<f64> = (0..13).map(|n| (1..=n).map(|k| LN_2 / f64::from(k)).product()).collect();
    let scale =
        (whole.to_int(Type::S64, Zero, NanTo::Zero) + F64.max_exponent()) << F64.fraction_bits();
    (t - whole).polynomial(&terms).exact_mul(scale.as_float(F64))
}

/// log2 x = e + log2(1 + f), with x = 2^e·(1 + f) and f in [-1/3, 1/3].
pub(crate) fn log2(x: Float) -> Float {
    let (m, e) = unpack(x.widen(F64), 0);
    let halved = m.gt(4.0 / 3.0);
    let f = m.mul_add(halved.select(m.literal(0.5), 1.0), -1.0);
    let terms: Vec<f64> = (1..28).map(|n| -(-1f64).powi(n) * LOG2_E / f64::from(n)).collect();
    let finite =
        f.mul_add(f.polynomial(&terms), (e + halved.to_int(Type::S32)).to_float(F64, Nearest));
    let of_zero_or_less = x.eq(0.0).select(f.literal(f64::NEG_INFINITY), f64::NAN);
    x.gt(0.0).select(x.is_finite().select(finite, f64::INFINITY), of_zero_or_less)
}

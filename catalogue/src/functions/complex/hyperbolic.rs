//! sinh, cosh and tanh, and by a quarter turn sin, cos and tan.

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, unless_rare};

use super::exp::{limited, moderate_limit, product};
use super::wide::{Range, Wide, are_moderate};
use super::{Complex, is_infinite, known_sign, rotated};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::fitted::exp::{FINE_EXP_F32, FINE_EXP_F64};
use crate::kernels::exp::{power_of_two, reduce, reduction_rest};
use crate::kernels::reduce::Reduced;
use crate::kernels::rough::{flipped, is_within};
use crate::kernels::{ByFormat, Pair};

/// sinh x·cos y + i·cosh x·sin y.
fn csinh(x: Float, y: Float) -> Complex {
    let formula = |f: Factors| (flipped(product(f.sinh, f.cos), x.bits()), product(f.cosh, f.sin));
    let undefined = || {
        let keeps_x = x.eq(0.0) | is_infinite(x);
        (keeps_x.select(x, f64::NAN), y.eq(0.0).select(y, f64::NAN))
    };
    of_products(x, y, formula, undefined)
}

/// cosh x·cos y + i·sinh x·sin y.
fn ccosh(x: Float, y: Float) -> Complex {
    let formula = |f: Factors| (product(f.cosh, f.cos), flipped(product(f.sinh, f.sin), x.bits()));
    let undefined = || {
        let zero = flipped(x.literal(0.0).with_sign_of(known_sign(y)), known_sign(x).bits());
        (is_infinite(x).select(x.abs(), f64::NAN), (x.eq(0.0) | y.eq(0.0)).select(zero, f64::NAN))
    };
    of_products(x, y, formula, undefined)
}

/// (sinh x·cosh x + i·sin y·cos y)/(sinh² x + cos² y), in which nothing cancels at the poles.
fn ctanh(x: Float, y: Float) -> Complex {
    let angle = Reduced::of(y);
    let (cos, sin) = (angle.cos(), angle.sin());
    let quotient = |range: Range| {
        let Factors { sinh, cosh, cos, sin } =
            Factors::new(range, x, cos.normalized(), sin.normalized());
        let norm = sinh.square() + cos.square();
        let imaginary = y.eq(0.0).select(y, (sin * cos / norm).round());
        ((sinh * cosh / norm).round().with_sign_of(x), imaginary)
    };
    let undefined = || {
        let real = is_infinite(x).select(x.literal(1.0).with_sign_of(x), f64::NAN);
        let zero = x.literal(0.0).with_sign_of(known_sign(y));
        (x.eq(0.0).select(x, real), (is_infinite(x) | y.eq(0.0)).select(zero, f64::NAN))
    };
    let rare = || unless_rare(!x.is_nan() & y.is_finite(), || quotient(Range::Any), undefined);
    // sinh² x has a normal reciprocal.
    let is_moderate = is_within(x, moderate_limit(x) / 2.0) & are_moderate(&[x, y]);
    unless_rare(is_moderate, || quotient(Range::Moderate), rare)
}

/// A `formula` of products; or `undefined`, where x is a NaN or y is not finite.
fn of_products(
    x: Float,
    y: Float,
    formula: impl Fn(Factors) -> Complex,
    undefined: impl FnOnce() -> Complex,
) -> Complex {
    let angle = Reduced::of(y);
    let (cos, sin) = (angle.cos(), angle.sin());
    let within = |range| formula(Factors::new(range, x, cos, sin));
    let rare = || unless_rare(!x.is_nan() & y.is_finite(), || within(Range::Any), undefined);
    unless_rare(is_within(x, moderate_limit(x)) & y.is_finite(), || within(Range::Moderate), rare)
}

/// sinh |x| within 0.5 u, cosh x within 0.2 u, cos y and sin y.
#[derive(Clone, Copy)]
struct Factors {
    sinh: Wide,
    cosh: Wide,
    cos: Wide,
    sin: Wide,
}

impl Factors {
    fn new(range: Range, x: Float, cos: Pair, sin: Pair) -> Self {
        let half = x.literal(0.5);
        let (sinh, cosh) = match range {
            Range::Moderate => {
                let (k, r) = reduce(x.abs());
                let (sinh, cosh) = sinh_cosh(k.float, r, k.scale(half), k.unscale(half));
                (range.of(sinh), range.of(cosh))
            }
            Range::Any => {
                // The factor 2^k is kept apart. From k = 60 on, e^-x does not count.
                let (k, r) = reduce(limited(x.abs()));
                let falling = power_of_two(x.format(), k.int().min(60) * -2 - 1);
                let (sinh, cosh) = sinh_cosh(k.float, r, half, falling);
                (range.of(sinh).times_two_to(k.int()), range.of(cosh).times_two_to(k.int()))
            }
        };
        Self { sinh, cosh, cos: range.of(cos), sin: range.of(sin) }
    }
}

/// `rising`·e^r ∓ `falling`·e^-r, for two powers of two. `exact` is the high word of r = x - k·ln 2.
fn sinh_cosh(k: Float, exact: Float, rising: Float, falling: Float) -> (Pair, Pair) {
    // With only as much of the falling power as the sum holds, the difference is exact too.
    let sum = rising + falling;
    let held = sum - rising;
    let (difference, lost) = (rising - held, falling - held);

    let step = reduction_rest(k.format());
    let r = k.mul_add(step, exact);
    let (square, series) = (r * r, r.pick_list(&FINE_EXP_F32, &FINE_EXP_F64));
    // Of (e^r - 1 - r)/r², the even terms make (cosh r - 1)/r², and the odd ones (sinh r - r)/r³.
    let [even, odd] = [0, 1].map(|first| {
        square.polynomial(&Vec::from_iter(series[first..].iter().step_by(2).copied()))
    });
    let (cosh_less_one, beyond_linear) = (square * even, (r * square).mul_add(odd, k * step));
    // What was lost enters by e^-r, which is roughly 1 - r.
    let rest = (-lost).mul_add(r, lost);
    let combined = |of_cosh: Float, of_sinh: Float, rest: Float| {
        let Pair { high, low } = Pair::ordered_mul_add(of_sinh, exact, of_cosh);
        let small = of_sinh.mul_add(beyond_linear, low + rest);
        Pair::ordered_sum(high, of_cosh.mul_add(cosh_less_one, small))
    };
    (combined(difference, sum, -rest), combined(sum, difference, rest))
}

pub(super) fn define(library: &mut Library) {
    const SCRIPTS: &[&str] = &["exp.sollya", "trig.sollya", "reduce.sollya"];
    library
        .math("csinh", "sinh(x + iy)", csinh)
        .accuracy(Ulp(2))
        .ordinary(-10.0..10.0)
        .worst(F32, 1.033, &[0x81a0c55f, 0x40a0bab2])
        .worst(F64, 0.990, &[0x8000000001dae3d7, 0x4128a74281451ea6])
        .fitted_by(SCRIPTS);
    library
        .math("ccosh", "cosh(x + iy)", ccosh)
        .accuracy(Ulp(2))
        .ordinary(-10.0..10.0)
        .worst(F32, 0.992, &[0x400000, 0xc3000001])
        .worst(F64, 0.982, &[0x800fffda9adbdf37, 0xbff5555550586877])
        .fitted_by(SCRIPTS);
    library
        .math("ctanh", "tanh(x + iy)", ctanh)
        .accuracy(Ulp(2))
        .ordinary(-10.0..10.0)
        .worst(F32, 1.145, &[0x40a692de, 0xc0b0c6ec])
        .worst(F64, 0.953, &[0xc00ed614f9b85e4f, 0xc002c103e9b05423])
        .fitted_by(SCRIPTS);
    library
        .math("csin", "sin(x + iy)", rotated(csinh))
        .accuracy(Ulp(2))
        .ordinary(-10.0..10.0)
        .worst(F32, 0.992, &[0x5f400002, 0x800001])
        .worst(F64, 0.992, &[0xbff3664985eb2451, 0x800ffffffe7cba11])
        .fitted_by(SCRIPTS);
    library
        .math("ccos", "cos(x + iy)", |x: Float, y: Float| ccosh(-y, x))
        .accuracy(Ulp(2))
        .ordinary(-10.0..10.0)
        .worst(F32, 0.988, &[0x4026d163, 0x80004b33])
        .worst(F64, 1.015, &[0x10000e3e8b4e7f, 0x3ff0c1158e6ec5de])
        .fitted_by(SCRIPTS);
    library
        .math("ctan", "tan(x + iy)", rotated(ctanh))
        .accuracy(Ulp(2))
        .ordinary(-10.0..10.0)
        .worst(F32, 0.956, &[0xc109ac9e, 0x1654f7c1])
        .worst(F64, 1.108, &[0xc015e9cdfeee95f5, 0xc00e9d44b4d54f6e])
        .fitted_by(SCRIPTS);
}

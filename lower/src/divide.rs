//! Correctly rounded quotients, from a reciprocal seed or from the nearest quotient.

use imf_ir::Format::{F32, F64};
use imf_ir::Rounding::{self, Down, Nearest, Up, Zero};
use imf_ir::build::{Bool, Float, Handle, unless_rare};
use imf_ir::{Grade, Instruction, Op, Seed, Support, Target};

use crate::rounding::{
    Side, has_minus_sign, next_toward_zero, next_up, round_from, round_scaled, unpack,
};

fn reciprocal_seed(x: Float, grade: Grade) -> Float {
    x.unary(Op::Seed(Seed::Reciprocal, grade))
}

/// A fine seed from a coarse one. A Newton step falls short by up to 2^-42; overdoing it takes the
/// reciprocal of the float below a power of two past its near tie.
pub(crate) fn fine_seed(x: Float) -> Float {
    let seed = reciprocal_seed(x, Grade::Coarse);
    let refined = seed.mul_add((-x).mul_add(seed, 1.0) + 2f64.powi(-40), seed);
    refined.is_finite().select(refined, seed)
}

/// 1/x to well over half the format's precision.
fn half_precise_reciprocal(x: Float) -> Float {
    if x.format() == F32 {
        return reciprocal_seed(x, Grade::Coarse);
    }
    let seed = reciprocal_seed(x, Grade::HighWord);
    seed.mul_add((-x).mul_add(seed, 1.0), seed)
}

/// A float next to a/b, and a/b itself if that is a float.
#[derive(Clone, Copy)]
struct Quotient {
    a: Float,
    b: Float,
    /// About 1/b.
    seed: Float,
    value: Float,
}

impl Quotient {
    /// One Newton step squares the seed's error, which leaves half an ULP and 2^-15 more.
    fn new(a: Float, b: Float) -> Self {
        let seed = half_precise_reciprocal(b);
        let rough = Self { a, b, seed, value: a * seed };
        Self { value: rough.residual().mul_add(seed, rough.value), ..rough }
    }

    /// a - b·value, which is exact for a float next to a/b, unless it underflows.
    fn residual(self) -> Float {
        (-self.b).mul_add(self.value, self.a)
    }

    /// An overdone correction reaches the other candidate whenever that may be the nearer one.
    /// No normal quotient is a tie.
    fn nearest(self) -> Self {
        let overdone = self.residual().mul_add(self.seed * (1.0 + 1.0 / 1024.0), self.value);
        let nearer = Self { value: overdone, ..self }.residual().abs().lt(self.residual().abs());
        Self { value: nearer.select(overdone, self.value), ..self }
    }

    /// The quotient as [`round_from`] wants it.
    fn prepared(self, rounding: Rounding) -> (Float, Side) {
        let best = if rounding == Nearest { self.nearest() } else { self };
        let excess = best.residual().bits() ^ self.a.sign_bits();
        (best.value, Side::of(excess.as_float(self.a.format())))
    }
}

/// Fails for NaN, and for the zero that a flushed seed leads to.
fn is_well_above_underflow(x: Float) -> Bool {
    x.abs().ge(2.0 * x.format().min_normal())
}

pub(crate) fn divide(a: Float, b: Float, rounding: Rounding, target: &dyn Target) -> Float {
    let format = a.format();
    let native = target.support(Instruction::uniform(Op::Divide(rounding), format));
    if format == F64 && native == Support::Missing {
        return from_nearest(a, b, rounding);
    }
    let quotient = Quotient::new(a, b);
    let directed_fma = Instruction::uniform(Op::Fma(rounding), format);
    let (common, in_range) = if rounding != Nearest && target.has(directed_fma) {
        // Only the sign of this correction matters. An overflow on the way ends in a NaN.
        let rounded = quotient.residual().fma(quotient.seed, quotient.value, rounding);
        (rounded, is_well_above_underflow(rounded))
    } else {
        let (value, side) = quotient.prepared(rounding);
        let below_overflow = value.abs().lt(2f64.powi(format.max_exponent()));
        (round_from(value, side, rounding), is_well_above_underflow(value) & below_overflow)
    };
    // The residual is a multiple of ulp(b)·ulp(a/b).
    let exact_residual = a.abs().ge(2f64.powi(format.min_exponent() + format.fraction_bits() + 2));
    unless_rare(
        exact_residual & in_range,
        || common,
        || match native {
            Support::Missing => divide_scaled(a, b, rounding),
            _ => a.binary(Op::Divide(rounding), b),
        },
    )
}

/// The nearest quotient q, moved one step if the sign of a - b·q says so. That sign is right even if
/// q has overflowed or underflowed, and zeros and infinities leave +0 or a NaN.
fn from_nearest(a: Float, b: Float, rounding: Rounding) -> Float {
    let q = a / b;
    match rounding {
        Nearest => q,
        Up => has_minus_sign(q.mul_add(b.abs(), -a.with_sign_of(q))).select(next_up(q), q),
        Down => -from_nearest(-a, b, Up),
        Zero => has_minus_sign((-q.abs()).mul_add(b.abs(), a.abs())).select(next_toward_zero(q), q),
    }
}

/// Any quotient: of the significands, then scaled and rounded once.
fn divide_scaled(a: Float, b: Float, rounding: Rounding) -> Float {
    let ((a_fraction, a_exponent), (b_fraction, b_exponent)) = (unpack(a, 0), unpack(b, 0));
    let (value, side) = Quotient::new(a_fraction, b_fraction).prepared(rounding);
    let finite = round_scaled(value, side, a_exponent - b_exponent, rounding);
    // With a zero, an infinity or a NaN, only the sign of the other operand matters.
    let b_tamed = b.is_finite_nonzero().select(b_fraction, b);
    let a_tamed = a.is_finite_nonzero().select(a_fraction, a);
    let special = a_tamed.exact_mul(reciprocal_seed(b_tamed, Grade::Coarse));
    (a.is_finite_nonzero() & b.is_finite_nonzero()).select(finite, special)
}

/// With r a fine seed and e = 1 - x·r, which is exact, r + r·e = (1 - e²)/x. That is on the wrong
/// side of a rounding boundary only for seeds that the grade rules out.
pub(crate) fn reciprocal(x: Float, rounding: Rounding, target: &dyn Target) -> Float {
    let own = target.support(Instruction::uniform(Op::Reciprocal(rounding), x.format()));
    if x.format() != F32 || own == Support::Missing {
        return x.literal(1.0).binary(Op::Divide(rounding), x);
    }
    let r = reciprocal_seed(x, Grade::Fine);
    let common = r.fma((-x).mul_add(r, 1.0), r, rounding);
    unless_rare(is_well_above_underflow(common), || common, || x.unary(Op::Reciprocal(rounding)))
}

/// A Newton step brings the seed within half an ULP, so the product is within 1.5. Halving a large
/// divisor keeps its seed from being flushed.
pub(crate) fn approximate(a: Float, b: Float) -> Float {
    let scale = b.abs().gt(1.0).select(b.literal(0.5), 1.0);
    let seed = reciprocal_seed(b.exact_mul(scale), Grade::Coarse).exact_mul(scale);
    let refined = seed.mul_add((-b).mul_add(seed, 1.0), seed);
    a * refined.is_finite().select(refined, seed)
}

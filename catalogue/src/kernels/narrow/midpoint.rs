//! Correct rounding to 16 bits, for functions with too many inputs for a list of corrections.
//!
//! An f32 result under 1 ULP rounds as the real value does, unless it is exactly a midpoint of the
//! narrow format. A slow test then tells on which side of it the real value lies.

use imf_ir::Format::{self, F32};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle, Int, repeat, repeat_while, unless_rare};
use imf_ir::{NanTo, Op, Type};

use crate::kernels::Pair;

/// `wide` in `format`. `side` gives the sign of |real value| - m, as an `S32`, for m = |`wide`|.
pub(crate) fn rounded(wide: Float, format: Format, side: impl FnOnce(Float) -> Int) -> Float {
    let narrow = wide.convert(format, Nearest);
    let below_midpoint = F32.fraction_mask() >> (format.fraction_bits() + 1);
    let is_inexact = narrow.widen(F32).lt(wide) | narrow.widen(F32).gt(wide);
    // This holds of a few other values too, which one step does not move past a midpoint.
    let may_be_midpoint = is_inexact & (wide.bits() & below_midpoint).eq(0);
    let stepped = || (wide.bits().signed() + side(wide.abs())).unsigned().as_float(F32);
    unless_rare(!may_be_midpoint, || narrow, || stepped().convert(format, Nearest))
}

/// The fraction bits of a logarithm in fixed point. Its whole part counts modulo 64.
const LOG_BITS: u32 = 58;

/// The sign of |x|^y - m. With y = k/2^s it is that of k·log2 |x| - 2^s·log2 m, which is far below
/// 32 in magnitude. Where that is 0 within its error, the power is exactly m: no other input comes
/// so close, as `cargo xtask prove narrow-pairs` shows.
pub(crate) fn side_of_power(x: Float, y: Float, m: Float) -> Int {
    let (k, scale) = repeat_while(
        (y, Int::new(Type::S64, 1)),
        |(y, _)| y.unary(Op::RoundToIntegral(Nearest)).ne(y),
        |(y, scale)| (y + y, scale << 1),
    );
    let k = k.to_int(Type::S32, Nearest, NanTo::Zero).cast(Type::S64);
    let excess = k * fixed_log2(x) - scale * fixed_log2(m);
    let error = (k.abs() + scale) << 1;
    excess.gt(error).to_int(Type::S32) - excess.lt(-error).to_int(Type::S32)
}

/// log2 |x|, less than 2 units too low, for a finite nonzero x. Each squaring of the significand
/// gives one bit.
fn fixed_log2(x: Float) -> Int {
    let bits = x.magnitude_bits();
    let field = (bits >> F32.fraction_bits()).max(1);
    let significand = bits - ((field - 1) << F32.fraction_bits());
    let lift = significand.leading_zeros();
    let whole = (field - lift).signed() + (31 - F32.fraction_bits() - F32.max_exponent());
    let start = ((significand << lift).cast(Type::U64) << 32, whole.cast(Type::S64));
    let step = |_, (value, log): (Int, Int)| {
        let square = value.binary(Op::MulHigh, value);
        let is_doubled = square.signed().lt(0);
        (is_doubled.select(square, square << 1), log + log + is_doubled.to_int(Type::S64))
    };
    repeat(Int::new(Type::U32, LOG_BITS), start, step).1
}

/// A multiple of 4, with π^n/n! below 2^-50.
const TERMS: f64 = 28.0;

/// The sign of θ - m, for θ = atan2(|y|, x): that of |y|·cos m - x·sin m, by its Taylor series in
/// pairs. It vanishes only by underflow, where m = |y|/x, which is above θ.
pub(crate) fn side_of_angle(y: Float, x: Float, m: Float) -> Int {
    // Either scale keeps sums finite and low words normal.
    let scale = (y.abs() + x.abs()).gt(2f64.powi(60)).select(x.literal(1.0 / 256.0), 2f64.powi(60));
    let [y, x] = [y.abs(), x].map(|value| (value * scale).unary(Op::Fence));
    // The derivatives at 0 are y, -x, -y, x, and so on.
    let start = (x.literal(TERMS), Pair::from(y), (x, -y));
    let step = |(n, sum, (derivative, earlier)): (Float, Pair, (Float, Float))| {
        (n - 1.0, sum * m / Pair::from(n) + derivative, (earlier, -derivative))
    };
    let (_, sum, _) = repeat_while(start, |(n, ..)| n.gt(0.0), step);
    sum.round().gt(0.0).select(Int::new(Type::S32, 1), -1)
}

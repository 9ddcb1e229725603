//! A float's exponent, significand and whole part.

use imf_ir::Rounding::{Nearest, Zero};
use imf_ir::build::{Bool, Float, Handle, Int, unless_rare};
use imf_ir::{Op, Type};
use imf_lower::unpack;

use crate::definition::Library;
use crate::kernels::exp::power_of_two;

fn has_exponent(x: Float) -> Bool {
    x.abs().gt(0.0) & x.is_finite()
}

fn frexp(x: Float) -> (Float, Int) {
    let (fraction, exponent) = unpack(x, -1);
    let ordinary = has_exponent(x);
    (ordinary.select(fraction, x.unary(Op::Quiet)), ordinary.select(exponent, 0))
}

/// Whether x is normal and, if so, how far its exponent is above the lowest normal one.
fn normal_exponent(x: Float) -> (Bool, Int) {
    let format = x.format();
    let lowest = format.fraction_mask() + 1;
    // Doubling the encoding drops the sign.
    let excess = x.bits() * 2 - 2 * lowest;
    (excess.lt(2 * (format.infinity() - lowest)), excess >> (format.fraction_bits() + 1))
}

fn ilogb(x: Float) -> Int {
    let (is_normal, above_lowest) = normal_exponent(x);
    let of_rare = || {
        let special = x.abs().gt(0.0).select(Int::new(Type::S32, i32::MAX), i32::MIN);
        has_exponent(x).select(unpack(x, 0).1, special)
    };
    unless_rare(is_normal, || above_lowest.cast(Type::S32) + x.format().min_exponent(), of_rare)
}

fn logb(x: Float) -> Float {
    let (format, (is_normal, above_lowest)) = (x.format(), normal_exponent(x));
    // Floats from 2^fraction_bits on count in ones, so an integer can be added to the encoding.
    let counted = (above_lowest + format.power_of_two(format.fraction_bits())).as_float(format);
    let offset = 2f64.powi(format.fraction_bits()) - f64::from(format.min_exponent());
    let of_rare = || {
        let special = x.eq(0.0).select(x.literal(f64::NEG_INFINITY), x.exact_mul(x));
        has_exponent(x).select(unpack(x, 0).1.to_float(format, Nearest), special)
    };
    unless_rare(is_normal, || counted - offset, of_rare)
}

/// An n beyond the normal exponents is split into three, all of one sign. If an early product
/// underflows, the rest take it to zero, so only the last rounding counts.
fn ldexp(x: Float, n: Int) -> Float {
    let format = x.format();
    // This takes any finite number out of range.
    let reach = 2 * format.max_exponent() + format.fraction_bits() + 1;
    let n = n.max(-reach).min(reach);
    let is_normal = (n - format.min_exponent()).unsigned().lt(2 * format.max_exponent());
    // 21/64 is just under a third.
    let third = is_normal.select(n.literal(0), (n * 21) >> 6);
    let [early, last] = [third, n - third * 2].map(|exponent| power_of_two(format, exponent));
    x * early * early * last
}

fn modf(x: Float) -> (Float, Float) {
    let whole = x.unary(Op::RoundToIntegral(Zero));
    (x.eq(whole).select(x.literal(0.0), x - whole).with_sign_of(x), whole)
}

pub(super) fn define(library: &mut Library) {
    library.define("frexp", "m in [1/2, 1) and e with x = m*2^e; e = 0 for 0, inf and NaN", frexp);
    library.define("ilogb", "floor(log2(abs(x))); INT_MIN for 0 and NaN, INT_MAX for inf", ilogb);
    library.define("logb", "floor(log2(abs(x))), as a float", logb);
    for stem in ["ldexp", "scalbn"] {
        library.define(stem, "x*2^n, rounded once", ldexp);
    }
    library.define("modf", "the fraction and the whole part of x, with its sign", modf);
}

//! x^n, for a whole n.

use imf_ir::Format::{self, BF16, F16, F32, F64};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Int, branch, unless_rare};

use super::pow::{any_power, log_of_magnitude, pow};
use crate::definition::Accuracy::{CorrectlyRounded, Ulp};
use crate::definition::Library;
use crate::definition::mix::{integers, literal, magnitudes, uniform};
use crate::kernels::Pair;
use crate::kernels::narrow::midpoint;
use crate::kernels::rough::is_within;

/// For an |n| of this many bits, squaring pairs is far quicker than a logarithm, and as accurate.
const SMALL_BITS: u32 = 4;

fn pown(x: Float, n: Int) -> Float {
    let count = n.abs().unsigned();
    // From the highest bit of |n| down: square, and multiply by x if the bit is set.
    let factor = |bit: u32| (count & (1 << bit)).ne(0).select(x, 1.0);
    let leading = factor(SMALL_BITS - 1);
    let start = Pair::product(leading, leading) * factor(SMALL_BITS - 2);
    let product = (0..SMALL_BITS - 2).rev().fold(start, |power, bit| power * power * factor(bit));
    let quick = || n.lt(0).select(product.rounded_reciprocal(), product.round());
    // Every factor lies between 1 and the product, so no low word has underflowed either.
    let reach = 2f64.powi(x.format().max_exponent() - 2 * x.format().fraction_bits());
    let is_in_reach = is_within(product.high, reach) & !is_within(product.high, reach.recip());
    let of_zero = || n.lt(0).select(x.literal(f64::INFINITY), 0.0).with_sign_of(product.high);
    let other = || branch(x.eq(0.0), of_zero, || any_whole_power(x, n));
    let power = unless_rare(count.lt(1 << SMALL_BITS) & is_in_reach, quick, other);
    // Of a literal square, a compiler keeps only the product.
    n.eq(2).select(x * x, power)
}

/// e^(n·log |x|), with the sign of x if n is odd.
fn any_whole_power(x: Float, n: Int) -> Float {
    let (format, log) = (x.format(), log_of_magnitude(x));
    let parity = (Bool::new(true), (n & 1).ne(0));
    if format == Format::F64 {
        let y = n.to_float(format, Nearest);
        return any_power(x, y, log * y, parity);
    }
    // n is 24 bits and 8 bits, each exact in `F32`.
    let [upper, lower] = [!0xff, 0xff].map(|mask: i32| (n & mask).to_float(format, Nearest));
    let y = Pair::ordered_sum(upper, lower);
    any_power(x, y.high, log * y, parity)
}

/// x^n for a 64-bit n, as x^high·x^low with a `high` that f64 holds. Where `low` is not 0, a
/// result within range has |x - 1| < 2^-43, so x^low is 1 + low·(x - 1) within 2^-65.
fn long_power(x: Float, n: Int) -> Float {
    let count = n.abs().unsigned();
    // Without its low 11 bits, any 64-bit number has at most the 53 of an f64.
    let low = count.gt(1u64 << 53).select(count & 0x7ff, 0);
    let [high, low] = [count - low, low].map(|part| {
        let part = part.to_float(F64, Nearest);
        n.lt(0).select(-part, part)
    });
    let most = pow(x.abs(), high);
    let is_corrected = low.ne(0.0) & most.is_finite_nonzero();
    let magnitude = is_corrected.select(most.mul_add(low * (x.abs() - 1.0), most), most);
    (n & 1).ne(0).select(magnitude.with_sign_of(x), magnitude)
}

/// The f32 result, rounded to 16 bits as the real value would be. An n that f32 does not hold
/// gives 0, 1 or infinity in magnitude, which is no midpoint.
fn narrow_pown(x: Float, n: Int) -> Float {
    let (format, x, y) = (x.format(), x.widen(F32), n.to_float(F32, Nearest));
    midpoint::rounded(pown(x, n), format, |near| midpoint::side_of_power(x, y, near))
}

pub(super) fn define(library: &mut Library) {
    library
        .math("pown", "x^n", pown)
        .accuracy(Ulp(1))
        .ordinary(0.01..100.0)
        .small_integers(-8..9)
        .mix("a tenth zeros", [uniform(-4.0..4.0).with(0.1, 0.0), integers(1.0..9.0)])
        .mix("square", [magnitudes(1e-3..1e3).signed(), literal(2.0)])
        .mix("decay", [uniform(0.9..1.0), integers(1.0..5000.0)])
        .worst(F32, 0.770, &[0x7e80b6db, 0xffffffff])
        .worst(F64, 0.761, &[0x7fd0137821ac324a, 0xffffffff])
        .fitted_by(&["exp.sollya", "log.sollya"]);
    library
        .math("llpown", "x^n", long_power)
        .accuracy(Ulp(2))
        .ordinary(0.01..100.0)
        .small_integers(-8..9)
        .worst(F64, 1.003, &[0xbff0000000000001, 0x10081ffff81ff00])
        .fitted_by(&["exp.sollya", "log.sollya"]);
    library
        .define_in(&[F16, BF16], "pown", "x^n", narrow_pown)
        .accuracy(CorrectlyRounded)
        .ordinary(0.1..10.0)
        .small_integers(-4..5);
}

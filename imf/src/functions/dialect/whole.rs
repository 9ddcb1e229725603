//! Bit counts and powers of whole numbers.

use imf_ir::Format::F64;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Int, repeat_while};

pub(super) fn trailing_zeros(x: Int) -> Int {
    (!x & (x - 1)).count_ones()
}

/// By squaring. Only 1 and -1 have a whole reciprocal, and it is their own.
pub(super) fn integer_power(x: Int, n: Int) -> Int {
    let is_negative = n.lt(0);
    let start = (is_negative.select(n & 1, n), x, x.literal(1));
    let step = |(count, base, product): (Int, Int, Int)| {
        (count >> 1, base * base, (count & 1).ne(0).select(product * base, product))
    };
    let (.., product) = repeat_while(start, |(count, ..)| count.ne(0), step);
    (is_negative & x.ne(1) & x.ne(-1)).select(x.literal(0), product)
}

/// x^n for a 64-bit n, as x^high·x^low with a `high` that f64 holds. Where `low` is not 0, a
/// result within range has |x - 1| < 2^-43, so x^low is 1 + low·(x - 1) within 2^-65.
pub(super) fn long_power(x: Float, n: Int, pow: impl Fn(Float, Float) -> Float) -> Float {
    let count = n.abs().unsigned();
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

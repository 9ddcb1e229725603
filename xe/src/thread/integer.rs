//! Integer arithmetic. Results have up to 64 bits, of which the destination takes the low ones.

use super::Lanes;
use super::alu::each;
use crate::isa::{Alu, IntegerOp, Type};

#[inline(always)]
pub(super) fn compute(
    op: IntegerOp,
    alu: &Alu,
    result: &mut [u64],
    sources: &[Lanes; 3],
    wide: &Lanes,
) {
    use IntegerOp::*;
    let from = alu.sources[0].ty;
    let (bits, is_long) =
        (8 * from.bytes() as u64, from.bytes().max(alu.destination.ty.bytes()) == 8);
    let (own_bits, count) = (u64::MAX >> (64 - bits), if is_long { 63 } else { 31 });
    let word = |x: u64| x & 0xffff_ffff;
    let rotate = |x: u64, left: u64| {
        let (x, left) = (x & own_bits, left & (bits - 1));
        x << left | x >> ((bits - left) & (bits - 1))
    };
    match op {
        Add => each(result, sources, |a, b, _| a.wrapping_add(b)),
        Add3 => each(result, sources, |a, b, c| a.wrapping_add(b).wrapping_add(c)),
        AddWithCarry => each(result, sources, |a, b, _| word(a) + word(b)),
        SubtractWithBorrow => each(result, sources, |a, b, _| word(a).wrapping_sub(word(b))),
        Average => each(result, sources, |a, b, _| ((a as i64 + b as i64 + 1) >> 1) as u64),
        Multiply => each(result, sources, |a, b, _| a.wrapping_mul(b)),
        MultiplyAdd => each(result, sources, |a, b, c| a.wrapping_add(b.wrapping_mul(c))),
        // The accumulator holds the product with the low 16 bits of the second source.
        ProductHigh | ProductLow => {
            for (((result, a), b), begun) in
                result.iter_mut().zip(sources[0]).zip(sources[1]).zip(wide)
            {
                *result = begun.wrapping_add(a.wrapping_mul(b & !0xffff));
            }
        }
        And => each(result, sources, |a, b, _| a & b),
        Or => each(result, sources, |a, b, _| a | b),
        Xor => each(result, sources, |a, b, _| a ^ b),
        Not => each(result, sources, |a, _, _| !a),
        Boolean(table) => {
            let rows: [u64; 8] = std::array::from_fn(|i| u64::from(table >> i & 1).wrapping_neg());
            let choose = |bits: u64, clear: u64, set: u64| clear & !bits | set & bits;
            each(result, sources, |a, b, c| {
                let low = choose(b, choose(a, rows[0], rows[1]), choose(a, rows[2], rows[3]));
                let high = choose(b, choose(a, rows[4], rows[5]), choose(a, rows[6], rows[7]));
                choose(c, low, high)
            });
        }
        ShiftLeft => each(result, sources, |a, b, _| a << (b & count)),
        ShiftRightSigned if from != Type::U64 => {
            each(result, sources, |a, b, _| (a as i64 >> (b & count)) as u64);
        }
        ShiftRight | ShiftRightSigned => {
            each(result, sources, |a, b, _| (a & own_bits) >> (b & count))
        }
        RotateLeft => each(result, sources, |a, b, _| rotate(a, b)),
        RotateRight => each(result, sources, |a, b, _| rotate(a, b.wrapping_neg())),
        LeadingZeros => each(result, sources, |a, _, _| (a as u32).leading_zeros().into()),
        LowestBit => each(result, sources, |a, _, _| match word(a) {
            0 => u32::MAX.into(),
            a => a.trailing_zeros().into(),
        }),
        CountBits => each(result, sources, |a, _, _| (a & own_bits).count_ones().into()),
        ReverseBits => each(result, sources, |a, _, _| (a as u32).reverse_bits().into()),
    }
}

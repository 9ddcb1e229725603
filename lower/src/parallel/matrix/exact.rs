//! The products of integers, of bits and of f64. Each takes and gives bits.

use imf_ir::Format::F64;
use imf_ir::build::{Bool, Int};
use imf_ir::matrix::Cell;

/// The products' own sum cannot overflow, so only adding it to c saturates.
pub(super) fn integers(cell: Cell, a: &[Int], b: &[Int], c: Int, saturates: Bool) -> Int {
    let element = |word: Int, i: u32| {
        let word = if matches!(cell, Cell::S8 | Cell::S4) { word.signed() } else { word };
        (word << (32 - (i + 1) * cell.bits()) >> (32 - cell.bits())).signed()
    };
    let pairs = a.iter().zip(b).flat_map(|(&a, &b)| (0..cell.per_word()).map(move |i| (a, b, i)));
    let c = c.signed();
    let products = pairs.fold(c.literal(0), |sum, (a, b, i)| sum + element(a, i) * element(b, i));
    let sum = c + products;
    let overflows = ((sum ^ c) & (sum ^ products)).lt(0);
    (saturates & overflows).select((c >> 31) ^ i32::MAX, sum).unsigned()
}

pub(super) fn counted(a: &[Int], b: &[Int], c: Int, xors: bool) -> Int {
    a.iter().zip(b).fold(c, |sum, (&a, &b)| sum + (if xors { a ^ b } else { a & b }).count_ones())
}

/// One fma after another. Each hands on the first NaN among b, c and a, made quiet.
pub(super) fn fused(a: &[Int], b: &[Int], c: Int) -> Int {
    let is_nan = |bits: Int| (bits & F64.magnitude_mask()).gt(F64.infinity());
    a.iter().zip(b).fold(c, |c, (&a, &b)| {
        let sum = a.as_float(F64).mul_add(b.as_float(F64), c.as_float(F64)).bits();
        let invalid = sum.literal(F64.sign_mask());
        let nan = [a, c, b].into_iter().fold(invalid, |later, x| is_nan(x).select(x, later));
        is_nan(sum).select(nan | F64.quiet_nan(), sum)
    })
}

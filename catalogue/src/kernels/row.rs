//! Tables of 32 rows of `F64`, stored by columns. A column fills two cache lines. Where a call reads
//! few numbers, reading each whole is quicker on a GPU than reading its halves apart.

use std::sync::Arc;

use imf_ir::build::{Float, Int, lookup};
use imf_ir::{Table, Type};

pub(super) const ROW_BITS: i32 = 5;
pub(super) const ROWS: usize = 1 << ROW_BITS;

/// The row that the low bits of `index` name. `row` gives each by its number.
pub(super) fn read<const N: usize>(
    name: &str,
    index: Int,
    row: impl Fn(usize) -> [f64; N],
) -> [Float; N] {
    let index = index.unsigned() & (ROWS as u32 - 1);
    let entries = (0..N * ROWS).map(|i| row(i % ROWS)[i / ROWS].to_bits()).collect();
    let table = Arc::new(Table { name: name.into(), element: Type::F64, entries });
    std::array::from_fn(|place| lookup(&table, index + (place * ROWS) as u32).float())
}

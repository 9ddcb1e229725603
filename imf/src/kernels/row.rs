//! Tables of 32 rows. A column of 32-bit words then fills one cache line, which the lanes of a GPU
//! read at full speed.

use std::sync::Arc;

use imf_ir::build::{Float, Int, lookup};
use imf_ir::{Format, Table, Type};

use super::ByFormat;

pub(super) const ROW_BITS: i32 = 5;
pub(super) const ROWS: usize = 1 << ROW_BITS;

/// The row that the low bits of `index` name, rounded to the format. `row` gives each by its number.
pub(super) fn read<const N: usize>(
    name: &str,
    format: Format,
    index: Int,
    row: impl Fn(usize) -> [f64; N],
) -> [Float; N] {
    let index = index.unsigned() & (ROWS as u32 - 1);
    let bits = |value: f64| format.pick((value as f32).to_bits().into(), value.to_bits());
    let column = |place: usize, shift: u32| {
        Vec::from_iter((0..ROWS).map(|i| bits(row(i)[place]) >> shift & u64::from(u32::MAX)))
    };
    // A column of zeros is not stored.
    let mut stored = Vec::from_iter((0..N).flat_map(|place| [(place, 0), (place, 32)]));
    stored.retain(|&(place, shift)| column(place, shift).iter().any(|&word| word != 0));
    let name = format!("{name}_{}", format.bits());
    let mut words = [Int::new(format.unsigned(), 0); N];
    let entries = stored.iter().flat_map(|&(place, shift)| column(place, shift)).collect();
    let table = Arc::new(Table { name, element: Type::U32, entries });
    for (start, (place, shift)) in (0u32..).step_by(ROWS).zip(stored) {
        let word = lookup(&table, index + start).int().cast(format.unsigned());
        words[place] = words[place] | word << shift;
    }
    words.map(|word| word.as_float(format))
}

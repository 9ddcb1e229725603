//! Tables of floats, stored by columns.
//!
//! The lanes of an NVIDIA GPU read at full speed as long as they stay within 32 neighbouring words,
//! while a CPU pays for each load, however wide. So a column holds two words of each row in a
//! `U64`, which PTX reads [by halves](imf_ir::Table::halves), and 32 rows serve most arguments.

use std::sync::Arc;

use imf_ir::build::{Float, Int, lookup};
use imf_ir::{Format, Table, Type};

use crate::kernels::ByFormat;

/// Which coefficient of a row a word belongs to, and how far it is shifted there.
type Word = (usize, u32);

/// Row `index`, rounded to the format. A word that is zero in all rows is not stored.
pub(crate) fn read(name: &str, format: Format, index: Int, rows: &[&[f64]]) -> Vec<Float> {
    let word_of = |row: &[f64], (place, shift): Word| {
        let bits: u64 = format.pick((row[place] as f32).to_bits().into(), row[place].to_bits());
        (bits >> shift) & u64::from(u32::MAX)
    };
    let is_stored = |word: Word| rows.iter().any(|row| word_of(row, word) != 0);
    let words = (0..rows[0].len()).flat_map(|place| [(place, 0), (place, 32)]);
    let mut stored = Vec::from_iter(words.filter(|&word| is_stored(word)));
    // A coefficient of two words has a column of its own.
    stored.sort_by_key(|&(place, _)| !(is_stored((place, 0)) && is_stored((place, 32))));

    let mut entries = Vec::new();
    for column in stored.chunks(2) {
        let entry =
            |row: &[f64]| column.iter().rev().fold(0, |all, &it| all << 32 | word_of(row, it));
        entries.extend(rows.iter().map(|row| entry(row)));
    }
    let name = format!("{name}_{}", format.bits());
    let table = Arc::new(Table { name, element: Type::U64, entries });

    let mut row = vec![Int::new(format.unsigned(), 0); rows[0].len()];
    for (column, start) in stored.chunks(2).zip((0u32..).step_by(rows.len())) {
        let entry = lookup(&table, index + start).int();
        match *column {
            [(low, _), (high, _)] if low == high => row[low] = entry,
            _ => column.iter().zip([0, 32]).for_each(|(&(place, shift), half)| {
                row[place] = (entry >> half).cast(Type::U32).cast(format.unsigned()) << shift;
            }),
        }
    }
    row.into_iter().map(|bits| bits.as_float(format)).collect()
}

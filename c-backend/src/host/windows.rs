//! The part of a table that one lookup can reach. A small part fits in a few vectors.

use imf_ir::masked::{Register, Step, Work};
use imf_ir::{Op, Table, Type};

use super::steps::Steps;

/// The bytes of a vector of AVX-512, and how many of them `lanes.h` reads by permutations.
const VECTOR_BYTES: usize = 64;
const MOST_VECTORS: usize = 16;

/// `rows` entries of a table, from `start` on.
pub(super) struct Window<'a> {
    table: &'a Table,
    start: usize,
    rows: usize,
    /// Counts from `start`.
    pub index: Register,
}

impl<'a> Window<'a> {
    /// A table of several columns is read at one row plus each column's start. The row cannot then
    /// be so high that the last of these lookups misses the table.
    pub fn of(steps: &Steps, lookup: &Step, table: &'a Table) -> Self {
        let siblings = steps.masked.steps.iter().filter(|step| {
            step.mask == lookup.mask
                && matches!(&step.work, Work::Lookup(it) if it.name == table.name)
        });
        let indices = Vec::from_iter(siblings.map(|step| step.operands[0]));
        let length = table.entries.len();
        let split = |index| match steps.with_constant(index, Op::Add) {
            // The sum must not wrap.
            Some((row, start))
                if start < length as u64
                    && (indices.contains(&row) || highest(steps, row).is_some()) =>
            {
                (row, start as usize)
            }
            _ => (index, 0),
        };
        let (index, start) = split(lookup.operands[0]);
        let starts = indices.iter().map(|&it| split(it)).filter(|it| it.0 == index).map(|it| it.1);
        let rows = length - starts.max().unwrap_or(start);
        let rows = highest(steps, index).map_or(rows, |highest| rows.min(highest + 1));
        Self { table, start, rows, index }
    }

    /// Its name and definition in C, with the bits from `shift` up of each entry in `lane_bits`.
    /// Zeros fill it up to a power of two.
    pub fn definition(&self, shift: u32, lane_bits: u32) -> (String, String) {
        let Self { table, start, rows, .. } = *self;
        let name = format!("{}_{start}_{rows}_{shift}_{lane_bits}", table.name);
        let mask = u64::MAX >> (64 - lane_bits);
        let lines = table.entries[start..][..rows].chunks(8).map(|line| {
            String::from_iter(line.iter().map(|it| format!(" {:#x},", it >> shift & mask))) + "\n"
        });
        let (ty, length) = (super::lanes::word(lane_bits), self.length(lane_bits));
        let text = format!(
            "#ifndef IMF_WINDOW_{name}\n#define IMF_WINDOW_{name}\nstatic const {ty} \
             __attribute__((aligned({VECTOR_BYTES}), unused)) imf_window_{name}[{length}] = {{\n{}}};\n#endif\n",
            String::from_iter(lines)
        );
        (format!("imf_window_{name}"), text)
    }

    /// How many vectors it fills, as `lanes.h` names the ways to read it.
    pub fn vectors(&self, lane_bits: u32) -> String {
        let vectors = self.length(lane_bits) * lane_bits as usize / 8 / VECTOR_BYTES;
        if vectors > MOST_VECTORS { "many".into() } else { vectors.to_string() }
    }

    fn length(&self, lane_bits: u32) -> usize {
        self.rows.next_power_of_two().max(8 * VECTOR_BYTES / lane_bits as usize)
    }
}

/// A small bound that the last operation puts on a `U32`.
fn highest(steps: &Steps, value: Register) -> Option<usize> {
    let is_unsigned = steps.instruction(value)?.0.operand == Type::U32;
    let least = || steps.with_constant(value, Op::Min).filter(|_| is_unsigned);
    let (_, bound) = steps.with_constant(value, Op::And).or_else(least)?;
    (bound < 1 << 16).then_some(bound as usize)
}

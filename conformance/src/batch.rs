//! Many calls' inputs or results, and IR functions over them.

use std::ops::Range;

use imf_catalogue::HostFunction;
use imf_ir::build::{self, Any, Values};
use imf_ir::eval::{Column, ColumnMut, Evaluator, Fault};
use imf_ir::{Function, Linkage, Plain, Type};
use imf_package::validated;
use rayon::prelude::*;

/// The inputs or the results of many calls, as zero-extended bits.
///
/// Inputs are a column for each argument, then one for each element of the array.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Batch {
    /// How many calls there are.
    pub rows: usize,
    /// `rows` values each.
    pub columns: Vec<Vec<u64>>,
}

impl Batch {
    /// What `generator`, a function of the thread's index alone, gives for the first `rows` threads.
    pub fn generated(generator: &Function, rows: usize) -> Self {
        Routine::of(generator).run(0..rows, &[])
    }

    /// From words that lie column after column, as a kernel stores them.
    pub(crate) fn of_words(rows: usize, words: &[u64]) -> Self {
        Self { rows, columns: words.chunks(rows).map(<[u64]>::to_vec).collect() }
    }

    /// The values of one call.
    pub fn row(&self, row: usize) -> Vec<u64> {
        self.columns.iter().map(|column| column[row]).collect()
    }

    /// The first `rows` calls.
    pub fn head(&self, rows: usize) -> Self {
        self.part(0..rows.min(self.rows))
    }

    /// The calls in this range.
    pub fn part(&self, rows: Range<usize>) -> Self {
        let columns = self.columns.iter().map(|column| column[rows.clone()].to_vec()).collect();
        Self { rows: rows.len(), columns }
    }

    /// The calls at these places.
    pub fn picked(&self, rows: &[usize]) -> Self {
        let column = |values: &Vec<u64>| rows.iter().map(|&row| values[row]).collect();
        Self { rows: rows.len(), columns: self.columns.iter().map(column).collect() }
    }

    /// Adds the calls of `next`, which has as many columns unless this has no calls yet.
    pub fn append(&mut self, next: &Self) {
        self.columns.resize(next.columns.len(), Vec::new());
        self.columns.iter_mut().zip(&next.columns).for_each(|(own, more)| own.extend(more));
        self.rows += next.rows;
    }

    /// Whether one call has the same values in both.
    pub fn agrees_with(&self, other: &Self, row: usize) -> bool {
        self.columns.iter().zip(&other.columns).all(|(a, b)| a[row] == b[row])
    }

    /// The first call in which two batches differ.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let pairs = self.columns.iter().zip(&other.columns).filter(|(a, b)| a != b);
        pairs.filter_map(|(a, b)| a.iter().zip(b).position(|(a, b)| a != b)).min()
    }

    pub(crate) fn slice(&self, rows: Range<usize>) -> Vec<Column<'_>> {
        self.columns.iter().map(|column| Column::Bits64(&column[rows.clone()])).collect()
    }

    /// What `function`, which has `results` results, gives for these inputs.
    pub fn through(&self, function: &HostFunction, results: usize) -> Result<Self, Fault> {
        Self::filled(self.rows, results, |rows, results| {
            function.map(rows.len(), &self.slice(rows), results)
        })
    }

    /// A batch that `fill` writes, piece by piece on all cores.
    fn filled(
        rows: usize,
        width: usize,
        fill: impl Fn(Range<usize>, &mut [ColumnMut]) -> Result<(), Fault> + Sync,
    ) -> Result<Self, Fault> {
        const PIECE: usize = 1 << 14;
        let mut columns = vec![vec![0; rows]; width];
        let mut pieces: Vec<Vec<ColumnMut>> =
            (0..rows).step_by(PIECE).map(|_| Vec::new()).collect();
        for column in &mut columns {
            for (piece, part) in pieces.iter_mut().zip(column.chunks_mut(PIECE)) {
                piece.push(ColumnMut::Bits64(part));
            }
        }
        pieces.into_par_iter().enumerate().try_for_each(|(index, mut piece)| {
            fill(index * PIECE..rows.min((index + 1) * PIECE), &mut piece)
        })?;
        Ok(Self { rows, columns })
    }
}

/// A function of the suite's own, ready to run on the CPU.
pub(crate) struct Routine {
    evaluator: Evaluator,
    results: usize,
}

impl Routine {
    pub fn new<T: Values>(parameters: &[Type], body: impl FnOnce(&[Any]) -> T) -> Self {
        Self::of(&build::function("routine", Linkage::Internal, parameters, body))
    }

    pub fn of(function: &Function) -> Self {
        let module = validated([imf_lower::lower(function, &Plain)]);
        let evaluator = Evaluator::new(&module, &function.name).expect("a routine calls nothing");
        Self { evaluator, results: function.results.len() }
    }

    /// One call for each of `threads`, on the columns of `inputs` side by side.
    pub fn run(&self, threads: Range<usize>, inputs: &[&Batch]) -> Batch {
        let batch = Batch::filled(threads.len(), self.results, |rows, results| {
            let columns: Vec<Column> = inputs.iter().flat_map(|b| b.slice(rows.clone())).collect();
            let threads = threads.start + rows.start..threads.start + rows.end;
            self.evaluator.run(threads, &columns, results, &mut [])
        });
        batch.expect("a routine stays in bounds")
    }
}

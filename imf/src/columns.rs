//! The loop behind every function of slices. Slices, and the values of one call, are lists of the
//! shape `(first, (second, ()))`.

use crate::cpu::Cpu;
use crate::dispatch;

/// So many calls are made at a time.
const BLOCK: usize = 32;

pub(crate) trait Inputs: Copy {
    type Row;
    fn lengths(self) -> impl Iterator<Item = usize>;
    fn block(self, start: usize) -> Self;
    fn get(self, row: usize) -> Self::Row;
}

pub(crate) trait Outputs {
    type Row: Copy + Default;
    fn lengths(&self) -> impl Iterator<Item = usize>;
    fn block(&mut self, start: usize) -> impl Outputs<Row = Self::Row>;
    fn set(&mut self, row: usize, values: Self::Row);
}

/// Makes each call by `common`, which has no branch and so becomes vector code. Where that says
/// `true`, its results are worthless and `whole` makes the call again.
#[inline(always)]
#[track_caller]
pub(crate) fn map<I: Inputs, O: Outputs>(
    inputs: I,
    mut outputs: O,
    common: impl Fn(Cpu, I::Row) -> (O::Row, bool),
    whole: impl Fn(I::Row) -> O::Row,
) {
    let Some(last) = length(inputs, &outputs).checked_sub(BLOCK) else {
        return one_by_one(inputs, outputs, whole);
    };
    dispatch::vectors(
        #[inline(always)]
        move |cpu| {
            // LLVM vectorises a loop that reads tables only if it sees that no store reaches them.
            let (mut results, mut is_rare) = ([O::Row::default(); BLOCK], [false; BLOCK]);
            // The last block overlaps the one before it, so that no loop has a remainder.
            for start in (0..=last.div_ceil(BLOCK)).map(|block| last.min(block * BLOCK)) {
                let (inputs, mut outputs) = (inputs.block(start), outputs.block(start));
                for row in 0..BLOCK {
                    (results[row], is_rare[row]) = common(cpu, inputs.get(row));
                }
                for (row, &values) in results.iter().enumerate() {
                    outputs.set(row, values);
                }
                if is_rare != [false; BLOCK] {
                    for row in (0..BLOCK).filter(|&row| is_rare[row]) {
                        outputs.set(row, whole(inputs.get(row)));
                    }
                }
            }
        },
    )
}

/// For a function that is mostly a loop, and for short slices.
#[inline]
#[track_caller]
pub(crate) fn one_by_one<I: Inputs, O: Outputs>(
    inputs: I,
    mut outputs: O,
    whole: impl Fn(I::Row) -> O::Row,
) {
    for row in 0..length(inputs, &outputs) {
        outputs.set(row, whole(inputs.get(row)));
    }
}

/// For a function of an array, with `count` of the `values` for each call.
#[inline]
#[track_caller]
pub(crate) fn of_arrays<T, R>(count: usize, values: &[T], results: &mut [R], whole: fn(&[T]) -> R) {
    let (found, calls) = (values.len(), results.len());
    assert!(
        count.checked_mul(calls) == Some(found),
        "{found} values are not {calls} times {count}"
    );
    for (row, result) in results.iter_mut().enumerate() {
        *result = whole(&values[row * count..][..count]);
    }
}

#[inline]
#[track_caller]
fn length(inputs: impl Inputs, outputs: &impl Outputs) -> usize {
    let mut lengths = inputs.lengths().chain(outputs.lengths());
    let first = lengths.next().unwrap_or(0);
    for length in lengths {
        assert!(length == first, "the slices differ in length: {first} and {length}");
    }
    first
}

impl Inputs for () {
    type Row = ();

    fn lengths(self) -> impl Iterator<Item = usize> {
        core::iter::empty()
    }

    #[inline(always)]
    fn block(self, _: usize) {}

    #[inline(always)]
    fn get(self, _: usize) {}
}

impl<T: Copy, Rest: Inputs> Inputs for (&[T], Rest) {
    type Row = (T, Rest::Row);

    fn lengths(self) -> impl Iterator<Item = usize> {
        core::iter::once(self.0.len()).chain(self.1.lengths())
    }

    #[inline(always)]
    fn block(self, start: usize) -> Self {
        (&self.0[start..][..BLOCK], self.1.block(start))
    }

    #[inline(always)]
    fn get(self, row: usize) -> Self::Row {
        (self.0[row], self.1.get(row))
    }
}

impl Outputs for () {
    type Row = ();

    fn lengths(&self) -> impl Iterator<Item = usize> {
        core::iter::empty()
    }

    #[inline(always)]
    fn block(&mut self, _: usize) -> impl Outputs<Row = ()> {}

    #[inline(always)]
    fn set(&mut self, _: usize, (): ()) {}
}

impl<T: Copy + Default, Rest: Outputs> Outputs for (&mut [T], Rest) {
    type Row = (T, Rest::Row);

    fn lengths(&self) -> impl Iterator<Item = usize> {
        core::iter::once(self.0.len()).chain(self.1.lengths())
    }

    #[inline(always)]
    fn block(&mut self, start: usize) -> impl Outputs<Row = Self::Row> {
        (&mut self.0[start..][..BLOCK], self.1.block(start))
    }

    #[inline(always)]
    fn set(&mut self, row: usize, (first, rest): Self::Row) {
        self.0[row] = first;
        self.1.set(row, rest);
    }
}

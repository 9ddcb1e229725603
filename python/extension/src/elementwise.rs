//! The inner loop of a ufunc. NumPy calls it without the GIL.

use std::ffi::c_void;
use std::{array, mem, ptr};

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;

use crate::operand::{BLOCK, Buffer, Description, Operand, Strided, TooLarge};

const MOST_COLUMNS: usize = 6;

/// An array function, and what its ufunc passes.
pub struct Elementwise {
    address: usize,
    /// The inputs, then the outputs.
    operands: Vec<Operand>,
    inputs: usize,
}

impl Elementwise {
    pub fn new(address: usize, operands: &[Description], inputs: usize) -> Self {
        let operands = Vec::from_iter(operands.iter().map(Operand::new));
        assert!(operands.iter().map(|it| it.columns()).sum::<usize>() <= MOST_COLUMNS);
        Self { address, operands, inputs }
    }

    /// Whether a call may need an earlier one's result, as in `reduce` and `accumulate`.
    fn is_serial(&self, n: usize, arrays: &[Strided]) -> bool {
        let span = |it: &Strided| (it.start.min(it.at(n - 1)), it.start.max(it.at(n - 1)));
        let feeds = |output: &Strided, input: &Strided| {
            let in_place = (input.start, input.step) == (output.start, output.step);
            let overlap = span(input).0 <= span(output).1 && span(output).0 <= span(input).1;
            overlap && !(in_place && input.step != 0)
        };
        let (inputs, outputs) = arrays.split_at(self.inputs);
        outputs.iter().any(|output| inputs.iter().any(|input| feeds(output, input)))
    }

    /// Each of `arrays` must have `n` elements, and `n` must not be 0.
    unsafe fn run(&self, n: usize, arrays: &[Strided]) -> Result<(), TooLarge> {
        let operands = || self.operands.iter().zip(arrays);
        let block = match () {
            () if self.is_serial(n, arrays) => 1,
            () if operands().all(|(operand, array)| operand.is_direct(*array)) => n,
            () => BLOCK,
        };
        let mut buffers = [Buffer::uninit(); MOST_COLUMNS];
        let buffers = buffers.each_mut().map(|buffer| buffer.as_mut_ptr().cast::<u8>());
        for start in (0..n).step_by(block) {
            let count = block.min(n - start);
            let rest = |array: &Strided| Strided { start: array.at(start), ..*array };
            let (mut columns, mut used) = (buffers, 0);
            for (place, (operand, array)) in operands().enumerate() {
                if operand.is_direct(*array) {
                    columns[used] = array.at(start);
                } else if place < self.inputs {
                    // SAFETY: `count` elements are left, and a buffer holds as many.
                    unsafe { operand.load(count, rest(array), &columns[used..])? };
                }
                used += operand.columns();
            }
            // SAFETY: each column has `count` elements, and none overlaps another in part.
            unsafe { self.call(count, &columns[..used]) };
            for (operand, array) in operands().skip(self.inputs).rev() {
                used -= operand.columns();
                if !operand.is_direct(*array) {
                    // SAFETY: as for the inputs.
                    unsafe { operand.store(count, &columns[used..], rest(array)) };
                }
            }
        }
        Ok(())
    }

    unsafe fn call(&self, n: usize, columns: &[*mut u8]) {
        macro_rules! column {
            ($name:ident) => { *mut u8 };
        }
        macro_rules! by_count {
            ($([$($name:ident),*])*) => { match *columns {
                $([$($name),*] => {
                    type Function = unsafe extern "C" fn(usize, $(column!($name)),*);
                    // SAFETY: an array function takes a count, and a pointer for each column.
                    unsafe { mem::transmute::<usize, Function>(self.address)(n, $($name),*) }
                })*
                _ => unreachable!("a function has an input and an output"),
            }};
        }
        by_count!([a, b][a, b, c][a, b, c, d][a, b, c, d, e][a, b, c, d, e, f])
    }
}

/// The loop whose data is an [`Elementwise`].
pub unsafe extern "C" fn run(
    starts: *const *mut u8,
    lengths: *const isize,
    steps: *const isize,
    data: *const c_void,
) {
    // SAFETY: NumPy passes the data back, with a start and a step for each operand.
    let outcome = unsafe {
        let (function, n) = (&*data.cast::<Elementwise>(), *lengths as usize);
        let count = function.operands.len();
        let arrays: [_; MOST_COLUMNS] = array::from_fn(|i| match i < count {
            true => Strided { start: *starts.add(i), step: *steps.add(i) },
            false => Strided { start: ptr::null_mut(), step: 0 },
        });
        if n == 0 { Ok(()) } else { function.run(n, &arrays[..count]) }
    };
    if outcome.is_err() {
        raise(PyOverflowError::new_err("imf takes integer arguments of at most 32 bits"));
    }
}

/// The loop for a type that NumPy would otherwise replace by a wider one.
pub extern "C" fn refuse(_: *const *mut u8, _: *const isize, _: *const isize, _: *const c_void) {
    raise(PyTypeError::new_err("imf has no such function for this type"));
}

/// NumPy looks for an exception after its loops.
fn raise(error: PyErr) {
    Python::attach(|py| error.restore(py));
}

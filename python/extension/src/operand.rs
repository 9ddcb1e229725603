//! How an operand of NumPy's becomes the contiguous columns of an array function, and back.

use std::array;
use std::mem::{self, MaybeUninit};

use pyo3::FromPyObject;

/// The elements that are buffered at a time. All buffers together fit the first cache.
pub const BLOCK: usize = 512;
pub type Buffer = MaybeUninit<[u64; BLOCK]>;

/// An array function of one argument.
type Convert = unsafe extern "C" fn(usize, *const u8, *mut u8);

/// An operand, as Python gives it.
#[derive(FromPyObject)]
pub struct Description {
    /// NumPy's letter for the kind of its type.
    kind: char,
    size: usize,
    /// The size of the function's own scalars.
    column_size: usize,
    /// For a 16-bit float in the place of an f32, the conversion in the right direction.
    convert: usize,
}

#[derive(Clone, Copy)]
pub enum Operand {
    /// The function's own type, of this size.
    Same(usize),
    /// Two columns, whose elements have this size.
    Complex(usize),
    /// 16 bits for an f32.
    Narrow(Convert),
    /// An i64 input for an i32.
    Long,
    /// A bool output for an i32.
    Truth,
}

/// An integer that an i32 cannot hold.
pub struct TooLarge;

/// Elements that are `step` bytes apart.
#[derive(Clone, Copy)]
pub struct Strided {
    pub start: *mut u8,
    pub step: isize,
}

impl Strided {
    pub fn at(self, index: usize) -> *mut u8 {
        self.start.wrapping_offset(index as isize * self.step)
    }

    /// Visits the first `n` elements. The loop is vectorised for a packed array and for a scalar.
    #[inline(always)]
    fn for_each<T>(self, n: usize, mut visit: impl FnMut(usize, *mut T)) {
        let mut run = |step| (0..n).for_each(|i| visit(i, Self { step, ..self }.at(i).cast()));
        match self.step {
            0 => run(0),
            step if step == size_of::<T>() as isize => run(size_of::<T>() as isize),
            step => run(step),
        }
    }
}

impl Operand {
    pub fn new(it: &Description) -> Self {
        match it.kind {
            'c' => Self::Complex(it.column_size),
            'b' => Self::Truth,
            _ if it.size == it.column_size => Self::Same(it.size),
            'i' => Self::Long,
            // SAFETY: the caller says that this is such a function.
            _ => Self::Narrow(unsafe { mem::transmute::<usize, Convert>(it.convert) }),
        }
    }

    pub fn columns(self) -> usize {
        if matches!(self, Self::Complex(_)) { 2 } else { 1 }
    }

    /// Whether the function can use the array as it lies.
    pub fn is_direct(self, array: Strided) -> bool {
        matches!(self, Self::Same(size) if array.step == size as isize)
    }

    /// Copies `n` elements, at most a block, into `columns`. The array must have them.
    pub unsafe fn load(self, n: usize, from: Strided, columns: &[*mut u8]) -> Result<(), TooLarge> {
        // SAFETY: both sides have `n` aligned elements of these sizes.
        unsafe {
            match self {
                Self::Same(2) => split::<u16, 1>(n, from, columns),
                Self::Same(4) => split::<u32, 1>(n, from, columns),
                Self::Same(_) => split::<u64, 1>(n, from, columns),
                Self::Complex(4) => split::<u32, 2>(n, from, columns),
                Self::Complex(_) => split::<u64, 2>(n, from, columns),
                Self::Narrow(widen) => {
                    let mut packed = Buffer::uninit();
                    let packed = packed.as_mut_ptr().cast();
                    split::<u16, 1>(n, from, &[packed]);
                    widen(n, packed, columns[0]);
                }
                Self::Long => {
                    let (column, mut lost) = (columns[0].cast::<i32>(), 0);
                    from.for_each::<i64>(n, |i, value| {
                        lost |= *value ^ i64::from(*value as i32);
                        *column.add(i) = *value as i32;
                    });
                    return if lost == 0 { Ok(()) } else { Err(TooLarge) };
                }
                Self::Truth => unreachable!("no function takes a bool"),
            }
        }
        Ok(())
    }

    /// The reverse.
    pub unsafe fn store(self, n: usize, columns: &[*mut u8], to: Strided) {
        // SAFETY: both sides have `n` aligned elements of these sizes.
        unsafe {
            match self {
                Self::Same(2) => join::<u16, 1>(n, columns, to),
                Self::Same(4) => join::<u32, 1>(n, columns, to),
                Self::Same(_) => join::<u64, 1>(n, columns, to),
                Self::Complex(4) => join::<u32, 2>(n, columns, to),
                Self::Complex(_) => join::<u64, 2>(n, columns, to),
                Self::Narrow(round) => {
                    let mut packed = Buffer::uninit();
                    let packed = packed.as_mut_ptr().cast();
                    round(n, columns[0], packed);
                    join::<u16, 1>(n, &[packed], to);
                }
                Self::Truth => {
                    let column = columns[0].cast::<i32>();
                    to.for_each::<bool>(n, |i, truth| *truth = *column.add(i) != 0);
                }
                Self::Long => unreachable!("only an input is made narrower"),
            }
        }
    }
}

/// Copies each of the `PARTS` of an element to its column.
unsafe fn split<T: Copy, const PARTS: usize>(n: usize, from: Strided, columns: &[*mut u8]) {
    let columns: [*mut T; PARTS] = array::from_fn(|part| columns[part].cast());
    // SAFETY: as for the caller.
    from.for_each::<[T; PARTS]>(n, |i, element| unsafe {
        columns.iter().zip(*element).for_each(|(column, part)| *column.add(i) = part);
    });
}

/// The reverse.
unsafe fn join<T: Copy, const PARTS: usize>(n: usize, columns: &[*mut u8], to: Strided) {
    let columns: [*mut T; PARTS] = array::from_fn(|part| columns[part].cast());
    // SAFETY: as for the caller.
    to.for_each(n, |i, element| unsafe { *element = columns.map(|column| *column.add(i)) });
}

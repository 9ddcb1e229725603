//! How an operand of NumPy's becomes the contiguous columns of an array function, and back.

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

    fn packed(start: *mut u8, size: usize) -> Self {
        Self { start, step: size as isize }
    }

    fn shifted(self, bytes: usize) -> Self {
        Self { start: self.start.wrapping_add(bytes), ..self }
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
        let column = |index: usize, size| Strided::packed(columns[index], size);
        // SAFETY: both sides have `n` aligned elements of these sizes.
        unsafe {
            match self {
                Self::Same(size) => copy(n, size, from, column(0, size)),
                Self::Complex(size) => {
                    copy(n, size, from, column(0, size));
                    copy(n, size, from.shifted(size), column(1, size));
                }
                Self::Narrow(widen) => {
                    let mut packed = Buffer::uninit();
                    let packed = Strided::packed(packed.as_mut_ptr().cast(), 2);
                    copy(n, 2, from, packed);
                    widen(n, packed.start, columns[0]);
                }
                Self::Long => {
                    if (0..n).any(|i| i32::try_from(from.at(i).cast::<i64>().read()).is_err()) {
                        return Err(TooLarge);
                    }
                    map(n, from, column(0, 4), |value: i64| value as i32);
                }
                Self::Truth => unreachable!("no function takes a bool"),
            }
        }
        Ok(())
    }

    /// The reverse.
    pub unsafe fn store(self, n: usize, columns: &[*mut u8], to: Strided) {
        let column = |index: usize, size| Strided::packed(columns[index], size);
        // SAFETY: both sides have `n` aligned elements of these sizes.
        unsafe {
            match self {
                Self::Same(size) => copy(n, size, column(0, size), to),
                Self::Complex(size) => {
                    copy(n, size, column(0, size), to);
                    copy(n, size, column(1, size), to.shifted(size));
                }
                Self::Narrow(round) => {
                    let mut packed = Buffer::uninit();
                    let packed = Strided::packed(packed.as_mut_ptr().cast(), 2);
                    round(n, columns[0], packed.start);
                    copy(n, 2, packed, to);
                }
                Self::Truth => map(n, column(0, 4), to, |value: i32| value != 0),
                Self::Long => unreachable!("only an input is made narrower"),
            }
        }
    }
}

unsafe fn copy(n: usize, size: usize, from: Strided, to: Strided) {
    // SAFETY: as for the caller.
    unsafe {
        match size {
            2 => map(n, from, to, |bits: u16| bits),
            4 => map(n, from, to, |bits: u32| bits),
            _ => map(n, from, to, |bits: u64| bits),
        }
    }
}

unsafe fn map<A, B: Copy>(n: usize, from: Strided, to: Strided, function: impl Fn(A) -> B) {
    // SAFETY: as for the caller.
    unsafe {
        // A scalar that is broadcast is common, and this loop is vectorised.
        if from.step == 0 && to.step == size_of::<B>() as isize {
            let value = function(from.start.cast::<A>().read());
            (0..n).for_each(|i| to.start.cast::<B>().add(i).write(value));
        } else {
            (0..n)
                .for_each(|i| to.at(i).cast::<B>().write(function(from.at(i).cast::<A>().read())));
        }
    }
}

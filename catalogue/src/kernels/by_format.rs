//! Choices between `F32` and `F64`.

use imf_ir::Format;
use imf_ir::build::Float;

/// Constants that depend on the format of a value.
pub(crate) trait ByFormat: Copy {
    /// `single` beside an `F32`, `double` beside an `F64`.
    fn pick<T>(self, single: T, double: T) -> T;

    /// [`Self::pick`], for lists of different lengths.
    fn pick_list<'a>(self, single: &'a [f64], double: &'a [f64]) -> &'a [f64] {
        self.pick(single, double)
    }
}

impl ByFormat for Format {
    fn pick<T>(self, single: T, double: T) -> T {
        match self {
            Self::F32 => single,
            Self::F64 => double,
            _ => panic!("the math kernels do not compute in {self:?}"),
        }
    }
}

impl ByFormat for Float {
    fn pick<T>(self, single: T, double: T) -> T {
        self.format().pick(single, double)
    }
}

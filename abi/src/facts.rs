//! What tells the functions of one stem apart.

/// A direction in which results are rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// Toward -∞.
    Down,
    /// To nearest, ties to even.
    Nearest,
    /// Toward +∞.
    Up,
    /// Toward zero.
    Zero,
}

/// How a function does its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// As the function that is named after the job.
    Plain,
    /// Correctly rounded, where the plain function is not: `cr_`.
    CorrectlyRounded,
    /// By the hardware's approximation: `fast_`.
    Fast,
    /// As a builtin of Clang's for NVIDIA: `nvvm_`.
    Nvvm,
}

/// Something that a function does besides its job, as PTX calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    /// Subnormals count as zeros.
    Ftz,
    /// A float result is clamped to [0, 1], and an integer one to its range.
    Sat,
    /// A negative result becomes 0.
    Relu,
    /// A NaN wins a minimum or maximum.
    Nan,
    /// Magnitudes are compared, and the result has the sign of the product.
    XorsignAbs,
    /// A float result is clamped to the finite range.
    Satfinite,
}

/// A set of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Those of a block.
    Block,
    /// Those of a cluster of blocks.
    Cluster,
    /// Those of a device.
    Device,
    /// Those of every device and the host.
    System,
}

/// The integers that fill a 32-bit word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes {
    /// The width of each.
    pub bits: u32,
    /// Whether they are signed. Where that makes no difference, they are not.
    pub is_signed: bool,
}

impl Lanes {
    /// How many a word holds.
    pub const fn count(self) -> u32 {
        32 / self.bits
    }
}

/// What a matrix function works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// `[m, n, k]`, for a product of an m × k and a k × n matrix.
    pub shape: [u8; 3],
    /// PTX's name for the type of the elements; in a product, for that of the factors.
    pub element: &'static str,
    /// Their width.
    pub bits: u8,
}

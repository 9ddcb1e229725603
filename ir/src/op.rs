//! The pure operations, each declared once with its exact meaning.

use crate::{Form, Type};

/// How a real value becomes a float or an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// To the nearest, ties to even.
    Nearest,
    /// Toward zero.
    Zero,
    /// Toward -∞.
    Down,
    /// Toward +∞.
    Up,
}

/// Where the average of two integers goes when their sum is odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tie {
    /// Toward -∞.
    Down,
    /// Toward +∞.
    Up,
    /// Away from zero.
    Away,
}

/// A relation between two numbers. With a NaN only `Ne` holds; the two zeros are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the usual names")]
pub enum Comparison {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Comparison {
    /// As C and Rust write it.
    pub fn operator(self) -> &'static str {
        match self {
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
        }
    }
}

/// The integer that a NaN converts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NanTo {
    /// 0.
    Zero,
    /// Only the top bit set, signed or not.
    TopBit,
}

/// A function of which hardware gives an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seed {
    /// 1/x.
    Reciprocal,
    /// √x.
    Sqrt,
    /// 1/√x.
    Rsqrt,
    /// 2^x. Its one grade is [`Grade::Fine`].
    Exp2,
    /// log2 x, likewise.
    Log2,
}

/// How good a [`Seed`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Grade {
    /// Relative error up to 2^-21, which covers OpenCL's 2.5 and 3 ULP.
    Coarse,
    /// NVIDIA's. For 1/x, within 0.999 ULP, and the nearest float if x is a power of two or the
    /// float below one. Relative 2^-23 for √x and 2^-22.9 for 1/√x. For 2^x, two floats from
    /// the nearest. For log2 x, 2^-22 times the larger of 1 and its magnitude, and +0 for x = 1.
    Fine,
    /// The one grade for `F64`, of 1/x and 1/√x: relative error up to 2^-18, from the upper 32 bits
    /// of x alone. Subnormals are always flushed, and a NaN may count as an infinity.
    HighWord,
}

/// A hardware approximation that may differ between devices, for the `fast` class only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Approximation {
    /// 2^x within 2 ULP, subnormals kept.
    Exp2,
    /// log2 x within 2^-22 on [1/2, 2] and 2 ULP elsewhere, subnormals kept.
    Log2,
    /// x/y within 2 ULP, for |y| in [2^-126, 2^126].
    Divide,
}

/// An operation without effects, defined for every input.
///
/// Operands share one type, which is also the result's, unless said otherwise. Integer operations
/// wrap, take their signedness from the type, and work lane by lane on packed types. Float
/// operations follow IEEE 754 with subnormals kept, and a NaN that they give is quiet, of any sign
/// and payload, unless said otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// `condition ? a : b`, for any type but pointers.
    Select,
    /// A `Bool` x, or false on a target that [prefers straight code](crate::Target::prefers_straight_code).
    /// It may only choose between ways to the same result.
    Shortcut,
    /// The same bits as another type of the same width.
    Bitcast,
    /// A relation between two integers or floats, as a `Bool`.
    Compare(Comparison),
    /// -x. A NaN stays a NaN, not always a quiet one.
    Neg,
    /// |x|, for signed integers and floats. A NaN stays a NaN, not always a quiet one.
    Abs,
    /// The lower of two. For floats, -0 is below +0 and one NaN gives the other operand.
    Min,
    /// The higher of two, with the same rules.
    Max,

    /// Bitwise or logical and.
    And,
    /// Bitwise or logical or.
    Or,
    /// Bitwise or logical exclusive or.
    Xor,
    /// Bitwise or logical complement.
    Not,
    /// x·2^n, for a `U32` n that the validator can see is below the width.
    ShiftLeft,
    /// ⌊x/2^n⌋, for such an n.
    ShiftRight,
    /// The number of set bits, as a `U32`.
    CountOnes,
    /// The number of zeros above the highest set bit, as a `U32`; the width for 0.
    LeadingZeros,
    /// The bits in reverse order.
    ReverseBits,
    /// `(a, b, selector)`, all `U32`. Byte i of the result is the byte of `b:a` that the low three
    /// bits of the selector's nibble i name or, if the nibble's top bit is set, that byte's sign.
    Permute,
    /// `(mask, base, n)`, all `U32`, with n read as signed: the place of the |n|-th set bit of the
    /// mask from `base` on, upward if n > 0 and downward if n < 0. For n = 0 it is `base`, if that
    /// bit is set. All ones if there is no such bit, or if `base` is above 31.
    NthSetBit,

    /// a + b.
    Add,
    /// a - b.
    Sub,
    /// The low half of a·b.
    Mul,
    /// The high half of a·b.
    MulHigh,
    /// The low 32 bits of the product of the low 24 bits, extended by the type's signedness.
    Mul24,
    /// a + b, clamped to the lane's range. Packed types only.
    SaturatingAdd,
    /// a - b, clamped to the lane's range. Packed types only.
    SaturatingSub,
    /// -x, clamped to the lane's range. Signed packed types only.
    SaturatingNeg,
    /// |x|, clamped to the lane's range. Signed packed types only.
    SaturatingAbs,
    /// (a + b)/2, without overflow.
    Average(Tie),
    /// The bits of |a - b|, without overflow. Packed types only.
    AbsDiff,
    /// `(a, b, c)`: the `U32` c plus |a - b|, summed over the lanes if packed, as a `U32`.
    SumAbsDiff,
    /// All ones in each lane where the relation holds, else 0. Packed types only.
    LaneMask(Comparison),
    /// 1 in each lane where the relation holds, else 0. Packed types only.
    LaneFlag(Comparison),
    /// An integer at another width: truncated, or extended by the operand's signedness.
    Resize,

    /// a + b.
    FloatAdd(Rounding),
    /// a·b. Rounded to nearest, it must not reach a `FloatAdd` except through a `Fence`.
    FloatMul(Rounding),
    /// a·b where the author knows it is exact, so that fusing it into an add changes nothing.
    ExactMul,
    /// a·b + c, rounded once.
    Fma(Rounding),
    /// a/b.
    Divide(Rounding),
    /// 1/x.
    Reciprocal(Rounding),
    /// √x.
    Sqrt(Rounding),
    /// 1/√x, rounded to nearest; ±∞ for ±0.
    Rsqrt,
    /// The magnitude of a with the sign of b. Only moves bits.
    CopySign,
    /// x clamped to [+0, 1]; +0 for a NaN.
    Saturate,
    /// An `F32` x clamped to ±n, for n > 0. A NaN stays a NaN, not always a quiet one.
    Clamp(u8),
    /// x rounded to a whole number, with the sign of x.
    RoundToIntegral(Rounding),
    /// x, with a NaN made quiet.
    Quiet,
    /// x, in a way that no compiler fuses a product through. A NaN stays some NaN.
    Fence,
    /// An integer, or a float of another format, as a float.
    Convert(Rounding),
    /// A float as an integer, clamped to the type's range.
    ToInteger(Rounding, NanTo),
    /// An estimate, which only a correction that does not depend on it may use. Zeros,
    /// infinities and NaNs give the exact function's result; a subnormal operand or result may be
    /// flushed to a zero of its sign.
    Seed(Seed, Grade),
    /// Whether the `Bool` holds and the target has seeds of [`Grade::Fine`]. It may only choose
    /// between two ways to one result. Lowering makes it a constant.
    HasFineSeeds,
    /// An `F32` approximation.
    Approximate(Approximation),
    /// An operation with modifiers or on pairs, at the types of its layouts.
    Form(Form),
    /// The bits of an `F32` rounded to 10 bits of fraction, ties away from zero, as a `U32`. A NaN
    /// only loses its low 13 bits, which may leave an infinity.
    RoundToTf32,

    /// `(pointer, index)`: the address `index` elements on, for a `U32` index.
    Offset,
    /// A pointer of a named space as a generic one.
    ToGeneric,
}

/// An operation at given types: what a target has or lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    /// What is computed.
    pub op: Op,
    /// The type of the first operand; for `Select`, of the two choices.
    pub operand: Type,
    /// The type of the result.
    pub result: Type,
}

impl Instruction {
    /// `op` with operands and result of one type.
    pub fn uniform(op: Op, ty: impl Into<Type>) -> Self {
        let ty = ty.into();
        Self { op, operand: ty, result: ty }
    }
}

//! What the computing instructions do.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IntegerOp {
    Add,
    Add3,
    AddWithCarry,
    SubtractWithBorrow,
    Average,
    Multiply,
    MultiplyAdd,
    /// Each completes a product that `mul` began in the accumulator.
    ProductHigh,
    ProductLow,
    And,
    Or,
    Xor,
    Not,
    /// A function of three bits, by its truth table.
    Boolean(u8),
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    RotateLeft,
    RotateRight,
    LeadingZeros,
    LowestBit,
    CountBits,
    ReverseBits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FloatOp {
    Add,
    Multiply,
    MultiplyAdd,
    Floor,
    Ceiling,
    Nearest,
    Truncate,
    Fraction,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Estimate {
    Reciprocal,
    Root,
    ReciprocalRoot,
    Exp2,
    Log2,
    Sine,
    Cosine,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Op {
    Move,
    /// By the predicate.
    Select,
    /// Gives the first source if the third compares so with zero.
    SelectBySign(Condition),
    /// The minimum or the maximum.
    Extreme(Condition),
    Compare(Condition),
    Integer(IntegerOp),
    Float(FloatOp),
    Estimate(Estimate),
    /// `math.invm`, `math.rsqtm` and `madm`, which make up IEEE division and square root.
    QuotientSeed,
    RootSeed,
    Refine,
}

/// The outcomes of a comparison for which it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Condition {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
    pub unordered: bool,
}

impl Condition {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let is = |names: &[&str]| names.contains(&text);
        is(&["lt", "le", "eq", "ne", "ge", "gt"]).then(|| Self {
            less: is(&["lt", "le", "ne"]),
            equal: is(&["le", "eq", "ge"]),
            greater: is(&["gt", "ge", "ne"]),
            unordered: is(&["ne"]),
        })
    }
}

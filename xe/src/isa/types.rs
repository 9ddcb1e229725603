//! The types of operands.

/// The low two bits are the logarithm of the size, and the next two mark signed integers and floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F16 = 9,
    F32,
    F64,
}

impl Type {
    pub fn parse(text: &str) -> Option<Self> {
        Some(match text {
            "ub" => Self::U8,
            "b" => Self::I8,
            "uw" => Self::U16,
            "w" => Self::I16,
            "ud" => Self::U32,
            "d" => Self::I32,
            "uq" => Self::U64,
            "q" => Self::I64,
            "hf" => Self::F16,
            "f" => Self::F32,
            "df" => Self::F64,
            _ => return None,
        })
    }

    #[inline(always)]
    pub fn bytes(self) -> usize {
        1 << (self as u8 & 3)
    }

    #[inline(always)]
    pub fn is_float(self) -> bool {
        self as u8 & 8 != 0
    }

    /// Whether it is a signed integer.
    #[inline(always)]
    pub fn is_signed(self) -> bool {
        self as u8 & 4 != 0
    }

    #[inline(always)]
    pub fn top_bit(self) -> u64 {
        1 << (8 * self.bytes() - 1)
    }

    /// Cuts a number to this type, and extends it to 64 bits as a lane holds it.
    #[inline(always)]
    pub fn wrapping(self) -> impl Fn(u64) -> u64 + Copy {
        let (top, mask) = (self.top_bit(), u64::MAX >> (64 - 8 * self.bytes()));
        let sign = if self.is_signed() { top } else { 0 };
        move |bits| (bits & mask ^ sign).wrapping_sub(sign)
    }

    /// The least and the greatest integer.
    #[inline(always)]
    pub fn range(self) -> (i128, i128) {
        let top = i128::from(self.top_bit());
        if self.is_signed() { (-top, top - 1) } else { (0, 2 * top - 1) }
    }

    /// The bits of a float's fraction.
    #[inline(always)]
    pub fn fraction_bits(self) -> u32 {
        match self {
            Self::F16 => 10,
            Self::F32 => 23,
            _ => 52,
        }
    }

    /// The bits of a float's infinity.
    #[inline(always)]
    pub fn infinity(self) -> u64 {
        self.top_bit() - (1 << self.fraction_bits())
    }
}

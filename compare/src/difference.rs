//! The kinds of difference between two results.

use std::fmt::{self, Display, Formatter};

use imf_abi::{Kind, Lane};
use imf_cases::Value;
use imf_catalogue::type_of;
use imf_ir::Type;
use serde::{Serialize, Serializer};

/// The farthest that two floats may be for only their last bits to differ.
const LAST_BITS: u64 = 16;

/// A kind of difference. Of two in one call, the later one here is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difference {
    /// Floats at most 16 steps apart.
    LastBits,
    /// +0 and -0.
    SignOfZero,
    /// A NaN on one side only, other bits in a NaN that is only moved, or integers from a NaN.
    Nan,
    /// Zero for a subnormal result, or zero or infinity from a subnormal argument.
    FlushedSubnormal,
    /// An infinity or the end of a type's range on one side only.
    Saturation,
    /// Any other.
    Large,
}

impl Display for Difference {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(match self {
            Self::LastBits => "last bits",
            Self::SignOfZero => "sign of zero",
            Self::Nan => "NaN",
            Self::FlushedSubnormal => "flushed subnormal",
            Self::Saturation => "saturation",
            Self::Large => "other",
        })
    }
}

impl Serialize for Difference {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

/// One float of a value, which may hold two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Float {
    pub lane: Lane,
    pub bits: u64,
}

impl Float {
    /// None if the value is an integer.
    pub fn all_in(Value { kind, bits }: Value) -> impl Iterator<Item = Self> {
        kind.lane().into_iter().flat_map(move |lane| {
            let mask = lane.sign_mask() | lane.magnitude_mask();
            let shifts = (0..kind.bits()).step_by(lane.bits as usize);
            shifts.map(move |shift| Self { lane, bits: bits >> shift & mask })
        })
    }

    fn magnitude(self) -> u64 {
        self.bits & self.lane.magnitude_mask()
    }

    fn largest_finite(self) -> u64 {
        self.lane.lowest_nan() - 1 - u64::from(self.lane.has_infinity)
    }

    pub fn is_nan(self) -> bool {
        self.magnitude() >= self.lane.lowest_nan()
    }

    pub fn is_finite(self) -> bool {
        self.magnitude() <= self.largest_finite()
    }

    fn is_subnormal(self) -> bool {
        (1..1 << self.lane.fraction_bits).contains(&self.magnitude())
    }

    /// Its place on the number line, with +0 at 0 and -0 at -1.
    pub fn rank(self) -> i128 {
        let magnitude = i128::from(self.magnitude());
        if self.bits == self.magnitude() { magnitude } else { -1 - magnitude }
    }

    /// The exponent of the smallest subnormal.
    pub fn lowest_exponent(self) -> i32 {
        let Lane { bits, fraction_bits, .. } = self.lane;
        2 - (1 << (bits - fraction_bits - 2)) - fraction_bits as i32
    }

    /// Its exact value.
    pub fn widened(self) -> f64 {
        let fraction_bits = self.lane.fraction_bits;
        let magnitude = match self.magnitude() {
            bits if self.lane.bits == 64 => f64::from_bits(bits),
            _ if self.is_nan() => f64::NAN,
            _ if !self.is_finite() => f64::INFINITY,
            bits => {
                let binade = (bits >> fraction_bits).saturating_sub(1);
                let significand = bits - (binade << fraction_bits);
                significand as f64 * power_of_two(self.lowest_exponent() + binade as i32)
            }
        };
        if self.bits == self.magnitude() { magnitude } else { -magnitude }
    }
}

/// For the exponent of a normal f64.
pub(super) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// The number that an integer value holds, and the range of its type.
pub(super) fn integer(Value { kind, bits }: Value) -> (i128, [i128; 2]) {
    let (size, bits) = (1i128 << kind.bits(), i128::from(bits));
    match type_of(kind) {
        Type::Int(it) if it.signed => {
            ((bits + size / 2) % size - size / 2, [-size / 2, size / 2 - 1])
        }
        _ => (bits, [0, size - 1]),
    }
}

/// How two results of a call on `inputs` differ, and by how many steps if they are numbers in a
/// float format.
pub(super) fn between(a: Value, b: Value, inputs: &[Value]) -> Option<(Difference, Option<u64>)> {
    let floats = || inputs.iter().copied().flat_map(Float::all_in);
    if a == b {
        return None;
    } else if a.kind.lane().is_some() {
        let has_subnormal = floats().any(Float::is_subnormal);
        let lanes = Float::all_in(a).zip(Float::all_in(b)).filter(|(a, b)| a != b);
        return lanes.map(|(a, b)| between_floats(a, b, has_subnormal)).max();
    }
    let ((x, range), (y, _)) = (integer(a), integer(b));
    // Among integer functions, an unsigned 0 is a common result and no sign of saturation.
    let is_end = |n| range.contains(&n) && a.kind != Kind::Bool && (n != 0 || floats().count() > 0);
    let kind = if floats().any(Float::is_nan) {
        Difference::Nan
    } else if floats().any(Float::is_subnormal) && (x == 0 || y == 0) && x.abs_diff(y) == 1 {
        Difference::FlushedSubnormal
    } else if is_end(x) || is_end(y) {
        Difference::Saturation
    } else {
        Difference::Large
    };
    Some((kind, None))
}

fn between_floats(a: Float, b: Float, has_subnormal: bool) -> (Difference, Option<u64>) {
    if a.is_nan() || b.is_nan() {
        return (Difference::Nan, None);
    }
    let steps = a.rank().abs_diff(b.rank()) as u64;
    let [low, high] = if a.magnitude() < b.magnitude() { [a, b] } else { [b, a] };
    let (has_zero, is_far) = (low.magnitude() == 0, steps > LAST_BITS);
    let kind = if high.magnitude() == 0 {
        Difference::SignOfZero
    } else if has_zero && high.is_subnormal() && (high.magnitude() > 1 || has_subnormal)
        || has_subnormal && is_far && (has_zero || low.is_finite() && !high.is_finite())
    {
        Difference::FlushedSubnormal
    } else if low.is_finite() && !high.is_finite()
        || is_far && high.magnitude() == high.largest_finite()
    {
        Difference::Saturation
    } else if is_far {
        Difference::Large
    } else {
        Difference::LastBits
    };
    (kind, Some(steps))
}

#[cfg(test)]
mod tests {
    use super::Difference::*;
    use super::*;

    fn value(kind: Kind, text: &str) -> Value {
        Value::parse(kind, text).unwrap()
    }

    #[test]
    fn each_kind_is_told_from_the_others() {
        for (kind, input, a, b, expected) in [
            (Kind::F32, "1", "0x3f800000", "0x3f7ffffe", (LastBits, Some(2))),
            (Kind::F32, "-104", "0", "0x00000001", (LastBits, Some(1))),
            (Kind::F32, "1", "0", "-0", (SignOfZero, Some(1))),
            (Kind::F32, "1", "nan", "inf", (Nan, None)),
            (Kind::F32, "-90", "0", "0x00001000", (FlushedSubnormal, Some(0x1000))),
            (Kind::F16, "1e-40", "-inf", "0xfb00", (FlushedSubnormal, Some(0x100))),
            (Kind::F16, "7e4", "inf", "65504", (Saturation, Some(1))),
            (Kind::F64, "1", "1", "2", (Large, Some(1 << 52))),
            (Kind::F16x2, "1", "0x3c000000", "0x3c018000", (SignOfZero, Some(1))),
            (Kind::I32, "nan", "0", "0x80000000", (Nan, None)),
            (Kind::I32, "1e20", "0x7fffffff", "0x80000000", (Saturation, None)),
            (Kind::U16, "-5", "0", "65531", (Saturation, None)),
            (Kind::I32, "1e-40", "0", "1", (FlushedSubnormal, None)),
            (Kind::I32, "2.5", "2", "3", (Large, None)),
        ] {
            let (inputs, a, b) = ([value(Kind::F32, input)], value(kind, a), value(kind, b));
            assert_eq!(between(a, b, &inputs), Some(expected), "{a} and {b}");
            assert_eq!(between(b, a, &inputs), Some(expected), "{b} and {a}");
            assert_eq!(between(a, a, &inputs), None);
        }
    }

    #[test]
    fn widening_is_exact() {
        let widened = |kind, bits| Float::all_in(Value { kind, bits }).next().unwrap().widened();
        for x in [0.0, -1.5, 1e-45, f32::MIN_POSITIVE, -f32::MAX, f32::INFINITY] {
            assert_eq!(widened(Kind::F32, x.to_bits().into()), f64::from(x));
        }
        assert_eq!([widened(Kind::F16, 0x7bff), widened(Kind::E4m3x2, 0x7e)], [65504.0, 448.0]);
    }
}

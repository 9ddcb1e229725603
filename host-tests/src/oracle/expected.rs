//! The ways in which a result can be right.

use std::fmt;
use std::ops::RangeInclusive;

use rug::Float;
use rug::float::Round;

use super::format::Format;
use super::real::real;

/// What one result must be.
pub enum Expected {
    /// These very bits.
    Bits(u64),
    /// A quiet NaN, of any sign and payload.
    Nan(Format),
    /// The float nearest to a real value, ties to even.
    Nearest(Format, Float),
    /// One of the two floats around a real value, or that value if it is a float.
    Faithful(Format, Float),
    /// Less than 2 ULP from a real value, with its sign.
    UnderTwoUlp(Format, Float),
    /// Any number of the real value's sign: the error is measured, not bounded.
    Measured(Format, Float),
    /// Less than `ulps` from a real value, in ULP of the larger of it and `amplitude`.
    Envelope { format: Format, value: Float, amplitude: f64, ulps: f64 },
    /// Any number less than two of the last, a unit, from a real value.
    Within(Format, Float, Float),
    /// No further than `bound` from a real value.
    Absolute { format: Format, value: Float, bound: f64 },
    /// A float in `range`, which has one sign and holds the correctly rounded result `nearest`.
    Steps { nearest: u64, range: RangeInclusive<u64> },
    /// Anything but a signalling NaN.
    Unspecified(Format),
    /// Two lanes of this width, the lower one first.
    Pair(u32, Box<[Expected; 2]>),
    /// Whatever one of these allows.
    AnyOf(Vec<Expected>),
}

impl Expected {
    /// `value` correctly rounded in `mode`.
    pub fn rounded(format: Format, value: &Float, mode: Round) -> Self {
        if value.is_nan() { Self::Nan(format) } else { Self::Bits(format.encode(value, mode)) }
    }

    /// `value` correctly rounded to nearest.
    pub fn nearest(format: Format, value: &Float) -> Self {
        Self::rounded(format, value, Round::Nearest)
    }

    /// `value` in the accuracy `class`, except that a zero, an infinity or a NaN is exact, and
    /// that 16 bits are correctly rounded.
    pub fn inexact(format: Format, value: Float, class: fn(Format, Float) -> Self) -> Self {
        let is_inexact = value.is_normal() && format.width() > 16;
        if is_inexact { class(format, value) } else { Self::nearest(format, &value) }
    }

    /// The error of `result`, if it is allowed.
    pub fn error_of(&self, result: u64) -> Option<f64> {
        let fits = |format: Format| u128::from(result) >> format.width() == 0;
        match *self {
            Self::Bits(bits) => (result == bits).then_some(0.0),
            Self::Nan(format) => (fits(format) && format.is_quiet_nan(result)).then_some(0.0),
            Self::Nearest(format, ref value) => (result == format.encode(value, Round::Nearest))
                .then(|| ulp_error(format, value, result)),
            Self::Faithful(format, ref value) => neighbours(format, value)
                .contains(&result)
                .then(|| ulp_error(format, value, result)),
            Self::UnderTwoUlp(format, ref value) => {
                Self::Measured(format, value.clone()).error_of(result).filter(|&error| error < 2.0)
            }
            Self::Measured(format, ref value) => {
                let same_sign = (result & format.sign_bit() != 0) == value.is_sign_negative();
                (fits(format) && same_sign && !format.is_nan(result))
                    .then(|| ulp_error(format, value, result))
            }
            Self::Envelope { format, ref value, amplitude, ulps } => {
                let error = envelope_error(format, value, amplitude, result);
                (fits(format) && !format.is_nan(result) && error < ulps).then_some(error)
            }
            Self::Within(format, ref value, ref unit) => {
                let error = (distance(format, value, result) / unit).to_f64();
                (fits(format) && !format.is_nan(result) && error < 2.0).then_some(error)
            }
            Self::Absolute { format, ref value, bound } => {
                let error = (format.decode(result) - value).abs();
                (fits(format) && error <= bound).then(|| error.to_f64() / bound)
            }
            Self::Steps { nearest, ref range } => range.contains(&result).then(|| {
                let end = if result < nearest { range.start() } else { range.end() };
                result.abs_diff(nearest) as f64 / end.abs_diff(nearest).max(1) as f64
            }),
            Self::Pair(width, ref lanes) => {
                let low = lanes[0].error_of(result % (1 << width))?;
                Some(low.max(lanes[1].error_of(result >> width)?))
            }
            Self::AnyOf(ref choices) => choices.iter().find_map(|choice| choice.error_of(result)),
            Self::Unspecified(format) => {
                let signalling = format.is_nan(result) && !format.is_quiet_nan(result);
                (fits(format) && !signalling).then_some(0.0)
            }
        }
    }

    /// The error in ULP of a result that is not allowed: infinite, if it is of the wrong kind.
    pub fn error_outside_class(&self, result: u64) -> f64 {
        match *self {
            Self::Nan(format) if format.is_nan(result) => 0.0,
            Self::Envelope { format, ref value, amplitude, .. } if !format.is_nan(result) => {
                envelope_error(format, value, amplitude, result)
            }
            Self::Nearest(format, ref value)
            | Self::Faithful(format, ref value)
            | Self::UnderTwoUlp(format, ref value)
            | Self::Measured(format, ref value) => {
                let given = format.decode(result);
                let has_other_sign = given.is_sign_negative() != value.is_sign_negative();
                let is_wrong = given.is_nan() || given.is_zero() && has_other_sign;
                if is_wrong { f64::INFINITY } else { ulp_error(format, value, result) }
            }
            _ => f64::INFINITY,
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bits(bits) => write!(f, "{bits:#x}"),
            Self::Nan(_) => write!(f, "a quiet NaN"),
            Self::Nearest(format, value) => {
                write!(f, "{:#x}, the nearest to {value:.25}", format.encode(value, Round::Nearest))
            }
            Self::Faithful(format, value) => match neighbours(*format, value) {
                [below, above] if below == above => write!(f, "{below:#x}"),
                [below, above] => write!(f, "{below:#x} or {above:#x}, around {value:.20}"),
            },
            Self::UnderTwoUlp(_, value) => write!(f, "a number within 2 ULP of {value:.20}"),
            Self::Measured(_, value) => write!(f, "a number near {value:.20}"),
            Self::Envelope { value, amplitude, ulps, .. } => {
                write!(f, "{value:.20} within {ulps} ULP of it or of {amplitude:.3e}")
            }
            Self::Within(_, value, unit) => write!(f, "{value:.20} ± 2·{unit:.3}"),
            Self::Absolute { value, bound, .. } => write!(f, "{value:.20} ± {bound:.3e}"),
            Self::Steps { range, .. } => write!(f, "{:#x} to {:#x}", range.start(), range.end()),
            Self::Pair(_, lanes) => write!(f, "{} above {}", lanes[1], lanes[0]),
            Self::AnyOf(choices) => {
                f.write_str(&Vec::from_iter(choices.iter().map(Self::to_string)).join(" or "))
            }
            Self::Unspecified(_) => write!(f, "anything but a signalling NaN"),
        }
    }
}

/// The power of two that follows the largest finite float, and that infinity stands for.
fn overflow_threshold(format: Format) -> Float {
    real(1) << format.overflow_exponent()
}

/// The floats on either side of `value`. From the overflow threshold on, both are infinity.
fn neighbours(format: Format, value: &Float) -> [u64; 2] {
    let overflows = *value.as_abs() >= overflow_threshold(format);
    let modes = if overflows { [Round::Nearest; 2] } else { [Round::Down, Round::Up] };
    modes.map(|mode| format.encode(value, mode))
}

/// The distance in ULP of `value`. It is truncated, so that an error under 1 reads as such.
fn ulp_error(format: Format, value: &Float, result: u64) -> f64 {
    (distance(format, value, result) >> format.ulp_exponent(value)).to_f64_round(Round::Zero)
}

/// All that overflows is one point, at the threshold.
fn distance(format: Format, value: &Float, result: u64) -> Float {
    let threshold = overflow_threshold(format);
    let limited = |x: Float| x.clamp(&*threshold.as_neg(), &threshold);
    (limited(format.decode(result)) - limited(value.clone())).abs()
}

/// The distance in ULP of the larger of `value` and `amplitude`.
fn envelope_error(format: Format, value: &Float, amplitude: f64, result: u64) -> f64 {
    let widening = (format.ulp_exponent(&real(amplitude)) - format.ulp_exponent(value)).max(0);
    ulp_error(format, value, result) * 0.5f64.powi(widening)
}

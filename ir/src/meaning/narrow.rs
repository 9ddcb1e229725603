//! The floats that have no type of their own, and stochastic rounding.

use crate::{Core, Form, Format, Narrow, Rounding};

/// The floats of some precision, with subnormals and no highest one.
struct Grid {
    fraction_bits: i32,
    /// That of the least normal number.
    min_exponent: i32,
}

impl Grid {
    fn of(narrow: Narrow) -> Self {
        let (exponent_bits, fraction_bits) = narrow.fields();
        Self { fraction_bits, min_exponent: 2 - (1 << (exponent_bits - 1)) }
    }

    /// The exponent of the binade that holds `x`. Subnormals share the first one's.
    fn exponent(&self, x: f64) -> i32 {
        ((x.abs().to_bits() >> 52) as i32 - 1023).clamp(self.min_exponent, 1023)
    }

    fn step(&self, x: f64) -> f64 {
        2f64.powi(self.exponent(x) - self.fraction_bits)
    }

    /// `whole` makes a whole number of the steps from zero.
    fn round(&self, x: f64, whole: impl Fn(f64) -> f64) -> f64 {
        (whole(x.abs() / self.step(x)) * self.step(x)).copysign(x)
    }

    /// The place of a magnitude on the grid.
    fn code(&self, magnitude: f64) -> u64 {
        let binades = (self.exponent(magnitude) - self.min_exponent) as u64;
        (binades << self.fraction_bits) + (magnitude / self.step(magnitude)) as u64
    }

    fn magnitude(&self, code: u64) -> f64 {
        let binades = (code >> self.fraction_bits).saturating_sub(1);
        let steps = code - (binades << self.fraction_bits);
        steps as f64 * 2f64.powi(self.min_exponent + binades as i32 - self.fraction_bits)
    }
}

fn whole(rounding: Rounding) -> fn(f64) -> f64 {
    match rounding {
        Rounding::Nearest => f64::round_ties_even,
        Rounding::Zero => f64::floor,
        _ => unreachable!("no narrow float is rounded {rounding:?}"),
    }
}

/// The sign bit, and the code of the highest finite magnitude.
fn limits(narrow: Narrow) -> (u64, u64) {
    let (exponent_bits, fraction_bits) = narrow.fields();
    let sign = 1 << (exponent_bits + fraction_bits);
    let specials = match narrow {
        Narrow::E5m2 => 4,
        Narrow::E4m3 => 1,
        _ => 0,
    };
    (sign, sign - 1 - specials)
}

/// The value of the low bits. A NaN keeps its sign.
pub(super) fn decode(narrow: Narrow, bits: u64) -> f64 {
    if narrow == Narrow::Ue8m0 {
        return if bits as u8 == 255 { f64::NAN } else { 2f64.powi(i32::from(bits as u8) - 127) };
    }
    let (sign, largest) = limits(narrow);
    let magnitude = match bits & (sign - 1) {
        code if code <= largest => Grid::of(narrow).magnitude(code),
        code if code == largest + 1 && narrow == Narrow::E5m2 => f64::INFINITY,
        _ => f64::NAN,
    };
    magnitude.copysign(if bits & sign == 0 { 1.0 } else { -1.0 })
}

/// `x` rounded and clamped as `form` says.
pub(super) fn encode(form: Form, narrow: Narrow, x: f64) -> u64 {
    let Core::Convert(rounding) = form.core else { unreachable!("such floats are only converted") };
    if narrow == Narrow::Ue8m0 {
        let exponent = Grid { fraction_bits: 0, min_exponent: -127 }.exponent(x);
        let rises = rounding == Rounding::Up && x.abs() > 2f64.powi(exponent);
        let highest = if form.modifiers.satfinite && !x.is_nan() { 254 } else { 255 };
        return (exponent + 127 + i32::from(rises)).min(highest) as u64;
    }
    let (grid, (sign, largest)) = (Grid::of(narrow), limits(narrow));
    if x.is_nan() {
        return sign - 1;
    }
    let magnitude = grid.round(x.abs().min(grid.magnitude(largest)), whole(rounding));
    grid.code(magnitude) | if x.is_sign_negative() { sign } else { 0 }
}

/// `x` with 10 bits of fraction. It may be too large for an `F32`.
pub(super) fn tf32(x: f64, rounding: Rounding) -> f64 {
    Grid { fraction_bits: 10, min_exponent: -126 }.round(x, whole(rounding))
}

/// See [`Core::Stochastic`]. The result may be too large for `format`.
pub(super) fn stochastic(format: Format, x: f64, random: u16) -> f64 {
    let fraction_bits = format.fraction_bits();
    let range = 1u32 << (Format::F32.fraction_bits() - fraction_bits);
    let offset = f64::from(u32::from(random) % range) / f64::from(range);
    let grid = Grid { fraction_bits, min_exponent: 1 - format.max_exponent() };
    grid.round(x, |steps| (steps + offset).floor())
}

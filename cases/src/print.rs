//! From a value to text.

use std::fmt::{self, Display, Formatter, Write};
use std::sync::OnceLock;

use imf_catalogue::type_of;
use imf_ir::{Format, Type};

use super::Value;

impl Value {
    /// The bits, in lower case and padded to the type's width: `0x3f800000`.
    pub fn hex(self) -> String {
        let mut text = String::with_capacity(18);
        self.push_hex(&mut text);
        text
    }

    /// The shortest decimal that reads back as this value in its own format; or `inf`, `-inf` or
    /// `nan`.
    pub fn decimal(self) -> String {
        let mut text = String::with_capacity(24);
        self.push_decimal(&mut text);
        text
    }

    /// Appends [`Self::hex`] to `text`.
    pub fn push_hex(self, text: &mut String) {
        let digit = |place: u32| b"0123456789abcdef"[(self.bits >> (4 * place)) as usize & 15];
        text.push_str("0x");
        text.extend((0..self.kind.bits() / 4).rev().map(digit).map(char::from));
    }

    /// Appends [`Self::decimal`] to `text`.
    pub fn push_decimal(self, text: &mut String) {
        let written = match type_of(self.kind) {
            Type::Float(format) => self.push_float(format, text),
            Type::Int(integer) if integer.signed => {
                let unused = 64 - integer.bits;
                write!(text, "{}", (self.bits << unused) as i64 >> unused)
            }
            _ => write!(text, "{}", self.bits),
        };
        written.expect("a string takes any text");
    }

    /// Appends the decimal and then the bits: `1.5 (0x3fc00000)`.
    pub fn push_both(self, text: &mut String) {
        self.push_decimal(text);
        text.push_str(" (");
        self.push_hex(text);
        text.push(')');
    }

    fn push_float(self, format: Format, text: &mut String) -> fmt::Result {
        // The search for a narrow float's digits is slow, and there are few such floats.
        static SHORTEST: [[OnceLock<f64>; 1 << 15]; 2] =
            [const { [const { OnceLock::new() }; 1 << 15] }; 2];
        let magnitude = self.bits & format.magnitude_mask();
        if magnitude > format.infinity() {
            return text.write_str("nan");
        }
        if magnitude != self.bits {
            text.push('-');
        }
        match format {
            _ if magnitude == format.infinity() => text.write_str("inf"),
            Format::F64 => write!(text, "{:?}", f64::from_bits(magnitude)),
            Format::F32 => write!(text, "{:?}", f32::from_bits(magnitude as u32)),
            Format::F16 | Format::BF16 => {
                let known = &SHORTEST[usize::from(format == Format::BF16)][magnitude as usize];
                let search = || Self { bits: magnitude, ..self }.shortest(format);
                write!(text, "{:?}", known.get_or_init(search))
            }
        }?;
        text.truncate(text.strip_suffix(".0").unwrap_or(text).len());
        Ok(())
    }

    /// The decimal of fewest digits that rounds to this finite, unsigned, narrow float.
    fn shortest(self, format: Format) -> f64 {
        let biased = (self.bits >> format.fraction_bits()) as i32;
        let hidden = u64::from(biased > 0) << format.fraction_bits();
        let scale = biased.max(1) - format.max_exponent() - format.fraction_bits();
        let significand = (self.bits & format.fraction_mask() | hidden) as f64;
        let exact = significand * f64::from_bits(Format::F64.power_of_two(scale));
        // The gap above a power of two is twice the one below, so the decimal above the nearest
        // one may read back where the nearest does not.
        let candidates = |places: usize| {
            let nearest = format!("{exact:.places$e}").replace('.', "");
            let (digits, exponent) = nearest.split_once('e')?;
            let (digits, exponent) = (digits.parse::<u64>().ok()?, exponent.parse::<i32>().ok()?);
            Some(
                [digits, digits + 1].map(|digits| format!("{digits}e{}", exponent - places as i32)),
            )
        };
        let mut decimals = (0..17).filter_map(candidates).flatten();
        let shortest = decimals.find(|text| Self::parse(self.kind, text) == Ok(self));
        shortest.and_then(|text| text.parse().ok()).unwrap_or(exact)
    }
}

/// As [`Value::push_both`] writes it.
impl Display for Value {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut text = String::new();
        self.push_both(&mut text);
        f.write_str(&text)
    }
}

//! From a value to text.

use std::fmt::{self, Display, Formatter};

use imf_catalogue::catalogue::type_of;
use imf_ir::{Format, Type};

use super::Value;

impl Value {
    /// The bits, in lower case and padded to the type's width: `0x3f800000`.
    pub fn hex(self) -> String {
        format!("0x{:01$x}", self.bits, self.kind.bits() as usize / 4)
    }

    /// The shortest decimal that reads back as this value in its own format; or `inf`, `-inf` or
    /// `nan`.
    pub fn decimal(self) -> String {
        match type_of(self.kind) {
            Type::Float(format) => self.float(format),
            Type::Int(integer) if integer.signed => {
                let unused = 64 - integer.bits;
                ((self.bits << unused) as i64 >> unused).to_string()
            }
            _ => self.bits.to_string(),
        }
    }

    fn float(self, format: Format) -> String {
        let magnitude = self.bits & format.magnitude_mask();
        let sign = if magnitude == self.bits { "" } else { "-" };
        if magnitude >= format.infinity() {
            return if magnitude == format.infinity() {
                format!("{sign}inf")
            } else {
                "nan".into()
            };
        }
        let digits = match format {
            Format::F64 => format!("{:?}", f64::from_bits(magnitude)),
            Format::F32 => format!("{:?}", f32::from_bits(magnitude as u32)),
            Format::F16 | Format::BF16 => {
                format!("{:?}", Self { bits: magnitude, ..self }.shortest(format))
            }
        };
        format!("{sign}{}", digits.strip_suffix(".0").unwrap_or(&digits))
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

/// The decimal and then the bits: `1.5 (0x3fc00000)`.
impl Display for Value {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.decimal(), self.hex())
    }
}

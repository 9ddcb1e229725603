//! Forms as PTX spells them.

use std::fmt::{self, Display, Formatter};

use super::{Core, Estimate, Form, Layout};
use crate::Rounding;

impl Rounding {
    /// PTX's name for the mode.
    pub const fn mnemonic(self) -> &'static str {
        match self {
            Self::Nearest => "rn",
            Self::Zero => "rz",
            Self::Down => "rm",
            Self::Up => "rp",
        }
    }
}

impl Display for Layout {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::HalfBits => f.write_str("f16"),
            Self::Tf32 => f.write_str("tf32"),
            Self::Pair(narrow) => write!(f, "{}x2", format!("{narrow:?}").to_lowercase()),
            _ => self.ty().fmt(f),
        }
    }
}

impl Display for Form {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { core, modifiers, from, to } = *self;
        let rounded = |name, rounding: Rounding| format!("{name}.{}", rounding.mnemonic());
        let name = match core {
            Core::Neg | Core::Abs | Core::Min | Core::Max => format!("{core:?}").to_lowercase(),
            Core::Add(rounding) => rounded("add", rounding),
            Core::Mul(rounding) => rounded("mul", rounding),
            Core::Fma(rounding) => rounded("fma", rounding),
            Core::Divide(rounding) => rounded("div", rounding),
            Core::Reciprocal(rounding) => rounded("rcp", rounding),
            Core::Sqrt(rounding) => rounded("sqrt", rounding),
            Core::Saturate => "cvt".into(),
            Core::Convert(rounding) => rounded("cvt", rounding),
            Core::ConvertAway => "cvt.rna".into(),
            Core::Stochastic => "cvt.rs".into(),
            Core::RoundToIntegral(mode) | Core::ToInteger(mode) => rounded("cvt", mode) + "i",
            Core::Estimate(Estimate::Exp2) => "ex2.approx".into(),
            Core::Estimate(Estimate::Log2) => "lg2.approx".into(),
            Core::Estimate(Estimate::Divide) => "div.approx".into(),
            Core::Estimate(Estimate::Reciprocal) => "rcp.approx".into(),
            Core::Estimate(estimate) => format!("{estimate:?}.approx").to_lowercase(),
        };
        let suffixes = [
            (modifiers.ftz, ".ftz"),
            (modifiers.sat || core == Core::Saturate, ".sat"),
            (modifiers.satfinite, ".satfinite"),
            (modifiers.relu, ".relu"),
            (modifiers.nan, ".NaN"),
            (modifiers.xorsign_abs, ".xorsign.abs"),
        ];
        let suffixes = String::from_iter(suffixes.iter().filter(|s| s.0).map(|s| s.1));
        let source = if name.starts_with("cvt") { format!(".{from}") } else { String::new() };
        write!(f, "{name}{suffixes}.{to}{source}")
    }
}

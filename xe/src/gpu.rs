//! The GPUs whose code is interpreted.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

/// A family of Intel's GPUs, as `ocloc` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Gpu {
    /// Battlemage: Arc B-series.
    Bmg,
    /// Ponte Vecchio: Data Center GPU Max.
    Pvc,
    /// Alchemist: Arc A-series, which has no f64.
    Dg2,
}

impl Gpu {
    /// Every one, in the order of [`Info::index`](imf_runtime::Info::index).
    pub const ALL: [Self; 3] = [Self::Bmg, Self::Pvc, Self::Dg2];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bmg => "bmg",
            Self::Pvc => "pvc",
            Self::Dg2 => "dg2",
        }
    }

    pub(crate) fn model(self) -> &'static str {
        match self {
            Self::Bmg => "Intel Arc B-series",
            Self::Pvc => "Intel Data Center GPU Max",
            Self::Dg2 => "Intel Arc A-series",
        }
    }

    /// The option that names it to `iga64`.
    pub(crate) fn platform(self) -> &'static str {
        match self {
            Self::Bmg => "-p=2",
            Self::Pvc => "-p=12p72",
            Self::Dg2 => "-p=12p71",
        }
    }

    pub(crate) fn register_bytes(self) -> usize {
        if self == Self::Dg2 { 32 } else { 64 }
    }
}

impl Display for Gpu {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Gpu {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|gpu| gpu.name() == text);
        found.ok_or_else(|| format!("there is no xe:{text}; there are xe:bmg, xe:pvc and xe:dg2"))
    }
}

//! What is promised of a function's results.

use std::fmt::{self, Display, Formatter};

use imf_ir::build::{Bool, Float};

/// Changes whenever the last bit of a function outside the exact and `fast` classes does.
pub const NUMERICS_VERSION: u32 = 3;

/// An accuracy class. All but `Fast` give the same bits on every device.
#[derive(Clone, Copy, Debug)]
pub enum Accuracy {
    /// The one right answer; a NaN is any quiet NaN.
    Exact,
    /// The one right answer, the bits of a NaN included.
    MovesBits,
    /// The nearest value to the real one, ties to even.
    CorrectlyRounded,
    /// An error below this many ULP.
    Ulp(u32),
    /// Under 2 ULP; but where the envelope holds, under 4 ULP: of the result, and far out of the
    /// larger of that and the amplitude.
    Envelope(Envelope),
    /// No bound is promised; the text says what was measured.
    Measured(&'static str),
    /// The hardware's approximation, which may differ between devices.
    Fast(Bound),
}

/// Where a function has zeros, and how its error is measured next to them.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// In words.
    pub text: &'static str,
    /// It holds for the arguments below this.
    pub below: f64,
    /// It holds for the arguments above this.
    pub above: f64,
    /// Only beyond this magnitude does the amplitude count. It is a Bessel function's, √(2/(π·|x|)).
    pub relative_up_to: f64,
}

/// The bound of a `fast` function.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    /// In words.
    pub text: &'static str,
    /// Whether a call is good enough, from its arguments followed by all results but the last, and
    /// from that last one. It may use f64.
    pub admits: fn(&[Float], Float) -> Bool,
    /// What holds in its place on an OpenCL or SYCL device, if that is less.
    pub on_opencl: Option<&'static Bound>,
}

/// Whose `exp2` and `log2` a `fast` function rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Approximations {
    /// NVIDIA's hardware's, or the host's, which are better.
    Nvidia,
    /// Any that OpenCL allows.
    OpenCl,
}

impl Bound {
    /// The bound that holds with these approximations.
    pub fn with(self, approximations: Approximations) -> Self {
        match (approximations, self.on_opencl) {
            (Approximations::OpenCl, Some(&wider)) => wider,
            _ => self,
        }
    }
}

impl Accuracy {
    /// The bound or the measured error, where the class does not say it all.
    pub fn detail(&self) -> Option<String> {
        match self {
            Self::Exact | Self::CorrectlyRounded | Self::Ulp(_) => None,
            Self::MovesBits => Some("NaNs keep their bits".into()),
            Self::Fast(Bound { text, on_opencl: Some(wider), .. }) => {
                Some(format!("{text}; on OpenCL {}", wider.text))
            }
            Self::Envelope(Envelope { text, .. })
            | Self::Measured(text)
            | Self::Fast(Bound { text, .. }) => Some((*text).into()),
        }
    }
}

/// The name of the class.
impl Display for Accuracy {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Exact | Self::MovesBits => f.pad("exact"),
            Self::CorrectlyRounded => f.pad("correctly rounded"),
            Self::Ulp(bound) => f.pad(&format!("{bound} ULP")),
            Self::Envelope(_) => f.pad("envelope"),
            Self::Measured(_) => f.pad("measured"),
            Self::Fast(_) => f.pad("fast"),
        }
    }
}

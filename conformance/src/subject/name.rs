//! How devices are named, and which are present.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use imf_gpu::catalogue::Approximations;
use imf_runtime::Api;

use crate::Error;

/// A device, as the command line spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceName {
    /// The built-in evaluator.
    Host,
    /// A CUDA device, by its number.
    Cuda(usize),
    /// An OpenCL device, numbered through all platforms.
    OpenCl(usize),
}

impl DeviceName {
    /// What its `fast` functions rest on.
    pub fn approximations(self) -> Approximations {
        match self {
            Self::Host | Self::Cuda(_) => Approximations::Nvidia,
            Self::OpenCl(_) => Approximations::OpenCl,
        }
    }

    /// How the device is reached, and its number there.
    pub fn place(self) -> (Api, usize) {
        match self {
            Self::Host => (Api::Host, 0),
            Self::Cuda(index) => (Api::Cuda, index),
            Self::OpenCl(index) => (Api::OpenCl, index),
        }
    }
}

/// The host, then each API's devices or why it has none.
pub fn present() -> Vec<Result<DeviceName, (Api, Error)>> {
    let mut present = vec![Ok(DeviceName::Host)];
    let apis = [(Api::Cuda, DeviceName::Cuda as fn(_) -> _), (Api::OpenCl, DeviceName::OpenCl)];
    for (api, name) in apis {
        match imf_runtime::devices(api) {
            Ok(devices) => present.extend(devices.iter().map(|info| Ok(name(info.index)))),
            Err(error) => present.push(Err((api, error.into()))),
        }
    }
    present
}

impl Display for DeviceName {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Host => f.pad("host"),
            Self::Cuda(index) => f.pad(&format!("{}:{index}", Api::Cuda)),
            Self::OpenCl(index) => f.pad(&format!("{}:{index}", Api::OpenCl)),
        }
    }
}

impl FromStr for DeviceName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (api, index) = text.split_once(':').unwrap_or((text, "0"));
        match (api, index.parse()) {
            _ if text == "host" => Ok(Self::Host),
            ("cuda", Ok(index)) => Ok(Self::Cuda(index)),
            ("opencl", Ok(index)) => Ok(Self::OpenCl(index)),
            _ => Err(format!("`{text}` is no device; use host, cuda[:N], opencl[:N] or all")),
        }
    }
}

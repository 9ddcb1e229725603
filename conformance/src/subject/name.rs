//! How devices are named, and which are present.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use imf_catalogue::Approximations;
use imf_package::Language;
use imf_runtime::{Api, Info};
use imf_xe::Gpu;

use super::Loading;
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
    /// Intel's compiler for a GPU, and an interpreter of its machine code. No driver lists it.
    Xe(Gpu),
}

impl DeviceName {
    /// What its `fast` functions rest on.
    pub fn approximations(self) -> Approximations {
        match self {
            Self::Host | Self::Cuda(_) => Approximations::Nvidia,
            Self::OpenCl(_) | Self::Xe(_) => Approximations::OpenCl,
        }
    }

    /// How the device is reached, and its number there.
    pub fn place(self) -> (Api, usize) {
        match self {
            Self::Host => (Api::Host, 0),
            Self::Cuda(index) => (Api::Cuda, index),
            Self::OpenCl(index) => (Api::OpenCl, index),
            Self::Xe(gpu) => (Api::Xe, gpu as usize),
        }
    }

    /// Whether it runs SPIR-V and OpenCL C.
    pub fn takes_opencl(self) -> bool {
        Loading::of(Language::OpenClC).apis.contains(&self.place().0)
    }

    /// What it reports about itself.
    pub(super) fn info(self) -> Result<Info, Error> {
        if let Self::Xe(gpu) = self {
            return Ok(imf_xe::info(gpu)?);
        }
        let (api, index) = self.place();
        let devices = imf_runtime::devices(api)?;
        let last = devices.len().saturating_sub(1);
        let absent = || Error::Unusable(format!("no such device; the last is {api}:{last}"));
        devices.into_iter().nth(index).ok_or_else(absent)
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
            Self::Xe(gpu) => f.pad(&format!("{}:{gpu}", Api::Xe)),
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
            ("xe", _) if text != "xe" => index.parse().map(Self::Xe),
            _ => Err(format!(
                "`{text}` is no device; use host, cuda[:N], opencl[:N], xe:bmg, xe:pvc, xe:dg2, gpu or all"
            )),
        }
    }
}

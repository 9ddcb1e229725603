//! A device together with the library that runs on it: imf, or a vendor's.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use imf_ptx_backend::Ptx;
use imf_runtime::{Api, Info};

use super::{DeviceName, Form, Language};
use crate::Error;
use crate::vendor::IntelLibrary;

/// Whose functions run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// imf's.
    Imf,
    /// The device's own: libdevice, the C library, and in OpenCL one of the next two.
    Vendor,
    /// OpenCL C's built-ins.
    BuiltIns,
    /// Intel's IMF. It is the vendor's library of an Intel device where oneAPI is installed.
    Intel,
}

const SUFFIXES: [(Source, &str); 4] = [
    (Source::Imf, ""),
    (Source::Vendor, "/vendor"),
    (Source::BuiltIns, "/builtins"),
    (Source::Intel, "/intel"),
];

/// `DEVICE`, `DEVICE/vendor`, `opencl:N/builtins` or `opencl:N/intel`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideName {
    /// Where it runs.
    pub device: DeviceName,
    /// What runs.
    pub source: Source,
}

impl SideName {
    /// Whether it stands for a library other than imf.
    pub fn is_vendors(self) -> bool {
        self.source != Source::Imf
    }

    /// Why it can run no effect, if it can run none.
    pub fn lacks_effects(self) -> Option<&'static str> {
        match self.device {
            _ if self.is_vendors() => Some("a vendor's library has none of these functions"),
            DeviceName::Host => Some("the host has no warps, blocks or atomics"),
            DeviceName::Xe(_) => Some("the interpreter has no lanes that work together"),
            DeviceName::Cuda(_) | DeviceName::OpenCl(_) => None,
        }
    }
}

impl Source {
    /// The form in which a device runs it, unless it is imf.
    pub(crate) fn form_on(self, info: &Info) -> Result<Option<Form>, Error> {
        let is_intels = info.spirv && info.driver.contains("Intel");
        Ok(Some(match (self, info.api, info.sm) {
            (Self::Imf, ..) => return Ok(None),
            (Self::Vendor, _, Some(sm)) => Form::Vendors(Language::Ptx(Ptx::for_nvrtc(sm))),
            (Self::Vendor, Api::Host, _) => Form::Vendors(Language::HostC),
            (_, Api::Host | Api::Cuda, _) => {
                return Err(Error::Unusable("only OpenCL has a choice of libraries".into()));
            }
            (Self::Vendor, ..) if is_intels && IntelLibrary::get().is_ok() => Form::Intel,
            (Self::Vendor | Self::BuiltIns, Api::OpenCl | Api::Xe, _) => {
                Form::Vendors(Language::OpenClC)
            }
            (Self::Intel, ..) if is_intels => IntelLibrary::get().map(|_| Form::Intel)?,
            (Self::Intel, ..) => {
                return Err(Error::Unusable("Intel's IMF needs a driver of Intel's".into()));
            }
        }))
    }
}

impl From<DeviceName> for SideName {
    fn from(device: DeviceName) -> Self {
        Self { device, source: Source::Imf }
    }
}

impl Display for SideName {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let suffix = SUFFIXES.iter().find(|entry| entry.0 == self.source).map_or("", |it| it.1);
        f.pad(&format!("{}{suffix}", self.device))
    }
}

impl FromStr for SideName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (device, suffix) = text.split_at(text.find('/').unwrap_or(text.len()));
        let device: DeviceName = device.parse()?;
        match (SUFFIXES.iter().find(|entry| entry.1 == suffix), device) {
            (Some(&(source @ (Source::Imf | Source::Vendor), _)), _) => Ok(Self { device, source }),
            (Some(&(source, _)), _) if device.takes_opencl() => Ok(Self { device, source }),
            _ => Err(format!(
                "`{text}` names no library; use DEVICE/vendor, or in OpenCL /builtins or /intel"
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_reads_back() {
        for text in ["host", "host/vendor", "cuda:1/vendor", "opencl:2/builtins", "opencl:0/intel"]
        {
            assert_eq!(text.parse::<SideName>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn only_opencl_has_a_choice() {
        for text in ["cuda/intel", "host/builtins", "opencl/other", "opencl/"] {
            assert!(text.parse::<SideName>().unwrap_err().contains("names no library"), "{text}");
        }
    }
}

//! The conformance suite and real programs, on each kind of device.

use std::ffi::OsString;
use std::io::Write;
use std::sync::LazyLock;

use imf_conformance::{DeviceName, Subject};
use imf_runtime::{Api, Info};

/// The environment before any driver was loaded. CUDA's OpenCL loader cuts `OCL_ICD_FILENAMES` short
/// in place, and a child that inherits that finds only the first driver.
pub static ENVIRONMENT: LazyLock<Vec<(OsString, OsString)>> =
    LazyLock::new(|| std::env::vars_os().collect());

/// A kind of device, which has tests of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    /// The evaluator.
    Host,
    /// Intel's OpenCL runtime for CPUs.
    IntelCpu,
    /// PoCL.
    Pocl,
    /// An NVIDIA GPU through CUDA.
    Cuda,
    /// Any GPU through OpenCL.
    OpenClGpu,
}

impl Platform {
    /// Its first device.
    ///
    /// # Panics
    ///
    /// If it has none.
    pub fn device(self) -> DeviceName {
        match self {
            Self::Host => DeviceName::Host,
            Self::Cuda => DeviceName::Cuda(self.info().index),
            _ => DeviceName::OpenCl(self.info().index),
        }
    }

    /// That device, open.
    pub fn subject(self) -> Subject {
        Subject::open(self.device()).unwrap()
    }

    /// What its driver reports.
    pub fn info(self) -> Info {
        LazyLock::force(&ENVIRONMENT);
        let is_meant = |info: &Info| match self {
            Self::Host => false,
            Self::IntelCpu => !info.gpu && info.driver.contains("Intel(R) OpenCL"),
            Self::Pocl => info.driver.contains("Portable Computing Language"),
            Self::Cuda | Self::OpenClGpu => info.gpu,
        };
        let devices =
            imf_runtime::devices(if self == Self::Cuda { Api::Cuda } else { Api::OpenCl });
        let found = devices.unwrap().into_iter().find(is_meant);
        found.unwrap_or_else(|| panic!("there is no device of the kind {self:?}"))
    }
}

/// Makes of a function that takes a [`Platform`] one test for each that is listed, which is ignored
/// where that is absent: `test_on!(name: Host, Cuda)`. `Drivers` stands for all but the host.
#[macro_export]
macro_rules! test_on {
    ($name:ident: $($platform:ident),+) => {
        mod $name {
            $($crate::test_on!(@$platform $name);)+
        }
    };
    (@Drivers $name:ident) => {
        $crate::test_on!(@IntelCpu $name);
        $crate::test_on!(@Pocl $name);
        $crate::test_on!(@Cuda $name);
        $crate::test_on!(@OpenClGpu $name);
    };
    (@Host $name:ident) => {
        $crate::test_on!(@$name, Host, on_the_host);
    };
    (@IntelCpu $name:ident) => {
        $crate::test_on!(@$name, IntelCpu, on_intels_cpu_runtime, "intel-opencl");
    };
    (@Pocl $name:ident) => {
        $crate::test_on!(@$name, Pocl, on_pocl, "pocl");
    };
    (@Cuda $name:ident) => {
        $crate::test_on!(@$name, Cuda, in_cuda_on_a_gpu, "nvidia-gpu");
    };
    (@OpenClGpu $name:ident) => {
        $crate::test_on!(@$name, OpenClGpu, in_opencl_on_a_gpu, "opencl-gpu");
    };
    (@$name:ident, $platform:ident, $test:ident $(, $need:tt)?) => {
        $(#[imf_needs::needs($need)])?
        #[test]
        fn $test() {
            super::$name($crate::Platform::$platform);
        }
    };
}

/// Says that a part of a test did not run, past the test harness's capture.
pub fn skipped(what: &str) {
    // Nothing is left to tell if standard error is closed.
    let _ = writeln!(std::io::stderr(), "skipped: {what}");
}

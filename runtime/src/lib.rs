//! Finds OpenCL and CUDA devices, loads code on them or on the host, launches and times it.
//!
//! Every vendor library is opened at run time, so a program that uses this crate builds and starts
//! with no loader, driver or toolkit. Device code is trusted: nothing checks that a kernel stays
//! inside its buffers, or on CUDA that it takes the arguments it is given.

#[allow(unsafe_code)]
mod cuda;
pub mod driver;
mod error;
mod host;
#[allow(unsafe_code)]
mod opencl;
pub mod pulse;

use std::{fmt, path::PathBuf, time::Duration};

pub use cuda::{compile_cuda, cuda_version};
pub use error::Error;

/// Threads in a work-group. It is fixed because PoCL compiles a kernel anew for each size.
pub const GROUP: u32 = 256;

/// A way to reach devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Api {
    /// NVIDIA's driver.
    Cuda,
    /// Every platform that the OpenCL loader finds.
    OpenCl,
    /// The system's C compiler, and a process on one core.
    Host,
    /// Intel's GPU compiler and an interpreter of its machine code, which the crate `imf-xe` opens.
    Xe,
}

impl fmt::Display for Api {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cuda => "cuda",
            Self::OpenCl => "opencl",
            Self::Host => "host",
            Self::Xe => "xe",
        })
    }
}

/// What a device reports about itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    /// How it is reached.
    pub api: Api,
    /// Its place in the list that [`devices`] returns.
    pub index: usize,
    /// Its model.
    pub name: String,
    /// Platform and driver version, for people.
    pub driver: String,
    /// Whether it is a GPU.
    pub gpu: bool,
    /// Cores or multiprocessors.
    pub compute_units: u32,
    /// Whether it has f16 arithmetic.
    pub f16: bool,
    /// Whether it has f64 arithmetic.
    pub f64: bool,
    /// Whether it takes [`Unit::Spirv`].
    pub spirv: bool,
    /// Whether it claims the generic address space.
    pub generic_pointers: bool,
    /// Whether a kernel can have sub-groups of 32 lanes that vote and shuffle when only some are
    /// active.
    pub warps: bool,
    /// CUDA's compute capability: 90 for an H100.
    pub sm: Option<u32>,
}

/// One separately compiled part of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A SPIR-V module, for OpenCL.
    Spirv(Vec<u8>),
    /// OpenCL C source. Alone it is version 1.2; beside other units, 3.0 where the device has it.
    OpenClC(String),
    /// PTX text, for CUDA.
    Ptx(String),
    /// C for the host. A kernel is `void name(unsigned thread, void **arguments)`, where an
    /// argument is a buffer or points to a number.
    HostC(String),
    /// The absolute path of a shared library, for the host.
    SharedObject(PathBuf),
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(usize);

        impl $name {
            /// The handle with this number, for implementations of [`Device`].
            pub fn new(index: usize) -> Self {
                Self(index)
            }

            /// The handle's number.
            pub fn index(self) -> usize {
                self.0
            }
        }
    };
}

handle! {
    /// A program loaded on one device.
    ProgramId
}
handle! {
    /// A block of one device's memory.
    BufferId
}

/// The value of a kernel parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A 32-bit integer.
    U32(u32),
    /// A global pointer to the start of a buffer.
    Buffer(BufferId),
}

/// The extent of a launch in three dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The work-groups.
    pub grid: [u32; 3],
    /// The threads in each.
    pub group: [u32; 3],
}

/// An open device. Dropping it releases its programs and buffers.
pub trait Device {
    /// Compiles and links `units`; an error carries the build log.
    ///
    /// CUDA compiles a single unit as a whole program, so its functions inline. Calls between
    /// units stay calls.
    fn load(&mut self, units: &[Unit]) -> Result<ProgramId, Error>;

    /// Releases a program.
    fn unload(&mut self, program: ProgramId);

    /// Makes a buffer that holds a copy of `bytes`.
    fn upload(&mut self, bytes: &[u8]) -> Result<BufferId, Error>;

    /// Fills `bytes` from the start of a buffer.
    fn download(&mut self, buffer: BufferId, bytes: &mut [u8]) -> Result<(), Error>;

    /// Releases a buffer.
    fn free(&mut self, buffer: BufferId);

    /// Runs a kernel in one dimension, waits, and returns the time that the device measured.
    ///
    /// `threads` is a positive multiple of [`GROUP`]. A work-group has [`GROUP`] threads, or the
    /// largest power of two that the kernel allows.
    fn launch(
        &mut self,
        program: ProgramId,
        kernel: &str,
        threads: u32,
        arguments: &[Argument],
    ) -> Result<Duration, Error>;

    /// The same with exactly this shape, which the host does not offer.
    fn launch_shaped(
        &mut self,
        program: ProgramId,
        kernel: &str,
        shape: Shape,
        arguments: &[Argument],
    ) -> Result<Duration, Error>;
}

/// The devices of `api`: at least one, or an error that says what is missing.
pub fn devices(api: Api) -> Result<Vec<Info>, Error> {
    match api {
        Api::Cuda => cuda::devices(),
        Api::OpenCl => opencl::devices(),
        Api::Host => Ok(vec![host::info()]),
        Api::Xe => Err(opened_elsewhere()),
    }
}

/// Opens a device that [`devices`] listed.
pub fn open(info: &Info) -> Result<Box<dyn Device>, Error> {
    Ok(match info.api {
        Api::Cuda => Box::new(driver::Checked::new(cuda::Cuda::open(info.index)?)),
        Api::OpenCl => Box::new(driver::Checked::new(opencl::OpenCl::open(info.index)?)),
        Api::Host => Box::new(driver::Checked::new(host::Host)),
        Api::Xe => return Err(opened_elsewhere()),
    })
}

fn opened_elsewhere() -> Error {
    Error::Usage("the crate imf-xe lists and opens the xe devices".into())
}

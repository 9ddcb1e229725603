//! The things under test: the evaluator, OpenCL and CUDA devices, and Intel's GPU code.

mod abilities;
mod arrays;
mod calls;
mod driver;
mod form;
mod found;
mod host;
mod library;
mod loading;
mod name;
mod program;
mod running;
mod side;

use imf_ir::Function;
pub(crate) use imf_package::Language;
use imf_ptx_backend::Ptx;
use imf_runtime::{Api, Info, Unit};

pub(crate) use arrays::Arrays;
pub(crate) use calls::Purpose;
pub(crate) use driver::{Driver, Request, Threads, UNWRITTEN};
pub(crate) use form::Form;
pub(crate) use found::Contrary;
pub use found::Found;
pub(crate) use host::Host;
pub use host::baseline;
pub use library::Library;
pub(crate) use library::identifiers;
pub(crate) use loading::Loading;
pub use name::{DeviceName, present};
pub(crate) use program::{Joining, Program};
pub use side::{SideName, Source};

use crate::Error;
pub use crate::kernels::probe::Probe;

/// Why an interpreted device gives no answer for some inputs.
pub const UNDECIDED: &str = "undecided: only hardware can settle a result";

/// Changes a lowered function before it runs, to plant a fault.
pub type Tamper = fn(&Function) -> Function;

/// An open device.
pub struct Subject {
    name: DeviceName,
    pub(crate) engine: Engine,
    /// What runs in place of imf, if a vendor's library does.
    vendors: Option<Form>,
    /// Further forms of the host, once they are asked for.
    arrays: Option<Arrays>,
}

pub(crate) enum Engine {
    Host(Host),
    Driver(Box<Driver>),
}

impl Subject {
    /// Opens a device that can run imf.
    pub fn open(name: DeviceName) -> Result<Self, Error> {
        Self::open_with(name, None)
    }

    /// Opens a device to run `library`, if one is given, in place of imf's own forms.
    pub fn open_with(name: DeviceName, library: Option<&Library>) -> Result<Self, Error> {
        Self::open_any(name.into(), library)
    }

    /// Opens a device to run imf or a vendor's library.
    pub fn open_side(side: SideName) -> Result<Self, Error> {
        Self::open_any(side, None)
    }

    fn open_any(side: SideName, library: Option<&Library>) -> Result<Self, Error> {
        let (name, (api, _)) = (side.device, side.device.place());
        if api == Api::Host && library.is_none() && !side.is_vendors() {
            let engine = Engine::Host(Host::default());
            return Ok(Self { name, engine, vendors: None, arrays: None });
        }
        let info = &name.info()?;
        Err(Error::Unusable(match library {
            _ if info.sm.is_some_and(|sm| sm < Ptx::OLDEST.sm) => {
                format!("it is older than {}", Ptx::OLDEST)
            }
            Some(library) if !library.runs_on(name) => {
                format!("{library} is for {}", library.api())
            }
            Some(Library { unit: Unit::Spirv(_), .. }) if !info.spirv => {
                "its driver takes no SPIR-V".to_owned()
            }
            _ => {
                let vendors = side.source.form_on(info)?;
                let driver = Driver::open(name, info.clone(), library.cloned())?;
                let engine = Engine::Driver(driver.into());
                return Ok(Self { name, engine, vendors, arrays: None });
            }
        }))
    }

    /// The same device with a fault planted in everything that it runs from now on.
    pub fn tampered(mut self, tamper: Tamper) -> Self {
        match &mut self.engine {
            Engine::Host(host) => host.tamper = Some(tamper),
            Engine::Driver(driver) => driver.tamper = Some(tamper),
        }
        self
    }

    /// From now on, a check of the host also compiles `imf.c` and takes each instruction set as a form.
    pub fn include_arrays(&mut self) {
        self.arrays = matches!(self.engine, Engine::Host(_)).then(Arrays::new);
    }

    /// Its name on the command line.
    pub fn name(&self) -> DeviceName {
        self.name
    }

    /// Its name together with its library's. What `/vendor` means in OpenCL depends on what is
    /// installed, so there it is spelt out.
    pub fn side(&self) -> SideName {
        let source = match self.form() {
            Form::Intel => Source::Intel,
            form if !form.is_vendors() => Source::Imf,
            _ if self.name.takes_opencl() => Source::BuiltIns,
            _ => Source::Vendor,
        };
        SideName { device: self.name, source }
    }

    /// What its driver reports. The evaluator has none.
    pub fn info(&self) -> Option<&Info> {
        let Engine::Driver(driver) = &self.engine else { return None };
        Some(&driver.info)
    }

    /// Its model and driver.
    pub fn description(&self) -> String {
        let described = self.info().map(|info| format!("{} ({})", info.name, info.driver));
        described.unwrap_or_else(|| "the built-in evaluator".to_owned())
    }

    /// What runs on it: imf, or a vendor's library with its version.
    pub fn library_name(&self) -> String {
        self.library().map_or_else(|| self.form().library_name(), Library::to_string)
    }
}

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
mod side;

use std::ops::Range;

use imf_abi::{AddressSpace, Export};
use imf_catalogue::catalogue::Definition;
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

use crate::kernels::Callee;
pub use crate::kernels::probe::Probe;
use crate::observe::Standard;
use crate::{Batch, Error};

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

    /// Tests what equal bits rest on.
    pub fn probe(&mut self) -> Result<Probe, Error> {
        let form = self.form();
        match &mut self.engine {
            Engine::Host(host) => host.probe(),
            Engine::Driver(driver) => driver.probe(form),
        }
    }

    /// Compiles for many exports at once, which is far quicker than one by one.
    pub fn prepare(
        &mut self,
        exports: &[(&'static Definition, &'static Export)],
    ) -> Result<(), Error> {
        let callees: Vec<Callee> =
            exports.iter().map(|&(d, export)| self.callee(d, export)).collect();
        self.prepare_for(self.form(), Purpose::Apply, &callees)
    }

    /// Calls one export on each row of `inputs`.
    pub fn call(
        &mut self,
        definition: &'static Definition,
        export: &'static Export,
        inputs: &Batch,
    ) -> Result<Found, Error> {
        if let Some(lack) = self.lacks(definition) {
            return Err(Error::Unusable(format!("cannot run {}: {lack}", export.name)));
        }
        self.apply(self.form(), &self.callee(definition, export), inputs)
    }

    /// The results of such calls. It is an error if [only hardware can settle](UNDECIDED) one.
    pub fn evaluate(
        &mut self,
        definition: &'static Definition,
        export: &'static Export,
        inputs: &Batch,
    ) -> Result<Batch, Error> {
        let undecided = || Error::Unusable(format!("{} is {UNDECIDED}", export.name));
        self.call(definition, export, inputs)?.decided().ok_or_else(undecided)
    }

    fn callee(&self, definition: &'static Definition, export: &Export) -> Callee {
        let form = self.form();
        // A vendor's function goes by one of imf's names only.
        let callee = match form.is_vendors() {
            true => form.callee_for(definition, AddressSpace::Private),
            false => form.callee(definition, export),
        };
        Driver::applicable(form, callee)
    }

    /// Only the evaluator has none.
    pub(crate) fn driver(&mut self) -> &mut Driver {
        let Engine::Driver(driver) = &mut self.engine else {
            panic!("the evaluator has no driver")
        };
        driver
    }

    pub(crate) fn prepare_for(
        &mut self,
        form: Form,
        purpose: Purpose,
        callees: &[Callee],
    ) -> Result<(), Error> {
        if let (Form::Arrays(set), Some(arrays)) = (form, &mut self.arrays) {
            return arrays.prepare(set, callees.iter().map(|callee| callee.definition));
        }
        match &mut self.engine {
            Engine::Host(_) => Ok(()),
            Engine::Driver(driver) => driver.prepare(form, purpose, callees),
        }
    }

    pub(crate) fn apply(
        &mut self,
        form: Form,
        callee: &Callee,
        inputs: &Batch,
    ) -> Result<Found, Error> {
        if let (Form::Arrays(set), Some(arrays)) = (form, &self.arrays) {
            return arrays.apply(set, callee, inputs).map(Found::from);
        }
        match &mut self.engine {
            Engine::Driver(driver) if inputs.rows > 0 => driver.evaluate(form, callee, inputs),
            Engine::Driver(_) => {
                Host::default().evaluate(callee.definition, inputs).map(Found::from)
            }
            Engine::Host(host) => host.evaluate(callee.definition, inputs).map(Found::from),
        }
    }

    /// The digest of each of some blocks of a function's sweep.
    pub(crate) fn sweep(
        &mut self,
        form: Form,
        standard: Standard,
        definition: &'static Definition,
        blocks: Range<usize>,
    ) -> Result<(Vec<u64>, Option<Contrary>), Error> {
        match &mut self.engine {
            Engine::Host(host) => Ok((host.sweep(definition, standard, blocks)?, None)),
            Engine::Driver(driver) => driver.sweep(
                form,
                standard,
                &form.callee_for(definition, AddressSpace::Private),
                blocks,
            ),
        }
    }
}

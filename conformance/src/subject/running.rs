//! What an open device is asked to run, whichever engine it has.

use std::ops::Range;

use imf_abi::{AddressSpace, Export};
use imf_catalogue::Definition;

use super::{Contrary, Driver, Engine, Form, Found, Host, Probe, Purpose, Subject, UNDECIDED};
use crate::kernels::Callee;
use crate::observe::Standard;
use crate::{Batch, Error};

impl Subject {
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

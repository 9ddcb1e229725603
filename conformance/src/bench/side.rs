//! One library's timing kernels for a batch of functions.

use imf_abi::AddressSpace;
use imf_gpu::catalogue::Definition;
use imf_ir::Function;
use imf_runtime::ProgramId;

use super::Workload;
use crate::kernels::{Callee, stream, timing};
use crate::subject::{Driver, Engine, Form, Joining, Language};
use crate::{Error, Subject};

pub(super) struct Side {
    program: Option<ProgramId>,
    /// The functions without a kernel, and why.
    skipped: Vec<(&'static str, String)>,
}

pub(super) fn kernel_name(definition: &Definition) -> String {
    format!("time_{}", definition.symbol.name)
}

pub(super) fn kernels(
    form: Form,
    workload: Workload,
    definitions: impl Iterator<Item = &'static Definition>,
) -> (Vec<Function>, Vec<Callee>) {
    let build = match workload {
        Workload::Compute => timing::kernel,
        Workload::Streaming => stream::kernel,
    };
    let kernel = |definition| {
        let callee = form.callee_for(definition, AddressSpace::Private);
        (build(&kernel_name(definition), &callee), callee)
    };
    definitions.map(kernel).unzip()
}

impl Side {
    pub fn load(
        subject: &mut Subject,
        form: Form,
        workload: Workload,
        batch: &[&'static Definition],
    ) -> Result<Self, Error> {
        let mut side = Self { program: None, skipped: Vec::new() };
        let mut timed = Vec::new();
        for &definition in batch {
            let reason = if form == Form::Shipped(Language::HostC) {
                Some("no form to compare with on the host")
            } else if workload == Workload::Streaming && !stream::suits(definition) {
                Some("it takes no stream of values")
            } else {
                subject.lacks_in(form, definition)
            };
            match reason {
                Some(reason) => side.skipped.push((&definition.symbol.name, reason.to_owned())),
                None => timed.push(definition),
            }
        }
        let (Engine::Driver(driver), [_, ..]) = (&mut subject.engine, &timed[..]) else {
            return Ok(side);
        };
        let (kernels, callees) = kernels(form, workload, timed.iter().copied());
        match driver.load(form, kernels, &callees, Joining::Inlined) {
            Err(Error::Runtime(imf_runtime::Error::Missing(why))) if form.is_vendors() => {
                side.skipped.extend(timed.iter().map(|d| (d.symbol.name.as_str(), why.clone())));
            }
            loaded => side.program = Some(loaded?),
        }
        Ok(side)
    }

    pub fn program(&self, definition: &Definition) -> Result<ProgramId, String> {
        match self.skipped.iter().find(|entry| entry.0 == definition.symbol.name) {
            Some((_, reason)) => Err(reason.clone()),
            None => Ok(self.program.expect("loaded for every function not skipped")),
        }
    }

    pub fn unload(self, driver: &mut Driver) {
        self.program.into_iter().for_each(|program| driver.unload(program));
    }
}

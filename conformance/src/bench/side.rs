//! One library's timing kernels for a batch of functions.

use imf_abi::AddressSpace;
use imf_catalogue::Definition;
use imf_ir::Function;
use imf_runtime::ProgramId;

use super::Workload;
use super::trial::Trial;
use crate::kernels::{Callee, stream, timing};
use crate::subject::{Driver, Engine, Form, Joining, Language};
use crate::{Error, Subject};

pub(super) struct Side {
    form: Form,
    program: Option<ProgramId>,
    /// The functions without a kernel, and why.
    skipped: Vec<(&'static Definition, String)>,
}

/// A kernel that is loaded.
#[derive(Clone)]
pub(super) struct Kernel {
    pub program: ProgramId,
    pub name: String,
}

pub(super) fn kernels(
    form: Form,
    workload: Workload,
    trials: &[Trial],
) -> (Vec<Function>, Vec<Callee>) {
    let (mut kernels, mut callees) = (Vec::<Function>::new(), Vec::<Callee>::new());
    for trial in trials {
        let name = trial.kernel_name();
        if kernels.iter().any(|kernel| kernel.name == name) {
            continue;
        }
        let callee = form.callee_for(trial.definition, AddressSpace::Private);
        kernels.push(match workload {
            Workload::Compute => timing::kernel(&name, &callee, &trial.literals()),
            Workload::Streaming => stream::kernel(&name, &callee),
        });
        if callees.iter().all(|known| known.name != callee.name) {
            callees.push(callee);
        }
    }
    (kernels, callees)
}

impl Side {
    pub fn load(
        subject: &mut Subject,
        form: Form,
        workload: Workload,
        batch: &[Trial],
    ) -> Result<Self, Error> {
        let mut side = Self { form, program: None, skipped: Vec::new() };
        let mut timed = Vec::new();
        for trial in batch.iter().map(|trial| trial.in_form(form)) {
            let reason = if form == Form::Shipped(Language::HostC) {
                Some("no form to compare with on the host")
            } else if workload == Workload::Streaming && !stream::suits(trial.definition) {
                Some("it takes no stream of values")
            } else {
                subject.lacks_in(form, trial.definition)
            };
            match reason {
                Some(reason) => side.skipped.push((trial.definition, reason.to_owned())),
                None => timed.push(trial),
            }
        }
        let (Engine::Driver(driver), [_, ..]) = (&mut subject.engine, &timed[..]) else {
            return Ok(side);
        };
        let (kernels, callees) = kernels(form, workload, &timed);
        match driver.load(form, kernels, &callees, Joining::Inlined) {
            Err(Error::Runtime(imf_runtime::Error::Missing(why))) if form.is_vendors() => {
                side.skipped.extend(timed.iter().map(|trial| (trial.definition, why.clone())));
            }
            loaded => side.program = Some(loaded?),
        }
        Ok(side)
    }

    pub fn kernel(&self, trial: Trial) -> Result<Kernel, String> {
        let trial = trial.in_form(self.form);
        match self.skipped.iter().find(|entry| entry.0.symbol.name == trial.definition.symbol.name)
        {
            Some((_, reason)) => Err(reason.clone()),
            None => Ok(Kernel {
                program: self.program.expect("loaded for every function not skipped"),
                name: trial.kernel_name(),
            }),
        }
    }

    pub fn unload(self, driver: &mut Driver) {
        self.program.into_iter().for_each(|program| driver.unload(program));
    }
}

//! Checks warp operations, atomics and reductions on a device, against a plain model.
//!
//! The kernels are C that calls the shipped headers, as a user's does. The model reads what a
//! function does from its name, and shares no code with the library.

mod form;
mod launch;
mod model;
mod source;
mod trials;

pub use form::Form;
use imf_catalogue::{Effect, Need, Row};
use imf_runtime::Error::{Missing, RefusedSpirv};
use launch::{Fault, Loaded};
use trials::Trial;

use crate::subject::Driver;
use crate::{Error, Failure, Outcome, Subject, Verdict};

const NO_MULTICAST: &str =
    "needs multicast among several GPUs, and has a test of its own (docs/sync.md)";

/// The test kernels for `effects`, as CUDA C++ and OpenCL C that follows `imf-sync.h`.
pub fn kernels(effects: &[&'static Effect]) -> String {
    source::text(&trials::of(effects))
}

/// The trials of some effects, and the forms that are ready to run them on one device.
pub struct Trials {
    library: Vec<&'static Effect>,
    trials: Vec<Trial>,
    /// Each with its kernels, or why it has none.
    forms: Vec<(Form, Result<Loaded, String>)>,
}

impl Trials {
    /// With no form yet.
    pub fn new(effects: &[&'static Effect]) -> Self {
        Self { library: trials::library(effects), trials: trials::of(effects), forms: Vec::new() }
    }

    /// Adds a form. `alter` sees the library's text, where it is text, before the device does:
    /// tests break it, to show that the check can fail.
    pub fn compile(
        &mut self,
        subject: &mut Subject,
        form: Form,
        alter: &dyn Fn(String) -> String,
    ) -> Result<(), Error> {
        let driver = subject.driver();
        let units = form.units(&driver.info, &self.library, &source::text(&self.trials), alter);
        let loaded = match units.and_then(|units| Loaded::new(driver, &units)) {
            Err(Missing(why)) => Err(why),
            Err(refusal @ RefusedSpirv(_)) => Err(refusal.to_string()),
            loaded => Ok(loaded?),
        };
        self.forms.push((form, loaded));
        Ok(())
    }

    /// What becomes of one of the effects in each form.
    pub fn run(&self, subject: &mut Subject, one: &'static Effect) -> Result<Vec<Outcome>, Error> {
        let outcome = |(form, loaded): &(Form, Result<Loaded, String>)| {
            let verdict = match loaded {
                Ok(loaded) => self.verdict(subject.driver(), loaded, one)?,
                Err(why) => Verdict::Skipped(why.clone()),
            };
            let form = form.to_string().replace("sync", one.symbol.group.unwrap_or_default());
            Ok(Outcome { row: Row::Effect(one), form, verdict })
        };
        self.forms.iter().map(outcome).collect()
    }

    fn verdict(
        &self,
        driver: &mut Driver,
        loaded: &Loaded,
        one: &Effect,
    ) -> Result<Verdict, Error> {
        if let Some(need) = one.needs().iter().find(|need| !loaded.has(need.flag())) {
            return Ok(Verdict::Skipped(format!("needs {}", need.wording())));
        }
        if one.needs().contains(&Need::Multimem) {
            return Ok(Verdict::Skipped(NO_MULTICAST.into()));
        }
        let (mut inputs, numbered) = (0, self.trials.iter().zip(0..));
        for (trial, number) in numbered.filter(|it| it.0.effect.symbol.name == one.symbol.name) {
            match loaded.run(driver, trial, number) {
                Ok(threads) => inputs += threads,
                Err(Fault::Wrong(what)) => return Ok(Verdict::Failed(Failure::Model(what))),
                Err(Fault::Device(error)) => return Err(error.into()),
            }
        }
        Ok(match inputs {
            0 => Verdict::Failed(Failure::Model("no trial ran".into())),
            _ => Verdict::Passed { inputs },
        })
    }
}

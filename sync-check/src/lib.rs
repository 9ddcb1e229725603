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
use imf_runtime::{Error, Info};
use imf_sync::Definition;
use launch::{Fault, Session};
use trials::Trial;

/// What became of one function in one form.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Verdict {
    /// It agrees with the model.
    Passed,
    /// It does not, in this way.
    Failed(String),
    /// It could not run, for this reason.
    Skipped(String),
}

const NO_MULTICAST: &str =
    "needs multicast among several GPUs, and has a test of its own (docs/sync.md)";

/// The test kernels for `definitions`, as CUDA C++ and OpenCL C that follows `imf-sync.h`.
pub fn kernels(definitions: &[&'static Definition]) -> String {
    source::text(&trials::of(definitions))
}

/// A verdict for each of `definitions`. `alter` sees the library's text, where it is text, before
/// the device does: tests break it, to show that the check can fail.
pub fn check(
    info: &Info,
    form: Form,
    definitions: &[&'static Definition],
    alter: &dyn Fn(String) -> String,
) -> Result<Vec<Verdict>, Error> {
    let mut verdicts = Vec::new();
    check_each(info, form, definitions, alter, |verdict| verdicts.push(verdict)).map(|()| verdicts)
}

/// The same, with each verdict as soon as it is `reached`.
pub fn check_each(
    info: &Info,
    form: Form,
    definitions: &[&'static Definition],
    alter: &dyn Fn(String) -> String,
    mut reached: impl FnMut(Verdict),
) -> Result<(), Error> {
    let trials = trials::of(definitions);
    let library = trials::library(definitions);
    let units = match form.units(info, &library, &source::text(&trials), alter) {
        Err(Error::Missing(why)) => {
            definitions.iter().for_each(|_| reached(Verdict::Skipped(why.clone())));
            return Ok(());
        }
        units => units?,
    };
    let mut session = Session::open(info, &units)?;
    definitions.iter().try_for_each(|one| verdict(&mut session, one, &trials).map(&mut reached))
}

fn verdict(session: &mut Session, one: &Definition, trials: &[Trial]) -> Result<Verdict, Error> {
    if let Some(need) = one.needs().iter().copied().find(|need| !session.has(need.flag())) {
        return Ok(Verdict::Skipped(format!("needs {}", need.wording())));
    }
    if one.is_native_only() {
        return Ok(Verdict::Skipped(NO_MULTICAST.into()));
    }
    let mut verdict = Verdict::Failed("no trial ran".into());
    for (trial, number) in trials.iter().zip(0..).filter(|it| it.0.definition.name == one.name) {
        match session.run(trial, number) {
            Ok(true) => verdict = Verdict::Passed,
            Ok(false) => {}
            Err(Fault::Wrong(what)) => return Ok(Verdict::Failed(what)),
            Err(Fault::Device(error)) => return Err(error),
        }
    }
    Ok(verdict)
}

//! The conformance suite: each form on a device against the evaluator and the committed digests,
//! or for an effect against its model.

mod any_library;
mod context;
mod findings;
mod reference;
mod report;
mod samples;
mod sweep;
mod trial;

use imf_abi::{AddressSpace, Kind};
use imf_catalogue::{Definition, Row};

pub use reference::{first_failure, first_failure_with};
pub use report::{Failure, Outcome, Report, Verdict};

use crate::context::{Expectations, contexts_of};
use crate::effects;
use crate::inputs::Domain;
use crate::kernels::Callee;
use crate::subject::{Driver, Form, Purpose};
use crate::vendor::{Agreement, cuda_agreement, cuda_has};
use crate::{Digests, Error, Probe, Progress, Subject};
use context::Contexts;
use findings::Findings;
pub use reference::is_fast;
pub(crate) use reference::{Reference, differing_rows};
pub use samples::SAMPLE_ROWS;
use samples::{Inputs, Samples};
use sweep::Sweep;
use trial::Trial;

/// What to check.
pub struct CheckOptions {
    /// Whether to sweep 2^32 inputs a function after the sample.
    pub exhaustive: bool,
    /// Whether to make calls in context too: among constants, other calls and operators.
    pub contexts: bool,
    /// The digests to expect. Without one, the first form's digest is expected of the others.
    pub digests: Digests,
    /// Whether digests are being made. If not, the evaluator, which nothing else here checks, skips
    /// a function that has none.
    pub saving: bool,
}

/// Checks `definitions` in every form that `subject` runs.
pub fn check(
    subject: &mut Subject,
    definitions: &[&'static Definition],
    options: &CheckOptions,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Report, Error> {
    let mut reports = Vec::new();
    let rows = Vec::from_iter(definitions.iter().copied().map(Row::Value));
    let probe = check_each(subject, &rows, options, progress, |_, _, report| {
        reports.push(report);
        Ok(())
    })?;
    let mut whole = Report::new(probe);
    reports.into_iter().for_each(|report| whole.append(report));
    Ok(whole)
}

/// Checks `rows`, the values first, with a report for each as soon as it is `finished`. There may
/// be effects only if [`crate::SideName::lacks_effects`] allows it.
pub fn check_each(
    subject: &mut Subject,
    rows: &[Row],
    options: &CheckOptions,
    progress: &(dyn Fn(Progress) + Sync),
    mut finished: impl FnMut(&mut Subject, Row, Report) -> Result<(), Error>,
) -> Result<Probe, Error> {
    let ((values, effects), probe) = (Row::split(rows), subject.probe()?);
    if !values.is_empty() {
        check_values(subject, &values, probe, options, progress, &mut finished)?;
    }
    if !effects.is_empty() {
        let forms = effects::Form::for_device(&subject.driver().info);
        let (mut trials, total) = (effects::Trials::new(&effects), forms.len() + effects.len());
        for (done, &form) in forms.iter().enumerate() {
            progress(Progress { done, total, doing: &format!("compiling {form}") });
            trials.compile(subject, form, &|text| text)?;
        }
        for (effect, done) in effects.into_iter().zip(forms.len()..) {
            progress(Progress { done, total, doing: &effect.symbol.name });
            let report = Report { outcomes: trials.run(subject, effect)?, ..Report::new(probe) };
            finished(subject, Row::Effect(effect), report)?;
        }
    }
    Ok(probe)
}

fn check_values(
    subject: &mut Subject,
    definitions: &[&'static Definition],
    probe: Probe,
    options: &CheckOptions,
    progress: &(dyn Fn(Progress) + Sync),
    mut finished: impl FnMut(&mut Subject, Row, Report) -> Result<(), Error>,
) -> Result<(), Error> {
    let forms = subject.forms();
    let total = forms.len() + definitions.len();

    let has_contexts = options.contexts && forms[0] != Form::Evaluator;
    let listed = if has_contexts { contexts_of(definitions) } else { Vec::new() };
    let (mut unavailable, mut contexts) = (Vec::new(), Vec::new());
    for (done, &form) in forms.iter().enumerate() {
        progress(Progress { done, total, doing: &format!("compiling {form}") });
        unavailable.push(match compile(subject, form, definitions, options) {
            Err(Error::Runtime(imf_runtime::Error::Missing(why)))
                if form.is_vendors() || matches!(form, Form::Arrays(_)) =>
            {
                Some(why)
            }
            outcome => outcome.map(|()| None)?,
        });
        let doing = &format!("compiling {form}, in context");
        progress(Progress { done, total, doing });
        contexts.push(match has_contexts {
            true => Contexts::compile(subject, form, &listed)?,
            false => None,
        });
    }

    let mut samples = Samples::default();
    for (&definition, done) in definitions.iter().zip(forms.len()..) {
        progress(Progress { done, total, doing: &definition.symbol.name });
        let (row, mut report) = (Row::Value(definition), Report::new(probe));
        let skipped = |(&form, unavailable): (&Form, &Option<String>)| {
            let reason = unavailable.as_deref().or(excuse(subject, form, definition, options))?;
            Some(Verdict::Skipped(reason.to_owned()))
        };
        let mut verdicts = Vec::from_iter(forms.iter().zip(&unavailable).map(skipped));
        // What no form runs, as most functions with a small library, is not evaluated either.
        if verdicts.contains(&None) {
            let inputs = samples.of(Domain::of(definition));
            let mut trial = Trial::new(definition, inputs, options, &mut report.digests)?;
            for (verdict, &form) in verdicts.iter_mut().zip(&forms).filter(|it| it.0.is_none()) {
                *verdict = Some(trial.run(subject, form)?);
            }
        }
        let outcome =
            |(form, verdict): (&Form, _)| Outcome { row, form: form.to_string(), verdict };
        report.outcomes.extend(forms.iter().zip(verdicts.into_iter().flatten()).map(outcome));
        let mut expectations = Expectations::default();
        for (index, contexts) in contexts.iter().enumerate() {
            let Some(contexts) = contexts else { continue };
            let verdict = match &report.outcomes[index].verdict {
                Verdict::Failed(_) => Verdict::Skipped("a single call is wrong already".into()),
                Verdict::Skipped(why) => Verdict::Skipped(why.clone()),
                _ => contexts.run(subject, definition, &mut expectations)?,
            };
            report.outcomes.push(Outcome { row, form: contexts.label(), verdict });
        }
        finished(subject, row, report)?;
    }
    Ok(())
}

/// Why a function is not checked in a form.
fn excuse(
    subject: &Subject,
    form: Form,
    definition: &'static Definition,
    options: &CheckOptions,
) -> Option<&'static str> {
    let differs = !cuda_has(definition) || matches!(cuda_agreement(definition), Agreement::Differs);
    if form.is_vendors() && differs {
        Some("CUDA's result is not the required one")
    } else if options.exhaustive && is_fast(definition) && subject.lacks_kind(Kind::F64).is_some() {
        Some("judging a sweep of a fast function needs f64")
    } else {
        subject.lacks_in(form, definition)
    }
}

/// The names by which a form is called, the one that gets the whole sample first.
fn callees(subject: &Subject, form: Form, definition: &'static Definition) -> Vec<Callee> {
    let exports = definition.symbol.exports();
    if let Form::Arrays(_) = form {
        let scalar = form.callee(definition, &exports[0]);
        return vec![Callee { name: format!("{}_array", scalar.name), ..scalar.clone() }, scalar];
    }
    let exports =
        if form.is_vendors() || form == Form::Evaluator { &exports[..1] } else { &exports };
    let callees = exports.iter().map(|it| Driver::applicable(form, form.callee(definition, it)));
    callees.filter(|callee| subject.has(&callee.name)).collect()
}

fn compile(
    subject: &mut Subject,
    form: Form,
    definitions: &[&'static Definition],
    options: &CheckOptions,
) -> Result<(), Error> {
    let mut checked = definitions.to_vec();
    checked.retain(|definition| excuse(subject, form, definition, options).is_none());
    let applied: Vec<Callee> =
        checked.iter().flat_map(|definition| callees(subject, form, definition)).collect();
    subject.prepare_for(form, Purpose::Apply, &applied)?;
    checked.retain(|definition| options.exhaustive && !Domain::of(definition).is_small());
    let swept = checked.iter().map(|definition| form.callee_for(definition, AddressSpace::Private));
    subject.prepare_for(form, Purpose::Sweep(form.standard()), &swept.collect::<Vec<_>>())
}

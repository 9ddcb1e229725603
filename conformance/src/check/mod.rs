//! The conformance suite: each form on a device against the evaluator and the committed digests,
//! or for an effect against its model.

mod any_library;
mod context;
mod findings;
mod reference;
mod report;
mod sweep;

use imf_abi::{AddressSpace, Kind};
use imf_gpu::catalogue::{Definition, Row};

pub use reference::{first_failure, first_failure_with};
pub use report::{Failure, Outcome, Report, Verdict};

use crate::digests::Scope;
use crate::effects;
use crate::inputs::Domain;
use crate::kernels::Callee;
use crate::subject::{Driver, Form, Purpose};
use crate::vendor::{Agreement, cuda_agreement, cuda_has};
use crate::{Batch, Digests, Error, Probe, Progress, Subject};
use context::Contexts;
use findings::Findings;
pub use reference::is_fast;
pub(crate) use reference::{Reference, differing_rows};
use sweep::Sweep;

/// How many aimed inputs each function gets.
pub const SAMPLE_ROWS: usize = 1 << 19;

/// Enough to show that another name reaches the same body: the corner values, and as many more.
const ALIAS_ROWS: usize = 1 << 16;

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

    let (mut unavailable, mut contexts) = (Vec::new(), Vec::new());
    for (done, &form) in forms.iter().enumerate() {
        progress(Progress { done, total, doing: &format!("compiling {form}") });
        unavailable.push(match compile(subject, form, definitions, options) {
            Err(Error::Runtime(imf_runtime::Error::Missing(why))) if form.is_vendors() => Some(why),
            outcome => outcome.map(|()| None)?,
        });
        let doing = &format!("compiling {form}, in context");
        progress(Progress { done, total, doing });
        contexts.push(match options.contexts {
            true => Contexts::compile(subject, form, definitions)?,
            false => None,
        });
    }

    let mut samples: Vec<(Domain, Batch)> = Vec::new();
    for (&definition, done) in definitions.iter().zip(forms.len()..) {
        progress(Progress { done, total, doing: &definition.symbol.name });
        let domain = Domain::of(definition);
        let known = samples.iter().position(|sample| sample.0 == domain).unwrap_or_else(|| {
            samples.push((domain.clone(), domain.sample(SAMPLE_ROWS)));
            samples.len() - 1
        });
        let (row, mut report) = (Row::Value(definition), Report::new(probe));
        let mut trial = Trial::new(definition, &samples[known].1, options, &mut report.digests)?;
        for (&form, unavailable) in forms.iter().zip(&unavailable) {
            let verdict =
                match unavailable.as_deref().or(excuse(subject, form, definition, options)) {
                    Some(reason) => Verdict::Skipped(reason.to_owned()),
                    None => trial.run(subject, form)?,
                };
            report.outcomes.push(Outcome { row, form: form.to_string(), verdict });
        }
        for (index, contexts) in contexts.iter().enumerate() {
            let Some(contexts) = contexts else { continue };
            let verdict = match &report.outcomes[index].verdict {
                Verdict::Failed(_) => Verdict::Skipped("a single call is wrong already".into()),
                Verdict::Skipped(why) => Verdict::Skipped(why.clone()),
                _ => contexts.run(subject, definition)?,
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

/// The check of one function, form after form.
struct Trial<'a> {
    definition: &'static Definition,
    reference: Reference<'a>,
    sample_digest: u64,
    options: &'a CheckOptions,
    measured: &'a mut Digests,
    /// A sweep that has passed.
    sound: Option<Sweep>,
}

impl<'a> Trial<'a> {
    fn new(
        definition: &'static Definition,
        sample: &'a Batch,
        options: &'a CheckOptions,
        measured: &'a mut Digests,
    ) -> Result<Self, Error> {
        let reference = Reference::new(definition, sample)?;
        let sample_digest = if is_fast(definition) { 0 } else { reference.digest() };
        Ok(Self { definition, reference, sample_digest, options, measured, sound: None })
    }

    fn run(&mut self, subject: &mut Subject, form: Form) -> Result<Verdict, Error> {
        let domain = Domain::of(self.definition);
        let mut inputs = self.reference.inputs.rows as u64;
        let mut findings = Findings::default();
        let mut failure = self.run_sample(subject, form, &mut findings)?;
        if failure.is_none() && domain.is_small() {
            failure = self.compare_digest(Scope::Sweep, self.sample_digest);
        } else if failure.is_none() && self.options.exhaustive {
            failure = self.run_sweep(subject, form)?;
            inputs = domain.sweep_size();
            if let Some(contrary) = subject.take_contrary() {
                findings.leave_open(1, contrary, None);
            }
        }
        Ok(match failure {
            Some(failure) => Verdict::Failed(failure),
            None if form == Form::Evaluator && self.lacks_digest() => {
                Verdict::Skipped("no digest is committed".into())
            }
            None => findings.verdict(inputs),
        })
    }

    fn lacks_digest(&self) -> bool {
        let CheckOptions { exhaustive, digests, saving, .. } = self.options;
        let scope = if *exhaustive { Scope::Sweep } else { Scope::Sample };
        let committed = digests.get(&self.definition.symbol.name, scope);
        committed.is_none() && !saving && !is_fast(self.definition)
    }

    fn run_sample(
        &mut self,
        subject: &mut Subject,
        form: Form,
        findings: &mut Findings,
    ) -> Result<Option<Failure>, Error> {
        let (sample, head) = (self.reference.inputs, self.reference.inputs.head(ALIAS_ROWS));
        let batches = std::iter::once(sample).chain(std::iter::repeat(&head));
        for (callee, inputs) in callees(subject, form, self.definition).iter().zip(batches) {
            let found = subject.apply(form, callee, inputs)?;
            let failure = findings.judge(
                (&found, subject.take_contrary()),
                |found| self.reference.wrong_rows(form.standard(), found),
                |found, row| self.reference.failure(&callee.name, found, row),
            );
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(self.compare_digest(Scope::Sample, self.sample_digest))
    }

    fn run_sweep(&mut self, subject: &mut Subject, form: Form) -> Result<Option<Failure>, Error> {
        let sweep = Sweep::run(subject, form, form.standard(), self.definition)?;
        if form.is_vendors() && matches!(cuda_agreement(self.definition), Agreement::Unless(_)) {
            // The committed digest covers the inputs that the vendor is excused from.
            let own = Sweep::run(subject, subject.form(), form.standard(), self.definition)?;
            return sweep.failure(subject, own.digest(), Some(&own));
        }
        let expected = match self.options.digests.get(&self.definition.symbol.name, Scope::Sweep) {
            _ if is_fast(self.definition) => 0,
            committed => committed.unwrap_or(self.sound.as_ref().unwrap_or(&sweep).digest()),
        };
        let failure = sweep.failure(subject, expected, self.sound.as_ref())?;
        if failure.is_none() {
            self.record(Scope::Sweep, expected);
            self.sound = Some(sweep);
        }
        Ok(failure)
    }

    fn compare_digest(&mut self, scope: Scope, found: u64) -> Option<Failure> {
        self.record(scope, found);
        let committed = self.options.digests.get(&self.definition.symbol.name, scope);
        committed
            .is_some_and(|digest| digest != found)
            .then_some(Failure::Digest { committed, found })
    }

    fn record(&mut self, scope: Scope, digest: u64) {
        if !is_fast(self.definition) {
            self.measured.set(&self.definition.symbol.name, scope, digest);
        }
    }
}

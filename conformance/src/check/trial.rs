//! The check of one function: its sample, its other names, and its sweep.

use imf_catalogue::catalogue::Definition;

use super::{CheckOptions, Failure, Findings, Reference, Sweep, Verdict, callees, is_fast};
use crate::digests::Scope;
use crate::inputs::Domain;
use crate::subject::{Engine, Form, Host};
use crate::vendor::{Agreement, cuda_agreement};
use crate::{Batch, Digests, Error, Subject};

/// Enough to show that another name reaches the same body: the corner values, and as many more.
const ALIAS_ROWS: usize = 1 << 16;

/// The check of one function, form after form.
pub(super) struct Trial<'a> {
    definition: &'static Definition,
    reference: Reference<'a>,
    sample_digest: u64,
    options: &'a CheckOptions,
    measured: &'a mut Digests,
    /// A sweep that has passed.
    sound: Option<Sweep>,
}

impl<'a> Trial<'a> {
    pub fn new(
        definition: &'static Definition,
        sample: &'a Batch,
        options: &'a CheckOptions,
        measured: &'a mut Digests,
    ) -> Result<Self, Error> {
        let reference = Reference::new(definition, sample)?;
        let sample_digest = if is_fast(definition) { 0 } else { reference.digest() };
        Ok(Self { definition, reference, sample_digest, options, measured, sound: None })
    }

    pub fn run(&mut self, subject: &mut Subject, form: Form) -> Result<Verdict, Error> {
        let domain = Domain::of(self.definition);
        let mut inputs = self.reference.inputs.rows as u64;
        let mut findings = Findings::default();
        let mut failure = self.run_sample(subject, form, &mut findings)?;
        if failure.is_none() && domain.is_small() {
            failure = self.compare_digest(Scope::Sweep, self.sample_digest);
        } else if failure.is_none() && self.options.exhaustive && !matches!(form, Form::Arrays(_)) {
            failure = self.run_sweep(subject, form, &mut findings)?;
            inputs = domain.sweep_size();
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
        // The reference is the evaluator's own, so only its digest, or a bound, can judge it.
        if matches!((form, &subject.engine), (Form::Evaluator, Engine::Host(Host { tamper: None })))
            && !is_fast(self.definition)
        {
            return Ok(self.compare_digest(Scope::Sample, self.sample_digest));
        }
        let (sample, head) = (self.reference.inputs, self.reference.inputs.head(ALIAS_ROWS));
        let batches = std::iter::once(sample).chain(std::iter::repeat(&head));
        for (callee, inputs) in callees(subject, form, self.definition).iter().zip(batches) {
            let found = subject.apply(form, callee, inputs)?;
            let failure = findings.judge(
                found,
                |found| self.reference.wrong_rows(form.standard(), found),
                |found, row| self.reference.failure(&callee.name, found, row),
            );
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(self.compare_digest(Scope::Sample, self.sample_digest))
    }

    fn run_sweep(
        &mut self,
        subject: &mut Subject,
        form: Form,
        findings: &mut Findings,
    ) -> Result<Option<Failure>, Error> {
        let mut sweep = Sweep::run(subject, form, form.standard(), self.definition)?;
        if let Some(contrary) = sweep.contrary.take() {
            findings.leave_open(1, contrary, None);
        }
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

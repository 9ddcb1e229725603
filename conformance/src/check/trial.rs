//! The check of one function: its samples, its other names, and its sweep.

use imf_catalogue::Definition;

use super::{CheckOptions, Failure, Findings, Inputs, Reference, Sweep, Verdict, callees, is_fast};
use crate::digests::Scope;
use crate::inputs::Domain;
use crate::subject::{Engine, Form, Host};
use crate::vendor::{Agreement, cuda_agreement};
use crate::{Batch, Digests, Error, Subject};

/// Enough to show that another name reaches the same body: the corner values, and as many more.
const ALIAS_ROWS: usize = 1 << 16;

/// Some inputs, and what the evaluator makes of them.
struct Sample<'a> {
    /// Its name among the digests.
    name: String,
    reference: Reference<'a>,
    digest: u64,
}

impl<'a> Sample<'a> {
    fn new(definition: &'static Definition, part: &str, inputs: &'a Batch) -> Result<Self, Error> {
        let reference = Reference::new(definition, inputs)?;
        let digest = if is_fast(definition) { 0 } else { reference.digest() };
        Ok(Self { name: format!("{}{part}", definition.symbol.name), reference, digest })
    }
}

/// The check of one function, form after form.
pub(super) struct Trial<'a> {
    definition: &'static Definition,
    /// The aimed inputs, and then any of large orders.
    samples: Vec<Sample<'a>>,
    options: &'a CheckOptions,
    measured: &'a mut Digests,
    /// A sweep that has passed.
    sound: Option<Sweep>,
}

impl<'a> Trial<'a> {
    pub fn new(
        definition: &'static Definition,
        Inputs { aimed, large_orders, .. }: &'a Inputs,
        options: &'a CheckOptions,
        measured: &'a mut Digests,
    ) -> Result<Self, Error> {
        let mut samples = vec![Sample::new(definition, "", aimed)?];
        if let Some(inputs) = large_orders {
            samples.push(Sample::new(definition, "/large-orders", inputs)?);
        }
        Ok(Self { definition, samples, options, measured, sound: None })
    }

    pub fn run(&mut self, subject: &mut Subject, form: Form) -> Result<Verdict, Error> {
        let domain = Domain::of(self.definition);
        let mut inputs = self.samples.iter().map(|it| it.reference.inputs.rows as u64).sum();
        let mut findings = Findings::default();
        let mut failure = self.run_samples(subject, form, &mut findings)?;
        if failure.is_none() && domain.is_small() {
            failure = self.compare_digest(0, Scope::Sweep);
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

    fn run_samples(
        &mut self,
        subject: &mut Subject,
        form: Form,
        findings: &mut Findings,
    ) -> Result<Option<Failure>, Error> {
        // The reference is the evaluator's own, so only its digest, or a bound, can judge it.
        let is_reference = matches!(
            (form, &subject.engine),
            (Form::Evaluator, Engine::Host(Host { tamper: None }))
        );
        if !is_reference || is_fast(self.definition) {
            for Sample { reference, .. } in &self.samples {
                let head = reference.inputs.head(ALIAS_ROWS);
                let batches = std::iter::once(reference.inputs).chain(std::iter::repeat(&head));
                for (callee, inputs) in callees(subject, form, self.definition).iter().zip(batches)
                {
                    let failure = findings.judge(
                        subject.apply(form, callee, inputs)?,
                        |found| reference.wrong_rows(form.standard(), found),
                        |found, row| reference.failure(&callee.name, found, row),
                    );
                    if failure.is_some() {
                        return Ok(failure);
                    }
                }
            }
        }
        Ok((0..self.samples.len()).find_map(|sample| self.compare_digest(sample, Scope::Sample)))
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
            if !is_fast(self.definition) {
                self.measured.set(&self.definition.symbol.name, Scope::Sweep, expected);
            }
            self.sound = Some(sweep);
        }
        Ok(failure)
    }

    /// Notes the digest of one of the samples, and holds it to the committed one.
    fn compare_digest(&mut self, sample: usize, scope: Scope) -> Option<Failure> {
        let Sample { ref name, digest: found, .. } = self.samples[sample];
        if !is_fast(self.definition) {
            self.measured.set(name, scope, found);
        }
        let committed = self.options.digests.get(name, scope);
        committed
            .is_some_and(|digest| digest != found)
            .then_some(Failure::Digest { committed, found })
    }
}

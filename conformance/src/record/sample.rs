//! Records a device's results on the suite's inputs.

use std::collections::VecDeque;

use imf_abi::AddressSpace;
use imf_gpu::catalogue::{self, Definition};
use imf_ir::build::thread_index;

use super::{Content, Digest, Entry, Recorder, sweep, with_one_nan};
use crate::batch::Routine;
use crate::check::{SAMPLE_ROWS, is_fast};
use crate::inputs::Domain;
use crate::subject::{Host, Purpose};
use crate::{Batch, Error, Report, Subject};

/// The bytes of deviations that a function may store, before compression: about 4,000 last bits.
const BUDGET: usize = 1 << 13;

/// So few calls always fit the budget. A power of two of calls is stored.
const FEWEST_ROWS: usize = 1 << 8;

/// Functions of one domain mostly come together.
const CACHED_DOMAINS: usize = 8;

/// The first `rows` of the suite's sample, in an order in which any beginning stands for the whole.
pub(crate) fn inputs(domain: &Domain, rows: u64) -> Batch {
    let all = if domain.is_small() { domain.sweep_size() } else { SAMPLE_ROWS as u64 };
    let routine = Routine::new(&[], |_| {
        let (row, last) = (thread_index(), all as u32 - 1);
        if domain.is_small() {
            return domain.swept((row * 0x9e37_u32) & last);
        }
        // The corner values are at the front, so front and back take turns.
        domain.aimed((row >> 1) ^ ((row & 1) * last))
    });
    routine.run(0..rows.min(all) as usize, &[])
}

/// Makes the entries of one device.
pub struct Sampler {
    exhaustive: bool,
    samples: VecDeque<(Domain, Batch)>,
}

impl Sampler {
    /// One that also sweeps each function, if `exhaustive`.
    pub fn new(exhaustive: bool) -> Self {
        Self { exhaustive, samples: VecDeque::new() }
    }

    /// Compiles for all `definitions` at once, which is far quicker than one by one.
    pub fn prepare(
        &self,
        subject: &mut Subject,
        definitions: &[&'static Definition],
    ) -> Result<(), Error> {
        let mut runnable = definitions.to_vec();
        runnable.retain(|definition| subject.lacks(definition).is_none());
        subject.prepare(&Vec::from_iter(runnable.iter().map(|it| (*it, primary(it)))))?;
        let form = subject.form();
        let swept = runnable.iter().filter(|definition| self.sweeps(definition));
        let callees = swept.map(|definition| form.callee_for(definition, AddressSpace::Private));
        subject.prepare_for(form, Purpose::Sweep(sweep::STANDARD), &Vec::from_iter(callees))
    }

    /// The sweep of a `fast` function gives no digest of its results.
    fn sweeps(&self, definition: &Definition) -> bool {
        self.exhaustive && !is_fast(definition) && !Domain::of(definition).is_small()
    }

    /// Runs one function. `checked` is the suite's report on it, and may spare a second sweep.
    pub fn entry(
        &mut self,
        subject: &mut Subject,
        definition: &'static Definition,
        checked: Option<&Report>,
    ) -> Result<Entry, Error> {
        if let Some(lack) = subject.lacks(definition) {
            return Ok(Entry::new(definition, Content::Skipped(lack.to_owned())));
        }
        let domain = Domain::of(definition);
        let mut recorder =
            if domain.is_small() { Recorder::default() } else { Recorder::within(BUDGET) };
        let inputs = self.sample(domain);
        let [found, baseline] = with_baseline(subject, definition, inputs)?;
        let mut first = 0;
        while first < inputs.rows {
            let rows = first..inputs.rows.min(FEWEST_ROWS.max(2 * first));
            first = rows.end;
            let [inputs, baseline, found] =
                [inputs, &baseline, &found].map(|batch| batch.part(rows.clone()));
            recorder.add(&inputs, &baseline, &found);
        }
        let (mut results, mut witness) = (recorder.finish(), None);
        if self.sweeps(definition) {
            let digest = sweep::digest(subject, definition, checked)?;
            results.sweep = Some(Digest(digest));
            if results.stored.is_none() {
                witness = sweep::witness(subject, definition, digest)?;
            }
        }
        let entry = Entry::new(definition, Content::Ran(results));
        Ok(Entry { failures: Vec::from_iter(witness), ..entry })
    }

    fn sample(&mut self, domain: Domain) -> &Batch {
        let place = self.samples.iter().position(|sample| sample.0 == domain);
        let place = place.unwrap_or_else(|| {
            self.samples.truncate(CACHED_DOMAINS - 1);
            self.samples.push_front((domain.clone(), inputs(&domain, u64::MAX)));
            0
        });
        &self.samples[place].1
    }
}

fn primary(definition: &Definition) -> &'static imf_abi::Export {
    catalogue::find(&definition.symbol.primary_name()).expect("a function has its own name").1
}

/// The results of `subject`, and those of the evaluator.
pub(super) fn with_baseline(
    subject: &mut Subject,
    definition: &'static Definition,
    inputs: &Batch,
) -> Result<[Batch; 2], Error> {
    let found = subject.evaluate(definition, primary(definition), inputs)?;
    let baseline = Host::default().evaluate(definition, inputs)?;
    Ok([found, baseline].map(|results| with_one_nan(definition, results)))
}

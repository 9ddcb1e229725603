//! Records a device's results on the suite's inputs.

use std::collections::VecDeque;

use imf_catalogue::{Accuracy, Definition};
use imf_conformance::inputs::Domain;
use imf_conformance::{Batch, Error, Report, Subject, baseline, is_fast};

use super::{
    Content, Digest, Entry, Excerpt, Fingerprint, Generator, Results, Stored, StoredCalls, Values,
    sweep, with_one_nan,
};

/// How many of the first calls are stored, whatever their results.
const LEADING_ROWS: usize = 1 << 10;

/// The most later calls that are stored because they depart from imf, unless all inputs are few.
const MOST_DEPARTURES: usize = 1 << 10;

/// Functions of one domain mostly come together.
const CACHED_SAMPLES: usize = 8;

/// Makes the entries of one device.
pub struct Sampler {
    exhaustive: bool,
    samples: VecDeque<(Generator, Batch)>,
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
        runnable.retain(|definition| self.sweeps(definition));
        subject.prepare_sweeps(&runnable)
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
        let inputs = self.sample(Generator::of(definition));
        let Some([found, baseline]) = with_baseline(subject, definition, inputs)? else {
            return Ok(Entry::new(
                definition,
                Content::Skipped(imf_conformance::UNDECIDED.to_owned()),
            ));
        };
        let mut results = results(definition, inputs, &found, &baseline);
        let faults = checked.iter().flat_map(|report| report.probe.faults());
        let mut failures = Vec::from_iter(faults.map(|fault| format!("FAILED the probe: {fault}")));
        if self.sweeps(definition) {
            let digest = sweep::digest(subject, definition, checked)?;
            results.sweep = Some(Digest(digest));
            let domain = Some(Domain::of(definition)).filter(|domain| !domain.is_swept_whole());
            let aimed = domain.map(|it| Digest::of(0, self.sample(Generator::of_suite(it))));
            results.sweep_inputs = aimed.filter(|&digest| digest != results.all.inputs);
            if results.is_baseline() {
                failures.extend(sweep::witness(subject, definition, digest)?);
            }
        }
        Ok(Entry { failures, ..Entry::new(definition, Content::Ran(results)) })
    }

    fn sample(&mut self, generator: Generator) -> &Batch {
        let place = self.samples.iter().position(|sample| sample.0 == generator);
        let place = place.unwrap_or_else(|| {
            let inputs = generator.first(u64::MAX);
            self.samples.truncate(CACHED_SAMPLES - 1);
            self.samples.push_front((generator, inputs));
            0
        });
        &self.samples[place].1
    }
}

/// What is recorded of a device that has `found` these results, where imf gives `baseline`.
fn results(definition: &Definition, inputs: &Batch, found: &Batch, baseline: &Batch) -> Results {
    let all = Fingerprint::of(inputs, baseline);
    let mut results = Results::new(all, Digest::of(0, found));
    let is_exact = matches!(definition.accuracy, Accuracy::Exact | Accuracy::MovesBits);
    // Such results have no errors to plot, and a side that departs from them stores them too.
    if is_exact && results.is_baseline() && inputs.rows > LEADING_ROWS {
        return results;
    }
    let leading = LEADING_ROWS.min(inputs.rows);
    let departs = |&row: &usize| !found.agrees_with(baseline, row);
    let mut places = Vec::from_iter((0..leading).chain((leading..inputs.rows).filter(departs)));
    let too_many = places.get(leading + MOST_DEPARTURES);
    let too_many = too_many.filter(|_| !Domain::of(definition).is_small());
    let rows = too_many.map_or(inputs.rows, |place| 1 << place.ilog2());
    places.retain(|&place| place < rows);

    let calls = if rows < inputs.rows {
        Fingerprint::of(&inputs.head(rows), &baseline.head(rows))
    } else {
        all
    };
    let [inputs, found, baseline] = [inputs, found, baseline].map(|batch| batch.picked(&places));
    let excerpt = Excerpt { places, inputs, results: found, baseline };
    results.stored =
        Some(Stored { calls, values: Values::Calls(StoredCalls::new(leading, excerpt)) });
    results
}

fn primary(definition: &Definition) -> &'static imf_abi::Export {
    imf_catalogue::find(&definition.symbol.primary_name()).expect("a function has its own name").1
}

/// The results of `subject`, and those of the evaluator; none if only hardware can settle one.
pub(super) fn with_baseline(
    subject: &mut Subject,
    definition: &'static Definition,
    inputs: &Batch,
) -> Result<Option<[Batch; 2]>, Error> {
    let found = subject.call(definition, primary(definition), inputs)?.decided();
    let baseline = baseline(definition, inputs)?;
    Ok(found.map(|found| [found, baseline].map(|results| with_one_nan(definition, results))))
}

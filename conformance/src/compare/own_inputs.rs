//! Compares sides on a user's inputs, which stream through in bounded memory.

use std::collections::{BTreeMap, HashMap};

use imf_gpu::catalogue::{Definition, HostFunction};

use super::recorded::{by_symbol, results_of};
use super::tally::{Rows, Tally};
use super::{Detail, Finding, Side, Standing, State};
use crate::cases::Case;
use crate::record::{Content, Decoder, Entry, Fingerprint, Recorder, with_one_nan};
use crate::{Batch, Error};

/// The most values in a batch whose arrays are padded to one length.
const PADDED_VALUES: usize = 1 << 20;

/// Calls of one function, in the order of their file.
pub struct Calls {
    /// The function.
    pub definition: &'static Definition,
    /// Their inputs.
    pub inputs: Batch,
    lines: Vec<u64>,
}

impl Calls {
    /// Sorts `cases` by function.
    pub fn gather(cases: &[Case]) -> Vec<Self> {
        let mut groups: BTreeMap<&str, Vec<Self>> = BTreeMap::new();
        for Case { definition, inputs, line, .. } in cases {
            let group = groups.entry(&definition.symbol.name).or_default();
            let padded = |it: &Self| it.inputs.rows * it.inputs.columns.len().max(inputs.len());
            if group.last().is_none_or(|last| padded(last) >= PADDED_VALUES) {
                group.push(Self { definition, inputs: Batch::default(), lines: Vec::new() });
            }
            let Self { inputs: batch, lines, .. } = group.last_mut().expect("just pushed");
            let width = batch.columns.len().max(inputs.len());
            batch.columns.resize_with(width, || vec![0; batch.rows]);
            for (place, column) in batch.columns.iter_mut().enumerate() {
                column.push(inputs.get(place).map_or(0, |value| value.bits));
            }
            batch.rows += 1;
            lines.push(*line);
        }
        groups.into_values().flatten().collect()
    }
}

/// A device's results for some calls, or why it has none.
pub type Reply = Result<Batch, String>;

/// A comparison under way.
pub struct OwnInputs<'a> {
    sides: &'a [Side],
    /// For each side that is a record, its entries.
    records: Vec<Option<HashMap<&'a str, &'a Entry>>>,
    detail: Detail,
    is_recording: bool,
    functions: BTreeMap<&'static str, Function<'a>>,
}

struct Function<'a> {
    definition: &'static Definition,
    evaluator: HostFunction,
    calls: Fingerprint,
    tally: Tally<'a>,
    streams: Vec<Stream>,
}

/// One side's results for one function.
enum Stream {
    /// A device's, and their entry if one is being made.
    Live(Option<Recorder>),
    /// A record's, and the calls that they belong to.
    Recorded(Decoder, Fingerprint),
    /// There are none, or no more, for this reason.
    Skipped(String),
}

impl<'a> OwnInputs<'a> {
    /// `records` has the entries of each side that is not a live device.
    pub fn new(
        sides: &'a [Side],
        records: &[Option<&'a [Entry]>],
        detail: Detail,
        is_recording: bool,
    ) -> Self {
        let records = records.iter().map(|entries| entries.map(by_symbol)).collect();
        Self { sides, records, detail, is_recording, functions: BTreeMap::new() }
    }

    fn start(&self, definition: &'static Definition) -> Function<'a> {
        let stream = |record: &Option<HashMap<&str, &Entry>>| {
            let Some(record) = record else {
                return Stream::Live(self.is_recording.then(Recorder::default));
            };
            let results =
                results_of(record.get(definition.symbol.primary_name().as_str()).copied());
            let recorded =
                results.and_then(|it| Ok(Stream::Recorded(it.decoder()?, it.restorable())));
            recorded.unwrap_or_else(|why| Stream::Skipped(why.to_owned()))
        };
        Function {
            definition,
            evaluator: HostFunction::new(definition),
            calls: Fingerprint::default(),
            tally: Tally::new(definition, self.sides, self.detail),
            streams: self.records.iter().map(stream).collect(),
        }
    }

    /// Takes in the next calls of a function, with a reply from each side that is a live device.
    pub fn add(&mut self, calls: &Calls, replies: Vec<Option<Reply>>) -> Result<(), Error> {
        let Calls { definition, inputs, lines } = calls;
        let name = calls.definition.symbol.name.as_str();
        let mut function = self.functions.remove(name).unwrap_or_else(|| self.start(definition));
        let width = definition.symbol.signature.results().len();
        let baseline = with_one_nan(definition, inputs.through(&function.evaluator, width)?);
        function.calls.add(inputs, &baseline);
        let next = |(stream, reply): (&mut Stream, Option<Reply>)| {
            let results = match (&mut *stream, reply) {
                (Stream::Recorded(decoder, _), _) => decoder.restore(&baseline).map_err(Into::into),
                (Stream::Live(recorder), Some(reply)) => reply.map(|results| {
                    let results = with_one_nan(definition, results);
                    recorder.iter_mut().for_each(|it| it.add(inputs, &baseline, &results));
                    results
                }),
                _ => return None,
            };
            results.map_err(|why| *stream = Stream::Skipped(why)).ok()
        };
        let results = Vec::from_iter(function.streams.iter_mut().zip(replies).map(next));
        if results.iter().flatten().count() > 1 {
            function.tally.add(&Rows { inputs, baseline: &baseline, results: &results, lines })?;
        }
        self.functions.insert(name, function);
        Ok(())
    }

    /// The functions that have come so far.
    pub fn definitions(&self) -> Vec<&'static Definition> {
        self.functions.values().map(|function| function.definition).collect()
    }

    /// The entries of a live side, if it is being recorded.
    pub fn take_entries(&mut self, side: usize) -> Result<Vec<Entry>, String> {
        let entry = |Function { definition, streams, .. }: &mut Function| {
            let content = match &mut streams[side] {
                Stream::Skipped(why) => Content::Skipped(why.clone()),
                Stream::Live(recorder) if recorder.as_ref().is_some_and(Recorder::is_complete) => {
                    Content::Ran(recorder.take().unwrap_or_default().finish())
                }
                _ => {
                    let name = definition.symbol.primary_name();
                    return Err(format!(
                        "{name} has more results than a record holds; split the file"
                    ));
                }
            };
            Ok(Entry::new(definition, content))
        };
        self.functions.values_mut().map(entry).collect()
    }

    /// A finding for each function.
    pub fn finish(self) -> Vec<Finding> {
        self.functions.into_values().map(Function::finish).collect()
    }
}

impl Function<'_> {
    fn finish(self) -> Finding {
        let standing = |stream: &Stream| match stream {
            Stream::Skipped(why) => Standing { skipped: Some(why.clone()), ..Standing::default() },
            _ => Standing::default(),
        };
        let (name, sides) =
            (self.definition.symbol.primary_name(), self.streams.iter().map(standing));
        let mut finding = Finding::new(&name, Some(self.definition), sides.collect());
        let is_foreign =
            |it: &Stream| matches!(it, Stream::Recorded(_, calls) if *calls != self.calls);
        if self.streams.iter().any(is_foreign) {
            finding.state = State::DifferentInputs;
        } else if finding.sides.iter().filter(|side| side.skipped.is_none()).count() > 1 {
            finding.differing_pairs = self.tally.finish(&mut finding);
            finding.inputs = finding.counted;
            finding.state = if finding.differing > 0 { State::Differs } else { State::Identical };
        }
        finding
    }
}

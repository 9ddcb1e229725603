//! Compares sides on a user's inputs, which stream through in bounded memory.

use std::collections::{BTreeMap, HashMap};

use imf_cases::Case;
use imf_catalogue::{Definition, HostFunction};
use imf_conformance::Batch;

use crate::record::{Content, Entry, Fingerprint, Player, Recorder, Results, with_one_nan};
use crate::recorded::{by_symbol, results_of};
use crate::tally::{Rows, Tally};
use crate::{Detail, Finding, Side, Standing, State, numerics};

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
    /// The bytes of the results that are stored for a record.
    stored: u64,
    functions: BTreeMap<&'static str, Function<'a>>,
}

struct Function<'a> {
    definition: &'static Definition,
    evaluator: HostFunction,
    calls: Fingerprint,
    tally: Tally<'a>,
    streams: Vec<Stream<'a>>,
}

/// One side's results for one function.
struct Stream<'a> {
    /// Its record's entry, if it is not a live device and has one that ran.
    recorded: Option<&'a Results>,
    /// What gives that entry's results; or why the side has none, or no more.
    player: Result<Option<Player<'a>>, String>,
    /// The results so far.
    given: Recorder,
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
        Self { sides, records, detail, is_recording, stored: 0, functions: BTreeMap::new() }
    }

    fn start(&self, definition: &'static Definition) -> Function<'a> {
        let stream = |record: &Option<HashMap<&str, &'a Entry>>| {
            let name = definition.symbol.primary_name();
            let results = record.as_ref().map(|it| results_of(it.get(&*name).copied()));
            let player = results.map(|results| Player::new(definition, results?));
            Stream {
                recorded: results.and_then(Result::ok),
                player: player.transpose().map_err(str::to_owned),
                given: Recorder::new(self.is_recording && record.is_none()),
            }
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
    pub fn add(&mut self, calls: &Calls, replies: Vec<Option<Reply>>) -> Result<(), String> {
        let Calls { definition, inputs, lines } = calls;
        let name = calls.definition.symbol.name.as_str();
        let mut function = self.functions.remove(name).unwrap_or_else(|| self.start(definition));
        let width = definition.symbol.signature.results().len();
        let baseline = inputs.through(&function.evaluator, width).map_err(|it| it.to_string())?;
        let baseline = with_one_nan(definition, baseline);
        function.calls.add(inputs, &baseline);
        let next = |(stream, reply): (&mut Stream, Option<Reply>)| {
            let results = match stream.player.as_mut().ok()? {
                Some(player) => player.next(definition, inputs, &baseline).map_err(Into::into),
                None => reply?.map(|results| with_one_nan(definition, results)),
            };
            let results = results.map_err(|why| stream.player = Err(why)).ok()?;
            self.stored += stream.given.add(&results);
            Some(results)
        };
        let results = Vec::from_iter(function.streams.iter_mut().zip(replies).map(next));
        if results.iter().flatten().count() > 1 {
            let rows = Rows { inputs, baseline: &baseline, results: &results, lines };
            function.tally.add(&rows).map_err(|error| error.to_string())?;
        }
        self.functions.insert(name, function);
        Recorder::check_size(self.stored)
    }

    /// The functions that have come so far.
    pub fn definitions(&self) -> Vec<&'static Definition> {
        self.functions.values().map(|function| function.definition).collect()
    }

    /// The entries of a live side, if it is being recorded.
    pub fn take_entries(&mut self, side: usize) -> Vec<Entry> {
        let entry = |Function { definition, streams, calls, .. }: &mut Function| {
            let Stream { player, given, .. } = &mut streams[side];
            let content = match player {
                Ok(_) => Content::Ran(given.take(*calls)),
                Err(why) => Content::Skipped(why.clone()),
            };
            Entry::new(definition, content)
        };
        self.functions.values_mut().map(entry).collect()
    }

    /// A finding for each function.
    pub fn finish(self) -> Vec<Finding> {
        self.functions.into_values().map(|function| function.finish(self.sides)).collect()
    }
}

impl Function<'_> {
    fn finish(self, sides: &[Side]) -> Finding {
        let standing = |it: &Stream| Standing {
            skipped: it.player.as_ref().err().cloned(),
            ..Standing::default()
        };
        let (name, standings) =
            (self.definition.symbol.primary_name(), self.streams.iter().map(standing));
        let mut finding = Finding::new(&name, Some(self.definition), standings.collect());
        let given = Vec::from_iter(self.streams.iter().map(|it| it.given.digests(self.calls)));
        let recorded = || {
            self.streams
                .iter()
                .zip(&given)
                .filter_map(|(it, given)| Some((it, it.recorded?, given)))
        };
        if recorded().any(|(_, recorded, _)| !recorded.all.has_inputs_of(self.calls)) {
            finding.state = State::DifferentInputs;
        } else if recorded()
            .any(|(it, recorded, given)| it.player.is_err() || recorded.results != given.results)
        {
            finding.state = State::Unreadable;
        } else if finding.sides.iter().filter(|side| side.skipped.is_none()).count() > 1 {
            finding.differing_pairs = self.tally.finish(&mut finding);
            finding.inputs = finding.counted;
            finding.state = if finding.differing > 0 { State::Differs } else { State::Identical };
            let results =
                self.streams.iter().zip(&given).map(|(it, given)| it.recorded.or(Some(given)));
            numerics::explain(&mut finding, Some(self.definition), sides, &Vec::from_iter(results));
        }
        finding
    }
}

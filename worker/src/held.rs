//! The device that a worker holds, and the work that it does there.

use std::path::Path;

use imf_cases::Case;
use imf_catalogue::{Definition, Row};
use imf_compare::record::{Entry, Origin, Sampler};
use imf_conformance::{
    Batch, BenchOptions, CheckOptions, DeviceName, Digests, Error, Library, Outcome, Progress,
    Report, SideName, Source, Subject, Timing, Verdict, Workload,
};

use super::message::{Finished, Lost, Reply, Request, Task};
use super::serve::{before_work, send};

const REFUSED: &str = "the driver refused it";

pub struct Held {
    subject: Subject,
    /// The form that its driver has refused, if any.
    refused: Option<String>,
}

fn show(Progress { done, total, doing }: Progress) {
    send(&Reply::Progress { done, total, doing: doing.to_owned() });
}

fn find(symbols: &[String]) -> Result<Vec<Row>, Lost> {
    symbols.iter().map(|symbol| Ok(imf_catalogue::find_row(symbol)?.0)).collect()
}

impl Held {
    pub fn open(side: SideName, library: Option<&Path>) -> Result<Self, Lost> {
        let subject = match library.map(Library::read).transpose().map_err(Lost::Failed)? {
            Some(library) => Subject::open_with(side.device, Some(&library)),
            None => Subject::open_side(side),
        };
        Ok(Self { subject: subject.map_err(before_work)?, refused: None })
    }

    pub fn opened(&self) -> Reply {
        Reply::Opened { origin: Origin::of(&self.subject), description: self.subject.description() }
    }

    pub fn answer(&mut self, request: Request) -> Result<Reply, Lost> {
        match request {
            Request::Run { symbols, task } => {
                let (rows, mut done) = (find(&symbols)?, 0);
                self.attempt(|held| held.run(&rows[done..], task, &mut done))?;
                Ok(Reply::Done)
            }
            Request::Evaluate(calls) => self.evaluate(&calls),
            Request::Answer(calls) => self.answer_cases(&calls),
            Request::Probe => Ok(Reply::Probed(self.attempt(|held| held.subject.probe())?)),
            Request::Bench { symbols, streaming, builtins } => {
                self.bench(&Row::split(&find(&symbols)?).0, streaming, builtins)
            }
            Request::List(_) | Request::Open { .. } | Request::Close => {
                unreachable!("it is no request to a device")
            }
        }
    }

    /// Does `work`, and again with `imf.cl` if the driver refuses the SPIR-V.
    fn attempt<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        work(self).or_else(|error| {
            let Some(form) = self.subject.fall_back(&error) else { return Err(error) };
            self.refused = Some(form);
            let name = self.subject.name();
            send(&Reply::Note(format!("note: {name} runs imf.cl, since {error}")));
            work(self)
        })
    }

    /// Sends each function as it is finished, and counts it in `done`.
    fn run(
        &mut self,
        rows: &[Row],
        Task { checks, records, exhaustive, saving }: Task,
        done: &mut usize,
    ) -> Result<(), Error> {
        let (Self { subject, refused }, mut sampler) = (self, Sampler::new(exhaustive));
        if !checks {
            show(Progress { done: 0, total: rows.len(), doing: "compiling" });
            sampler.prepare(subject, &Row::split(rows).0)?;
        }
        let mut finish = |subject: &mut Subject, row: Row, mut report: Option<Report>| {
            if let (Some(report), Some(form), Row::Value(_)) = (&mut report, refused.clone(), row) {
                let verdict = Verdict::Skipped(REFUSED.into());
                report.outcomes.push(Outcome { row, form, verdict });
            }
            let entry = records.then(|| match row {
                Row::Value(definition) => sampler.entry(subject, definition, report.as_ref()),
                Row::Effect(effect) => Ok(Entry::of_effect(effect, report.as_ref())),
            });
            let (symbol, entry) = (row.primary_name(), entry.transpose()?);
            send(&Reply::Finished(Finished { symbol, report, entry }));
            *done += 1;
            Ok(())
        };
        if checks {
            let digests = if saving { Digests::default() } else { Digests::committed() };
            // Records and digests are the evaluator's own.
            if !records && !saving {
                subject.include_arrays();
            }
            let options = CheckOptions { exhaustive, contexts: true, digests, saving };
            let each = |subject: &mut _, row, report| finish(subject, row, Some(report));
            return imf_conformance::check_each(subject, rows, &options, &show, each).map(drop);
        }
        for (done, &row) in rows.iter().enumerate() {
            show(Progress { done, total: rows.len(), doing: row.name() });
            finish(subject, row, None)?;
        }
        Ok(())
    }

    fn evaluate(&mut self, calls: &[(String, Batch)]) -> Result<Reply, Lost> {
        let exports = calls.iter().map(|(symbol, _)| imf_catalogue::find(symbol));
        let exports = exports.collect::<Result<Vec<_>, _>>()?;
        Ok(Reply::Results(self.attempt(|Self { subject, .. }| {
            let runnable = exports.iter().filter(|(it, _)| subject.lacks(it).is_none());
            subject.prepare(&Vec::from_iter(runnable.copied()))?;
            let reply = |(&(definition, export), (_, inputs)): (&(_, _), &(String, Batch))| {
                Ok(match subject.lacks(definition) {
                    Some(lack) => Err(lack.to_owned()),
                    None => {
                        let found = subject.call(definition, export, inputs)?.decided();
                        found.ok_or_else(|| imf_conformance::UNDECIDED.to_owned())
                    }
                })
            };
            exports.iter().zip(calls).map(reply).collect()
        })?))
    }

    fn answer_cases(&mut self, calls: &[(String, Vec<u64>)]) -> Result<Reply, Lost> {
        let case = |(name, bits): &(String, Vec<u64>)| {
            let (definition, export) = imf_catalogue::find(name)?;
            let inputs = Case::inputs_of(&definition.symbol.signature, bits);
            Ok(Case { definition, export, inputs, expected: Vec::new(), line: 0 })
        };
        let batch = calls.iter().map(case).collect::<Result<Vec<_>, Lost>>()?;
        let answers = self.attempt(|held| imf_conformance::answers(&mut held.subject, &batch))?;
        let bits =
            |answer: imf_conformance::Answer| Ok(answer?.iter().map(|value| value.bits).collect());
        Ok(Reply::Answers(answers.into_iter().map(bits).collect()))
    }

    fn bench(
        &mut self,
        definitions: &[&'static Definition],
        streaming: bool,
        builtins: bool,
    ) -> Result<Reply, Lost> {
        let workload = if streaming { Workload::Streaming } else { Workload::Compute };
        let against = match self.subject.name() {
            DeviceName::OpenCl(_) if builtins => Source::BuiltIns,
            _ => Source::Vendor,
        };
        let options = BenchOptions { workload, against };
        let bench = |held: &mut Self| {
            imf_conformance::bench(&mut held.subject, definitions, options, &show)
        };
        let timings = self.attempt(bench).map_err(before_work)?;
        let speeds = |it: Timing| (it.ordinary, it.mixes, it.copy);
        let speeds = timings.functions.into_iter().map(speeds).collect();
        Ok(Reply::Timed { against: timings.against, speeds })
    }
}

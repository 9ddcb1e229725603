//! The device that a worker holds, and the work that it does there.

use std::path::Path;

use imf_cases::Case;
use imf_compare::record::{Origin, Sampler};
use imf_conformance::{
    Batch, BenchOptions, CheckOptions, DeviceName, Digests, Error, Library, Outcome, Progress,
    Report, SideName, Source, Subject, Timing, Verdict, Workload,
};
use imf_gpu::catalogue::{self, Definition};
use imf_runtime::Info;
use imf_sync_check::Form;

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

fn find(symbols: &[String]) -> Result<Vec<&'static Definition>, Lost> {
    symbols.iter().map(|symbol| Ok(catalogue::find(symbol)?.0)).collect()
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
        let forms = self.info().map_or(&[][..], |info| Form::for_device(&info));
        Reply::Opened {
            origin: Origin::of(&self.subject),
            description: self.subject.description(),
            sync_forms: forms.iter().map(Form::to_string).collect(),
        }
    }

    /// What a driver says of it, if one lists it.
    fn info(&self) -> Option<Info> {
        let (api, index) = self.subject.name().place();
        imf_runtime::devices(api).ok()?.into_iter().nth(index)
    }

    pub fn answer(&mut self, request: Request) -> Result<Reply, Lost> {
        match request {
            Request::Run { symbols, task } => {
                let (definitions, mut done) = (find(&symbols)?, 0);
                self.attempt(|held| held.run(&definitions[done..], task, &mut done))?;
                Ok(Reply::Done)
            }
            Request::Evaluate(calls) => self.evaluate(&calls),
            Request::Answer(calls) => self.answer_cases(&calls),
            Request::Probe => Ok(Reply::Probed(self.attempt(|held| held.subject.probe())?)),
            Request::Bench { symbols, streaming, builtins } => {
                self.bench(&find(&symbols)?, streaming, builtins)
            }
            Request::CheckSync { symbols, form } => self.check_sync(&symbols, form),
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
        definitions: &[&'static Definition],
        Task { checks, records, exhaustive, saving }: Task,
        done: &mut usize,
    ) -> Result<(), Error> {
        let (Self { subject, refused }, mut sampler) = (self, Sampler::new(exhaustive));
        if !checks {
            show(Progress { done: 0, total: definitions.len(), doing: "compiling" });
            sampler.prepare(subject, definitions)?;
        }
        let mut finish = |subject: &mut Subject, definition, mut report: Option<Report>| {
            if let (Some(report), Some(form)) = (&mut report, refused.clone()) {
                let verdict = Verdict::Skipped(REFUSED.into());
                report.outcomes.push(Outcome { definition, form, verdict });
            }
            let entry = records.then(|| sampler.entry(subject, definition, report.as_ref()));
            let (symbol, entry) = (definition.symbol.primary_name(), entry.transpose()?);
            send(&Reply::Finished(Finished { symbol, report, entry }));
            *done += 1;
            Ok(())
        };
        if checks {
            let digests = if saving { Digests::default() } else { Digests::committed() };
            let options = CheckOptions { exhaustive, contexts: true, digests, saving };
            let each =
                |subject: &mut _, definition, report| finish(subject, definition, Some(report));
            return imf_conformance::check_each(subject, definitions, &options, &show, each)
                .map(drop);
        }
        for (done, &definition) in definitions.iter().enumerate() {
            show(Progress { done, total: definitions.len(), doing: &definition.symbol.name });
            finish(subject, definition, None)?;
        }
        Ok(())
    }

    fn evaluate(&mut self, calls: &[(String, Batch)]) -> Result<Reply, Lost> {
        let exports = calls.iter().map(|(symbol, _)| catalogue::find(symbol));
        let exports = exports.collect::<Result<Vec<_>, _>>()?;
        Ok(Reply::Results(self.attempt(|Self { subject, .. }| {
            let runnable = exports.iter().filter(|(it, _)| subject.lacks(it).is_none());
            subject.prepare(&Vec::from_iter(runnable.copied()))?;
            let reply = |(&(definition, export), (_, inputs)): (&(_, _), &(String, Batch))| {
                Ok(match subject.lacks(definition) {
                    Some(lack) => Err(lack.to_owned()),
                    None => Ok(subject.evaluate(definition, export, inputs)?),
                })
            };
            exports.iter().zip(calls).map(reply).collect()
        })?))
    }

    fn answer_cases(&mut self, calls: &[(String, Vec<u64>)]) -> Result<Reply, Lost> {
        let case = |(name, bits): &(String, Vec<u64>)| {
            let (definition, export) = catalogue::find(name)?;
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
        // JSON has no infinity.
        let finite = |speed: Result<f64, String>| match speed {
            Ok(f64::INFINITY) => Err("the device's clock measured no time".into()),
            speed => speed,
        };
        let speeds = |it: Timing| (finite(it.ours), finite(it.vendor), it.copy);
        let speeds = timings.functions.into_iter().map(speeds).collect();
        Ok(Reply::Timed { against: timings.against, speeds })
    }

    fn check_sync(&self, symbols: &[String], form: usize) -> Result<Reply, Lost> {
        let info = self.info().expect("only a listed device has such forms");
        let find = |symbol: &String| imf_sync::find(symbol).expect("a name of this program's").0;
        let (definitions, form) =
            (Vec::from_iter(symbols.iter().map(find)), Form::for_device(&info)[form]);
        let reached = |verdict| send(&Reply::Verdict(verdict));
        match imf_sync_check::check_each(&info, form, &definitions, &|text| text, reached) {
            Err(error @ imf_runtime::Error::RefusedSpirv(_)) => {
                send(&Reply::Note(format!("note: {}: {form}: {error}", self.subject.name())));
                let skipped = || imf_sync_check::Verdict::Skipped(REFUSED.into());
                definitions.iter().for_each(|_| reached(skipped()));
            }
            ending => ending?,
        }
        Ok(Reply::Done)
    }
}

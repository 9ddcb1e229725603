//! The worker's end: it holds the device, and does what it is asked.

use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::{process, thread};

use imf_conformance::record::{Origin, Sampler};
use imf_conformance::{
    Batch, CheckOptions, Digests, Library, Progress, Report, SideName, Subject, compare,
};
use imf_gpu::catalogue::{self, Definition};
use imf_runtime::Api;

use super::message::{Finished, MARK, Reply, Request, Task};
use crate::device::name_of;
use crate::status::{Status, Stop};

pub fn serve() -> Result<Status, Stop> {
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = io::stdin().lock().lines().map_while(Result::ok);
        let _ = lines.try_for_each(|line| sender.send(line));
        // The program has ended, perhaps by a kill, and a sweep must not outlive it.
        process::exit(0);
    });
    let mut subject = None;
    for line in requests {
        let request = serde_json::from_str(&line)?;
        send(&answer(request, &mut subject).unwrap_or_else(|why| Reply::Failed(why.to_string())));
    }
    Ok(Status::Success)
}

fn send(reply: &Reply) {
    let json = serde_json::to_string(reply).expect("a reply's keys are strings");
    let _ = io::stdout().write_all(format!("{MARK}{json}\n").as_bytes());
}

fn show(Progress { done, total, doing }: Progress) {
    send(&Reply::Progress { done, total, doing: doing.to_owned() });
}

fn answer(request: Request, subject: &mut Option<Subject>) -> Result<Reply, Stop> {
    Ok(match (request, subject.as_mut()) {
        (Request::List(name), _) => {
            let api = if name == Api::Cuda.to_string() { Api::Cuda } else { Api::OpenCl };
            let devices = imf_runtime::devices(api)?;
            Reply::Devices(devices.iter().map(|info| name_of(info).to_string()).collect())
        }
        (Request::Open { side, library }, _) => {
            let library = library.as_deref().map(Library::read).transpose()?;
            let opened = subject.insert(open(side.parse()?, library.as_ref())?);
            Reply::Opened { origin: Origin::of(opened), description: opened.description() }
        }
        (Request::Run { symbols, task }, Some(subject)) => {
            let definitions = symbols.iter().map(|symbol| Ok(catalogue::find(symbol)?.0));
            run(subject, &definitions.collect::<Result<Vec<_>, Stop>>()?, task)?;
            Reply::Done
        }
        (Request::Evaluate(calls), Some(subject)) => Reply::Results(evaluate(subject, &calls)?),
        (_, None) => return Err("no device is open".into()),
    })
}

/// Opens a device in this process.
pub fn open(side: SideName, library: Option<&Library>) -> Result<Subject, String> {
    let subject = match library {
        Some(_) => Subject::open_with(side.device, library),
        None => Subject::open_side(side),
    };
    subject.map_err(|error| error.to_string())
}

fn run(subject: &mut Subject, definitions: &[&'static Definition], task: Task) -> Result<(), Stop> {
    let Task { checks, records, exhaustive, saving } = task;
    let mut sampler = Sampler::new(exhaustive);
    if !checks {
        show(Progress { done: 0, total: definitions.len(), doing: "compiling" });
        sampler.prepare(subject, definitions)?;
    }
    let mut finish =
        |subject: &mut Subject, definition: &'static Definition, report: Option<Report>| {
            let entry = records.then(|| sampler.entry(subject, definition, report.as_ref()));
            let (symbol, entry) = (definition.symbol.primary_name(), entry.transpose()?);
            send(&Reply::Finished(Finished { symbol, report, entry }));
            Ok(())
        };
    if checks {
        let digests = if saving { Digests::default() } else { Digests::committed() };
        let options = CheckOptions { exhaustive, digests, saving };
        imf_conformance::check_each(
            subject,
            definitions,
            &options,
            &show,
            |subject, it, report| finish(subject, it, Some(report)),
        )?;
        return Ok(());
    }
    for (done, &definition) in definitions.iter().enumerate() {
        show(Progress { done, total: definitions.len(), doing: &definition.symbol.name });
        finish(subject, definition, None)?;
    }
    Ok(())
}

fn evaluate(subject: &mut Subject, calls: &[(String, Batch)]) -> Result<Vec<compare::Reply>, Stop> {
    let exports = calls.iter().map(|(symbol, _)| catalogue::find(symbol));
    let exports = exports.collect::<Result<Vec<_>, _>>()?;
    let runnable = exports.iter().filter(|(definition, _)| subject.lacks(definition).is_none());
    subject.prepare(&Vec::from_iter(runnable.copied()))?;
    let reply = |(&(definition, export), (_, inputs)): (&(_, _), &(String, Batch))| {
        Ok(match subject.lacks(definition) {
            Some(lack) => Err(lack.to_owned()),
            None => Ok(subject.evaluate(definition, export, inputs)?),
        })
    };
    exports.iter().zip(calls).map(reply).collect()
}

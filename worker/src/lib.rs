//! A device in a process of its own, so that a driver that crashes or hangs takes nothing with it.

mod held;
mod message;
mod process;
mod serve;

use std::path::Path;

use imf_cases::{Case, Value};
use imf_catalogue::{Definition, Row};
use imf_compare::Calls;
use imf_compare::record::Origin;
use imf_conformance::{Probe, Progress, SideName, Timing, Timings};
use imf_runtime::Api;
pub use message::{Finished, Listed, Lost, Task};
use message::{Reply, Request};
use process::Process;
pub use process::Watch;
pub use serve::serve;

/// The argument with which the program starts itself as a worker. It must then call [`serve`].
pub const COMMAND: &str = "worker";

/// The APIs whose drivers list devices.
pub const DRIVERS: [Api; 2] = [Api::Cuda, Api::OpenCl];

/// The results of a case, or why the device cannot run it.
pub type Answer = Result<Vec<Value>, String>;

/// An open device.
pub struct Worker {
    process: Process,
    /// What runs, and where.
    pub origin: Origin,
    /// Its model and driver.
    pub description: String,
    /// The step that it last began: a function's name, or a compile.
    pub doing: String,
}

fn out_of_turn<T>() -> Result<T, Lost> {
    Err(Lost::Failed("its worker replied out of turn".into()))
}

/// The devices that an API lists.
pub fn list(api: Api, watch: Watch) -> Result<Vec<Listed>, Lost> {
    match Process::start(watch)?.ask(&Request::List(api.to_string()))? {
        Reply::Devices(devices) => Ok(devices),
        _ => out_of_turn(),
    }
}

impl Worker {
    /// Opens a side, with `library` in place of imf's own forms if one is given.
    pub fn open(side: SideName, library: Option<&Path>, watch: Watch) -> Result<Self, Lost> {
        let mut process = Process::start(watch)?;
        let request =
            Request::Open { side: side.to_string(), library: library.map(Path::to_owned) };
        match process.ask(&request)? {
            Reply::Opened { origin, description } => {
                Ok(Self { process, origin, description, doing: String::new() })
            }
            _ => out_of_turn(),
        }
    }

    /// Does `task` for each function. An error of `finished` ends the run, and is the outer one.
    pub fn run<E>(
        &mut self,
        rows: &[Row],
        task: Task,
        show: &dyn Fn(Progress),
        mut finished: impl FnMut(Finished) -> Result<(), E>,
    ) -> Result<Result<(), Lost>, E> {
        if rows.is_empty() {
            return Ok(Ok(()));
        }
        self.doing.clear();
        let symbols = rows.iter().map(|row| row.primary_name()).collect();
        let mut reply = self.process.ask(&Request::Run { symbols, task });
        loop {
            match self.after_progress(reply, show) {
                Ok(Reply::Finished(function)) => finished(function)?,
                Ok(Reply::Done) => return Ok(Ok(())),
                Ok(_) => return Ok(out_of_turn()),
                Err(lost) => return Ok(Err(lost)),
            }
            reply = self.process.receive();
        }
    }

    /// The first reply from `reply` on that does not tell of progress.
    fn after_progress(
        &mut self,
        mut reply: Result<Reply, Lost>,
        show: &dyn Fn(Progress),
    ) -> Result<Reply, Lost> {
        while let Ok(Reply::Progress { done, total, doing }) = reply {
            show(Progress { done, total, doing: &doing });
            self.doing = doing;
            reply = self.process.receive();
        }
        reply
    }

    /// A reply for each of `calls`.
    pub fn evaluate(&mut self, calls: &[Calls]) -> Result<Vec<imf_compare::Reply>, Lost> {
        let call = |it: &Calls| (it.definition.symbol.primary_name(), it.inputs.clone());
        match self.process.ask(&Request::Evaluate(calls.iter().map(call).collect()))? {
            Reply::Results(replies) => Ok(replies),
            _ => out_of_turn(),
        }
    }

    /// An answer for each of `cases`.
    pub fn answer(&mut self, cases: &[Case]) -> Result<Vec<Answer>, Lost> {
        let call = |it: &Case| (it.export.name.clone(), it.inputs.iter().map(|x| x.bits).collect());
        let request = Request::Answer(cases.iter().map(call).collect());
        let Reply::Answers(answers) = self.process.ask(&request)? else { return out_of_turn() };
        let typed = |(case, bits): (&Case, Result<Vec<u64>, String>)| {
            Ok(Value::list(case.definition.symbol.signature.results(), &bits?))
        };
        Ok(cases.iter().zip(answers).map(typed).collect())
    }

    /// Tests what equal bits rest on.
    pub fn probe(&mut self) -> Result<Probe, Lost> {
        match self.process.ask(&Request::Probe)? {
            Reply::Probed(probe) => Ok(probe),
            _ => out_of_turn(),
        }
    }

    /// Times each function.
    pub fn bench(
        &mut self,
        definitions: &[&'static Definition],
        streaming: bool,
        builtins: bool,
        show: &dyn Fn(Progress),
    ) -> Result<Timings, Lost> {
        let symbols = definitions.iter().map(|it| it.symbol.primary_name()).collect();
        let request = Request::Bench { symbols, streaming, builtins };
        let first = self.process.ask(&request);
        let reply = self.after_progress(first, show);
        let Reply::Timed { against, speeds } = reply? else { return out_of_turn() };
        let timing =
            |(&definition, (ordinary, mixes, copy))| Timing { definition, ordinary, mixes, copy };
        Ok(Timings { against, functions: definitions.iter().zip(speeds).map(timing).collect() })
    }
}

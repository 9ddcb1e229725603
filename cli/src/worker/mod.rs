//! A device in a process of its own, so that a driver that crashes takes nothing else with it.

mod message;
mod serve;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use imf_conformance::compare::{self, Calls};
use imf_conformance::record::Origin;
use imf_conformance::{Progress, SideName};
use imf_gpu::catalogue::Definition;
use imf_runtime::Api;
pub use message::{Finished, Task};
use message::{MARK, Reply, Request};
pub use serve::{open as open_here, serve};

use crate::output::note;
use crate::progress;

/// The hidden command that a worker runs.
pub const COMMAND: &str = "worker";

const TIME_TO_EXIT: Duration = Duration::from_secs(3);

const OUT_OF_TURN: &str = "its worker replied out of turn";

/// An open device. Every error is the reason that it is lost.
pub struct Worker {
    process: Process,
    pub origin: Origin,
    pub description: String,
}

/// The devices that an API lists.
pub fn list(api: Api) -> Result<Vec<SideName>, String> {
    match Process::start()?.ask(&Request::List(api.to_string()))? {
        Reply::Devices(names) => names.iter().map(|name| name.parse()).collect(),
        _ => Err(OUT_OF_TURN.into()),
    }
}

impl Worker {
    pub fn open(side: SideName, library: Option<&Path>) -> Result<Self, String> {
        let mut process = Process::start()?;
        let request =
            Request::Open { side: side.to_string(), library: library.map(Path::to_owned) };
        match process.ask(&request)? {
            Reply::Opened { origin, description } => Ok(Self { process, origin, description }),
            _ => Err(OUT_OF_TURN.into()),
        }
    }

    /// Does `task` for each function, with a progress bar. An error of `finished` ends the run,
    /// and is the outer one.
    pub fn run<E>(
        &mut self,
        definitions: &[&Definition],
        task: Task,
        mut finished: impl FnMut(Finished) -> Result<(), E>,
    ) -> Result<Result<(), String>, E> {
        if definitions.is_empty() {
            return Ok(Ok(()));
        }
        let symbols = definitions.iter().map(|it| it.symbol.primary_name()).collect();
        progress::with_bar(self.origin.side, |show| {
            let mut reply = self.process.ask(&Request::Run { symbols, task });
            loop {
                match reply {
                    Ok(Reply::Progress { done, total, doing }) => {
                        show(Progress { done, total, doing: &doing });
                    }
                    Ok(Reply::Finished(function)) => finished(function)?,
                    Ok(Reply::Done) => return Ok(Ok(())),
                    Ok(_) => return Ok(Err(OUT_OF_TURN.into())),
                    Err(why) => return Ok(Err(why)),
                }
                reply = self.process.receive();
            }
        })
    }

    /// A reply for each of `calls`.
    pub fn evaluate(&mut self, calls: &[Calls]) -> Result<Vec<compare::Reply>, String> {
        let call = |it: &Calls| (it.definition.symbol.primary_name(), it.inputs.clone());
        match self.process.ask(&Request::Evaluate(calls.iter().map(call).collect()))? {
            Reply::Results(replies) => Ok(replies),
            _ => Err(OUT_OF_TURN.into()),
        }
    }
}

struct Process {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Process {
    fn start() -> Result<Self, String> {
        let spawn = |program| {
            Command::new(program).arg(COMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
        };
        let child = env::current_exe().and_then(spawn);
        let mut child = child.map_err(|error| format!("cannot start its worker: {error}"))?;
        let replies = BufReader::new(child.stdout.take().expect("a piped output"));
        Ok(Self { child, replies })
    }

    fn ask(&mut self, request: &Request) -> Result<Reply, String> {
        let line = serde_json::to_string(request).map_err(|error| error.to_string())? + "\n";
        // If the worker is gone, its missing reply tells how it ended.
        let _ = self.child.stdin.as_mut().map(|requests| requests.write_all(line.as_bytes()));
        self.receive()
    }

    fn receive(&mut self) -> Result<Reply, String> {
        let mut line = Vec::new();
        while self.replies.read_until(b'\n', &mut line).is_ok() && line.ends_with(b"\n") {
            let text = String::from_utf8_lossy(&line);
            let (printed, reply) = text.split_once(MARK).unwrap_or((&text, ""));
            if !printed.trim().is_empty() {
                note(printed.trim_end());
            }
            match serde_json::from_str(reply) {
                _ if reply.is_empty() => line.clear(),
                Ok(Reply::Failed(why)) => return Err(why),
                reply => {
                    return reply
                        .map_err(|error| format!("its worker's reply is garbled: {error}"));
                }
            }
        }
        Err(match self.child.wait().map_err(|error| error.to_string())? {
            status if status.code().is_none() => format!("its driver crashed ({status})"),
            status => format!("its worker ended early ({status})"),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // With its input closed it exits, and its driver saves its caches, unless that one hangs.
        drop(self.child.stdin.take());
        let start = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && start.elapsed() < TIME_TO_EXIT {
            thread::sleep(Duration::from_millis(2));
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

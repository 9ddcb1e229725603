//! A worker's process: how long it is waited for, and how it ends with all that it has started.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{env, thread};

use rustix::process::{Pid, Signal, kill_process_group};

use super::COMMAND;
use super::message::{Lost, MARK, Reply, Request};

const TIME_TO_EXIT: Duration = Duration::from_secs(3);

/// When a suspended program goes on, its limit may have passed with a reply still unread.
const TIME_TO_WAKE: Duration = Duration::from_millis(200);

/// How a worker is attended to.
#[derive(Clone, Copy)]
pub struct Watch {
    /// How many seconds it may stay silent.
    pub timeout: u32,
    /// Takes each line that it or its driver has for the user.
    pub note: fn(&str),
}

/// It leads a process group. A thread serves each pipe, so that no wait is without a limit.
pub struct Process {
    /// None once it is killed.
    child: Option<Child>,
    requests: Sender<String>,
    replies: Receiver<Reply>,
    watch: Watch,
}

impl Process {
    pub fn start(watch: Watch) -> Result<Self, Lost> {
        let child = env::current_exe().and_then(|program| {
            let mut command = Command::new(program);
            command.arg(COMMAND).process_group(0);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
        });
        let mut child =
            child.map_err(|error| Lost::Failed(format!("cannot start its worker: {error}")))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("two pipes");
        let ((requests, lines), (sender, replies)) = (mpsc::channel::<String>(), mpsc::channel());
        thread::spawn(move || lines.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        thread::spawn(move || {
            replies_in(output, watch.note).try_for_each(|reply| sender.send(reply).ok())
        });
        Ok(Self { child: Some(child), requests, replies, watch })
    }

    pub fn ask(&mut self, request: &Request) -> Result<Reply, Lost> {
        self.tell(request)?;
        self.receive()
    }

    fn tell(&self, request: &Request) -> serde_json::Result<()> {
        // If the worker is gone, its missing reply tells how it ended.
        let _ = self.requests.send(serde_json::to_string(request)? + "\n");
        Ok(())
    }

    pub fn receive(&mut self) -> Result<Reply, Lost> {
        let limit = self.watch.timeout;
        loop {
            let reply = self.replies.recv_timeout(Duration::from_secs(limit.into()));
            match reply.or_else(|_| self.replies.recv_timeout(TIME_TO_WAKE)) {
                Ok(Reply::Alive) => {}
                Ok(Reply::Note(text)) => (self.watch.note)(&text),
                Ok(Reply::Lost(lost)) => return Err(lost),
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Timeout) => {
                    self.kill();
                    return Err(Lost::Hung(limit));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Lost::Failed(match self.kill() {
                        Some(end) if end.code().is_none() => format!("its driver crashed ({end})"),
                        Some(end) => format!("its worker ended early ({end})"),
                        None => "its worker has ended".into(),
                    }));
                }
            }
        }
    }

    /// Whether it closes its output soon, as it does by ending.
    fn ends_in_time(&self) -> bool {
        let deadline = Instant::now() + TIME_TO_EXIT;
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            if let Err(cause) = self.replies.recv_timeout(left) {
                return cause == RecvTimeoutError::Disconnected;
            }
        }
    }

    /// Ends its whole group. A process that is stuck in a kernel's driver is not waited for.
    fn kill(&mut self) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        self.ends_in_time().then(|| child.wait().ok())?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Its driver gets time to save its caches.
        if self.child.is_some() && self.tell(&Request::Close).is_ok() {
            self.ends_in_time();
        }
        self.kill();
    }
}

/// What else a driver prints goes to standard error, and is no sign of progress.
fn replies_in(output: ChildStdout, note: fn(&str)) -> impl Iterator<Item = Reply> {
    BufReader::new(output).split(b'\n').map_while(Result::ok).filter_map(move |line| {
        let text = String::from_utf8_lossy(&line);
        let (printed, reply) = text.split_once(MARK).unwrap_or((&text, ""));
        if !printed.trim().is_empty() {
            note(printed.trim_end());
        }
        let garbled = |error| Lost::Failed(format!("its worker's reply is garbled: {error}"));
        let parse = || serde_json::from_str(reply).unwrap_or_else(|it| Reply::Lost(garbled(it)));
        (!reply.is_empty()).then(parse)
    })
}

//! The worker's end: it takes requests and sends replies, for no longer than the program lives.

use std::io::{self, BufRead, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};
use std::{process, thread};

use imf_conformance::DeviceName;
use imf_runtime::{Api, Info, pulse};
use rustix::process::{Signal, getpid, kill_process_group};

use super::DRIVERS;
use super::held::Held;
use super::message::{Listed, Lost, MARK, Reply, Request};

/// The time between the signs of life that are passed on: several within the shortest limit.
const BEAT: Duration = Duration::from_millis(100);

/// Answers requests until it is told to close. `summary` describes a device that it lists.
pub fn serve(summary: fn(&Info) -> String) -> Result<(), Box<dyn std::error::Error>> {
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        for line in io::stdin().lock().lines().map_while(Result::ok) {
            let _ = sender.send(line);
        }
        // The program was killed. Neither a sweep, a compiler nor a hung library may outlive it.
        let _ = kill_process_group(getpid(), Signal::KILL);
        process::exit(0);
    });
    pulse::listen(beat);
    let mut held = None;
    for line in requests {
        let reply = match (serde_json::from_str(&line)?, &mut held) {
            (Request::Close, _) => break,
            (Request::List(api), _) => list(&api, summary),
            (Request::Open { side, library }, _) => {
                Held::open(side.parse()?, library.as_deref()).map(|it| held.insert(it).opened())
            }
            (request, Some(held)) => held.answer(request),
            (_, None) => return Err("no device is open".into()),
        };
        send(&reply.unwrap_or_else(Reply::Lost));
    }
    Ok(())
}

fn beat() {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    static LAST: AtomicU64 = AtomicU64::new(u64::MAX);
    let number = START.elapsed().div_duration_f64(BEAT) as u64;
    if LAST.swap(number, Ordering::Relaxed) != number {
        send(&Reply::Alive);
    }
}

pub fn send(reply: &Reply) {
    let json = serde_json::to_string(reply).expect("a reply's keys are strings");
    let _ = io::stdout().write_all(format!("{MARK}{json}\n").as_bytes());
}

fn list(name: &str, summary: fn(&Info) -> String) -> Result<Reply, Lost> {
    let api = DRIVERS.into_iter().find(|api| api.to_string() == name);
    let api = api.ok_or_else(|| Lost::Failed(format!("no driver is called `{name}`")))?;
    let listed = |info: &Info| Listed {
        name: name_of(info).to_string(),
        is_gpu: info.gpu,
        summary: summary(info),
    };
    let devices = imf_runtime::devices(api).map_err(|error| before_work(error.into()))?;
    Ok(Reply::Devices(devices.iter().map(listed).collect()))
}

/// What `--on` calls a device that a driver lists.
fn name_of(info: &Info) -> DeviceName {
    match info.api {
        Api::Cuda => DeviceName::Cuda(info.index),
        Api::OpenCl => DeviceName::OpenCl(info.index),
        Api::Host => DeviceName::Host,
        Api::Xe => unreachable!("no driver lists an xe device"),
    }
}

/// What an error means that comes before a device has done any work.
pub fn before_work(error: imf_conformance::Error) -> Lost {
    use imf_conformance::Error::{Runtime, Unusable};
    match error {
        Unusable(why) | Runtime(imf_runtime::Error::Missing(why)) => Lost::Unable(why),
        failure => failure.into(),
    }
}

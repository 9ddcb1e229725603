//! The worker's end: it takes requests and sends replies, for no longer than the program lives.

use std::io::{self, BufRead, Write};
use std::sync::{LazyLock, mpsc};
use std::time::Duration;
use std::{process, thread};

use imf_runtime::{Info, pulse};
use rustix::process::{Signal, getpid, kill_process_group};

use super::held::Held;
use super::message::{Listed, Lost, MARK, Reply, Request};
use crate::commands::devices;
use crate::device::{DRIVERS, name_of};
use crate::progress::Occasional;
use crate::status::{Status, Stop};

/// The signs of life that are passed on: several within the shortest limit.
static BEATS: LazyLock<Occasional> =
    LazyLock::new(|| Occasional::every(Duration::from_millis(100)));

pub fn serve() -> Result<Status, Stop> {
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        for line in io::stdin().lock().lines().map_while(Result::ok) {
            let _ = sender.send(line);
        }
        // The program was killed. Neither a sweep, a compiler nor a hung library may outlive it.
        let _ = kill_process_group(getpid(), Signal::KILL);
        process::exit(0);
    });
    LazyLock::force(&BEATS);
    pulse::listen(|| {
        if BEATS.is_due() {
            send(&Reply::Alive);
        }
    });
    let mut held = None;
    for line in requests {
        let reply = match (serde_json::from_str(&line)?, &mut held) {
            (Request::Close, _) => break,
            (Request::List(api), _) => list(&api),
            (Request::Open { side, library }, _) => {
                Held::open(side.parse()?, library.as_deref()).map(|it| held.insert(it).opened())
            }
            (request, Some(held)) => held.answer(request),
            (_, None) => return Err("no device is open".into()),
        };
        send(&reply.unwrap_or_else(Reply::Lost));
    }
    Ok(Status::Success)
}

pub fn send(reply: &Reply) {
    let json = serde_json::to_string(reply).expect("a reply's keys are strings");
    let _ = io::stdout().write_all(format!("{MARK}{json}\n").as_bytes());
}

fn list(name: &str) -> Result<Reply, Lost> {
    let api = DRIVERS.into_iter().find(|api| api.to_string() == name);
    let api = api.ok_or_else(|| Lost::Failed(format!("no driver is called `{name}`")))?;
    let listed = |info: &Info| Listed {
        name: name_of(info).to_string(),
        is_gpu: info.gpu,
        summary: devices::summary(info),
    };
    let devices = imf_runtime::devices(api).map_err(|error| before_work(error.into()))?;
    Ok(Reply::Devices(devices.iter().map(listed).collect()))
}

/// What an error means that comes before a device has done any work.
pub fn before_work(error: imf_conformance::Error) -> Lost {
    use imf_conformance::Error::{Runtime, Unusable};
    match error {
        Unusable(why) | Runtime(imf_runtime::Error::Missing(why)) => Lost::Unable(why),
        failure => failure.into(),
    }
}

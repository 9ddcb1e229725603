//! What `--on` stands for, and what it means to lose a device.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use imf_conformance::{DeviceName, Library, SideName, Subject};
use imf_runtime::{Api, Info};

use crate::output::note;
use crate::status::Status;
use crate::worker::{self, Worker};

/// One item of `--on`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    All,
    Named(SideName),
}

impl Choice {
    /// The first of `choices` that names a vendor's library.
    pub fn first_vendors(choices: &[Self]) -> Option<SideName> {
        choices.iter().find_map(|choice| match *choice {
            Self::Named(side) if side.is_vendors() => Some(side),
            _ => None,
        })
    }
}

impl FromStr for Choice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "all" { Ok(Self::All) } else { text.parse().map(Self::Named) }
    }
}

/// What `--on` calls a device that a driver lists.
pub fn name_of(info: &Info) -> DeviceName {
    match info.api {
        Api::Cuda => DeviceName::Cuda(info.index),
        Api::OpenCl => DeviceName::OpenCl(info.index),
        Api::Host => DeviceName::Host,
        Api::Xe => unreachable!("no driver lists an xe device"),
    }
}

/// A device to work on, or an API that has none.
pub struct Wanted {
    /// The name of the device or API.
    pub label: String,
    /// Whether it was asked for by name, which makes its loss an error.
    pub by_name: bool,
    /// What runs there in place of imf's own forms.
    pub library: Option<Library>,
    device: Result<SideName, String>,
}

/// Each chosen device once, in order. Only `all` asks the drivers, each in a process of its own.
pub fn wanted(choices: &[Choice]) -> Vec<Wanted> {
    let found = |device: SideName| Wanted {
        label: device.to_string(),
        by_name: choices.contains(&Choice::Named(device)),
        library: None,
        device: Ok(device),
    };
    let absent = |label, why| Wanted { label, by_name: false, library: None, device: Err(why) };
    let listed = |api: Api| match worker::list(api) {
        Ok(devices) => devices.into_iter().map(found).collect(),
        Err(why) => vec![absent(api.to_string(), why)],
    };
    let expand = |choice: &Choice| match *choice {
        Choice::Named(device) => vec![found(device)],
        Choice::All => {
            let host = [found(DeviceName::Host.into())].into_iter();
            host.chain([Api::Cuda, Api::OpenCl].into_iter().flat_map(listed)).collect()
        }
    };
    let mut wanted: Vec<Wanted> = Vec::new();
    for next in choices.iter().flat_map(expand) {
        if wanted.iter().all(|earlier| earlier.label != next.label) {
            wanted.push(next);
        }
    }
    wanted
}

/// Each library on each chosen device of its kind; with no library, the devices themselves.
pub fn wanted_for(choices: &[Choice], libraries: &[PathBuf]) -> Result<Vec<Wanted>, String> {
    if libraries.is_empty() {
        return Ok(wanted(choices));
    }
    let mut all = Vec::new();
    for path in libraries {
        let library = Library::read(path)?;
        let api = library.api().to_string();
        let mut devices = wanted(choices);
        devices.retain(|device| device.label.starts_with(&api));
        if devices.is_empty() {
            return Err(format!("{library} is for {api}, which --on leaves out"));
        }
        all.extend(devices.into_iter().map(|it| Wanted { library: Some(library.clone()), ..it }));
    }
    Ok(all)
}

impl Wanted {
    /// The device, and the library if there is one.
    pub fn title(&self) -> String {
        let library = self.library.as_ref().map(|library| format!(" with {library}"));
        self.label.clone() + &library.unwrap_or_default()
    }

    /// The device, or why there is none.
    pub fn name(&self) -> Result<DeviceName, String> {
        Ok(self.device.clone()?.device)
    }

    /// Opens it in this process.
    pub fn open(&self) -> Result<Subject, String> {
        worker::open_here(self.device.clone()?, self.library.as_ref())
    }

    /// Opens it in a process of its own.
    pub fn start(&self) -> Result<Worker, String> {
        Worker::open(self.device.clone()?, self.library.as_ref().map(Library::path))
    }

    /// The line that reports the device as skipped.
    pub fn skipped(&self, why: impl Display) -> String {
        format!("{}: skipped: {why}", self.title())
    }

    /// Says on standard error why the device gives no results.
    pub fn lost(&self, why: impl Display) -> Status {
        if self.by_name {
            note(format_args!("error: {}: {why}", self.title()));
            Status::Device
        } else {
            note(self.skipped(why));
            Status::Success
        }
    }
}

//! What `--on` stands for, and what it means to lose a device.

use std::path::PathBuf;
use std::str::FromStr;

use imf_conformance::{DeviceName, Library, SideName};
use imf_runtime::Api;
use imf_worker::{DRIVERS, Listed, Lost, Watch, Worker};

use crate::output::{group_by, note};
use crate::status::Status;

/// How long a device may stay silent.
#[derive(Clone, Copy, clap::Args)]
pub struct Patience {
    /// Give up on a driver or library after this long in one compile, launch or other step
    #[arg(long, value_name = "SECONDS", default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

impl Patience {
    fn watch(self) -> Watch {
        Watch { timeout: self.timeout, note: |line| note(line) }
    }
}

/// One item of `--on`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    All,
    /// Those of all that are GPUs, of which there must be one.
    Gpus,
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
        match text {
            "all" => Ok(Self::All),
            "gpu" => Ok(Self::Gpus),
            _ => text.parse().map(Self::Named),
        }
    }
}

/// A device to work on, or an API that has none.
pub struct Wanted {
    /// The name of the device or API.
    pub label: String,
    /// Whether it was asked for by name, which makes its absence an error.
    pub by_name: bool,
    /// What runs there in place of imf's own forms.
    pub library: Option<Library>,
    /// What its driver said of it, if that was asked.
    pub listed: Option<Listed>,
    pub side: Result<SideName, Lost>,
    patience: Patience,
}

/// The devices of an API, whose driver is asked in a process of its own; or why it has none.
pub fn of_api(api: Api, patience: Patience) -> Vec<Wanted> {
    let found = |listed: Listed| {
        let device = Wanted::new(listed.name.parse().expect("a device's name"), patience);
        Wanted { listed: Some(listed), ..device }
    };
    let host = Wanted::new(DeviceName::Host.into(), patience);
    match (api != Api::Host).then(|| imf_worker::list(api, patience.watch())) {
        None => vec![host],
        Some(Ok(devices)) => devices.into_iter().map(found).collect(),
        Some(Err(lost)) => vec![Wanted { label: api.to_string(), side: Err(lost), ..host }],
    }
}

/// Each chosen device once, in order. Only `all` asks the drivers.
pub fn wanted(choices: &[Choice], patience: Patience) -> Vec<Wanted> {
    wanted_among(choices, &[&[Api::Host][..], &DRIVERS].concat(), patience)
}

/// The same, where `all` stands for the devices of `apis`.
fn wanted_among(choices: &[Choice], apis: &[Api], patience: Patience) -> Vec<Wanted> {
    let all = || apis.iter().flat_map(|&api| of_api(api, patience));
    let expand = |choice: &Choice| match *choice {
        Choice::Named(side) => vec![Wanted::new(side, patience)],
        Choice::All => all().collect(),
        Choice::Gpus => gpus(all(), patience),
    };
    let mut wanted: Vec<Wanted> = Vec::new();
    for next in choices.iter().flat_map(expand) {
        if wanted.iter().all(|earlier| earlier.label != next.label) {
            let is_named = |&side| choices.contains(&Choice::Named(side));
            wanted.push(Wanted { by_name: next.side.as_ref().is_ok_and(is_named), ..next });
        }
    }
    wanted
}

/// The GPUs among `all`, and the drivers that failed to say; or else the lack of any, as a failure.
fn gpus(all: impl Iterator<Item = Wanted>, patience: Patience) -> Vec<Wanted> {
    let may_be_gpu = |it: &Wanted| match &it.side {
        Ok(_) => it.listed.as_ref().is_some_and(|listed| listed.is_gpu),
        Err(lost) => !matches!(lost, Lost::Unable(_)),
    };
    let mut gpus = Vec::from_iter(all.filter(may_be_gpu));
    if gpus.is_empty() {
        let side = Err(Lost::Failed("no GPU was found; `imf devices` says why".into()));
        gpus.push(Wanted {
            label: "gpu".into(),
            side,
            ..Wanted::new(DeviceName::Host.into(), patience)
        });
    }
    gpus
}

/// Each library on each chosen device of its kind; with no library, the devices themselves.
pub fn wanted_for(
    choices: &[Choice],
    libraries: &[PathBuf],
    patience: Patience,
) -> Result<Vec<Wanted>, String> {
    if libraries.is_empty() {
        return Ok(wanted(choices, patience));
    }
    let mut all = Vec::new();
    for path in libraries {
        let library = Library::read(path)?;
        let api = library.api();
        let mut devices = wanted_among(choices, &[library.api()], patience);
        devices.retain(|it| it.side.as_ref().map_or(true, |side| library.runs_on(side.device)));
        if devices.is_empty() {
            return Err(format!("{library} is for {api}, which --on leaves out"));
        }
        all.extend(devices.into_iter().map(|it| Wanted { library: Some(library.clone()), ..it }));
    }
    Ok(all)
}

/// Fails a run in which imf, or one of the libraries, was `done` on no device. Each device comes
/// with whether it gave any result.
pub fn require_results(devices: Vec<(Wanted, bool)>, done: &str) -> Status {
    let mut status = Status::Success;
    for (library, devices) in group_by(devices, |it| it.0.library.as_ref().map(Library::to_string))
    {
        if devices.iter().all(|(_, has_results)| !has_results) {
            let part = library.map(|library| format!(" of {library}")).unwrap_or_default();
            note(format_args!("error: nothing{part} was {done}"));
            status = Status::Device;
        }
    }
    status
}

impl Wanted {
    pub fn new(side: SideName, patience: Patience) -> Self {
        let label = side.to_string();
        Self { label, by_name: false, library: None, listed: None, side: Ok(side), patience }
    }

    /// The device, and the library if there is one.
    pub fn title(&self) -> String {
        let library = self.library.as_ref().map(|library| format!(" with {library}"));
        self.label.clone() + &library.unwrap_or_default()
    }

    /// Opens it in a process of its own.
    pub fn start(&self) -> Result<Worker, Lost> {
        Worker::open(
            self.side.clone()?,
            self.library.as_ref().map(Library::path),
            self.patience.watch(),
        )
    }

    /// The line that reports the device as skipped, unless its loss is an error.
    pub fn skipped(&self, lost: &Lost) -> Option<String> {
        let is_excused = matches!(lost, Lost::Unable(_)) && !self.by_name;
        is_excused.then(|| format!("{}: skipped: {lost}", self.title()))
    }

    /// Says on standard error why the device gives no more results.
    pub fn lost(&self, lost: &Lost) -> Status {
        let (line, status) = match self.skipped(lost) {
            Some(line) => (line, Status::Success),
            None => (format!("error: {}: {lost}", self.title()), Status::Device),
        };
        note(line);
        status
    }
}

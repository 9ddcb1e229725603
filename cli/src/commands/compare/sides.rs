//! From the arguments of `imf compare` to records and devices.

use std::path::{Path, PathBuf};

use imf_catalogue::NUMERICS_VERSION;
use imf_compare::Side;
use imf_compare::record::{Entry, Filed, Inputs};
use imf_worker::{Lost, Worker};

use crate::device::{self, Choice, Patience, Wanted};
use crate::records::{self, plain};
use crate::status::Status;

const MOST_SIDES: usize = 16;

pub enum Argument {
    Devices(Choice),
    Record(PathBuf),
}

impl Argument {
    /// A device's name comes before a file's; `./host` is the file.
    pub fn parse(word: &Path) -> Result<Self, String> {
        match word.to_string_lossy().parse() {
            Ok(choice) => Ok(Self::Devices(choice)),
            Err(_) if word.try_exists().unwrap_or(true) => Ok(Self::Record(word.to_owned())),
            Err(why) => Err(format!("there is no file {}, and {why}", word.display())),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::Record(path) = self { Some(path) } else { None }
    }
}

/// One side, and where its results come from.
pub struct Member {
    pub side: Side,
    /// Those of its record. A device has none until it has run.
    pub entries: Vec<Entry>,
    pub live: Option<(Wanted, Worker)>,
}

/// A device that gave no results, or not all.
#[derive(serde::Serialize)]
pub struct Loss {
    pub side: String,
    pub why: String,
}

#[derive(Default)]
pub struct Sides {
    pub members: Vec<Member>,
    pub losses: Vec<Loss>,
    pub status: Status,
}

impl Sides {
    /// Reads every record, refuses those that cannot go together, and then opens the devices.
    pub fn new(
        arguments: &[Argument],
        has_file: bool,
        is_recording: bool,
        patience: Patience,
    ) -> Result<Self, String> {
        let paths = arguments.iter().enumerate().filter_map(|(at, it)| Some((at, it.path()?)));
        let filed = records::load(paths)?;
        let mut devices = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            if let Argument::Devices(choice) = argument {
                devices.extend(
                    device::wanted(&[*choice], patience).into_iter().map(|it| (position, it)),
                );
            }
        }
        match filed.len() + devices.len() {
            _ if is_recording && devices.is_empty() => return Err("--record needs a device".into()),
            1 if !is_recording => {
                let why = "a comparison needs two sides, and the shards of a record make one";
                return Err(if arguments.len() > 1 { why } else { "give two sides or more" }.into());
            }
            count if count > MOST_SIDES => return Err(format!("give at most {MOST_SIDES} sides")),
            _ => {
                check_together(&filed, !devices.is_empty(), has_file).map_err(|why| plain(&why))?
            }
        }

        let (mut sides, mut placed) = (Self::default(), Vec::new());
        let labels = Vec::from_iter(filed.iter().map(|it| label(it, &filed)));
        for (Filed { position, recording, .. }, label) in filed.into_iter().zip(labels) {
            let (numerics_version, inputs) =
                (recording.plan.numerics_version, recording.plan.inputs);
            let side = Side { label, origin: recording.origin, numerics_version, inputs };
            placed.push((position, Member { side, entries: recording.entries, live: None }));
        }
        for (position, device) in devices {
            match device.start() {
                Ok(worker) => placed.push((position, Member::live(device, worker, has_file))),
                Err(why) => sides.lose(&device, why),
            }
        }
        placed.sort_by_key(|(position, _)| *position);
        for (_, mut member) in placed {
            if sides.members.iter().any(|earlier| earlier.side.label == member.side.label) {
                member.side.label += &format!("#{}", sides.members.len() + 1);
            }
            sides.members.push(member);
        }
        Ok(sides)
    }

    pub fn lose(&mut self, device: &Wanted, why: Lost) {
        self.status.raise(device.lost(&why));
        self.losses.push(Loss { side: device.label.clone(), why: why.to_string() });
    }

    pub fn described(&self) -> Vec<Side> {
        self.members.iter().map(|member| member.side.clone()).collect()
    }
}

impl Member {
    fn live(device: Wanted, worker: Worker, has_file: bool) -> Self {
        let side = Side {
            label: device.label.clone(),
            origin: worker.origin.clone(),
            numerics_version: NUMERICS_VERSION,
            inputs: if has_file { Inputs::File } else { Inputs::Sample },
        };
        Self { side, entries: Vec::new(), live: Some((device, worker)) }
    }
}

/// As little of the file's name as tells it from the others, and the device if it holds several.
fn label(own: &Filed, all: &[Filed]) -> String {
    let stem =
        |it: &Filed| Path::new(&it.file).file_stem().map(|s| s.to_string_lossy().into_owned());
    let is_clear = |name: &String| {
        name.parse::<Choice>().is_err()
            && all.iter().all(|it| it.file == own.file || stem(it).as_ref() != Some(name))
    };
    let name = stem(own).filter(is_clear).unwrap_or_else(|| own.file.clone());
    let is_alone = all.iter().filter(|it| it.position == own.position).count() == 1;
    if is_alone { name } else { format!("{name}:{}", own.recording.origin.side) }
}

fn check_together(filed: &[Filed], has_devices: bool, has_file: bool) -> Result<(), String> {
    let is_own = |it: &&Filed| it.recording.plan.inputs == Inputs::File;
    match (filed.iter().find(is_own), filed.iter().find(|it| !is_own(it))) {
        (_, Some(Filed { file, .. })) if has_file => Err(format!(
            "different inputs: {file} holds results on the suite's inputs, not on those of --file; \
             on its machine, run `imf compare DEVICE --file CASES --record FILE`"
        )),
        (Some(Filed { file, .. }), other) if !has_file && (has_devices || other.is_some()) => {
            Err(format!(
                "different inputs: {file} holds results on a file of inputs, not on the suite's; \
                 give that file with --file"
            ))
        }
        _ => Ok(()),
    }
}

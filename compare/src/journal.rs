//! The functions that an exhaustive run has finished, kept so that it can resume.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::record::{FILE_LIMIT, JOURNAL_MARK, Origin, Plan};

/// A line that names the run, then one for each finished function.
pub struct Journal<Finished> {
    path: PathBuf,
    heading: String,
    earlier: Vec<(Origin, Finished)>,
    /// The bytes of its whole lines. A kill may leave part of another.
    length: u64,
}

impl<Finished: Serialize + DeserializeOwned> Journal<Finished> {
    /// That of the record at `record`, for a run that does `task` with each function of `plan`. No
    /// file is made before a function is finished.
    pub fn open(record: &Path, plan: &Plan, task: impl Serialize) -> Result<Self, String> {
        let path = Self::path_for(record);
        let heading = format!("{JOURNAL_MARK},\"run\":{}}}\n", json!([plan, task]));
        let (name, mut bytes) = (path.display(), Vec::new());
        match File::open(&path).and_then(|file| file.take(FILE_LIMIT).read_to_end(&mut bytes)) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(format!("cannot read {name}: {error}"));
            }
            _ if heading.as_bytes().starts_with(&bytes) => bytes.clear(),
            _ if !bytes.starts_with(heading.as_bytes()) => {
                return Err(format!(
                    "{name} is not from this run: it has other functions, another shard or \
                     another version of imf; repeat the command that left it, or remove it"
                ));
            }
            _ => {}
        }
        let mut length = heading.len().min(bytes.len());
        let mut earlier = Vec::new();
        for line in bytes[length..].split_inclusive(|&byte| byte == b'\n') {
            let whole = serde_json::from_slice(line).ok().filter(|_| line.ends_with(b"\n"));
            let Some(function) = whole else { break };
            earlier.push(function);
            length += line.len();
        }
        Ok(Self { path, heading, earlier, length: length as u64 })
    }

    /// Where that of the record at `record` lies.
    pub fn path_for(record: &Path) -> PathBuf {
        [record.as_os_str(), ".partial".as_ref()].join("".as_ref()).into()
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The bytes of its whole lines.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// What earlier runs finished with this device, driver and library.
    pub fn finished_on(&self, origin: &Origin) -> impl Iterator<Item = &Finished> {
        self.earlier.iter().filter(move |line| line.0 == *origin).map(|line| &line.1)
    }

    /// Writes a finished function through to the disk.
    pub fn add(&mut self, origin: &Origin, finished: &Finished) -> Result<(), String> {
        let heading = if self.length == 0 { &self.heading } else { "" };
        let text = format!("{heading}{}\n", json!([origin, finished]));
        let append = || -> io::Result<()> {
            let mut file = File::options().create(true).append(true).open(&self.path)?;
            file.set_len(self.length)?;
            file.write_all(text.as_bytes()).and_then(|()| file.sync_data())
        };
        append().map_err(|error| format!("cannot write {}: {error}", self.path.display()))?;
        self.length += text.len() as u64;
        Ok(())
    }

    /// Once the record is whole. A journal that stays behind only spares the next run its work.
    pub fn remove(self) {
        let _ = fs::remove_file(&self.path);
    }
}

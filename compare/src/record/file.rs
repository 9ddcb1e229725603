//! A record as a file: lines of JSON between a first line and a checksum.

use std::collections::HashSet;
use std::io::{self, BufRead, Read};

use crc32fast::Hasher;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Content, Entry, Origin, Plan, Recording};

/// The version of the format that this program writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 2;

/// The most bytes in a record.
pub const FILE_LIMIT: u64 = 1 << 29;

/// The most recordings in a record.
const RECORDINGS_LIMIT: usize = 64;

/// What the first line of a record starts with. The version and `}` follow.
const MARK: &str = r#"{"format":"imf-record","version":"#;

/// What the journal of an unfinished run starts with.
pub const JOURNAL_MARK: &str = r#"{"format":"imf-journal""#;

/// Why a file is not a record that can be used.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// It cannot be read.
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    /// It has no bytes.
    #[error("is empty, so it is no record")]
    Empty,
    /// It is some other kind of file.
    #[error("is not an imf record; `imf check --record FILE` writes one")]
    Foreign,
    /// It is a program's output.
    #[error("is a NumPy array, not a record; `imf diff` compares two arrays")]
    Array,
    /// It is what an interrupted run leaves.
    #[error("is the journal of an unfinished run; repeat that `imf check` to finish its record")]
    Unfinished,
    /// A later imf wrote it.
    #[error(
        "is a newer record, of format version {0}; this imf reads version {FORMAT_VERSION}, so \
         update it"
    )]
    Newer(u32),
    /// Its end is missing.
    #[error("is truncated: it stops at line {0}, before its last line; copy it again")]
    Truncated(usize),
    /// It is past [`FILE_LIMIT`].
    #[error("is larger than the limit for a record, {} MiB", FILE_LIMIT >> 20)]
    TooLarge,
    /// Its content is wrong.
    #[error("is damaged at line {line}: {cause}")]
    Damaged {
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
}

#[derive(Serialize, Deserialize)]
struct Heading {
    #[serde(flatten)]
    origin: Origin,
    #[serde(flatten)]
    plan: Plan,
}

/// The last line.
#[derive(Serialize, Deserialize)]
struct End {
    end: bool,
    /// Of the functions' lines, without their endings.
    crc32: u32,
}

/// The text of a record. The same recordings give the same bytes, and those that were read in
/// version 1 stay in it.
pub fn write(recordings: &[Recording]) -> Result<String, RecordError> {
    fn json(value: &impl Serialize) -> String {
        serde_json::to_string(value).expect("a record's keys are strings")
    }
    let version = recordings.iter().map(|it| it.plan.format).max().unwrap_or(FORMAT_VERSION);
    let (mut lines, mut checksum) = (vec![format!("{MARK}{version}}}")], Hasher::new());
    for Recording { origin, plan, entries } in recordings {
        lines.push(json(&Heading { origin: origin.clone(), plan: plan.clone() }));
        for line in entries.iter().map(json) {
            checksum.update(line.as_bytes());
            lines.push(line);
        }
    }
    lines.push(json(&End { end: true, crc32: checksum.finalize() }));
    let text = lines.join("\n") + "\n";
    if text.len() as u64 > FILE_LIMIT { Err(RecordError::TooLarge) } else { Ok(text) }
}

/// The recordings of a record. A foreign file is refused on its first bytes.
pub fn read(input: impl BufRead) -> Result<Vec<Recording>, RecordError> {
    let (mut input, mut first, mut rest) = (input.take(FILE_LIMIT + 1), Vec::new(), Vec::new());
    input.by_ref().take(256).read_until(b'\n', &mut first)?;
    let format = version_in(first.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&first))?;
    input.read_to_end(&mut rest)?;
    if input.limit() == 0 {
        return Err(RecordError::TooLarge);
    }

    let lines = || rest.trim_ascii_end().split(|&byte| byte == b'\n');
    let count = lines().count();
    let end = lines().next_back().and_then(|line| serde_json::from_slice::<End>(line).ok());
    let end = end.ok_or(RecordError::Truncated(count + usize::from(!rest.is_empty())))?;
    let mut body = Body { lines: lines().take(count - 1), left: count - 1, number: 1 };
    let (mut recordings, mut checksum) = (Vec::new(), Hasher::new());
    while recordings.is_empty() || body.left > 0 {
        if recordings.len() == RECORDINGS_LIMIT {
            return Err(body.damaged(format!("a record has at most {RECORDINGS_LIMIT} devices")));
        }
        recordings.push(body.recording(format, &mut checksum)?);
    }
    if checksum.finalize() != end.crc32 {
        body.number += 1;
        return Err(body.damaged("the checksum does not match the functions' lines"));
    }
    Ok(recordings)
}

fn version_in(line: &[u8]) -> Result<u32, RecordError> {
    let Some(rest) = line.strip_prefix(MARK.as_bytes()) else {
        return Err(match line {
            [] => RecordError::Empty,
            _ if line.starts_with(JOURNAL_MARK.as_bytes()) => RecordError::Unfinished,
            _ if line.starts_with(imf_cases::npy::MAGIC) => RecordError::Array,
            _ if MARK.as_bytes().starts_with(line) => RecordError::Truncated(1),
            _ => RecordError::Foreign,
        });
    };
    let digits: String = rest.iter().map(|&b| b as char).take_while(char::is_ascii_digit).collect();
    match digits.parse() {
        Ok(version) if version > FORMAT_VERSION => Err(RecordError::Newer(version)),
        Ok(version @ 1..) => Ok(version),
        _ if rest.is_empty() => Err(RecordError::Truncated(1)),
        _ => Err(RecordError::Damaged { line: 1, cause: "there is no such version".into() }),
    }
}

/// The lines between the first and the last.
struct Body<I> {
    lines: I,
    left: usize,
    /// That of the line last read.
    number: usize,
}

impl<'a, I: Iterator<Item = &'a [u8]>> Body<I> {
    fn damaged(&self, cause: impl ToString) -> RecordError {
        let cause = cause.to_string().chars().take(200).collect();
        RecordError::Damaged { line: self.number, cause }
    }

    fn next<T: DeserializeOwned>(&mut self) -> Result<(T, &'a [u8]), RecordError> {
        self.number += 1;
        let line = self.lines.next().ok_or_else(|| self.damaged("lines are missing before it"))?;
        self.left -= 1;
        let value = serde_json::from_slice(line).map_err(|error| {
            // The parser's own position is always in its line 1.
            self.damaged(error.to_string().replace(" at line 1 column", " at column"))
        })?;
        Ok((value, line.trim_ascii_end()))
    }

    fn recording(&mut self, format: u32, checksum: &mut Hasher) -> Result<Recording, RecordError> {
        let (Heading { origin, plan }, _) = self.next()?;
        let (mut entries, mut symbols) = (Vec::new(), HashSet::new());
        for _ in 0..plan.shard.share_of(plan.functions) {
            let (entry, line) = self.next::<Entry>()?;
            checksum.update(line);
            if let Some(fault) = fault(&entry) {
                return Err(self.damaged(fault));
            } else if !symbols.insert(entry.symbol.clone()) {
                return Err(self.damaged(format!("{} comes twice", entry.symbol)));
            }
            entries.push(entry);
        }
        Ok(Recording { origin, plan: Plan { format, ..plan }, entries })
    }
}

fn fault(Entry { symbol, content, .. }: &Entry) -> Option<&'static str> {
    let is_name = symbol.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match content {
        _ if !is_name || !(1..=128).contains(&symbol.len()) => Some("the symbol is not a name"),
        Content::Ran(it) if it.all.rows == 0 || it.restorable().rows > it.all.rows => {
            Some("the numbers of rows are wrong")
        }
        Content::Ran(it) if it.stored.is_none() && !it.is_baseline() => {
            Some("the digests contradict the stored results")
        }
        _ => None,
    }
}

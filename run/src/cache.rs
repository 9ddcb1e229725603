//! The files that the settings name, built once for each build of imf and its options.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs, io, panic, thread};

use rustix::fs::{FlockOperation, flock};

use imf_catalogue::Coverage;

use crate::error::at;
use crate::{Error, Library, Options, THIS_PROGRAM, Tool};

/// In a tool's folder, written last: the size and path of each of its files.
const CONTENTS: &str = "contents.tsv";

pub(crate) struct Cache(String);

impl Cache {
    pub fn of(options: Options) -> Result<Self, Error> {
        let full = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let home = full("XDG_CACHE_HOME").or_else(|| Some(full("HOME")?.join(".cache")));
        let home = home.ok_or(Error::NoCache)?.display().to_string();
        let is_plain = |it: char| it.is_alphanumeric() || "/._-+@~".contains(it);
        if let Some(character) = home.chars().find(|&it| !is_plain(it)) {
            return Err(Error::CachePath(home, character));
        }
        let fast = if options.fast { "-fast" } else { "" };
        let rounded = match options.correctly_rounded {
            None => "",
            Some(Coverage::UnaryF32) => "-cr",
            Some(Coverage::All) => "-cr-all",
        };
        Ok(Self(format!("{}/imf/{}{fast}{rounded}", home.trim_end_matches('/'), this_build()?)))
    }

    pub fn path(&self) -> &str {
        &self.0
    }

    pub fn folder(&self, tool: &Tool) -> String {
        format!("{}/{}", self.0, tool.folder)
    }

    /// Builds what is missing, while other runs wait. Returns the tools that this machine cannot
    /// have, with the reason.
    pub fn fill(
        &self,
        tools: &[Tool],
        library: &Library,
        on_build: impl FnOnce(&Path),
    ) -> Result<Vec<(&'static str, Error)>, Error> {
        let missing = || tools.iter().filter(|tool| !is_whole(self.folder(tool).as_ref()));
        if missing().next().is_none() {
            return Ok(Vec::new());
        }
        let path = Path::new(&self.0);
        fs::create_dir_all(path).map_err(at(path))?;
        let lock = fs::File::create(path.join("lock")).map_err(at(path))?;
        if fs::read_dir(path).map_err(at(path))?.count() == 1 {
            on_build(path);
        }
        flock(&lock, FlockOperation::LockExclusive).map_err(at(path))?;
        // Threads of their own, since a worker of rayon's must not wait for a part of the library.
        let outcomes = thread::scope(|scope| {
            let start =
                |tool| scope.spawn(move || build(tool, library, self.folder(tool).as_ref()));
            let builds = Vec::from_iter(missing().map(|tool| (tool.name, start(tool))));
            Vec::from_iter(builds.into_iter().map(|(name, build)| (name, build.join())))
        });
        let mut left_out = Vec::new();
        for (name, outcome) in outcomes {
            match outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)) {
                Err(why @ Error::NoCompiler) => left_out.push((name, why)),
                outcome => outcome?,
            }
        }
        Ok(left_out)
    }
}

/// A checksum of this program, with its size.
fn this_build() -> Result<String, Error> {
    let path = Path::new(THIS_PROGRAM);
    let mut program =
        io::BufReader::with_capacity(1 << 16, fs::File::open(path).map_err(at(path))?);
    let (mut checksum, mut size) = (crc32fast::Hasher::new(), 0);
    loop {
        let bytes = io::BufRead::fill_buf(&mut program).map_err(at(path))?;
        let count = bytes.len();
        if count == 0 {
            return Ok(format!("{:08x}{size:x}", checksum.finalize()));
        }
        checksum.update(bytes);
        size += count;
        io::BufRead::consume(&mut program, count);
    }
}

/// False after an interrupted build, and after something has cleaned out some of the files.
fn is_whole(folder: &Path) -> bool {
    let is_there = |line: &str| {
        line.split_once('\t').is_some_and(|(size, path)| {
            fs::metadata(folder.join(path)).is_ok_and(|file| size.parse() == Ok(file.len()))
        })
    };
    fs::read_to_string(folder.join(CONTENTS)).is_ok_and(|contents| contents.lines().all(is_there))
}

fn build(tool: &Tool, library: &Library, folder: &Path) -> Result<(), Error> {
    let files = (tool.files)(library, folder)?;
    imf_package::write(folder, &files)?;
    let mut contents = String::new();
    for file in files {
        if file.path.starts_with("bin") {
            let path = folder.join(&file.path);
            fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).map_err(at(&path))?;
        }
        contents += &format!("{}\t{}\n", file.bytes.len(), file.path.display());
    }
    Ok(imf_package::write(folder, &[imf_package::File::new(CONTENTS, contents)])?)
}

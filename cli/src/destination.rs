//! The files that a command writes. None replaces what the user would miss.

use std::fmt::{self, Display, Formatter};
use std::fs::{self, File, Metadata};
use std::io::{self, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::{self, Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// What two paths share if they name one file.
#[derive(PartialEq, Eq)]
enum Place {
    Existing { device: u64, inode: u64 },
    Free(PathBuf),
}

impl Place {
    fn of(metadata: Metadata) -> Self {
        Self::Existing { device: metadata.dev(), inode: metadata.ino() }
    }
}

/// The places that a command reads or writes, each with the reason that no other output goes there.
pub struct Outputs {
    taken: Vec<(Place, &'static str)>,
    force: bool,
}

impl Outputs {
    /// With `force`, an output replaces any file but these `inputs`, of which `-` is standard input.
    pub fn new<'a>(inputs: impl IntoIterator<Item = &'a Path>, force: bool) -> Self {
        let named =
            |path: &'a Path| if path == Path::new("-") { "/dev/stdin".as_ref() } else { path };
        let inputs = inputs.into_iter().map(|path| (named(path), "it is also an input"));
        let streams = ["/dev/stdout", "/dev/stderr"]
            .map(|path| (Path::new(path), "the command's own output is redirected there"));
        let place = |(path, why)| Some((Place::of(fs::metadata(path).ok()?), why));
        Self { taken: inputs.chain(streams).filter_map(place).collect(), force }
    }

    /// Fails now, rather than after the work, if the file cannot be replaced.
    pub fn claim(&mut self, path: &Path) -> Result<Destination, String> {
        let unwritable = |why: &dyn Display| format!("cannot write {}: {why}", path.display());
        let metadata = fs::metadata(path).ok();
        let names_folder = path.as_os_str().to_string_lossy().ends_with('/');
        if names_folder || metadata.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Err(unwritable(&"it is not a regular file"));
        }
        let target = resolved(path).map_err(|error| unwritable(&error))?;
        let place = metadata.map_or_else(|| Place::Free(target.clone()), Place::of);
        if let Some((_, why)) = self.taken.iter().find(|(taken, _)| *taken == place) {
            return Err(unwritable(why));
        }
        tempfile::tempfile_in(target.with_file_name("")).map_err(|error| unwritable(&error))?;
        self.taken.push((place, "another output goes there too"));
        Ok(Destination { given: path.to_owned(), target, force: self.force })
    }
}

/// The path with every link followed, even one to a file that is yet to be made.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::NotFound)?;
        let folder = fs::canonicalize(folder)?;
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its links form a loop"))
}

/// A file that is replaced whole or not at all.
pub struct Destination {
    given: PathBuf,
    /// With links followed, so that they stay links.
    target: PathBuf,
    force: bool,
}

impl Destination {
    /// What `read` makes of the file that is there. Its error says why that must not be replaced,
    /// and is a refusal unless the command is forced. An empty file is as good as none.
    pub fn earlier<T>(
        &self,
        read: impl FnOnce(BufReader<File>) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        if fs::metadata(&self.target).map_or(true, |metadata| metadata.len() == 0) {
            return Ok(None);
        }
        let file = File::open(&self.target).map_err(|error| format!("it cannot be read: {error}"));
        match file.map(BufReader::new).and_then(read) {
            Err(why) if !self.force => {
                Err(format!("will not replace {self}: {why}; name another file, or add --force"))
            }
            earlier => Ok(earlier.ok()),
        }
    }

    pub fn replace(&self, text: &str) -> Result<(), String> {
        imf_package::write_file(&self.target, text.as_bytes())
            .map_err(|error| format!("cannot write {self}: {error}"))
    }
}

impl Display for Destination {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.given.display().fmt(f)
    }
}

//! The files that hold the code of a command: its program, and the libraries built with it.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use object::read::elf::{Dyn, ElfFile64};
use object::{Endianness, elf};

use crate::host::is_toolkit;

/// Programs that start one of their arguments.
const LAUNCHERS: &str = "env time timeout nice nohup stdbuf taskset numactl mpirun mpiexec srun \
    perf gdb valgrind nsys ncu compute-sanitizer";

pub(super) type Elf<'a> = ElfFile64<'a, Endianness>;

pub(super) struct Program {
    pub path: PathBuf,
    /// Whether it looks like a tool of the machine's, rather than the user's own build.
    pub is_installed: bool,
    /// The folders of that build.
    roots: Vec<PathBuf>,
}

impl Program {
    pub fn of(command: &[OsString]) -> Option<Self> {
        let is_launcher =
            |path: &Path| LAUNCHERS.split_whitespace().any(|name| path.ends_with(name));
        let mut programs = command.iter().map(|word| executable(word));
        let path = match programs.next()?? {
            first if is_launcher(&first) => programs.flatten().find(|it| !is_launcher(it))?,
            first => first,
        };
        let (real, here) = (path.canonicalize().ok()?, env::current_dir().unwrap_or_default());
        let is_installed = is_installed(&path, &real, &here);
        let roots = [&*here, real.ancestors().nth(2).unwrap_or(&here)];
        let roots = roots.into_iter().filter(|it| !is_installed && it.parent().is_some());
        Some(Self { path, is_installed, roots: roots.map(PathBuf::from).collect() })
    }

    pub fn was_built_with(&self, library: &Path) -> bool {
        self.roots.iter().any(|root| library.starts_with(root))
            && !library.parent().is_some_and(is_toolkit)
    }
}

/// The file that a shell would run for `word`.
fn executable(word: &OsStr) -> Option<PathBuf> {
    let can_run = |path: &PathBuf| {
        path.metadata().is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0)
    };
    if word.as_encoded_bytes().contains(&b'/') {
        return Some(word.into()).filter(can_run);
    }
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(word)).find(can_run)
}

/// Builds write to folders called `bin` too, but near the user, and not beside a package's files.
fn is_installed(named: &Path, real: &Path, here: &Path) -> bool {
    let lists = |all: OsString| env::split_paths(&all).any(|it| named.parent() == Some(&it));
    let is_near = real.starts_with(here)
        && here.parent().is_some()
        && env::var_os("HOME").is_none_or(|home| here != home);
    let is_bin = |it: &&Path| ["bin", "sbin", "libexec"].iter().any(|name| it.ends_with(name));
    let prefix = real.ancestors().skip(1).find(is_bin).and_then(Path::parent);
    let is_package = |prefix: &Path| {
        is_toolkit(&prefix.join("lib")) || !is_near && prefix.join("share").is_dir()
    };
    named.is_absolute() && env::var_os("PATH").is_some_and(lists)
        || real.starts_with("/usr/lib")
        || prefix.is_some_and(is_package)
}

/// The shared libraries that a file names, where its own paths or `LD_LIBRARY_PATH` have them.
pub(super) fn libraries(path: &Path, file: &Elf) -> Option<Vec<PathBuf>> {
    let (endian, sections) = (file.endian(), file.elf_section_table());
    let (entries, link) = sections.dynamic(endian, file.data()).ok()??;
    let strings = sections.strings(endian, file.data(), link).ok()?;
    let texts = |tag| {
        let tagged = entries.iter().filter(move |entry| entry.tag32(endian) == Some(tag));
        tagged.filter_map(|entry| str::from_utf8(entry.string(endian, strings).ok()?).ok())
    };
    let origin = path.canonicalize().ok()?.parent()?.display().to_string();
    let variable = env::var("LD_LIBRARY_PATH").ok();
    let lists = texts(elf::DT_RPATH).chain(variable.as_deref()).chain(texts(elf::DT_RUNPATH));
    let folders = Vec::from_iter(lists.flat_map(|list| list.split(':')).map(|folder| {
        PathBuf::from(folder.replace("${ORIGIN}", &origin).replace("$ORIGIN", &origin))
    }));
    let found = |name: &str| match name.contains('/') {
        true => Path::new(name).canonicalize().ok(),
        false => folders.iter().find_map(|folder| folder.join(name).canonicalize().ok()),
    };
    Some(texts(elf::DT_NEEDED).filter_map(found).collect())
}

//! The linker, with imf's math ahead of the C library's.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::{env, fs};

use imf_audit::Contents;
use tempfile::NamedTempFile;

use super::{ARCHIVE, objects};
use crate::nvrtc;

/// GCC takes a `real-ld` in place of any linker, even of one in its own folders.
pub(super) const ANY: &str = "real-ld";
pub(super) const NAMES: &[&str] = &[ANY, "ld", "ld.bfd", "ld.gold", "ld.lld", "ld.mold"];

/// Links with `folder`'s archive, unless the link is partial, freestanding or for another processor.
pub(super) fn link(real: &Path, given: &[OsString], folder: &Path) -> io::Result<ExitStatus> {
    let arguments = Vec::from_iter(given.iter().flat_map(expanded));
    let has = |wanted: &[&str]| arguments.iter().any(|it| wanted.iter().any(|one| it == one));
    let emulation = if env::consts::ARCH == "aarch64" { "aarch64linux" } else { "elf_x86_64" };
    if has(&["-r", "-i", "-Ur", "--relocatable"]) || !has(&["-lc"]) || !has(&[emulation]) {
        return Command::new(real).args(given).status();
    }

    let inputs = objects::inputs(&arguments);
    let mut edited = with_archive(&arguments, &folder.join(ARCHIVE));
    if inputs.iter().any(|it| Contents::of(it).is_ok_and(|bytes| nvrtc::is_named_in(&bytes))) {
        let libc = edited.iter().position(|it| it == "-lc").unwrap_or(edited.len());
        edited.splice(libc..libc, nvrtc::linker_arguments(&folder.join("..")));
    }
    let note = objects::note_of_left_overs(&inputs)?.map(|it| scratch(".o", &it)).transpose()?;
    edited.extend(note.as_ref().map(|note| note.path().into()));
    if arguments == given {
        return Command::new(real).args(edited).status();
    }
    let list = scratch(".rsp", &edited.iter().flat_map(|it| quoted(it)).collect::<Vec<_>>())?;
    Command::new(real).arg(format!("@{}", list.path().display())).status()
}

/// The first library that defines a name gets it, so `-lm` moves behind all the build's own inputs.
/// `crtfastmath.o`, which would flush subnormals, goes.
fn with_archive(arguments: &[OsString], archive: &Path) -> Vec<OsString> {
    let is_file = |it: &OsStr, names: &[&str]| {
        Path::new(it).is_absolute() && names.iter().any(|name| Path::new(it).ends_with(name))
    };
    let is_libm = |it: &OsStr| it == "-lm" || is_file(it, &["libm.so", "libm.so.6", "libm.a"]);
    // The archive's names are hidden, so a shared library that asks for one still needs libm.
    let need =
        if arguments.iter().any(|it| is_libm(it)) { "--no-as-needed" } else { "--as-needed" };
    let mut edited = Vec::new();
    for argument in arguments {
        if ["-limf", "-lsycl", "-lgcc", "-lgcc_s", "-lc"].iter().any(|it| argument == it) {
            edited.extend(["--push-state".into(), "--no-whole-archive".into(), archive.into()]);
            edited.extend(
                (argument == "-lc").then_some([need.into(), "-lm".into()]).into_iter().flatten(),
            );
            edited.push("--pop-state".into());
        }
        if !is_libm(argument) && !is_file(argument, &["crtfastmath.o"]) {
            edited.push(argument.clone());
        }
    }
    edited
}

/// The words of `@file`, or the argument itself.
fn expanded(argument: &OsString) -> Vec<OsString> {
    let file = argument.as_bytes().strip_prefix(b"@").map(OsStr::from_bytes);
    match file.and_then(|file| shlex::bytes::split(&fs::read(file).ok()?)) {
        Some(words) => words.into_iter().map(OsString::from_vec).collect(),
        None => vec![argument.clone()],
    }
}

/// A line of such a file. Linkers take any byte after a backslash as it is.
fn quoted(word: &OsStr) -> impl Iterator<Item = u8> {
    word.as_bytes().iter().flat_map(|&byte| [b'\\', byte]).chain([b'\n'])
}

fn scratch(suffix: &str, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::with_suffix(suffix)?;
    file.write_all(bytes).map(|()| file)
}

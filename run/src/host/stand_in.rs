//! This program in the place of one that a compiler's driver runs.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::{CommandExt, ExitStatusExt, parent_id};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs};

use super::{FOLDING, gcc, linker};
use crate::Error;
use crate::error::at;
use crate::settings::MARK;

/// The hidden command of `imf` that calls [`stand_in`].
pub const STAND_IN: &str = "stand-in";

/// Does the work of the program that the cache's `script` is named after, and returns its status.
pub fn stand_in(script: &Path, arguments: &[OsString]) -> Result<u8, Error> {
    let name = script.file_name().unwrap_or_default();
    let (real, folder) = (real_program(name), script.with_file_name(".."));
    let status = if env::var_os(MARK).is_none() {
        // A configured build has recorded the script's path, and is run without imf.
        Err(Command::new(&real).args(arguments).exec())
    } else if gcc::NAMES.iter().any(|it| name == *it) {
        gcc::compile(&real, arguments, &folder.join(FOLDING))
    } else {
        linker::link(&real, arguments, &folder)
    };
    status.map(code).map_err(at(&real))
}

/// As a shell gives it.
fn code(status: ExitStatus) -> u8 {
    status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8
}

/// What the driver would have run without imf. Failing an answer, the `PATH` decides.
fn real_program(name: &OsStr) -> PathBuf {
    let gcc_options = shlex::split(&env::var("COLLECT_GCC_OPTIONS").unwrap_or_default());
    let gcc_options = gcc_options.unwrap_or_default();
    let chosen = gcc_options.iter().rev().find_map(|option| option.strip_prefix("-fuse-ld="));
    let name = match name == linker::ANY {
        true => chosen.map_or("ld".into(), |linker| format!("ld.{linker}")),
        false => name.display().to_string(),
    };
    let gcc = || {
        let mut gcc = Command::new(env::var_os("COLLECT_GCC")?);
        let prefixes =
            gcc_options.windows(2).filter(|it| it[0] == "-B" && !is_ours(it[1].as_ref()));
        gcc.args(prefixes.flatten());
        Some(gcc)
    };
    parent_clang().or_else(gcc).and_then(|driver| ask(driver, &name)).unwrap_or(name.into())
}

fn ask(mut driver: Command, name: &str) -> Option<PathBuf> {
    let all = env::var_os("COMPILER_PATH").unwrap_or_default();
    let others = env::join_paths(env::split_paths(&all).filter(|it| !is_ours(it))).ok()?;
    match others.is_empty() {
        true => driver.env_remove("COMPILER_PATH"),
        false => driver.env("COMPILER_PATH", others),
    };
    driver.arg(format!("-print-prog-name={name}")).stdin(Stdio::null());
    let answer = driver.output().ok().filter(|answer| answer.status.success())?;
    let path = PathBuf::from(OsStr::from_bytes(answer.stdout.trim_ascii_end()));
    (!path.parent().is_none_or(is_ours)).then_some(path)
}

/// Also for the cache of another run.
fn is_ours(folder: &Path) -> bool {
    folder.ends_with("host/bin") && folder.join("imf").is_file()
}

/// Clang's command over again, since its target and configuration choose the linker. Unlike GCC, it
/// leaves no word of itself in the environment.
fn parent_clang() -> Option<Command> {
    let parent = PathBuf::from(format!("/proc/{}", parent_id()));
    let program = fs::read_link(parent.join("exe")).ok()?;
    let suffix = program.file_name()?.to_str()?.strip_prefix("clang")?;
    if suffix.contains(char::is_alphabetic) {
        return None;
    }
    let line = fs::read(parent.join("cmdline")).ok()?;
    let mut words = line.strip_suffix(b"\0")?.split(|&byte| byte == 0).map(OsStr::from_bytes);
    let mut command = Command::new(program);
    command.arg0(words.next()?).args(words);
    Some(command)
}

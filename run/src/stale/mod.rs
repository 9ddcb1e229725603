//! What the settings cannot mend in a program that is already built.

mod files;
mod host_math;

use std::ffi::OsString;
use std::path::PathBuf;

use files::{Elf, Program};
use imf_audit::Contents;
use object::{Object, ObjectSymbol};

use crate::{Options, nvrtc, opencl};

/// A sentence for each stale file of the program that `command` starts.
pub fn stale(command: &[OsString], options: Options) -> Vec<String> {
    let Some(program) = Program::of(command) else { return Vec::new() };
    let (mut paths, mut sentences) = (vec![program.path.clone()], Vec::new());
    for next in 0.. {
        let Some(path) = paths.get(next).cloned() else { break };
        let Ok(bytes) = Contents::of(&path) else { continue };
        let Ok(file) = Elf::parse(&*bytes) else { continue };
        let libraries = files::libraries(&path, &file).unwrap_or_default();
        let faults = faults(&file, &libraries, program.is_installed, options).join("; ");
        if !faults.is_empty() {
            sentences.push(format!("{} can give other bits elsewhere: {faults}", path.display()));
        }
        for library in libraries {
            if program.was_built_with(&library) && !paths.contains(&library) {
                paths.push(library);
            }
        }
    }
    sentences
}

/// A phrase for each.
fn faults(file: &Elf, libraries: &[PathBuf], is_installed: bool, options: Options) -> Vec<String> {
    let mut modules = imf_audit::stale(file.data(), options.reach());
    // Machine code that was compiled ahead of time keeps no mark. Its host code answers for it.
    let is_nameless = |module: &imf_audit::Stale| module.kernel.is_none();
    if modules.iter().any(is_nameless) && host_math::is_wholly_imfs(file.data()) {
        modules.retain(|module| !is_nameless(module));
    }
    let mut faults =
        Vec::from_iter(modules.split_first().map(|(first, others)| match others.len() {
            0 => first.to_string(),
            more => format!("{first}, like {more} more"),
        }));
    // `make` and `python` call the C library too, and nobody is to rebuild them.
    if !is_installed || !modules.is_empty() {
        faults.extend(host_math::faults(file));
    }
    if calls_nvrtc(file, is_installed) && !nvrtc::has_header(file.data()) {
        faults.push("it compiles kernels with NVRTC, and was not linked under imf run".into());
    }
    faults.extend(opencl::fault(libraries));
    faults
}

/// A library that defines the name is NVRTC itself. Only a user's own file is read through, for the
/// name that it gives to `dlsym`.
fn calls_nvrtc(file: &Elf, is_installed: bool) -> bool {
    match file.dynamic_symbols().find(|symbol| symbol.name() == Ok(nvrtc::COMPILE)) {
        Some(symbol) => symbol.is_undefined(),
        None => !is_installed && nvrtc::is_named_in(file.data()),
    }
}

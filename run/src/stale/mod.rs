//! What the settings cannot mend in a program that is already built.

mod files;
mod host_math;
mod nvrtc;

use std::ffi::OsString;

use imf_abi::Reach;

use crate::{Options, opencl};

/// A sentence for each stale file of the program that `command` starts.
pub fn stale(command: &[OsString], options: Options) -> Vec<String> {
    let least = if options.fast { Reach::Fast } else { Reach::Full };
    let sentence = |file: files::Part| {
        let mut modules = imf_audit::stale(&file.path, least).unwrap_or_default();
        // Machine code that was compiled ahead of time keeps no mark. Its host code answers for it.
        let is_nameless = |module: &imf_audit::Stale| module.kernel.is_none();
        if modules.iter().any(is_nameless) && host_math::is_wholly_imfs(&file.path) {
            modules.retain(|module| !is_nameless(module));
        }
        let mut faults = Vec::from_iter(modules.first().map(ToString::to_string));
        if let [_, others @ ..] = &*modules
            && !others.is_empty()
        {
            faults[0] += &format!(", like {} more", others.len());
        }
        // `make` and `python` call the C library too, and nobody is to rebuild them.
        if !file.is_installed || !modules.is_empty() {
            faults.extend(host_math::faults(&file.path));
        }
        faults.extend(nvrtc::fault(&file.path));
        faults.extend(opencl::fault(&files::libraries(&file.path).unwrap_or_default()));
        let (path, faults) = (file.path.display(), faults.join("; "));
        (!faults.is_empty()).then(|| format!("{path} can give other bits elsewhere: {faults}"))
    };
    files::of(command).into_iter().filter_map(sentence).collect()
}

//! `imf.cl` and the OpenCL drop-in as one text, from which the loader layer takes what a program
//! can reach.
//!
//! A line `//@ NAME…` starts a section that those built-ins need. With no name, all programs do.

use std::collections::{BTreeMap, BTreeSet};

use imf_c_backend::Dialect;
use imf_catalogue::Definition;
use rayon::prelude::*;

use super::super::{declare, source};
use super::{Library, builtins, opencl};

const HEADING: &str = "\n//@";

/// The text. With `fast`, the built-ins that ask for an approximation stay the driver's.
pub fn opencl_sections(definitions: &[&Definition], fast: bool) -> String {
    let mut builtins = builtins::all();
    builtins.retain(|builtin| !(fast && builtin.is_approximate));
    let mut callers = BTreeMap::<&str, BTreeSet<&str>>::new();
    for builtin in &builtins {
        for target in builtin.targets() {
            callers.entry(target).or_default().insert(&builtin.name);
        }
    }

    let function = |definition: &&Definition| {
        let names = Vec::from_iter(callers.get(&*definition.symbol.name)?.iter().copied());
        let text = declare::all(&[definition]) + &source::one(definition, Dialect::OpenCl);
        Some(format!("{HEADING} {}\n{text}", names.join(" ")))
    };
    let functions: String = definitions.par_iter().filter_map(function).collect();
    let redirections = String::from_iter(builtins.iter().map(|builtin| {
        format!("{HEADING} {}{}", builtin.name, opencl::redirection(builtin, Library(definitions)))
    }));
    let (start, drop_in) =
        (source::opencl_source(&[]), opencl::around(&format!("{redirections}{HEADING}\n")));
    let text = format!("{HEADING}\n#define IMF_STATIC\n{start}{functions}{HEADING}\n{drop_in}");
    // The program may have a copy of imf of its own.
    text.replace("imf_", "imf_run_").replace("IMF_", "IMF_RUN_")
}

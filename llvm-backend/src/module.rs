//! Whole modules.

use std::collections::BTreeSet;

use imf_ir::{Function, Linkage, Module};

use crate::body::Body;
use crate::{Facts, Flavour};

/// `#0` is for definitions, `#1` for operations, and `!0` for a likely branch.
const TAIL: &str = "attributes #0 = { alwaysinline nounwind }\n\
    attributes #1 = { nounwind readnone }\n\n\
    !0 = !{!\"branch_weights\", i32 2000, i32 1}\n";

/// `module` has only what `flavour` can express.
pub(crate) fn text(module: &Module, flavour: Flavour) -> String {
    let mut globals = BTreeSet::new();
    let functions = module.functions.iter().map(|each| function(each, flavour, &mut globals));
    let functions: String = functions.collect();
    let globals: String = globals.into_iter().map(|global| global + "\n").collect();
    let Facts { layout, triple, versioned, .. } = flavour.facts();
    let head = format!("target datalayout = \"{layout}\"\ntarget triple = \"{triple}\"\n");
    let version = |name| format!("!{name} = !{{!1}}\n!1 = !{{i32 2, i32 0}}\n");
    let version = versioned.map(version).unwrap_or_default();
    format!("{head}\n{globals}{functions}\n{TAIL}{version}")
}

/// Adds the tables and declarations that `function` needs to `globals`.
fn function(function: &Function, flavour: Flavour, globals: &mut BTreeSet<String>) -> String {
    let body = Body::new(function, flavour, globals);
    let result = function.results.first().copied();
    let head = flavour.signature(&function.name, result, body.arguments(&function.parameters));
    match function.linkage {
        Linkage::Import => format!("\ndeclare {head}\n"),
        Linkage::Internal => format!("\ndefine internal {head} #0 {{\n{}}}\n", body.text()),
        Linkage::Export | Linkage::Kernel => format!("\ndefine {head} #0 {{\n{}}}\n", body.text()),
    }
}

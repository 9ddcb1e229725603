//! The files that lower MLIR's `math` dialect to imf.
//!
//! A transform script can make calls but cannot add a function to a module, so the functions that
//! it calls come in a file of their own for each target. Nor can it split a vector, which a
//! filter of the text does.

mod adapter;
mod rules;

use std::collections::BTreeSet;

use imf_abi::Symbol;
use imf_catalogue::Definition;
use minijinja::context;
use rules::Rule;

use crate::template::render;
use crate::{File, Flavour, Ptx};

/// The script and the adapters, for those operations whose functions are among `definitions`.
pub(crate) fn files(definitions: &[&Definition]) -> Vec<File> {
    let symbol =
        |name: &String| Some(definitions.iter().find(|it| it.symbol.name == *name)?.symbol);
    let with_symbols = |rule: Rule| {
        let symbols = rule.functions.iter().map(symbol).collect::<Option<Vec<_>>>()?;
        Some((rule, symbols))
    };
    let rules = Vec::from_iter(rules::all().into_iter().filter_map(with_symbols));
    let steps: String = rules.iter().map(|(rule, _)| step(rule)).collect();
    let values = context! { steps, on_floats => listed(false), on_integers => listed(true) };
    let script = render(include_str!("lower.mlir.in"), values);
    vec![
        File::new("lib/mlir/imf-scalars.pl", include_str!("imf-scalars.pl")),
        File::new("lib/mlir/imf-lower.mlir", script),
        File::new("lib/mlir/imf-nvptx.mlir", adapters(&rules, Flavour::Nvptx(Ptx::OLDEST))),
        File::new("lib/mlir/imf-spir.mlir", adapters(&rules, Flavour::Spir)),
    ]
}

/// The names of all operations on integers alone, or of the others.
fn listed(on_integers: bool) -> String {
    let rules = rules::all().into_iter().filter(|rule| rule.is_on_integers() == on_integers);
    let operations = BTreeSet::from_iter(rules.map(|rule| format!("\"math.{}\"", rule.operation)));
    let operations = Vec::from_iter(operations);
    Vec::from_iter(operations.chunks(6).map(|line| line.join(", "))).join(",\n      ")
}

/// Replaces each operation that `rule` is for by a call of its adapter.
fn step(rule: &Rule) -> String {
    let adapter = rule.adapter();
    let values = context! {
        handle => adapter.replace("@imf_math_", "%"),
        operation => rule.operation,
        operands => rule.operands.join(", "),
        adapter,
    };
    render(include_str!("step.mlir.in"), values)
}

fn adapters(rules: &[(Rule, Vec<&Symbol>)], flavour: Flavour) -> String {
    let symbols = rules.iter().flat_map(|(_, symbols)| symbols);
    let declarations = BTreeSet::from_iter(symbols.map(|it| adapter::declaration(it, flavour)));
    let definitions = rules.iter().map(|(rule, all)| adapter::definition(rule, all, flavour));
    let head =
        "// The functions that imf-lower.mlir calls. They go into each module that has math.\n\n";
    [head.to_owned()].into_iter().chain(declarations).chain(definitions).collect()
}

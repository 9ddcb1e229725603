//! The signs that a file's host code was built without imf.

use std::collections::BTreeSet;

use imf_abi::Mark;
use imf_catalogue::NUMERICS_VERSION;
use memchr::memmem;
use object::{Object, ObjectSymbol, SymbolKind};

use super::files::Elf;
use crate::host::{COMPILED, LEFT_OVER, comments, is_replaced};

/// A phrase for each.
pub(super) fn faults(file: &Elf) -> Vec<String> {
    let comments = comments(file);
    let marks = Vec::from_iter(comments.iter().flat_map(|it| Mark::all_in(it.as_bytes())));
    let is_compiled = || memmem::rfind(file.data(), COMPILED.as_bytes()).is_some();
    let mut faults = Vec::new();

    let imported = file.dynamic_symbols().filter(|symbol| symbol.is_undefined());
    let linked = if marks.is_empty() && !is_compiled() { Some(file.symbols()) } else { None };
    let linked = linked.into_iter().flatten();
    let symbols =
        imported.chain(linked.filter(|it| it.kind() == SymbolKind::Text && it.is_global()));
    let replaced = is_replaced();
    let calls = BTreeSet::from_iter(symbols.filter_map(|symbol| replaced(symbol.name().ok()?)));
    if !calls.is_empty() {
        faults.push(format!("its host code calls another library's {}", some_of(calls)));
    } else if comments.iter().any(|it| it.contains("Intel(R) oneAPI")) && !is_compiled() {
        // Its math is linked statically, under names of its own, and is fast by default.
        faults.push("icx compiled its host code without imf's settings".into());
    } else if file.symbol_by_name("set_fast_math").is_some() {
        faults.push("its host code was built with fast math".into());
    }

    let left_over = comments.iter().filter_map(|it| Some(it.strip_prefix(LEFT_OVER)?.to_owned()));
    let left_over = BTreeSet::from_iter(left_over);
    if !left_over.is_empty() {
        faults.push(format!("it holds {}, compiled without imf's settings", some_of(left_over)));
    }
    if let Some(mark) = marks.iter().find(|mark| mark.numerics != NUMERICS_VERSION) {
        faults.push(format!("its host math is of numerics version {}", mark.numerics));
    }
    faults
}

/// Whether every object of the file was compiled under `imf run`.
pub(super) fn is_wholly_imfs(bytes: &[u8]) -> bool {
    let holds = |text: &str| memmem::rfind(bytes, text.as_bytes()).is_some();
    holds(COMPILED) && !holds(LEFT_OVER)
}

fn some_of(names: BTreeSet<String>) -> String {
    const SHOWN: usize = 3;
    let shown = Vec::from_iter(names.iter().take(SHOWN).map(String::as_str)).join(", ");
    match names.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

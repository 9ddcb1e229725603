//! The signs that a file's host code was built without imf.

use std::collections::BTreeSet;
use std::path::Path;

use imf_abi::Mark;
use imf_audit::Contents;
use imf_catalogue::NUMERICS_VERSION;
use memchr::memmem;
use object::{Object, ObjectSymbol, SymbolKind};

use crate::host::{COMPILED, LEFT_OVER, comments, is_replaced};

/// A phrase for each. A script has none.
pub(super) fn faults(path: &Path) -> Vec<String> {
    let Ok(bytes) = Contents::of(path) else { return Vec::new() };
    let Ok(file) = object::File::parse(&*bytes) else { return Vec::new() };
    let comments = comments(&file);
    let marks = Vec::from_iter(comments.iter().flat_map(|it| Mark::all_in(it.as_bytes())));
    let is_compiled = || memmem::rfind(&bytes, COMPILED.as_bytes()).is_some();
    let mut faults = Vec::new();

    let imported = file.dynamic_symbols().filter(|symbol| symbol.is_undefined());
    let is_static = |it: &object::Symbol| it.kind() == SymbolKind::Text && it.is_global();
    let linked = if marks.is_empty() && !is_compiled() { Some(file.symbols()) } else { None };
    let symbols = imported.chain(linked.into_iter().flatten().filter(is_static));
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
pub(super) fn is_wholly_imfs(path: &Path) -> bool {
    Contents::of(path).is_ok_and(|bytes| {
        let holds = |text: &str| memmem::rfind(&bytes, text.as_bytes()).is_some();
        holds(COMPILED) && !holds(LEFT_OVER)
    })
}

fn some_of(names: BTreeSet<String>) -> String {
    const SHOWN: usize = 3;
    let shown = Vec::from_iter(names.iter().take(SHOWN).map(String::as_str)).join(", ");
    match names.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

//! Symbols: as people read them, and which are imf's.

use std::collections::HashMap;
use std::fmt::{self, Write};
use std::sync::LazyLock;

use cpp_demangle::{DemangleOptions, Symbol};
use imf_catalogue::{Accuracy, Row, rows};

use crate::Hazard;

/// The longest name that is shown. A short symbol can stand for an endless name.
const NAME_LIMIT: usize = 2000;

struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text;
        if self.0.len() > NAME_LIMIT { Err(fmt::Error) } else { Ok(()) }
    }
}

/// `symbol` as its source has it.
pub fn demangled(symbol: &str) -> String {
    let mut name = Bounded(String::new());
    let options = DemangleOptions::new().no_return_type();
    let parsed = Symbol::new(symbol).ok().filter(|_| symbol.starts_with("_Z"));
    match parsed.map(|parsed| parsed.structured_demangle(&mut name, &options)) {
        // SYCL names a kernel after a type.
        Some(Ok(())) => printable(name.0.trim_start_matches("typeinfo name for ")),
        _ => printable(symbol),
    }
}

/// Text from a file, safe to print.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars().take(NAME_LIMIT) {
        match character.is_control() {
            true => shown.extend(character.escape_debug()),
            false => shown.push(character),
        }
    }
    shown
}

/// The name of a function outside any namespace, without its parameters.
pub fn plain(symbol: &str) -> &str {
    let unmangled = symbol.strip_prefix("_Z").and_then(|rest| {
        let name = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        name.get(..rest[..rest.len() - name.len()].parse().ok()?)
    });
    unmangled.unwrap_or(symbol)
}

/// For a function of imf's, what a call of it risks, if anything.
pub fn of_imf(symbol: &str) -> Option<Option<Hazard>> {
    static HAZARDS: LazyLock<HashMap<String, Option<Hazard>>> = LazyLock::new(|| {
        let exports =
            |row: Row| row.all_exports().into_iter().map(move |it| (it.name, hazard_of(row)));
        rows().flat_map(exports).chain([("imf_self_test".into(), None)]).collect()
    });
    // A linker numbers the copies of a function.
    HAZARDS.get(plain(symbol).split('.').next()?).copied()
}

fn hazard_of(row: Row) -> Option<Hazard> {
    match row {
        Row::Value(value) => {
            matches!(value.accuracy, Accuracy::Fast(_)).then_some(Hazard::Estimate)
        }
        Row::Effect(_) => {
            let has_float = ["f16", "f32", "f64"].iter().any(|it| row.signature().contains(it));
            let is_rounded_sum = row.name().contains("add") && !row.name().starts_with("sum");
            (has_float && is_rounded_sum).then_some(Hazard::FloatAtomic)
        }
    }
}

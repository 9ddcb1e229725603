//! Finds functions by name, family or glob.

use std::collections::HashMap;
use std::sync::LazyLock;

use imf_abi::{Export, LIBDEVICE_PREFIX, PREFIX};
use wildmatch::WildMatch;

use super::all::definitions;
use crate::definition::Definition;

/// A name or pattern that stands for no function.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no function matches `{name}`{}", suggestion(.nearest))]
pub struct UnknownName {
    name: String,
    nearest: Vec<String>,
}

fn suggestion(nearest: &[String]) -> String {
    if nearest.is_empty() { String::new() } else { format!("; nearest: {}", nearest.join(", ")) }
}

impl UnknownName {
    /// The same error, suggesting from some more names too.
    pub fn also_among<'a>(self, more: impl Iterator<Item = &'a str>) -> Self {
        let more = Vec::from_iter(more);
        Self::new(&self.name, self.nearest.iter().map(String::as_str).chain(more.iter().copied()))
    }

    fn new<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Self {
        let name: String = name.chars().take(80).collect();
        let bare = name.to_lowercase();
        let bare = bare.trim_start_matches(LIBDEVICE_PREFIX);
        let bare = bare.rsplit("imf_").next().unwrap_or_default().trim_start_matches('_');
        let mut ranked: Vec<(f64, &str)> = candidates
            .map(|candidate| {
                let edits = strsim::normalized_damerau_levenshtein(bare, candidate);
                (edits + strsim::jaro_winkler(bare, candidate), candidate)
            })
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
        ranked.dedup();
        Self { name, nearest: ranked.iter().take(4).map(|entry| entry.1.to_owned()).collect() }
    }
}

fn names() -> impl Iterator<Item = &'static str> {
    definitions().iter().map(|definition| definition.symbol.name.as_str())
}

/// The function and export of a name, from which `__imf_` may be left off.
pub fn find(name: &str) -> Result<(&'static Definition, &'static Export), UnknownName> {
    lookup(name).ok_or_else(|| UnknownName::new(name, names()))
}

fn lookup(name: &str) -> Option<(&'static Definition, &'static Export)> {
    static EXPORTS: LazyLock<HashMap<String, (&Definition, Export)>> = LazyLock::new(|| {
        let entries = definitions().iter().flat_map(|definition| {
            let exports = definition.symbol.all_exports().into_iter();
            exports.map(move |export| (export.name.clone(), (definition, export)))
        });
        entries.collect()
    });
    let entry = EXPORTS.get(name).or_else(|| EXPORTS.get(&format!("{PREFIX}{name}")))?;
    Some((entry.0, &entry.1))
}

/// The functions that some patterns stand for, in the catalogue's order; all, if there are none.
///
/// A pattern is a symbol, else a family, else a glob (`*`, `?`) over the exported names.
pub fn select(patterns: &[impl AsRef<str>]) -> Result<Vec<&'static Definition>, UnknownName> {
    let mut chosen = vec![patterns.is_empty(); definitions().len()];
    for pattern in patterns {
        let pattern = pattern.as_ref();
        let (named, glob) = (lookup(pattern), WildMatch::new(pattern));
        let matches = |definition: &Definition| match named {
            Some((named, _)) => named.symbol == definition.symbol,
            None => {
                definition.symbol.family == pattern
                    || glob.matches(&definition.symbol.name)
                    || definition.symbol.all_exports().iter().any(|it| glob.matches(&it.name))
            }
        };
        let matched: Vec<bool> = definitions().iter().map(matches).collect();
        if !matched.contains(&true) {
            let families = definitions().iter().map(|definition| definition.symbol.family);
            return Err(UnknownName::new(pattern, names().chain(families)));
        }
        chosen.iter_mut().zip(matched).for_each(|(chosen, matched)| *chosen |= matched);
    }
    Ok(definitions().iter().zip(chosen).filter(|entry| entry.1).map(|entry| entry.0).collect())
}

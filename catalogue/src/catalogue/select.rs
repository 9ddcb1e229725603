//! Finds functions by name, family or glob.

use std::collections::HashMap;
use std::sync::LazyLock;

use imf_abi::{Export, LIBDEVICE_PREFIX, PREFIX};
use wildmatch::WildMatch;

use super::all::rows;
use super::row::Row;
use crate::definition::Definition;

const HAS_NO_VALUE: &str = "depends on other threads or on device memory, so one call has no \
                            value of its own; call it in a kernel, or run `imf check` on it";

/// A name or pattern that stands for no function of the kind that is wanted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// It stands for none at all.
    #[error("no function matches `{name}`{}", suggestion(.nearest))]
    Unknown {
        /// Its start.
        name: String,
        /// What may have been meant.
        nearest: Vec<String>,
    },
    /// It stands for effects alone, where values are wanted.
    #[error("{0} {HAS_NO_VALUE}")]
    Effect(String),
}

fn suggestion(nearest: &[String]) -> String {
    if nearest.is_empty() { String::new() } else { format!("; nearest: {}", nearest.join(", ")) }
}

impl NameError {
    fn unknown<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Self {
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
        Self::Unknown {
            name,
            nearest: ranked.iter().take(4).map(|entry| entry.1.to_owned()).collect(),
        }
    }
}

/// The row and export of a name, from which `__imf_` may be left off.
pub fn find_row(name: &str) -> Result<(Row, &'static Export), NameError> {
    lookup(name).ok_or_else(|| NameError::unknown(name, rows().map(Row::name)))
}

/// The same for a function of values.
pub fn find(name: &str) -> Result<(&'static Definition, &'static Export), NameError> {
    match lookup(name) {
        Some((Row::Value(definition), export)) => Ok((definition, export)),
        Some((Row::Effect(_), export)) => Err(NameError::Effect(export.name.clone())),
        None => Err(NameError::unknown(name, rows().filter(is_value).map(Row::name))),
    }
}

fn is_value(row: &Row) -> bool {
    row.value().is_some()
}

fn lookup(name: &str) -> Option<(Row, &'static Export)> {
    static EXPORTS: LazyLock<HashMap<String, (Row, Export)>> = LazyLock::new(|| {
        let entries =
            |row: Row| row.all_exports().into_iter().map(move |it| (it.name.clone(), (row, it)));
        rows().flat_map(entries).collect()
    });
    let entry = EXPORTS.get(name).or_else(|| EXPORTS.get(&format!("{PREFIX}{name}")))?;
    Some((entry.0, &entry.1))
}

/// The rows that some patterns stand for, in the catalogue's order; all, if there are none.
///
/// A pattern is a symbol, else a family or group, else a glob (`*`, `?`) over the exported names.
pub fn select_rows(patterns: &[impl AsRef<str>]) -> Result<Vec<Row>, NameError> {
    select_among(&Vec::from_iter(rows()), patterns)
}

/// The functions of values among them. Each pattern must stand for one.
pub fn select(patterns: &[impl AsRef<str>]) -> Result<Vec<&'static Definition>, NameError> {
    Ok(Row::split(&select_among(&Vec::from_iter(rows().filter(is_value)), patterns)?).0)
}

fn select_among(wanted: &[Row], patterns: &[impl AsRef<str>]) -> Result<Vec<Row>, NameError> {
    let mut chosen = vec![patterns.is_empty(); wanted.len()];
    for pattern in patterns {
        let (pattern, matches) = (pattern.as_ref(), matcher(pattern.as_ref()));
        let matched = Vec::from_iter(wanted.iter().copied().map(&matches));
        if !matched.contains(&true) {
            let words = wanted.iter().flat_map(|row| [row.name(), row.family()]);
            return Err(match rows().any(matches) {
                true => NameError::Effect(format!("`{pattern}`")),
                false => NameError::unknown(pattern, words),
            });
        }
        chosen.iter_mut().zip(matched).for_each(|(chosen, matched)| *chosen |= matched);
    }
    Ok(wanted.iter().zip(chosen).filter(|entry| entry.1).map(|entry| *entry.0).collect())
}

fn matcher(pattern: &str) -> impl Fn(Row) -> bool {
    let (named, glob) = (lookup(pattern), WildMatch::new(pattern));
    move |row| {
        // A value's aliases match only in full, so that `log_*` does not mean `log` by `log_ha`.
        let is_effect = row.effect().is_some();
        let is_meant = |Export { name, .. }: &Export| {
            glob.matches(name) || is_effect && glob.matches(&name[PREFIX.len()..])
        };
        match named {
            Some((named, _)) => named.name() == row.name(),
            None => {
                row.family() == pattern
                    || row.symbol().group == Some(pattern)
                    || glob.matches(row.name())
                    || row.all_exports().iter().any(is_meant)
            }
        }
    }
}

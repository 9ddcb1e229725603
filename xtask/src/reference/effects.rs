//! The effects' part of the reference page.

use imf_catalogue::effects;

use super::grouped;

/// A row for the functions of a family that share a summary, and the builtins that have none.
pub(super) fn section() -> String {
    let mut page = include_str!("effects.md").to_owned();
    for group in grouped(effects(), |one| one.summary) {
        let (family, summary) = (group[0].symbol.family, group[0].summary);
        let patterns = braced(group.iter().map(|one| one.symbol.primary_name()));
        page += &format!("| {family} | `{}` | {summary} |\n", patterns.join("` `"));
    }
    page + include_str!("absent.md")
}

/// Brace patterns, as in a shell, for exactly these names. From the last word to the first, names
/// that differ only in that word are merged.
fn braced(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut patterns =
        Vec::from_iter(names.map(|name| Vec::from_iter(name.split('_').map(String::from))));
    for place in (0..patterns.iter().map(Vec::len).max().unwrap_or(0)).rev() {
        let mut merged: Vec<Vec<String>> = Vec::new();
        for words in patterns {
            let is_alike = |other: &&mut Vec<String>| {
                other.len() == words.len()
                    && (0..words.len()).all(|i| i == place || other[i] == words[i])
            };
            match merged.iter_mut().find(is_alike) {
                Some(other) => other[place] += &format!(",{}", words[place]),
                None => merged.push(words),
            }
        }
        patterns = merged;
    }
    let word =
        |word: &String| if word.contains(',') { format!("{{{word}}}") } else { word.clone() };
    patterns.iter().map(|words| Vec::from_iter(words.iter().map(word)).join("_")).collect()
}

#[test]
fn braces_stand_for_no_other_name() {
    let names = ["a_x_1", "a_x_2", "b_x_1", "b_x_2", "c_x_1", "d"].map(String::from);
    assert_eq!(braced(names.into_iter()), ["{a,b}_x_{1,2}", "c_x_1", "d"]);
}

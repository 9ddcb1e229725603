//! Which names are tested, and where their calls go.

use std::collections::BTreeSet;

use crate::case::{Case, Shape};

/// Asserts that the function of each case calls imf's. `code` is PTX or LLVM text, with imf
/// only declared, in which each function starts with `opening`.
pub fn assert_reach_imf(cases: &[Case], code: &str, opening: &str) {
    let mut missing = BTreeSet::from_iter(0..cases.len());
    for function in code.split(opening) {
        let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let (head, body) = function.split_once('{').unwrap_or_default();
        let words = |text| str::split(text, |letter| !is_in_word(letter));
        let index = words(head).find_map(|word| word.strip_prefix("case_")?.parse().ok());
        let body = body.split("\n}\n").next().unwrap_or_default();
        if let Some(index) = index {
            let case: &Case = &cases[index];
            let name = case.definition.symbol.primary_name();
            let packed = (case.shape == Shape::Pair).then(|| format!("{name}x2"));
            let is_meant = |word: &str| word == name || packed.as_deref() == Some(word);
            if words(body).any(|word| is_meant(word.trim_end_matches("_private"))) {
                missing.remove(&index);
            }
        }
    }
    let missing = missing.iter().map(|&index| &cases[index]);
    let missing = missing.map(|case| format!("{} as {}", case.call, case.definition.symbol.name));
    assert_eq!(Vec::from_iter(missing), [""; 0], "these do not reach imf");
}

/// Asserts that some case spells each of `names`, and that there are such.
pub fn assert_all_tested<'a>(names: impl Iterator<Item = &'a str>, cases: &[Case]) {
    let words = cases.iter().flat_map(|case| case.call.split(['(', ':', ' ']));
    let (words, names) = (BTreeSet::from_iter(words), BTreeSet::from_iter(names));
    assert!(names.contains("exp"));
    assert_eq!(Vec::from_iter(names.difference(&words)), [&""; 0], "these are not tested");
}

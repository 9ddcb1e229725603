//! The reference page.

mod effects;
mod errors;

use imf_abi::{Export, LIBDEVICE_PREFIX, PREFIX, Role, Symbol};
use imf_catalogue::{Definition, definitions};

/// The text of `docs/reference.md`: every function, family by family.
pub fn page() -> String {
    let mut page = include_str!("head.md").to_owned();
    for family in grouped(definitions(), |definition| definition.symbol.family) {
        page += &format!("\n## {}\n\n", family[0].symbol.family);
        page += "| symbol | signature | class | result | other names |\n|---|---|---|---|---|\n";
        let rows = grouped(family, |one| (all_but_mode(one.symbol), shared_cells(one)));
        page.extend(rows.iter().map(|modes| row(modes)));
    }
    page += &effects::section();
    page + &errors::section()
}

/// Those with equal keys together, in the order in which the keys first appear.
fn grouped<'a, T, K: PartialEq>(
    definitions: impl IntoIterator<Item = &'a T>,
    key_of: impl Fn(&T) -> K,
) -> Vec<Vec<&'a T>> {
    let mut groups: Vec<(K, Vec<&T>)> = Vec::new();
    for definition in definitions {
        let key = key_of(definition);
        match groups.iter_mut().find(|group| group.0 == key) {
            Some(group) => group.1.push(definition),
            None => groups.push((key, vec![definition])),
        }
    }
    groups.into_iter().map(|group| group.1).collect()
}

/// What functions share that differ only in their rounding mode.
fn all_but_mode(symbol: &'static Symbol) -> impl PartialEq + use<> {
    let Symbol { stem, variant, modifiers, lanes, rounding, name, .. } = symbol;
    (stem, variant, modifiers, lanes, rounding.is_none().then_some(name))
}

/// The signature, the class and the other names.
fn shared_cells(Definition { symbol, accuracy, .. }: &Definition) -> [String; 3] {
    let primary = symbol.primary_name();
    let other_name = |export: &Export| match export.role {
        Role::Primary => None,
        Role::Libdevice if export.name.replace(LIBDEVICE_PREFIX, PREFIX) == primary => {
            Some("`__nv_…`".to_owned())
        }
        Role::Twin => Some("twin".to_owned()),
        _ => Some(format!("`{}`", export.name.replace(&primary, "…"))),
    };
    let others = symbol.all_exports().iter().filter_map(other_name).collect::<Vec<_>>().join(", ");
    [symbol.signature.to_string(), accuracy.to_string(), others]
}

fn row(modes: &[&Definition]) -> String {
    let names = modes.iter().map(|one| format!("`{}`", one.symbol.primary_name()));
    let names = Vec::from_iter(names).join(" ");
    let results = modes.iter().map(|Definition { summary, accuracy, .. }| {
        accuracy.detail().map_or(summary.clone(), |detail| format!("{summary} ({detail})"))
    });
    let result = merged(&Vec::from_iter(results)).replace('|', "\\|").replace('*', "\\*");
    let [signature, class, others] = shared_cells(modes[0]);
    format!("| {names} | `{signature}` | {class} | {result} | {others} |\n")
}

/// The words that all `texts` start and end with, once, around the alternatives between them.
fn merged(texts: &[String]) -> String {
    if texts.iter().all(|text| *text == texts[0]) {
        return texts[0].clone();
    }
    let words: Vec<Vec<&str>> = texts.iter().map(|text| text.split(' ').collect()).collect();
    let first = &words[0];
    // Each alternative keeps at least one word.
    let spare = words.iter().map(|text| text.len() - 1).min().unwrap_or_default();
    let head = (0..spare).take_while(|&i| words.iter().all(|text| text[i] == first[i])).count();
    let is_shared_tail =
        |&i: &usize| words.iter().all(|text| text.ends_with(&first[first.len() - i..]));
    let tail = (1..=spare - head).take_while(is_shared_tail).count();
    let middles = words.iter().map(|text| text[head..text.len() - tail].join(" "));
    let middles = Vec::from_iter(middles).join(" / ");
    [&first[..head], &[&middles], &first[first.len() - tail..]].concat().join(" ")
}

#[test]
fn shared_words_appear_once() {
    let merge = |texts: &[&str]| merged(&Vec::from_iter(texts.iter().map(|&text| text.into())));
    assert_eq!(
        merge(&["a rounded up here", "a rounded to zero here"]),
        "a rounded up / to zero here"
    );
    assert_eq!(merge(&["a b", "a b c"]), "a b / b c");
    assert_eq!(merge(&["alone"]), "alone");
}

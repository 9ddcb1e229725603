//! Random files, whole and damaged. Each round follows from its seed.

use fastrand::Rng;
use imf_cases::{Case, Value};
use imf_catalogue::definitions;

use crate::rounds::{self, damage, pick};
use crate::{Read, array, calls, read_array, read_text, utf16};

/// A symbol and its values: bits, or decimals that read back.
fn random_row(rng: &mut Rng) -> Vec<String> {
    let symbol = definitions()[rng.usize(..definitions().len())].symbol;
    let (mut row, signature) = (vec![symbol.name.clone()], &symbol.signature);
    let mut kinds = signature.arguments();
    if let Some(kind) = signature.array() {
        kinds = vec![kind; rng.usize(..4)];
        row.push(kinds.len().to_string());
    }
    kinds.extend(if rng.bool() { signature.results() } else { Vec::new() });
    for kind in kinds {
        let value = Value { kind, bits: rng.u64(..) >> (64 - kind.bits()) };
        row.push(if rng.bool() { value.hex() } else { value.decimal() });
    }
    row
}

fn in_some_dialect(rng: &mut Rng, rows: &[Vec<String>]) -> String {
    let (separator, quote) = (pick(rng, &["\t", ",", ", ", ";", " "]), pick(rng, &["", "\""]));
    let has_commas = rng.bool() && (quote == "\"" || matches!(separator, "\t" | ";"));
    let (is_upper, ending) = (rng.bool(), pick(rng, &["\n", "\r\n", "\r"]));
    let mut text = pick(rng, &["", "\u{feff}"]).to_owned();
    let header = vec!["symbol".to_owned(), "x".into(), "result".into()];
    for row in rng.bool().then_some(&header).into_iter().chain(rows) {
        let cell = |cell: &String| {
            let cell = if has_commas { cell.replace('.', ",") } else { cell.clone() };
            format!("{quote}{}{quote}", if is_upper { cell.to_uppercase() } else { cell })
        };
        text += &Vec::from_iter(row.iter().map(cell)).join(separator);
        text += &format!("{}{ending}", separator.repeat(rng.usize(..3))).repeat(rng.usize(1..3));
    }
    text
}

fn text_round(rng: &mut Rng) {
    let rows = Vec::from_iter((0..rng.usize(1..5)).map(|_| random_row(rng)));
    let clean = Vec::from_iter(rows.iter().map(|row| row.join("\t"))).join("\n");
    let (clean, text) = (read_text(clean).unwrap().0, in_some_dialect(rng, &rows));
    assert_eq!(clean.len(), rows.len());
    let order = pick(rng, &[None, None, Some(u16::to_le_bytes as _), Some(u16::to_be_bytes as _)]);
    let mut bytes = order.map_or_else(|| text.clone().into(), |order| utf16(&text, order));
    match read_text(&bytes) {
        Ok((cases, _)) => assert_eq!(calls(&cases), calls(&clean), "{text:?}"),
        Err(error) => assert!(error.cause.contains("ambiguous in this file"), "{text:?}: {error}"),
    }

    damage(rng, &mut bytes);
    let Some((cases, notes)) = answered(read_text(&bytes)) else { return };
    let text = String::from_utf8_lossy(&bytes);
    // The CRs before an LF are part of it, and any other ends a line.
    let text = Vec::from_iter(text.split('\n').map(|line| line.trim_end_matches('\r'))).join("\n");
    let text = text.replace('\r', "\n");
    if order.is_none() && !text.contains('\0') {
        // Every line with a letter or digit outside its comment is a case or has a note.
        for (line, content) in (1..).zip(text.lines().filter_map(|line| line.split('#').next())) {
            let is_case = cases.iter().any(|case| case.line == line);
            let is_noted = notes.iter().any(|note| note.starts_with(&format!("file:{line}:")));
            assert!(is_case || is_noted || !content.contains(char::is_alphanumeric), "{text:?}");
        }
    }
}

fn array_round(rng: &mut Rng) {
    let (class, size) = pick(rng, &[('f', 2), ('f', 4), ('f', 8), ('i', 1), ('u', 2), ('i', 8)]);
    let descr = format!("'{}{class}{size}'", pick(rng, &['<', '>']));
    let (symbol, width) =
        pick(rng, &[("exp", 1), ("powf", 2), ("fmaf", 3), ("jnf", 2), ("abs", 1)]);
    let shape = [rng.usize(..4), rng.usize(1..4), width];
    let elements: usize = shape.iter().product();
    let data = Vec::from_iter((0..elements * size).map(|_| rng.u8(..)));
    let shape = shape.map(|axis| axis.to_string()).join(", ");
    let mut bytes = array(rng.u8(1..4), &descr, rng.bool(), &shape, &data);
    match read_array(&bytes, symbol) {
        Ok((cases, _)) => assert_eq!(cases.len() * width, elements),
        Err(error) => assert!(
            ["is not a valid i32", "may mean bits"].iter().any(|it| error.cause.contains(it)),
            "{error}"
        ),
    }

    damage(rng, &mut bytes);
    if let Some((cases, _)) = answered(read_array(&bytes, pick(rng, &[symbol, "normf"]))) {
        assert!(cases.len() < bytes.len());
    }
}

/// Values fit their types, and what the user reads is one short line that is safe to print.
fn answered(read: Read) -> Option<(Vec<Case>, Vec<String>)> {
    let (cases, messages) = read.clone().unwrap_or_else(|e| (Vec::new(), vec![e.to_string()]));
    for message in messages {
        assert!(message.len() < 600 && !message.contains(char::is_control), "{message:?}");
    }
    for value in cases.iter().flat_map(|case| case.inputs.iter().chain(&case.expected)) {
        assert_eq!(u128::from(value.bits) >> value.kind.bits(), 0);
    }
    read.ok()
}

fn round(rng: &mut Rng) {
    text_round(&mut rng.clone());
    array_round(&mut rng.clone());
    crate::diffs::round(rng);
}

#[test]
fn random_files_are_read_whole_or_refused() {
    rounds::run(round);
}

#[test]
#[ignore = "runs for IMF_FUZZ_SECONDS, or a minute"]
fn at_length() {
    rounds::run_at_length(round);
}

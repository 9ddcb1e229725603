//! A comparison for a terminal. The summary comes last, where it stays in view.

use std::io::{self, Write};

use imf_compare::record::Inputs;
use imf_compare::{Example, Finding, Shown, Side, State};

use super::summary::{Comparison, Pair, functions};
use crate::output::{Output, group_by, join};
use crate::records::plain;

/// The most functions that are named in a list of those left out.
const NAMED: usize = 6;

pub fn print(comparison: &Comparison, out: &mut Output) -> io::Result<()> {
    let labels = Vec::from_iter(comparison.sides.iter().map(|side| plain(&side.label)));
    let differing = Vec::from_iter(comparison.with_state(State::Differs));
    for finding in &differing {
        print_finding(finding, &comparison.sides, &labels, out)?;
    }
    if differing.len() > 1 {
        let header = ["function", "inputs that differ", "largest ULP", "kinds"].map(String::from);
        out.table(&Vec::from_iter([header].into_iter().chain(differing.iter().map(|it| row(it)))))?;
        writeln!(out)?;
    }
    print_sides(comparison, &labels, out)?;
    print_gaps(comparison, &labels, out)?;
    if comparison.pairs.len() > 1 {
        let pair = |&Pair { sides: [a, b], compared, differing, fast }: &Pair| {
            let fast = if fast > 0 { format!(", {fast} of them fast") } else { String::new() };
            let counts = format!("{differing} of {} differ{fast}", functions(compared));
            [labels[a].clone(), labels[b].clone(), counts]
        };
        out.table(&Vec::from_iter(comparison.pairs.iter().map(pair)))?;
        writeln!(out)?;
    }
    writeln!(out, "{}", comparison.verdict)
}

fn print_sides(comparison: &Comparison, labels: &[String], out: &mut Output) -> io::Result<()> {
    let versions = Vec::from_iter(comparison.sides.iter().map(|side| side.numerics_version));
    let has_one_version = versions.windows(2).all(|pair| pair[0] == pair[1]);
    let sides = Vec::from_iter(comparison.sides.iter().zip(labels).map(|(side, label)| {
        let (origin, is_swept) = (&side.origin, side.inputs == Inputs::Exhaustive);
        let driver =
            if origin.driver == "none" { "".into() } else { format!(" ({})", origin.driver) };
        let sweep = if is_swept { ", exhaustive" } else { "" };
        let mut text = format!("{} on {}{driver}{sweep}", origin.library, origin.device);
        if !has_one_version && !origin.side.is_vendors() {
            text += &format!(", numerics version {}", side.numerics_version);
        }
        [label.clone(), plain(&text)]
    }));
    out.table(&sides)?;
    writeln!(out)
}

/// What each side has no results for, and what it failed when it was recorded.
fn print_gaps(comparison: &Comparison, labels: &[String], out: &mut Output) -> io::Result<()> {
    let mut lines = Vec::new();
    for (side, label) in labels.iter().enumerate() {
        let standings = || comparison.functions.iter().map(|it| (&it.symbol, &it.sides[side]));
        let skipped = standings().filter_map(|(symbol, it)| Some((symbol, it.skipped.as_ref()?)));
        for (why, group) in group_by(skipped, |it| it.1) {
            let names = join(group.iter().map(|it| it.0), ", ");
            let what = if group.len() <= NAMED { names } else { functions(group.len()) };
            lines.push(format!("{label}: skipped {what}: {why}"));
        }
        let failures = standings().flat_map(|(_, standing)| &standing.failures);
        // Every function's entry holds a fault of the probe.
        let failures = group_by(failures, |&failure| failure).into_iter();
        lines.extend(failures.map(|(failure, _)| format!("{label}: {failure}")));
    }
    let noted = comparison.with_state(State::Identical);
    for (note, group) in group_by(noted.filter_map(|it| it.note.as_ref()), |&note| note) {
        lines.push(format!("{}: {note}", functions(group.len())));
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", plain(line)))?;
    if lines.is_empty() { Ok(()) } else { writeln!(out) }
}

fn counts(finding: &Finding) -> String {
    match finding.differing {
        0 if finding.inputs == 0 => "the suite failed".into(),
        0 => format!("some of {}", finding.inputs),
        count => format!("{count} of {}", finding.counted),
    }
}

fn row(finding: &Finding) -> [String; 4] {
    let largest = finding.largest_ulp.map_or("-".into(), |ulp| ulp.to_string());
    [finding.symbol.clone(), counts(finding), largest, join(finding.kinds.keys(), ", ")]
}

fn print_finding(
    finding: &Finding,
    sides: &[Side],
    labels: &[String],
    out: &mut Output,
) -> io::Result<()> {
    let class = finding.accuracy.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
    let distance = finding.largest_ulp.map(|ulp| format!(", by up to {ulp} ULP"));
    let (symbol, distance) = (&finding.symbol, distance.unwrap_or_default());
    let differ = if finding.inputs == 0 { "" } else { " inputs differ" };
    writeln!(out, "{symbol}{class}: {}{differ}{distance}", counts(finding))?;
    for pair in &finding.numerics_pairs {
        let [a, b] =
            pair.map(|side| format!("{} ({})", labels[side], sides[side].numerics_version));
        writeln!(out, "  the numerics versions explain it between {a} and {b}")?;
    }
    if let Some(note) = &finding.note {
        writeln!(out, "  {}", plain(note))?;
    }
    if finding.differing > 0 {
        let kinds = finding.kinds.iter().map(|(kind, count)| format!("{kind} {count}"));
        writeln!(out, "  kinds: {}", join(kinds, ", "))?;
        match &finding.right_from {
            Some(source) => writeln!(out, "  right values: {source}"),
            None => writeln!(
                out,
                "  no right value: imf has no exact, correctly rounded or wider function"
            ),
        }?;
    }
    for (label, side) in labels.iter().zip(&finding.sides) {
        let Some(count) = side.not_right else { continue };
        let error = side.largest_error.filter(|&error| error > 0.0).map(|error| match error {
            ..1e6 => format!(", largest error {error} ULP"),
            _ => format!(", largest error {error:e} ULP"),
        });
        let judged = finding.judged.map(|rows| format!(" of the first {rows}")).unwrap_or_default();
        writeln!(out, "    {label}: {count}{judged} not right{}", error.unwrap_or_default())?;
    }
    finding.examples.iter().try_for_each(|example| print_example(finding, example, out))?;
    writeln!(out)
}

fn print_example(finding: &Finding, example: &Example, out: &mut Output) -> io::Result<()> {
    let arguments = join(example.arguments.iter().map(|it| &it.value), ", ");
    let distance = example.ulp.map(|ulp| format!(", {ulp} ULP")).unwrap_or_default();
    let line = example.line.map(|line| format!("line {line}: ")).unwrap_or_default();
    writeln!(out, "  {line}{}({arguments}): {}{distance}", finding.symbol, example.kind)?;

    let values = |values: &[Shown]| {
        join(values.iter().map(|it| format!("{} ({})", it.value, it.bits)), ", ")
    };
    let right = match &example.right {
        Some(right) => Some(values(right)),
        None => finding.right_from.as_ref().map(|_| "none: too near a tie to tell".to_owned()),
    };
    let right = right.map(|right| ["    right value".into(), right, String::new(), String::new()]);
    let answers = example.answers.iter().map(|answer| {
        let mark = if answer.is_right == Some(true) { "right" } else { "" };
        [
            format!("    {}", plain(&answer.side)),
            values(&answer.results),
            mark.into(),
            answer.command.clone(),
        ]
    });
    out.table(&Vec::from_iter(right.into_iter().chain(answers)))
}

//! Timings as tables and as JSON.

use std::io::{self, Write};

use imf_conformance::{Speed, Timing, Timings};
use serde_json::json;

use crate::device::Wanted;
use crate::output::{Output, group_by};

/// Some ratios in short.
struct Summary {
    compared: usize,
    geometric_mean: f64,
    lowest: f64,
    slowest: String,
}

impl Summary {
    /// Of those of some named speeds that have a ratio, if any has.
    fn of<'a>(speeds: impl Iterator<Item = (String, &'a Speed)>) -> Option<Self> {
        let ratios = Vec::from_iter(speeds.filter_map(|(name, it)| Some((name, it.ratio()?))));
        let (slowest, lowest) = ratios.iter().min_by(|a, b| a.1.total_cmp(&b.1))?.clone();
        let logarithms: f64 = ratios.iter().map(|(_, ratio)| ratio.ln()).sum();
        let geometric_mean = (logarithms / ratios.len() as f64).exp();
        Some(Self { compared: ratios.len(), geometric_mean, lowest, slowest })
    }
}

/// The ratios of one family.
struct Family {
    name: &'static str,
    ordinary: Summary,
    mixes: Option<Summary>,
}

/// Each mix's name, and its speed.
fn mixes(timing: &Timing) -> impl Iterator<Item = (&'static str, &Speed)> {
    timing.definition.mixes.iter().map(|mix| mix.name).zip(&timing.mixes)
}

/// The families that have a ratio.
fn families(timings: &[Timing]) -> Vec<Family> {
    let symbol = |timing: &Timing| timing.definition.symbol.primary_name();
    let groups = group_by(timings, |timing| timing.definition.symbol.family).into_iter();
    Vec::from_iter(groups.filter_map(|(name, timings)| {
        let ordinary = Summary::of(timings.iter().map(|it| (symbol(it), &it.ordinary)))?;
        let mixes = Summary::of(timings.iter().flat_map(|&timing| {
            mixes(timing).map(move |(mix, speed)| (format!("{}, {mix}", symbol(timing)), speed))
        }));
        Some(Family { name, ordinary, mixes })
    }))
}

pub fn print(
    device: &Wanted,
    description: &str,
    timings: &Timings,
    out: &mut Output,
) -> io::Result<()> {
    let against = timings.against.as_ref().map(|library| format!(", against {library}"));
    writeln!(out, "{}: {description}{}\n", device.title(), against.unwrap_or_default())?;
    let sides = if device.library.is_some() { ["library", "imf"] } else { ["imf", "vendor"] };
    print_functions(&timings.functions, sides, out)?;
    print_families(&timings.functions, out)?;
    out.flush()
}

fn figure(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.3}"))
}

fn print_functions(timings: &[Timing], sides: [&str; 2], out: &mut Output) -> io::Result<()> {
    let sides = sides.map(|side| format!("{side} G calls/s"));
    let [left, right] = sides.each_ref().map(String::len);
    let row = |name: String, speed: &Speed, copy: Option<f64>| {
        let rates = [&speed.ours, &speed.vendor];
        let [ours, vendor] = rates.map(|rate| figure(rate.as_ref().ok().map(|rate| rate / 1e9)));
        let why = rates.into_iter().find_map(|rate| rate.clone().err());
        let remark = why.or(copy.map(|copy| figure(Some(copy / 1e9)))).unwrap_or_default();
        [name, format!("{ours:>left$}"), format!("{vendor:>right$}"), figure(speed.ratio()), remark]
    };
    let streams = timings.iter().any(|timing| timing.copy.is_some());
    let copy = if streams { "a copy's G calls/s" } else { "" };
    let mut rows = vec![["function", &sides[0], &sides[1], "ratio", copy].map(String::from)];
    for timing in timings {
        rows.push(row(timing.definition.symbol.primary_name(), &timing.ordinary, timing.copy));
        rows.extend(mixes(timing).map(|(mix, speed)| row(format!("  {mix}"), speed, None)));
    }
    out.table(&rows)
}

fn print_families(timings: &[Timing], out: &mut Output) -> io::Result<()> {
    let row = |name: &str, summary: Summary| {
        let [mean, lowest] = [summary.geometric_mean, summary.lowest].map(Some).map(figure);
        [name.into(), summary.compared.to_string(), mean, lowest, summary.slowest]
    };
    let mut rows = vec![["family", "compared", "geometric mean", "lowest", "at"].map(String::from)];
    for Family { name, ordinary, mixes } in families(timings) {
        rows.push(row(name, ordinary));
        rows.extend(mixes.map(|mixes| row("  its mixes", mixes)));
    }
    if rows.len() > 1 {
        writeln!(out)?;
        out.table(&rows)?;
    }
    Ok(())
}

pub fn object(device: &Wanted, description: &str, timings: &Timings) -> serde_json::Value {
    let Timings { against, functions: timings } = timings;
    let rates = |speed: &Speed| {
        json!({
            "calls_per_second": speed.ours.as_ref().ok(),
            "skipped": speed.ours.as_ref().err(),
            "vendor_calls_per_second": speed.vendor.as_ref().ok(),
            "vendor_skipped": speed.vendor.as_ref().err(),
            "ratio": speed.ratio(),
        })
    };
    let function = |timing: &Timing| {
        let mix = |(name, speed): (&str, _)| joined(json!({ "name": name }), rates(speed));
        let facts = json!({
            "symbol": timing.definition.symbol.primary_name(),
            "family": timing.definition.symbol.family,
            "copy_calls_per_second": timing.copy,
            "mixes": Vec::from_iter(mixes(timing).map(mix)),
        });
        joined(facts, rates(&timing.ordinary))
    };
    let summary = |summary: Summary| {
        json!({
            "compared": summary.compared,
            "geometric_mean": summary.geometric_mean,
            "lowest_ratio": summary.lowest,
            "lowest_symbol": summary.slowest,
        })
    };
    let family = |Family { name, ordinary, mixes }| {
        joined(json!({ "family": name, "mixes": mixes.map(summary) }), summary(ordinary))
    };
    json!({
        "device": device.label,
        "library": device.library.as_ref().map(ToString::to_string),
        "description": description,
        "against": against,
        "functions": Vec::from_iter(timings.iter().map(function)),
        "families": Vec::from_iter(families(timings).into_iter().map(family)),
    })
}

/// One object with the members of two.
fn joined(first: serde_json::Value, second: serde_json::Value) -> serde_json::Value {
    [first, second].iter().filter_map(|it| it.as_object().cloned()).flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_family_counts_only_what_both_sides_ran() {
        let timing = |name, ours, vendor| {
            let definition = imf_catalogue::find(name).unwrap().0;
            let ordinary = Speed { ours: Ok(ours), vendor };
            Timing { definition, ordinary, mixes: Vec::new(), copy: None }
        };
        let families = families(&[
            timing("fadd_rd", 8.0, Ok(1.0)),
            timing("fadd_ru", 1.0, Ok(2.0)),
            timing("fadd_rz", 0.1, Err("none".into())),
            timing("popc", 1.0, Err("none".into())),
        ]);
        let [Family { ordinary: family, mixes: None, .. }] = &families[..] else {
            panic!("{} families", families.len())
        };
        assert_eq!((family.compared, family.lowest, &*family.slowest), (2, 0.5, "__imf_fadd_ru"));
        approx::assert_abs_diff_eq!(family.geometric_mean, 2.0, epsilon = 1e-12);
    }
}

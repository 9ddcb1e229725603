//! `imf bench`.

use std::io::{self, Write};
use std::path::PathBuf;

use imf_conformance::{DeviceName, SideName, Timing, Timings};
use imf_worker::Lost;
use serde_json::json;

use super::Selection;
use crate::device::{self, Choice, Patience, Wanted};
use crate::output::{Output, group_by};
use crate::progress;
use crate::status::{Status, Stop};

/// Measure speed, beside the vendor's library
#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    selection: Selection,
    /// host, cuda[:N], opencl[:N] or all [default: the first GPU, else host]
    #[arg(long, value_name = "DEVICE", value_delimiter = ',')]
    on: Vec<Choice>,
    /// How to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Time FILE (.ptx, .spv, .cl or .so), built from a shipped form, beside imf's own; repeatable
    #[arg(long, value_name = "FILE")]
    library: Vec<PathBuf>,
    /// Time one load, call and store an element on large arrays, beside a copy
    #[arg(long)]
    streaming: bool,
    /// In OpenCL, compare with the built-ins even where Intel's IMF is installed
    #[arg(long)]
    builtins: bool,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Tables of functions and of families
    Text,
    /// An array with an object for each device
    Json,
}

impl Bench {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let definitions = self.selection.definitions()?;
        if let Some(side) = Choice::first_vendors(&self.on) {
            let remedy = format!("use --on {}", side.device);
            return Err(format!("bench times the vendor's library by itself; {remedy}").into());
        }
        let is_interpreted =
            |it: &Choice| matches!(it, Choice::Named(SideName { device: DeviceName::Xe(_), .. }));
        if self.on.iter().any(is_interpreted) {
            return Err("bench cannot time an xe device: its machine code is interpreted".into());
        }
        let devices = match (&self.on[..], &self.library[..]) {
            ([], []) => vec![first_gpu(self.patience)],
            ([], libraries) => device::wanted_for(&[Choice::All], libraries, self.patience)?,
            (on, libraries) => device::wanted_for(on, libraries, self.patience)?,
        };
        let (mut status, mut objects, mut tried) = (Status::Success, Vec::new(), Vec::new());
        for device in devices {
            let measured = device.start().and_then(|mut worker| {
                let timings = progress::with_bar(worker.origin.side, |show| {
                    worker.bench(&definitions, self.streaming, self.builtins, show)
                })?;
                Ok((worker.description, timings))
            });
            match &measured {
                Ok((description, timings)) if self.format == Format::Json => {
                    objects.push(object(&device, description, timings));
                }
                Ok((description, timings)) => print(&device, description, timings, out)?,
                Err(_) => {}
            }
            let lost = measured.map_or_else(Some, |(_, timings)| {
                let is_empty = timings.functions.iter().all(|timing| timing.ours.is_err());
                is_empty.then(|| Lost::Unable("it can time none of these functions".into()))
            });
            lost.iter().for_each(|lost| status.raise(device.lost(lost)));
            tried.push((device, lost.is_none()));
        }
        if self.format == Format::Json {
            writeln!(out, "{:#}", json!(objects))?;
        }
        Ok(status.max(device::require_results(tried, "timed")))
    }
}

/// A driver that fails may have had a GPU, so it is not passed over.
fn first_gpu(patience: Patience) -> Wanted {
    let is_gpu = |device: &Wanted| match &device.listed {
        Some(listed) => listed.is_gpu,
        None => !matches!(device.side, Err(Lost::Unable(_))),
    };
    let gpu =
        imf_worker::DRIVERS.into_iter().flat_map(|api| device::of_api(api, patience)).find(is_gpu);
    gpu.unwrap_or_else(|| Wanted::new(DeviceName::Host.into(), patience))
}

fn print(
    device: &Wanted,
    description: &str,
    timings: &Timings,
    out: &mut Output,
) -> io::Result<()> {
    let against = timings.against.as_ref().map(|library| format!(", against {library}"));
    writeln!(out, "{}: {description}{}\n", device.title(), against.unwrap_or_default())?;
    let sides = if device.library.is_some() { ["library", "imf"] } else { ["imf", "vendor"] };
    print_tables(&timings.functions, sides, out)
}

/// Our speed over the vendor's, where both were measured.
fn ratio(timing: &Timing) -> Option<f64> {
    Some(timing.ours.as_ref().ok()? / timing.vendor.as_ref().ok()?)
}

/// The ratios of one family.
struct Family {
    name: &'static str,
    compared: usize,
    geometric_mean: f64,
    lowest: f64,
    slowest: String,
}

/// The families that have a ratio.
fn families(timings: &[Timing]) -> Vec<Family> {
    let ratios = timings.iter().filter_map(|one| Some((one.definition.symbol, ratio(one)?)));
    let groups = group_by(ratios, |(symbol, _)| symbol.family).into_iter();
    Vec::from_iter(groups.filter_map(|(name, ratios)| {
        let &(slowest, lowest) = ratios.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let (compared, slowest) = (ratios.len(), slowest.primary_name());
        let logarithms: f64 = ratios.iter().map(|(_, ratio)| ratio.ln()).sum();
        let geometric_mean = (logarithms / compared as f64).exp();
        Some(Family { name, compared, geometric_mean, lowest, slowest })
    }))
}

fn print_tables(timings: &[Timing], sides: [&str; 2], out: &mut Output) -> io::Result<()> {
    let sides = sides.map(|side| format!("{side} G calls/s"));
    let [left, right] = sides.each_ref().map(String::len);
    let figure = |value: Option<f64>| value.map_or("-".into(), |value| format!("{value:.3}"));
    let function = |timing: &Timing| {
        let rates = [&timing.ours, &timing.vendor];
        let [ours, vendor] = rates.map(|rate| figure(rate.as_ref().ok().map(|rate| rate / 1e9)));
        let why = rates.into_iter().find_map(|rate| rate.clone().err()).unwrap_or_default();
        let name = timing.definition.symbol.primary_name();
        let remark = match timing.copy {
            Some(copy) if why.is_empty() => format!("{:.3}", copy / 1e9),
            _ => why,
        };
        [name, format!("{ours:>left$}"), format!("{vendor:>right$}"), figure(ratio(timing)), remark]
    };
    let streams = timings.iter().any(|timing| timing.copy.is_some());
    let copy = if streams { "a copy's G calls/s" } else { "" };
    let header = ["function", &sides[0], &sides[1], "ratio", copy].map(String::from);
    out.table(&Vec::from_iter([header].into_iter().chain(timings.iter().map(function))))?;

    let rows = Vec::from_iter(families(timings).into_iter().map(|family| {
        let [mean, lowest] = [family.geometric_mean, family.lowest].map(Some).map(figure);
        [family.name.into(), family.compared.to_string(), mean, lowest, family.slowest]
    }));
    if !rows.is_empty() {
        let header = ["family", "compared", "geometric mean", "lowest", "at"].map(String::from);
        writeln!(out)?;
        out.table(&[vec![header], rows].concat())?;
    }
    out.flush()
}

fn object(device: &Wanted, description: &str, timings: &Timings) -> serde_json::Value {
    let Timings { against, functions: timings } = timings;
    let function = |timing: &Timing| {
        json!({
            "symbol": timing.definition.symbol.primary_name(),
            "family": timing.definition.symbol.family,
            "calls_per_second": timing.ours.as_ref().ok(),
            "skipped": timing.ours.as_ref().err(),
            "vendor_calls_per_second": timing.vendor.as_ref().ok(),
            "vendor_skipped": timing.vendor.as_ref().err(),
            "ratio": ratio(timing),
            "copy_calls_per_second": timing.copy,
        })
    };
    let family = |family: Family| {
        json!({
            "family": family.name,
            "compared": family.compared,
            "geometric_mean": family.geometric_mean,
            "lowest_ratio": family.lowest,
            "lowest_symbol": family.slowest,
        })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_family_counts_only_what_both_sides_ran() {
        let timing = |name, ours, vendor| {
            let definition = imf_gpu::catalogue::find(name).unwrap().0;
            Timing { definition, ours: Ok(ours), vendor, copy: None }
        };
        let families = families(&[
            timing("fadd_rd", 8.0, Ok(1.0)),
            timing("fadd_ru", 1.0, Ok(2.0)),
            timing("fadd_rz", 0.1, Err("none".into())),
            timing("popc", 1.0, Err("none".into())),
        ]);
        let [family] = &families[..] else { panic!("{} families", families.len()) };
        assert_eq!((family.compared, family.lowest, &*family.slowest), (2, 0.5, "__imf_fadd_ru"));
        approx::assert_abs_diff_eq!(family.geometric_mean, 2.0, epsilon = 1e-12);
    }
}

//! `imf bench`.

mod report;

use std::io::Write;
use std::path::PathBuf;

use imf_conformance::{DeviceName, SideName};
use imf_worker::Lost;
use serde_json::json;

use super::Selection;
use crate::device::{self, Choice, Patience, Wanted};
use crate::output::Output;
use crate::progress;
use crate::status::{Status, Stop};

/// Measure speed, beside the vendor's library
#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    selection: Selection,
    /// host, cuda[:N], opencl[:N], gpu or all [default: the first GPU, else host]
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
                let is_host = worker.origin.side.device == DeviceName::Host;
                let has_arrays = is_host && device.library.is_none() && timings.against.is_some();
                let arrays = has_arrays.then(|| "the array functions of imf.c".into());
                Ok((arrays.unwrap_or(worker.description), timings))
            });
            match &measured {
                Ok((description, timings)) if self.format == Format::Json => {
                    objects.push(report::object(&device, description, timings));
                }
                Ok((description, timings)) => report::print(&device, description, timings, out)?,
                Err(_) => {}
            }
            let lost = measured.map_or_else(Some, |(_, timings)| {
                let is_empty = timings.functions.iter().all(|timing| timing.ordinary.ours.is_err());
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

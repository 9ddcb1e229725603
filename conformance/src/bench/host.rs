//! The array functions on one core, beside a loop over the C library's function.

use std::time::{Duration, Instant};

use imf_catalogue::{Definition, HostFunction};
use imf_ir::eval::ColumnMut;

use super::trial::Trial;
use super::{REPEATS, Speed, Timing, Timings};
use crate::subject::Arrays;
use crate::{Error, Progress, vendor};

/// They fit in the second-level cache, and are too many for a branch predictor to learn.
const ROWS: usize = 1 << 15;

/// Without a C compiler, it times the evaluator.
pub(super) fn bench(
    definitions: &[&'static Definition],
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Timings, Error> {
    let (mut arrays, total) = (Arrays::new(), definitions.len());
    progress(Progress { done: 0, total, doing: "compiling" });
    let has_arrays = match arrays.build(definitions.iter().copied().filter(|it| Arrays::takes(it)))
    {
        Err(Error::Runtime(imf_runtime::Error::Missing(_))) => false,
        built => built.map(|()| true)?,
    };
    let speed = |trial: Trial| {
        if !has_arrays || !Arrays::takes(trial.definition) {
            let vendor = Err("timed in the evaluator".into());
            return Ok(Speed { ours: Ok(in_evaluator(trial)?), vendor });
        }
        let (ours, vendor) = arrays.time(trial.definition, &trial.inputs(ROWS))?;
        Ok(Speed { ours: Ok(ours), vendor: vendor.ok_or("the vendor has no such function".into()) })
    };
    let timing = |(done, &definition): (usize, &&'static Definition)| {
        progress(Progress { done, total, doing: &definition.symbol.name });
        let speeds = Trial::all(definition).into_iter().map(&speed);
        let mut mixes = speeds.collect::<Result<Vec<_>, Error>>()?;
        Ok(Timing { definition, ordinary: mixes.remove(0), mixes, copy: None })
    };
    let functions = definitions.iter().enumerate().map(timing).collect::<Result<_, Error>>()?;
    Ok(Timings { against: has_arrays.then(vendor::c_library_name), functions })
}

fn in_evaluator(trial: Trial) -> Result<f64, Error> {
    let (function, inputs) = (HostFunction::new(trial.definition), trial.inputs(ROWS));
    let mut results = vec![vec![0; ROWS]; trial.definition.symbol.signature.results().len()];
    let mut columns: Vec<ColumnMut> = results.iter_mut().map(|c| ColumnMut::Bits64(c)).collect();
    let mut best = Duration::MAX;
    for _ in 0..4 * REPEATS {
        let start = Instant::now();
        function.map(ROWS, &inputs.slice(0..ROWS), &mut columns)?;
        best = best.min(start.elapsed());
    }
    Ok(ROWS as f64 / best.as_secs_f64())
}

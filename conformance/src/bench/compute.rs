//! Compute-bound speed.

use std::time::{Duration, Instant};

use imf_gpu::catalogue::{Definition, HostFunction};
use imf_ir::eval::ColumnMut;

use super::side::kernel_name;
use super::{Programs, REPEATS, Speeds, best_speeds};
use crate::Error;
use crate::inputs::Domain;
use crate::kernels::timing;
use crate::subject::Driver;

/// A launch long enough to drown its overhead.
const LAUNCH: Duration = Duration::from_millis(4);

pub(super) fn time(
    driver: &mut Driver,
    programs: Programs,
    definition: &Definition,
) -> Result<Speeds, Error> {
    // Several full waves on a GPU, so that the last, partial one counts for little.
    let threads = driver.info.compute_units * if driver.info.gpu { 8192 } else { 2048 };
    let (kernel, mut totals) = (kernel_name(definition), vec![0; 4 * threads as usize]);
    let mut time = |program, rounds| {
        driver.launch((program, &kernel), threads, &[rounds, 1], &[], &mut totals)
    };

    let mut rounds = 4;
    if let Ok(ours) = programs[0] {
        time(ours, rounds)?;
        while rounds < 1 << 20 && time(ours, rounds)? < LAUNCH {
            rounds *= 2;
        }
    }
    let calls = f64::from(threads) * f64::from(rounds * timing::CALLS_A_ROUND);
    best_speeds(programs, |program| Ok(calls / time(program, rounds)?.as_secs_f64()))
}

pub(super) fn on_host(definition: &Definition) -> Result<f64, Error> {
    const ROWS: usize = 1 << 15;
    let (function, inputs) =
        (HostFunction::new(definition), Domain::of(definition).ordinary_sample(ROWS));
    let mut results = vec![vec![0; ROWS]; definition.symbol.signature.results().len()];
    let mut columns: Vec<ColumnMut> = results.iter_mut().map(|c| ColumnMut::Bits64(c)).collect();
    let mut best = Duration::MAX;
    for _ in 0..4 * REPEATS {
        let start = Instant::now();
        function.map(ROWS, &inputs.slice(0..ROWS), &mut columns)?;
        best = best.min(start.elapsed());
    }
    Ok(ROWS as f64 / best.as_secs_f64())
}

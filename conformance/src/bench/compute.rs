//! Compute-bound speed.

use std::time::Duration;

use imf_runtime::Argument;

use super::side::Kernel;
use super::trial::Trial;
use super::{Kernels, Speeds, best_speeds};
use crate::Error;
use crate::kernels::timing::{CALLS_A_ROUND, ROWS};
use crate::subject::Driver;

/// A launch long enough to drown its overhead.
const LAUNCH: Duration = Duration::from_millis(1);

pub(super) fn time(driver: &mut Driver, kernels: Kernels, trial: Trial) -> Result<Speeds, Error> {
    // Several full waves on a GPU, so that the last, partial one counts for little.
    let threads = driver.info.compute_units * if driver.info.gpu { 8192 } else { 2048 };
    let device = &mut driver.device;
    let inputs = trial.inputs(ROWS as usize).columns.concat();
    let inputs = device.upload(bytemuck::cast_slice(&inputs))?;
    let totals = device.upload(&vec![0; 4 * threads as usize])?;
    // A step would turn a mix's zeros, infinities and whole numbers into something else.
    let step = Argument::U32((!trial.is_mixed()).into());
    let mut time = |Kernel { program, name }: &Kernel, rounds| {
        let buffers = [inputs, totals].map(Argument::Buffer);
        device.launch(*program, name, threads, &[[Argument::U32(rounds), step], buffers].concat())
    };

    let mut rounds = [1, 1];
    for (kernel, rounds) in kernels.iter().zip(&mut rounds) {
        let Ok(kernel) = kernel else { continue };
        time(kernel, *rounds)?;
        while *rounds < 1 << 20 && time(kernel, *rounds)? < LAUNCH {
            *rounds *= 2;
        }
    }
    let speeds = best_speeds(kernels, |side, kernel| {
        let calls = f64::from(threads) * f64::from(rounds[side] * CALLS_A_ROUND);
        Ok(calls / time(kernel, rounds[side])?.as_secs_f64())
    });
    [inputs, totals].into_iter().for_each(|buffer| device.free(buffer));
    speeds
}

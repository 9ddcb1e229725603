//! Runs the trials' kernels.

use imf_runtime::{Argument, Device, Error, ProgramId, Shape, Unit};

use super::source;
use super::trials::Trial;
use crate::subject::Driver;

/// The threads of a block.
pub(crate) const BLOCK: usize = 256;

/// Why a trial stopped.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Wrong(String),
    #[error(transparent)]
    Device(#[from] Error),
}

/// Holds a value to the model's.
pub(crate) fn expect(found: u64, expected: u64, what: impl Fn() -> String) -> Result<(), Fault> {
    match found == expected {
        true => Ok(()),
        false => Err(Fault::Wrong(format!("{} is {found:#x}, expected {expected:#x}", what()))),
    }
}

/// The kernels of one form, loaded on a device.
pub(crate) struct Loaded {
    program: ProgramId,
    /// The macros that are 1 in the program.
    flags: Vec<&'static str>,
}

impl Loaded {
    pub fn new(driver: &mut Driver, units: &[Unit]) -> Result<Self, Error> {
        let mut loaded = Self { program: driver.device.load(units)?, flags: Vec::new() };
        let mut session = loaded.session(driver, source::FLAGS_KERNEL.into(), 0);
        let values = session.launch(&[[0; 4]; BLOCK], &mut [0])?;
        loaded.flags = source::flags().zip(values).filter(|it| it.1 == 1).map(|it| it.0).collect();
        Ok(loaded)
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }

    /// Runs a trial, and says how many threads it took: none, if the program lacks it.
    pub fn run(&self, driver: &mut Driver, trial: &Trial, number: u32) -> Result<u64, Fault> {
        if !trial.flags().all(|flag| self.has(flag)) {
            return Ok(0);
        }
        let mut session = self.session(driver, trial.kernel_name(), number);
        (trial.judge)(&mut session, trial.effect.symbol).map(|()| session.threads)
    }

    fn session<'a>(&self, driver: &'a mut Driver, kernel: String, case: u32) -> Session<'a> {
        Session {
            device: &mut *driver.device,
            program: self.program,
            current: (kernel, case),
            threads: 0,
            full_grid: (2048 * driver.info.compute_units as usize).max(1 << 15),
            is_cuda: driver.info.sm.is_some(),
        }
    }
}

/// The launches of one trial.
pub(crate) struct Session<'a> {
    device: &'a mut dyn Device,
    program: ProgramId,
    /// The kernel and case of the trial.
    current: (String, u32),
    /// How many it has launched.
    threads: u64,
    /// Enough threads to fill the device.
    pub full_grid: usize,
    pub is_cuda: bool,
}

impl Session<'_> {
    /// Runs a thread for each input, and gives their results.
    pub fn launch(&mut self, inputs: &[[u64; 4]], memory: &mut [u64]) -> Result<Vec<u64>, Error> {
        let shape =
            Shape { grid: [(inputs.len() / BLOCK) as u32, 1, 1], group: [BLOCK as u32, 1, 1] };
        self.launch_shaped(shape, inputs, memory)
    }

    pub fn launch_shaped(
        &mut self,
        shape: Shape,
        inputs: &[[u64; 4]],
        memory: &mut [u64],
    ) -> Result<Vec<u64>, Error> {
        let mut results = vec![u64::MAX; inputs.len()];
        let mut upload = |words: &[u64]| self.device.upload(bytemuck::cast_slice(words));
        let buffers = [upload(inputs.as_flattened())?, upload(memory)?, upload(&results)?];
        let (ref kernel, number) = self.current;
        let arguments = [&[Argument::U32(number)][..], &buffers.map(Argument::Buffer)].concat();
        self.device.launch_shaped(self.program, kernel, shape, &arguments)?;
        self.device.download(buffers[1], bytemuck::cast_slice_mut(memory))?;
        self.device.download(buffers[2], bytemuck::cast_slice_mut(&mut results))?;
        buffers.into_iter().for_each(|buffer| self.device.free(buffer));
        self.threads += inputs.len() as u64;
        Ok(results)
    }
}

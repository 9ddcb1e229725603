//! Runs the trials' kernels.

use imf_runtime::{Argument, Device, Error, Info, ProgramId, Shape, Unit};

use crate::source;
use crate::trials::Trial;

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

/// A device with the kernels loaded.
pub(crate) struct Session {
    device: Box<dyn Device>,
    program: ProgramId,
    /// The macros that are 1 in the program.
    flags: Vec<&'static str>,
    /// The kernel and case of the trial under way.
    current: (&'static str, u32),
    /// Enough threads to fill the device.
    pub full_grid: usize,
    pub is_cuda: bool,
}

impl Session {
    pub fn open(info: &Info, units: &[Unit]) -> Result<Self, Error> {
        let mut device = imf_runtime::open(info)?;
        let mut session = Self {
            program: device.load(units)?,
            device,
            flags: Vec::new(),
            current: (source::FLAGS_KERNEL, 0),
            full_grid: (2048 * info.compute_units as usize).max(1 << 15),
            is_cuda: info.sm.is_some(),
        };
        let values = session.launch(&[[0; 4]; BLOCK], &mut [0])?;
        session.flags = source::flags().zip(values).filter(|it| it.1 == 1).map(|it| it.0).collect();
        Ok(session)
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }

    /// Runs a trial, and says whether the program has it.
    pub fn run(&mut self, trial: &Trial, number: u32) -> Result<bool, Fault> {
        if !trial.flags().all(|flag| self.has(flag)) {
            return Ok(false);
        }
        self.current = (trial.kernel.name, number);
        (trial.judge)(self, &trial.definition.name).map(|()| true)
    }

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
        let (kernel, number) = self.current;
        let arguments = [&[Argument::U32(number)][..], &buffers.map(Argument::Buffer)].concat();
        self.device.launch_shaped(self.program, kernel, shape, &arguments)?;
        self.device.download(buffers[1], bytemuck::cast_slice_mut(memory))?;
        self.device.download(buffers[2], bytemuck::cast_slice_mut(&mut results))?;
        buffers.into_iter().for_each(|buffer| self.device.free(buffer));
        Ok(results)
    }
}

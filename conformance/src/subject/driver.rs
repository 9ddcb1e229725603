//! A device that compiles: loading programs on it, and launching them.

use imf_ir::Function;
use imf_runtime::{Argument, Device, GROUP, Info, ProgramId, Shape};
use imf_xe::{Console, Reading};
use rayon::prelude::*;

use super::calls::Entry;
use super::{Contrary, DeviceName, Form, Found, Joining, Library, Program, Tamper};
use crate::kernels::Callee;
use crate::{Batch, Error};

/// What a result is until the kernel stores it: one that it fails to store must not pass for a zero.
pub(crate) const UNWRITTEN: u64 = 0xdead_dead_dead_dead;

/// How many threads a launch has. It may get more, to fill the last work-group.
#[derive(Clone, Copy)]
pub(crate) enum Threads {
    AtLeast(u32),
    /// The size of a work-group, then the number.
    InGroupsOf(u32, u32),
}

impl From<u32> for Threads {
    fn from(threads: u32) -> Self {
        Self::AtLeast(threads)
    }
}

/// Kernels, and what they call.
pub(crate) struct Request {
    pub kernels: Vec<Function>,
    pub callees: Vec<Callee>,
}

pub(crate) struct Driver {
    pub info: Info,
    pub tamper: Option<Tamper>,
    pub library: Option<Library>,
    pub device: Box<dyn Device>,
    /// That of an interpreted device.
    pub(super) console: Option<Console>,
    pub(super) entries: Vec<Entry>,
}

impl Driver {
    pub fn open(name: DeviceName, info: Info, library: Option<Library>) -> Result<Self, Error> {
        let (device, console) = match name {
            DeviceName::Xe(gpu) => {
                imf_xe::open(gpu).map(|(device, console)| (device, Some(console)))?
            }
            _ => (imf_runtime::open(&info)?, None),
        };
        Ok(Self { device, console, info, tamper: None, library, entries: Vec::new() })
    }

    pub fn load(
        &mut self,
        form: Form,
        kernels: Vec<Function>,
        callees: &[Callee],
        joining: Joining,
    ) -> Result<ProgramId, Error> {
        Ok(self.load_all(form, &[Request { kernels, callees: callees.to_vec() }], joining)?[0])
    }

    /// Compiles several programs, side by side if the device can.
    pub fn load_all(
        &mut self,
        form: Form,
        requests: &[Request],
        joining: Joining,
    ) -> Result<Vec<ProgramId>, Error> {
        let (tamper, library) = (self.tamper, self.library.as_ref());
        let units = |Request { kernels, callees }: &Request| {
            Program { form, kernels, callees, tamper, library }.units(joining)
        };
        let programs = requests.par_iter().map(units).collect::<Result<Vec<_>, _>>()?;
        self.console.iter().for_each(|console| console.compile_ahead(&programs));
        programs.iter().map(|units| Ok(self.device.load(units)?)).collect()
    }

    pub fn unload(&mut self, program: ProgramId) {
        self.device.unload(program);
    }

    /// Runs a kernel on `numbers`, then `inputs`, then `output`, which is copied there and back.
    pub fn launch(
        &mut self,
        kernel: (ProgramId, &str),
        threads: impl Into<Threads>,
        numbers: &[u32],
        inputs: &[&[u8]],
        output: &mut [u8],
    ) -> Result<Option<Contrary>, Error> {
        let threads = threads.into();
        let Some(console) = self.console.clone() else {
            return self.launch_once(kernel, threads, numbers, inputs, output).map(|()| None);
        };
        let mut other = output.to_vec();
        self.launch_once(kernel, threads, numbers, inputs, output)?;
        let questions = console.take_tally().questions;
        if questions.is_empty() {
            return Ok(None);
        }
        console.set_reading(Reading::Contrary);
        let ending = self.launch_once(kernel, threads, numbers, inputs, &mut other);
        console.set_reading(Reading::Intended);
        console.take_tally();
        ending?;
        let questions = Vec::from_iter(questions.iter().map(ToString::to_string)).join(", or ");
        Ok((other != output).then_some(Contrary { output: other, questions }))
    }

    fn launch_once(
        &mut self,
        (program, kernel): (ProgramId, &str),
        threads: Threads,
        numbers: &[u32],
        inputs: &[&[u8]],
        output: &mut [u8],
    ) -> Result<(), Error> {
        let mut buffers = Vec::new();
        let mut run = || {
            for bytes in inputs.iter().chain([&&*output]) {
                buffers.push(self.device.upload(bytes)?);
            }
            let numbers = numbers.iter().copied().map(Argument::U32);
            let arguments: Vec<_> =
                numbers.chain(buffers.iter().copied().map(Argument::Buffer)).collect();
            match threads {
                Threads::AtLeast(threads) => {
                    self.device.launch(program, kernel, threads.next_multiple_of(GROUP), &arguments)
                }
                Threads::InGroupsOf(size, threads) => {
                    let shape = Shape { grid: [threads.div_ceil(size), 1, 1], group: [size, 1, 1] };
                    self.device.launch_shaped(program, kernel, shape, &arguments)
                }
            }?;
            self.device.download(buffers[inputs.len()], output)
        };
        let ending = run();
        buffers.into_iter().for_each(|buffer| self.device.free(buffer));
        Ok(ending?)
    }

    /// Runs a kernel whose output is `width` columns of `rows` 64-bit words.
    pub fn results(
        &mut self,
        kernel: (ProgramId, &str),
        threads: Threads,
        numbers: &[u32],
        inputs: &[&[u8]],
        (rows, width): (usize, usize),
    ) -> Result<Found, Error> {
        let mut results = vec![UNWRITTEN; rows * width];
        let output = bytemuck::cast_slice_mut(&mut results);
        let contrary = self.launch(kernel, threads, numbers, inputs, output)?;
        Ok(Found { results: Batch::of_words(rows, &results), contrary })
    }
}

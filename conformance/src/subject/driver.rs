//! A device that compiles, and the kernels loaded on it.

use std::ops::Range;
use std::time::Duration;

use imf_abi::AddressSpace;
use imf_gpu::catalogue::Definition;
use imf_ir::{Function, Space};
use imf_runtime::{Argument, Device, GROUP, Info, ProgramId, Shape};
use imf_xe::{Console, Reading};
use rayon::prelude::*;

use super::{DeviceName, Form, Joining, Library, Program, Tamper};
use crate::inputs::Domain;
use crate::kernels::probe::{self, Probe};
use crate::kernels::{Callee, apply, sweep};
use crate::observe::Standard;
use crate::{Batch, Error};

/// More callees in a kernel make compilers slower than more kernels do.
const CALLEES_A_KERNEL: usize = 32;
const KERNELS_A_PROGRAM: usize = 2;

/// Seconds of one core's work, so that a sweep is not taken for a hang.
const BLOCKS_A_CPU_LAUNCH: usize = 1 << 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Apply,
    Sweep(Standard),
}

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

/// The output of a launch under the other answers to what only hardware can settle.
pub(crate) struct Contrary {
    output: Vec<u8>,
    /// The open questions that the launch met.
    pub questions: String,
}

impl Contrary {
    /// The output of a launch that gave `found` under the intended answers.
    pub fn beside(&self, found: &Batch) -> Batch {
        let words = bytemuck::pod_collect_to_vec(&self.output);
        Batch { rows: found.rows, columns: words.chunks(found.rows).map(<[u64]>::to_vec).collect() }
    }
}

/// Where one export can be called.
#[derive(Clone)]
struct Entry {
    key: (Form, Purpose, String),
    program: ProgramId,
    kernel: String,
    selector: u32,
}

pub(crate) struct Driver {
    pub info: Info,
    pub tamper: Option<Tamper>,
    pub library: Option<Library>,
    pub device: Box<dyn Device>,
    /// That of an interpreted device.
    console: Option<Console>,
    pub contrary: Option<Contrary>,
    entries: Vec<Entry>,
}

impl Driver {
    pub fn open(name: DeviceName, info: Info, library: Option<Library>) -> Result<Self, Error> {
        let (device, console) = match name {
            DeviceName::Xe(gpu) => {
                imf_xe::open(gpu).map(|(device, console)| (device, Some(console)))?
            }
            _ => (imf_runtime::open(&info)?, None),
        };
        Ok(Self {
            device,
            console,
            contrary: None,
            info,
            tamper: None,
            library,
            entries: Vec::new(),
        })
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
    ) -> Result<Duration, Error> {
        let threads = threads.into();
        let Some(console) = self.console.clone() else {
            return self.launch_once(kernel, threads, numbers, inputs, output);
        };
        let mut other = output.to_vec();
        let time = self.launch_once(kernel, threads, numbers, inputs, output)?;
        let questions = console.take_tally().questions;
        if !questions.is_empty() {
            console.set_reading(Reading::Contrary);
            let ending = self.launch_once(kernel, threads, numbers, inputs, &mut other);
            console.set_reading(Reading::Intended);
            console.take_tally();
            if ending.map(|_| other != output)? {
                let questions =
                    Vec::from_iter(questions.iter().map(ToString::to_string)).join(", or ");
                self.contrary = Some(Contrary { output: other, questions });
            }
        }
        Ok(time)
    }

    fn launch_once(
        &mut self,
        (program, kernel): (ProgramId, &str),
        threads: Threads,
        numbers: &[u32],
        inputs: &[&[u8]],
        output: &mut [u8],
    ) -> Result<Duration, Error> {
        let mut buffers = Vec::new();
        let mut run = || {
            for bytes in inputs.iter().chain([&&*output]) {
                buffers.push(self.device.upload(bytes)?);
            }
            let numbers = numbers.iter().copied().map(Argument::U32);
            let arguments: Vec<_> =
                numbers.chain(buffers.iter().copied().map(Argument::Buffer)).collect();
            let time = match threads {
                Threads::AtLeast(threads) => {
                    self.device.launch(program, kernel, threads.next_multiple_of(GROUP), &arguments)
                }
                Threads::InGroupsOf(size, threads) => {
                    let shape = Shape { grid: [threads.div_ceil(size), 1, 1], group: [size, 1, 1] };
                    self.device.launch_shaped(program, kernel, shape, &arguments)
                }
            }?;
            self.device.download(buffers[inputs.len()], output).map(|()| time)
        };
        let time = run();
        buffers.into_iter().for_each(|buffer| self.device.free(buffer));
        Ok(time?)
    }

    /// Runs a kernel whose output is `width` columns of `rows` 64-bit words.
    pub fn results(
        &mut self,
        kernel: (ProgramId, &str),
        threads: Threads,
        numbers: &[u32],
        inputs: &[&[u8]],
        (rows, width): (usize, usize),
    ) -> Result<Batch, Error> {
        self.contrary = None;
        let mut results = vec![UNWRITTEN; rows * width];
        self.launch(kernel, threads, numbers, inputs, bytemuck::cast_slice_mut(&mut results))?;
        Ok(Batch { rows, columns: results.chunks(rows).map(<[u64]>::to_vec).collect() })
    }

    fn find(&self, form: Form, purpose: Purpose, callee: &Callee) -> Option<&Entry> {
        let wanted = (form, purpose, &callee.name);
        self.entries.iter().find(|Entry { key, .. }| (key.0, key.1, &key.2) == wanted)
    }

    /// Compiles one program for those of `callees` that have no kernel yet.
    pub fn prepare(
        &mut self,
        form: Form,
        purpose: Purpose,
        callees: &[Callee],
    ) -> Result<(), Error> {
        let shares_kernel = |a: &Definition, b: &Definition| match purpose {
            Purpose::Apply => a.symbol.signature.array() == b.symbol.signature.array(),
            Purpose::Sweep(_) => Domain::of(a) == Domain::of(b),
        };
        let mut groups: Vec<Vec<Callee>> = Vec::new();
        for callee in callees {
            let grouped = groups.iter().flatten().any(|other| other.name == callee.name);
            if grouped || self.find(form, purpose, callee).is_some() {
                continue;
            }
            let has_room = |group: &&mut Vec<Callee>| {
                group.len() < CALLEES_A_KERNEL
                    && shares_kernel(group[0].definition, callee.definition)
            };
            match groups.iter_mut().find(has_room) {
                Some(group) => group.push(callee.clone()),
                None => groups.push(vec![callee.clone()]),
            }
        }
        // A driver's link has a fixed cost, and Intel's offline compiler can run many at once.
        let at_once = if self.console.is_some() { KERNELS_A_PROGRAM } else { usize::MAX };
        let name = |index: usize| format!("kernel{}", index % at_once);
        let kernel = |(index, group): (usize, &Vec<Callee>)| match purpose {
            Purpose::Apply => apply::kernel(&name(index), group),
            Purpose::Sweep(standard) => sweep::kernel(&name(index), group, standard),
        };
        let request = |groups: &[Vec<Callee>]| Request {
            kernels: groups.iter().enumerate().map(kernel).collect(),
            callees: groups.concat(),
        };
        let requests = Vec::from_iter(groups.chunks(at_once).map(request));
        let programs = self.load_all(form, &requests, Joining::Linked)?;
        for (index, group) in groups.into_iter().enumerate() {
            self.entries.extend(group.into_iter().zip(0..).map(|(callee, selector)| Entry {
                key: (form, purpose, callee.name),
                program: programs[index / at_once],
                kernel: name(index),
                selector,
            }));
        }
        Ok(())
    }

    fn entry(&mut self, form: Form, purpose: Purpose, callee: &Callee) -> Result<Entry, Error> {
        self.prepare(form, purpose, std::slice::from_ref(callee))?;
        Ok(self.find(form, purpose, callee).expect("just prepared").clone())
    }

    /// Arrays from the host lie in global memory, so that export stands in for the other spaces.
    pub fn applicable(form: Form, callee: Callee) -> Callee {
        let takes_array = callee.definition.symbol.signature.array().is_some();
        match callee.space {
            Space::Private | Space::Local if takes_array => {
                form.callee_for(callee.definition, AddressSpace::Global)
            }
            _ => callee,
        }
    }

    pub fn evaluate(
        &mut self,
        form: Form,
        callee: &Callee,
        inputs: &Batch,
    ) -> Result<Batch, Error> {
        let Entry { program, kernel, selector, .. } = self.entry(form, Purpose::Apply, callee)?;
        let (signature, rows) = (&callee.definition.symbol.signature, inputs.rows);
        let (arguments, elements) = inputs.columns.split_at(signature.arguments().len());
        let size = signature.array().map_or(0, |kind| kind.bits() as usize / 8);
        let mut arrays = Vec::with_capacity(rows * elements.len() * size);
        for row in 0..rows {
            elements.iter().for_each(|column| arrays.extend(&column[row].to_le_bytes()[..size]));
        }
        self.results(
            (program, &kernel),
            Threads::AtLeast(rows as u32),
            &[selector, rows as u32, elements.len() as u32],
            &[bytemuck::cast_slice(&arguments.concat()), &arrays],
            (rows, signature.results().len()),
        )
    }

    /// The digest of each of some blocks of the sweep.
    pub fn sweep(
        &mut self,
        form: Form,
        standard: Standard,
        callee: &Callee,
        blocks: Range<usize>,
    ) -> Result<Vec<u64>, Error> {
        let Entry { program, kernel, selector, .. } =
            self.entry(form, Purpose::Sweep(standard), callee)?;
        let mut digests = vec![0u64; blocks.len()];
        let at_once = if self.info.gpu && self.console.is_none() {
            blocks.len().max(1)
        } else {
            BLOCKS_A_CPU_LAUNCH
        };
        for (digests, first) in digests.chunks_mut(at_once).zip(blocks.step_by(at_once)) {
            let (threads, numbers) = (digests.len() as u32 * GROUP, [selector, first as u32]);
            let output = bytemuck::cast_slice_mut(digests);
            self.launch((program, &kernel), threads, &numbers, &[], output)?;
        }
        Ok(digests)
    }

    pub fn probe(&mut self, form: Form) -> Result<Probe, Error> {
        let program = self.load(form, vec![probe::kernel()], &[], Joining::Inlined)?;
        let mut values = probe::OPERANDS;
        self.launch((program, probe::NAME), 1, &[], &[], bytemuck::cast_slice_mut(&mut values))?;
        self.unload(program);
        Ok(Probe::read(values))
    }
}

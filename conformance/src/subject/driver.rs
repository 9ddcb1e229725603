//! A device that compiles, and the kernels loaded on it.

use std::ops::Range;
use std::time::Duration;

use imf_abi::AddressSpace;
use imf_gpu::catalogue::Definition;
use imf_ir::{Function, Space};
use imf_runtime::{Argument, Device, GROUP, Info, ProgramId, Shape};

use super::{Form, Joining, Library, Program, Tamper};
use crate::inputs::Domain;
use crate::kernels::probe::{self, Probe};
use crate::kernels::{Callee, apply, sweep};
use crate::observe::Standard;
use crate::{Batch, Error};

/// More callees in a kernel make compilers slower than more kernels do.
const CALLEES_A_KERNEL: usize = 32;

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
    entries: Vec<Entry>,
}

impl Driver {
    pub fn open(info: Info, library: Option<Library>) -> Result<Self, Error> {
        let device = imf_runtime::open(&info)?;
        Ok(Self { device, info, tamper: None, library, entries: Vec::new() })
    }

    pub fn load(
        &mut self,
        form: Form,
        kernels: Vec<Function>,
        callees: &[Callee],
        joining: Joining,
    ) -> Result<ProgramId, Error> {
        let (tamper, library) = (self.tamper, self.library.as_ref());
        let program = Program { form, kernels: &kernels, callees, tamper, library };
        Ok(self.device.load(&program.units(joining)?)?)
    }

    pub fn unload(&mut self, program: ProgramId) {
        self.device.unload(program);
    }

    /// Runs a kernel on `numbers`, then `inputs`, then `output`, which is copied there and back.
    pub fn launch(
        &mut self,
        (program, kernel): (ProgramId, &str),
        threads: impl Into<Threads>,
        numbers: &[u32],
        inputs: &[&[u8]],
        output: &mut [u8],
    ) -> Result<Duration, Error> {
        let (threads, mut buffers) = (threads.into(), Vec::new());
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
        if groups.is_empty() {
            return Ok(());
        }
        let name = |index: usize| format!("kernel{index}");
        let kernels = groups.iter().enumerate().map(|(index, group)| match purpose {
            Purpose::Apply => apply::kernel(&name(index), group),
            Purpose::Sweep(standard) => sweep::kernel(&name(index), group, standard),
        });
        let program = self.load(form, kernels.collect(), &groups.concat(), Joining::Linked)?;
        for (index, group) in groups.into_iter().enumerate() {
            self.entries.extend(group.into_iter().zip(0..).map(|(callee, selector)| Entry {
                key: (form, purpose, callee.name),
                program,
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
        let at_once = if self.info.gpu { blocks.len().max(1) } else { BLOCKS_A_CPU_LAUNCH };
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

//! The kernels by which a driver calls the library: which are loaded, and running them.

use std::ops::Range;

use imf_abi::AddressSpace;
use imf_catalogue::Definition;
use imf_ir::Space;
use imf_runtime::{GROUP, ProgramId};

use super::driver::{Driver, Request, Threads};
use super::{Contrary, Form, Found, Joining};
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

/// Where one export can be called.
#[derive(Clone)]
pub(super) struct Entry {
    key: (Form, Purpose, String),
    program: ProgramId,
    kernel: String,
    selector: u32,
}

impl Driver {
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
    ) -> Result<Found, Error> {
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
    ) -> Result<(Vec<u64>, Option<Contrary>), Error> {
        let Entry { program, kernel, selector, .. } =
            self.entry(form, Purpose::Sweep(standard), callee)?;
        let (mut digests, mut contrary) = (vec![0u64; blocks.len()], None);
        let at_once = if self.info.gpu && self.console.is_none() {
            blocks.len().max(1)
        } else {
            BLOCKS_A_CPU_LAUNCH
        };
        for (digests, first) in digests.chunks_mut(at_once).zip(blocks.step_by(at_once)) {
            let (threads, numbers) = (digests.len() as u32 * GROUP, [selector, first as u32]);
            let output = bytemuck::cast_slice_mut(digests);
            contrary =
                self.launch((program, &kernel), threads, &numbers, &[], output)?.or(contrary);
        }
        Ok((digests, contrary))
    }

    pub fn probe(&mut self, form: Form) -> Result<Probe, Error> {
        let program = self.load(form, vec![probe::kernel()], &[], Joining::Inlined)?;
        let mut values = probe::OPERANDS;
        self.launch((program, probe::NAME), 1, &[], &[], bytemuck::cast_slice_mut(&mut values))?;
        self.unload(program);
        Ok(Probe::read(values))
    }
}

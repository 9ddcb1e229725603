//! Indices in three dimensions, and the barriers of a block.

use imf_abi::Symbol;
use imf_catalogue::Effect;
use imf_runtime::Shape;

use super::{Kernel, Trial, random};
use crate::effects::launch::{BLOCK, Fault, Session, expect};
use crate::effects::model::block as model;
use crate::effects::source::keep;

pub(super) const KERNEL: Kernel = Kernel::plain("blocks");

/// PoCL 7.1 crashes on a launch in three dimensions of a kernel that has work-group functions.
pub(super) const INDICES: Kernel = Kernel::plain("indices");

/// No two of its numbers are equal.
const SHAPE: Shape = Shape { grid: [3, 5, 7], group: [8, 4, 2] };
const BLOCKS: usize = 32;

pub(super) fn trial(one: &'static Effect) -> Trial {
    let argument = if one.symbol.signature.parameters.is_empty() { "" } else { "(int)a" };
    let call =
        keep(one.symbol.signature.returns, &format!("{}({argument})", one.symbol.primary_name()));
    if one.symbol.family == "nvvm-index" {
        return Trial::new(one, &INDICES, call, index);
    }
    let code = format!(
        "shared[l] = b; memory[t] = c; {call} r |= (shared[255 - l] ^ memory[t ^ 255]) << 32;"
    );
    Trial::new(one, &KERNEL, code, barrier)
}

fn index(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let extent = [0, 1, 2].map(|axis| (SHAPE.grid[axis] * SHAPE.group[axis]) as usize);
    let found = session.launch_shaped(SHAPE, &vec![[0; 4]; extent.iter().product()], &mut [0])?;
    found.into_iter().enumerate().try_for_each(|(thread, found)| {
        expect(found, model::index(&symbol.name, SHAPE, thread).into(), || {
            format!("thread {thread}")
        })
    })
}

/// Each thread also reads what its mirror image wrote before the barrier.
fn barrier(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let mut random = random(&symbol.name);
    let inputs = Vec::from_iter((0..BLOCKS * BLOCK).map(|thread| {
        let (block, is_chosen) = (thread / BLOCK, thread % BLOCK == thread / BLOCK * 7);
        let holds = [true, false, is_chosen, !is_chosen, random.bool()][block % 5];
        [u64::from(holds) << random.u32(..32), random.u32(..).into(), random.u32(..).into(), 0]
    }));
    let found = session.launch(&inputs, &mut vec![0; inputs.len()])?;
    found.into_iter().enumerate().try_for_each(|(thread, found)| {
        let block = &inputs[thread - thread % BLOCK..][..BLOCK];
        let count = block.iter().filter(|input| input[0] != 0).count();
        let vote = model::vote(&symbol.name, count, BLOCK);
        let [_, b, c, _] = block[BLOCK - 1 - thread % BLOCK];
        expect(found, (b ^ c) << 32 | vote, || format!("thread {thread}"))
    })
}

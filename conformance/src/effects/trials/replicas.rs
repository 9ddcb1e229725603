//! Reductions into several replicas, alone and under contention.

use imf_abi::Symbol;
use imf_catalogue::Effect;
use imf_package::sync::c_type;

use super::operands::{self, LONERS, read};
use super::{Kernel, Trial, random};
use crate::effects::launch::{Fault, Session, expect};
use crate::effects::model::update::Update;
use crate::effects::source::from_bits;

const REPLICAS: usize = 3;

/// a is a byte offset into each replica, b the operand, and c the count. The addresses stand in
/// private memory and, behind the replicas, in global memory.
pub(super) const KERNEL: Kernel = Kernel {
    attribute: "UNVECTORISED ",
    before: "GLOBAL u8 *own[3];
  GLOBAL u8 *GLOBAL *listed = (GLOBAL u8 *GLOBAL *)(memory + 3 * (EXTENT(0) + t));
  for (int i = 0; i < 3; i++) listed[i] = own[i] = (GLOBAL u8 *)(memory + i * EXTENT(0)) + a;",
    ..Kernel::plain("replicas")
};

pub(super) fn trials(one: &'static Effect) -> Vec<Trial> {
    let kind = one.symbol.signature.parameters[0].kind();
    let (name, ty, x) = (one.symbol.primary_name(), c_type(kind), from_bits(kind, "b"));
    let call = |space, list| format!("{name}((GLOBAL {ty} *const {space} *){list}, (int)c, {x});");
    let named = format!("if (d) {} else {}", call("GLOBAL", "listed"), call("PRIVATE", "own"));
    let trial = |(code, space)| Trial::new(one, &KERNEL, code, judge).in_space(space);
    [(named, "GLOBAL"), (call("GENERIC", "own"), "GENERIC")].map(trial).into()
}

fn judge(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let (mut random, update, threads) =
        (random(&symbol.name), Update::named(&symbol.name), LONERS + session.full_grid);
    let mut expected =
        [(); REPLICAS].map(|()| operands::memory(&update, threads, &mut random)).concat();
    let mut found = expected.clone();
    found.resize(2 * expected.len(), 0);
    let inputs = Vec::from_iter((0..threads).map(|thread| {
        let offset = operands::offset(&update, thread, threads, &mut random);
        let (x, count) =
            (operands::value(&update, thread, &mut random), random.i64(-1..=REPLICAS as i64));
        for replica in expected.chunks_mut(threads).take(count.max(0) as usize) {
            let old = read(&update, replica, offset);
            replica[offset / 8] ^= (old ^ update.apply(old, x, 0)) << (8 * (offset % 8));
        }
        [offset as u64, x, count as u64, random.bool().into()]
    }));
    session.launch(&inputs, &mut found)?;
    found.into_iter().zip(expected).enumerate().try_for_each(|(i, (found, expected))| {
        expect(found, expected, || format!("word {} of replica {}", i % threads, i / threads))
    })
}

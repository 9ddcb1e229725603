//! Atomics, alone on an address and under contention from a full grid.

use imf_abi::Symbol;
use imf_catalogue::Effect;
use imf_package::sync::c_type;

use super::operands::{self, LONERS, read};
use super::{Kernel, Trial, random};
use crate::effects::launch::{BLOCK, Fault, Session, expect};
use crate::effects::model::update::Update;
use crate::effects::source::{from_bits, keep};

/// a is a byte offset, and b and c are the operands. If d is set, the block works on a copy of its
/// words in local memory.
pub(super) const KERNEL: Kernel = Kernel {
    before: "if (d) shared[l] = memory[t];
  BARRIER;
  GLOBAL u8 *far = (GLOBAL u8 *)memory + a;
  LOCAL u8 *near = (LOCAL u8 *)shared + a % 2048;",
    after: "BARRIER;\n  if (d) memory[t] = shared[l];",
    ..Kernel::plain("atomics")
};

pub(super) fn trials(one: &'static Effect) -> Vec<Trial> {
    let (name, kind) = (one.symbol.primary_name(), one.symbol.signature.parameters[0].kind());
    let [x, y] = ["b", "c"].map(|bits| from_bits(kind, bits));
    let call = |space: &str, pointer: &str| {
        let pointer = format!("({space} {} *){pointer}", c_type(kind));
        let call = |operands: &str| keep(Some(kind), &format!("{name}({pointer}, {operands})"));
        if one.symbol.mode != "cas" {
            return call(&x);
        }
        // A contender first looks, so that it has a chance, and reports what it then expects.
        let (look, swap) = (call("0, 0"), call(&format!("{x}, {y}")));
        format!("if (t >= {LONERS}) {{ {look} memory[EXTENT(0) + t] = b = r; }} {swap}")
    };
    let named =
        format!("if (d) {{ {} }} else {{ {} }}", call("LOCAL", "near"), call("GLOBAL", "far"));
    let generic = call("GENERIC", "(d ? (u8 *)near : (u8 *)far)");
    let trial = |code, space: &'static str| {
        let judge = move |session: &mut Session, symbol: &Symbol| {
            let mut update = Update::named(&symbol.name);
            judge(session, symbol, update, false)?;
            update.within_block = true;
            // OpenCL cannot always tell where a generic pointer points.
            update.flushes = space == "GENERIC" && !session.is_cuda;
            judge(session, symbol, update, true)
        };
        Trial::new(one, &KERNEL, code, judge).in_space(space)
    };
    vec![trial(named, "GLOBAL"), trial(generic, "GENERIC")]
}

/// Atomic updates of an address form a chain, in which each takes the value that another left. So
/// the first value and all that were left are, as a multiset, all that were taken and the last
/// value. A lost update breaks this. Sums of hashes stand for the multisets.
fn judge(
    session: &mut Session,
    symbol: &Symbol,
    update: Update,
    is_local: bool,
) -> Result<(), Fault> {
    let (mut random, threads) = (random(&symbol.name), LONERS + session.full_grid);
    let first = operands::memory(&update, threads, &mut random);
    let inputs = Vec::from_iter((0..threads).map(|thread| {
        let offset = operands::offset(&update, thread, threads, &mut random);
        let [x, y] = [(); 2].map(|()| operands::value(&update, thread, &mut random));
        let x =
            if thread < LONERS && random.u32(..4) == 0 { read(&update, &first, offset) } else { x };
        [offset as u64, x, y, is_local.into()]
    }));
    let is_exchange = symbol.mode == "cas";
    let mut last = first.clone();
    last.resize(if is_exchange { 2 * threads } else { threads }, 0);
    let taken = session.launch(&inputs, &mut last)?;

    let hash = |bits: u64| {
        let mixed = (update.canonical(bits) ^ 0x5555).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    let place = if is_local { "local" } else { "global" };
    let mut balance = vec![0u64; 8 * threads / update.bytes];
    for (thread, (&[offset, x, y, _], old)) in inputs.iter().zip(taken).enumerate() {
        let offset = offset as usize;
        let x = if is_exchange && thread >= LONERS { last[threads + thread] } else { x };
        let left = update.apply(old, x, y);
        if thread < LONERS {
            let before = read(&update, &first, offset);
            let what =
                |it| format!("the {it} value in {place} memory, from {before:#x} with {x:#x},");
            let after = read(&update, &last, offset);
            expect(update.canonical(old), update.canonical(before), || what("returned"))?;
            expect(update.canonical(after), update.canonical(left), || what("stored"))?;
        }
        let sum = &mut balance[offset / update.bytes];
        *sum = sum.wrapping_add(hash(left)).wrapping_sub(hash(old));
    }
    let is_sound = |&(i, sum): &(usize, &u64)| {
        let [first, last] =
            [&first, &last].map(|memory| hash(read(&update, memory, i * update.bytes)));
        sum.wrapping_add(first) == last
    };
    balance.iter().enumerate().find(|it| !is_sound(it)).map_or(Ok(()), |(i, _)| {
        let (byte, blocks) = (i * update.bytes, threads / BLOCK);
        Err(Fault::Wrong(format!(
            "{blocks} blocks lose or invent an update of byte {byte} of {place} memory"
        )))
    })
}

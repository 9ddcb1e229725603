//! Exact sums. Each block has two accumulators in memory, `s` and `other`.

mod terms;

use fastrand::Rng;
use imf_abi::{Kind, Symbol};
use imf_catalogue::Effect;
use imf_package::sync::c_type;
use terms::{any_term, hard_sums, unsettled};

use super::{Kernel, Trial, random};
use crate::effects::launch::{BLOCK, Fault, Session, expect};
use crate::effects::model::sum::{Exact, Layout};
use crate::effects::source::{from_bits, keep};

/// The words of a block. `other` starts halfway.
const PLACE: usize = 2 * BLOCK;

/// Input d is the number of the thread's place.
pub(super) const KERNEL: Kernel = Kernel {
    attribute: "UNVECTORISED ",
    before: "SHARED u64 staged[512]; GLOBAL u64 *place = memory + 512 * d;",
    ..Kernel::plain("sums")
};

/// The block also has its `s` in local memory.
pub(super) const STAGING_KERNEL: Kernel = Kernel {
    name: "staged_sums",
    attribute: "UNVECTORISED ",
    before: "SHARED u64 staged[512]; GLOBAL u64 *place = memory + 512 * d; int is_staged = 0; \
             staged[l] = place[l]; BARRIER;",
    after: "BARRIER; if (is_staged) place[l] = staged[l];",
};

pub(super) const WARP_KERNEL: Kernel =
    Kernel { attribute: "IMF_WARP_KERNEL ", ..Kernel::plain("warp_sums") };

pub(super) fn trials(one: &'static Effect) -> Vec<Trial> {
    let (symbol, name) = (one.symbol, one.symbol.primary_name());
    let (format, ty) =
        (symbol.format.expect("a float"), c_type(symbol.signature.parameters[0].kind()));
    let own = format!("{ty} own = *(GLOBAL {ty} *)(memory + 512 * b + 256);");
    if symbol.mode == "warp_merge" {
        let code = format!(
            "if (a >> l % 32 & l < 32) {{ {own} {name}(&own, (unsigned)a); \
             if (l == c) *(GLOBAL {ty} *)(memory + 512 * d) = own; }}"
        );
        return vec![Trial::new(one, &WARP_KERNEL, code, merges)];
    }
    let factors = |x: &str, y: &str| match symbol.mode.ends_with("product") {
        true => format!("{}, {}", from_bits(format, x), from_bits(format, y)),
        false => from_bits(format, x),
    };
    let (call, judge): (_, fn(&mut Session, &Symbol) -> _) = match symbol.mode {
        "add" | "add_product" => {
            let factors = factors("in[4 * (t + i)]", "in[4 * (t + i) + 1]");
            (format!("for (unsigned i = 0; i < c; i++) {name}(s, {factors});"), additions)
        }
        "atomic_add" | "atomic_add_product" => {
            (format!("if (l < c) {name}(s, {});", factors("a", "b")), additions)
        }
        "atomic_merge" | "block_merge" => (format!("{own} {name}(s, &own);"), merges),
        "merge" => (format!("{name}(s, other);"), readings),
        _ => (keep(symbol.signature.returns, &format!("{name}(s)")), readings),
    };
    let is_alone = !symbol.mode.starts_with("atomic") && symbol.mode != "block_merge";
    let trial = |space: &str, before: &str, [s, other]: [&str; 2], after: &str| {
        let code = format!(
            "if ({}) {{ {before} {space} {ty} *s = ({space} {ty} *)({s}), \
             *other = ({space} {ty} *)({other}); (void)other; {call} {after} }}",
            if is_alone { "l == 0" } else { "1" },
        );
        let kernel = match symbol.mode {
            "block_merge" => &STAGING_KERNEL,
            _ if space == "LOCAL" && !is_alone => &STAGING_KERNEL,
            _ => &KERNEL,
        };
        Trial::new(one, kernel, code, judge)
    };
    // The compiler cannot tell where this points.
    let either = "u64 *p = place; if (d >> 32) p = staged;";
    let mut trials = vec![
        trial("GLOBAL", "", ["place", "place + 256"], ""),
        trial("GENERIC", either, ["p", "p + 256"], "").in_space("GENERIC"),
    ];
    if is_alone {
        let (s, other) =
            (format!("*(GLOBAL {ty} *)place"), format!("*(GLOBAL {ty} *)(place + 256)"));
        let copies = format!("{ty} one = {s}, two = {other};");
        trials.push(trial("PRIVATE", &copies, ["&one", "&two"], &format!("{s} = one;")));
        let copies = "for (int i = 0; i < 512; i++) staged[i] = place[i];";
        let back = "for (int i = 0; i < 256; i++) place[i] = staged[i];";
        trials.push(trial("LOCAL", copies, ["staged", "staged + 256"], back));
    } else {
        trials.push(trial("LOCAL", "is_staged = 1;", ["staged", "staged"], ""));
    }
    if symbol.mode.starts_with("atomic_add") {
        trials.push(Trial {
            judge: Box::new(contention),
            ..trial("GLOBAL", "", ["place", "place"], "")
        });
    }
    trials
}

fn layout(symbol: &Symbol) -> Layout {
    if symbol.format == Some(Kind::F32) { Layout::F32 } else { Layout::F64 }
}

/// Places that hold hard sums, as `s` and in another order as `other`.
fn filled(layout: Layout, carry_bits: u32, random: &mut Rng) -> Vec<u64> {
    let sums = hard_sums(layout, true, random);
    let mut memory = vec![0; sums.len() * PLACE];
    for (half, words) in memory.chunks_mut(BLOCK).enumerate() {
        let terms = &sums[half / 2 * (1 + half % 2) % sums.len()];
        words[..layout.words].copy_from_slice(&unsettled(layout, terms, carry_bits, random));
    }
    memory
}

/// `found` is a block's first half. Only if `is_normal` must its words be the model's.
fn expect_sum(
    layout: Layout,
    found: &[u64],
    sum: &Exact,
    is_normal: bool,
    block: usize,
) -> Result<(), Fault> {
    let (words, beyond) = found[..BLOCK].split_at(layout.words);
    let words = if is_normal { words.to_vec() } else { Exact::read(layout, words).normal() };
    let expected = sum.normal().into_iter().chain(std::iter::repeat(0));
    words.iter().chain(beyond).zip(expected).enumerate().try_for_each(|(i, (&found, expected))| {
        expect(found, expected, || format!("word {i} of sum {block}"))
    })
}

/// A block adds the c terms of a hard sum: to an empty sum, and to one whose every digit is as full
/// as 2^40 - 256 terms can leave it.
fn additions(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let (layout, mut random) = (layout(symbol), random(&symbol.name));
    let sums = hard_sums(layout, symbol.mode.ends_with("product"), &mut random);
    let inputs = Vec::from_iter((0..sums.len() * BLOCK).map(|thread| {
        let terms = &sums[thread / BLOCK];
        let [a, b] = terms.get(thread % BLOCK).unwrap_or(&[0.0; 2]).map(|x| layout.bits(x));
        [a, b, terms.len() as u64, (thread / BLOCK) as u64]
    }));
    let terms_before = (1 << 40) - BLOCK as i64;
    for digit in [0, terms_before * ((1 << 23) - 1), -terms_before << 23] {
        let mut start = [0; PLACE];
        start[5..layout.words - 1].fill(digit as u64);
        let mut memory = start.repeat(sums.len());
        session.launch(&inputs, &mut memory)?;
        for (block, (terms, found)) in sums.iter().zip(memory.chunks(PLACE)).enumerate() {
            let mut sum = Exact::read(layout, &start);
            terms.iter().for_each(|&term| sum.add(term));
            expect_sum(layout, found, &sum, false, block)?;
        }
    }
    let one = layout.bits(1.0);
    overflows(session, layout, [one, one, 1, 0])
}

/// Threads with these inputs add to words that are full, which must count as a NaN.
fn overflows(session: &mut Session, layout: Layout, inputs: [u64; 4]) -> Result<(), Fault> {
    let mut memory = [0; PLACE];
    for sum in memory.chunks_mut(BLOCK) {
        sum[5..layout.words].fill(i64::MAX as u64);
    }
    session.launch(&[inputs; BLOCK], &mut memory)?;
    expect(u64::from(memory[0] != 0), 1, || "the NaN of an overflow".into())
}

/// A full grid adds to one sum, and half of it to the same few words.
fn contention(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let (layout, mut random) = (layout(symbol), random(&symbol.name));
    let mut sum = Exact::read(layout, &[]);
    let inputs = Vec::from_iter((0..session.full_grid).map(|thread| {
        let any = any_term(layout, symbol.mode.ends_with("product"), &mut random);
        let term = if thread % 2 == 0 { any } else { [random.f32().into(), 1.0] };
        sum.add(term);
        [layout.bits(term[0]), layout.bits(term[1]), BLOCK as u64, 0]
    }));
    let mut memory = [0; PLACE];
    session.launch(&inputs, &mut memory)?;
    expect_sum(layout, &memory, &sum, false, 0)
}

/// One thread merges, normalises or rounds sums whose words are nearly full.
fn readings(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let layout = layout(symbol);
    let before = filled(layout, 41, &mut random(&symbol.name));
    let inputs = Vec::from_iter((0..before.len() / 2).map(|t| [0, 0, 0, (t / BLOCK) as u64]));
    let mut memory = before.clone();
    let results = session.launch(&inputs, &mut memory)?;
    for (block, (before, found)) in before.chunks(PLACE).zip(memory.chunks(PLACE)).enumerate() {
        let mut sum = Exact::read(layout, before);
        match symbol.mode {
            "merge" => sum.add_words(&before[BLOCK..]),
            "result" => expect(results[block * BLOCK], layout.bits(sum.rounded()), || {
                format!("sum {block}")
            })?,
            _ => {}
        }
        expect_sum(layout, found, &sum, symbol.mode != "result", block)?;
    }
    Ok(())
}

/// Each thread's own sum is the `other` of place b. In a warp, a is the mask and lane c reports.
fn merges(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    const BLOCKS: usize = 12;
    let (layout, mut random) = (layout(symbol), random(&symbol.name));
    let before = filled(layout, 32, &mut random);
    let inputs = Vec::from_iter((0..BLOCKS * BLOCK).map(|thread| {
        let block = thread / BLOCK;
        let mask = [u32::MAX, 0xffff_0000, 0x1248_8421, 4][block % 4];
        // The first places have zeros, and the next ones infinities and NaNs.
        let choices = [0..1, 1..3, 0..before.len() / PLACE, 13..20][block.min(3)].clone();
        [mask.into(), random.usize(choices) as u64, mask.ilog2().into(), block as u64]
    }));
    let mut memory = before.clone();
    session.launch(&inputs, &mut memory)?;
    for (block, threads) in inputs.chunks(BLOCK).enumerate() {
        let start = if symbol.mode == "atomic_merge" { &before[block * PLACE..] } else { &[] };
        let mut sum = Exact::read(layout, start);
        for (l, &[mask, own, ..]) in threads.iter().enumerate() {
            if symbol.mode != "warp_merge" || l < 32 && mask >> l & 1 == 1 {
                sum.add_words(&before[own as usize * PLACE + BLOCK..]);
            }
        }
        expect_sum(layout, &memory[block * PLACE..], &sum, false, block)?;
    }
    overflows(session, layout, [u32::MAX.into(), 0, 0, 0])
}

//! Asynchronous copies and barrier objects. No thread waits for another but at a block's barrier.

use imf_abi::Symbol;
use imf_catalogue::Effect;

use super::{Kernel, Trial, random};
use crate::effects::launch::{BLOCK, Fault, Session, expect};

/// Each thread has 16 bytes of ones to copy into, and a barrier object.
pub(super) const KERNEL: Kernel = Kernel {
    before: "SHARED u64 slots[512] __attribute__((aligned(16)));
  slots[2 * l] = slots[2 * l + 1] = ~(u64)0;",
    ..Kernel::plain("asynchronous")
};

/// The whole block arrives at an object that takes a. PoCL 7.1 crashes if only some trials of a
/// kernel have a barrier.
pub(super) const TOGETHER: Kernel = Kernel {
    before: "LOCAL long *object = (LOCAL long *)shared;
  if (l == 0) __imf_nvvm_mbarrier_init(object, a);
  BARRIER;",
    after: "BARRIER;
#if IMF_HAS_POLLING
  r = __imf_nvvm_mbarrier_test_wait(object, r);
#endif",
    ..Kernel::plain("arrivals")
};

const THREADS: usize = 16 * BLOCK;

type Judge = fn(&mut Session, &Symbol) -> Result<(), Fault>;

/// In these, `@` stands for `__imf_nvvm_`.
const READ: &str = "r += slots[2 * l] + 3 * slots[2 * l + 1];";
const COPY: &str = "@cp_async_cg_shared_global_16(to, from);";

/// The copy of the second group is still unfinished when the first is read.
const GROUPS: &str = "@cp_async_ca_shared_global_8(to, from); @cp_async_commit_group();
  @cp_async_ca_shared_global_8(to + 1, from + 1); @cp_async_commit_group();
  @cp_async_wait_group(1); r = slots[2 * l]; @cp_async_wait_group(0); r += 3 * slots[2 * l + 1];";

/// Arrives b times, then as `ARRIVAL` does, c times, and then d + 1 times, which completes a phase of
/// a. It notes each count and test on the way, and in the next phase.
const PHASES: &str =
    "@mbarrier_init(object, 1); @mbarrier_inval(object); @mbarrier_init(object, a);
  r = @mbarrier_pending_count(@mbarrier_arrive_noComplete(object, b));
  long state = ARRIVAL;
  r = r << 1 | @mbarrier_test_wait(object, state);
  r = r << 20 | @mbarrier_pending_count(@mbarrier_arrive_noComplete(object, d));
  @mbarrier_arrive(object);
  r = r << 1 | @mbarrier_test_wait(object, state);
  state = @mbarrier_arrive_noComplete(object, 1);
  r = r << 20 | @mbarrier_pending_count(state);
  r = r << 1 | @mbarrier_test_wait(object, state);
  @mbarrier_inval(object);";

pub(super) fn trials(one: &'static Effect) -> Vec<Trial> {
    let Symbol { name, stem, mode, signature, .. } = one.symbol;
    let own = name.replace("nvvm_", "@");
    let (script, judge): (String, Judge) = match (*stem, *mode) {
        ("cp_async", "commit_group" | "wait_group") => (GROUPS.into(), copied),
        ("cp_async", "wait_all") => (format!("{COPY} {own}(); {READ}"), copied),
        ("cp_async", _) => {
            let size = if signature.parameters.len() == 3 { ", a" } else { "" };
            let copy = own.trim_end_matches("_s");
            (format!("{copy}(to, from{size}); @cp_async_wait_all(); {READ}"), copied)
        }
        ("cp_async_mbarrier", _) => {
            let count = if mode.ends_with("noinc") { 2 } else { 1 };
            let script = format!(
                "@mbarrier_init(object, {count}); {COPY} {own}(object);
  long state = @mbarrier_arrive(object); r = 1;
  for (int i = 0; i < 1 << 16 && r; i++) r = !@mbarrier_test_wait(object, state);
  {READ}"
            );
            (script, copied)
        }
        (_, "arrive" | "arrive_drop") => {
            (PHASES.replace("ARRIVAL", &format!("{own}(object)")), phases)
        }
        _ if mode.ends_with("noComplete") => {
            (PHASES.replace("ARRIVAL", &format!("{own}(object, c)")), phases)
        }
        _ => {
            let script = PHASES.replace(&format!("@mbarrier_{mode}"), &own);
            (script.replace("ARRIVAL", "@mbarrier_arrive(object)"), phases)
        }
    };
    let alone = [("LOCAL", "GLOBAL"), ("GENERIC", "GENERIC")].map(|(near, far)| {
        let code = format!(
            "{near} u64 *to = slots + 2 * l; {far} u64 *from = memory + 2 * t; \
                 {near} long *object = (LOCAL long *)shared + l;\n  {}",
            script.replace('@', "__imf_nvvm_")
        );
        Trial::new(one, &KERNEL, code, judge).in_space(near)
    });
    let is_shared = *stem == "mbarrier" && ["arrive", "arrive_drop"].contains(mode);
    let shared = is_shared
        .then(|| Trial::new(one, &TOGETHER, format!("r = __imf_{name}(object);"), together));
    alone.into_iter().chain(shared).collect()
}

fn hold(found: Vec<u64>, expected: impl Fn(usize) -> u64) -> Result<(), Fault> {
    let mut results = found.into_iter().enumerate();
    results.try_for_each(|(thread, it)| expect(it, expected(thread), || format!("thread {thread}")))
}

fn copied(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let mut random = random(&symbol.name);
    let length = symbol.name.split('_').find_map(|word| word.parse().ok()).unwrap_or(16);
    let least = if symbol.name.ends_with("_s") { 0 } else { length };
    let inputs = Vec::from_iter((0..THREADS).map(|_| [random.u64(least..=length), 0, 0, 0]));
    let source = Vec::from_iter((0..2 * THREADS).map(|_| random.u64(..)));
    hold(session.launch(&inputs, &mut source.clone())?, |thread| {
        let mut slot = [source[2 * thread], source[2 * thread + 1]];
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut slot);
        bytes[inputs[thread][0] as usize..].fill(0);
        bytes[length as usize..].fill(0xff);
        slot[0].wrapping_add(slot[1].wrapping_mul(3))
    })
}

fn phases(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let mut random = random(&symbol.name);
    let inputs = Vec::from_iter((0..THREADS).map(|thread| {
        let [b, c, d] = [(); 3].map(|()| random.u64(1..=1 << (thread % 19)));
        let c = if symbol.name.contains("noComplete") { c } else { 1 };
        [b + c + d + 1, b, c, d]
    }));
    hold(session.launch(&inputs, &mut [0])?, |thread| {
        let [a, _, c, d] = inputs[thread];
        let next = if symbol.name.contains("drop") { a - c } else { a };
        let notes = [(a, 20), (0, 1), (d + 1, 20), (1, 1), (next, 20), (0, 1)];
        notes.iter().fold(0, |r, (note, bits)| r << bits | note)
    })
}

/// Every other block lacks one arrival.
fn together(session: &mut Session, _: &Symbol) -> Result<(), Fault> {
    let lacking = |thread: usize| (thread / BLOCK % 2) as u64;
    let inputs = Vec::from_iter((0..THREADS).map(|it| [BLOCK as u64 + lacking(it), 0, 0, 0]));
    hold(session.launch(&inputs, &mut [0])?, |thread| 1 - lacking(thread))
}

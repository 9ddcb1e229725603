//! Message passing: whoever sees a flag raised sees what was written before it.

use imf_abi::{Scope, Symbol};
use imf_catalogue::Effect;
use imf_package::sync::c_type;

use super::{Kernel, Trial, random};
use crate::effects::launch::{BLOCK, Fault, Session, expect};
use crate::effects::model::update::Update;
use crate::effects::source::from_bits;

/// The functions that read a flag, and that acquire what it announces.
pub(super) const HELPERS: [&str; 3] =
    ["nvvm_atom_sys_or_gen_i", "nvvm_atom_sys_xchg_gen_i", "nvvm_membar_sys"];

/// Each thread writes its message a and raises its flag, which starts as d. It then polls the flag
/// of thread c, but does not wait: OpenCL need not run that thread meanwhile. Reading the message
/// beforehand puts the stale one into the caches.
pub(super) const KERNEL: Kernel = Kernel {
    before: "GLOBAL u64 *flags = memory + EXTENT(0);
  u64 stale = *(volatile GLOBAL u64 *)(memory + c);
  memory[t] = a;",
    after: "bool raised = false;
  for (int i = 0; i < 16 && !raised; i++)
    raised = __imf_nvvm_atom_sys_or_gen_i((GLOBAL int *)(flags + c), 0) != (int)d;
  __imf_nvvm_membar_sys();
  r = raised ? memory[c] : 1 + (stale & 1);",
    ..Kernel::plain("messages")
};

pub(super) fn by_fence(one: &'static Effect) -> Trial {
    let code = format!(
        "{}(); __imf_{}((GLOBAL int *)(flags + t), 1);",
        one.symbol.primary_name(),
        HELPERS[1]
    );
    Trial::new(one, &KERNEL, code, |session, symbol| {
        judge(session, symbol, matches!(symbol.scope, Some(Scope::Block | Scope::Cluster)), 0)
    })
}

pub(super) fn by_release(one: &'static Effect) -> Option<Trial> {
    let kind = one.symbol.signature.parameters[0].kind();
    let (name, ty, x) = (one.symbol.primary_name(), c_type(kind), from_bits(kind, "b"));
    let code = format!("GLOBAL {ty} *flag = (GLOBAL {ty} *)(flags + t); {name}(&flag, 1, {x});");
    let judge = |session: &mut Session, symbol: &Symbol| {
        let update = Update::named(&symbol.name);
        judge(session, symbol, update.within_block, (update.apply(0, 1, 0) == 0).into())
    };
    one.symbol.releases.then(|| Trial::new(one, &KERNEL, code, judge))
}

/// A flag starts as `lowered`, 0 or 1, and an update with the other changes it.
fn judge(
    session: &mut Session,
    symbol: &Symbol,
    within_block: bool,
    lowered: u64,
) -> Result<(), Fault> {
    let (mut random, threads) = (random(&symbol.name), session.full_grid);
    let partner = |thread| thread ^ if within_block { BLOCK / 2 } else { BLOCK };
    let inputs =
        (0..threads).map(|thread| [random.u64(3..), 1 - lowered, partner(thread) as u64, lowered]);
    let inputs = Vec::from_iter(inputs);
    let found =
        session.launch(&inputs, &mut [vec![0; threads], vec![lowered; threads]].concat())?;
    let mut received = found.into_iter().enumerate().filter(|it| !matches!(it.1, 1 | 2)).peekable();
    received.peek().ok_or_else(|| Fault::Wrong("no thread saw a flag raised".into()))?;
    received.try_for_each(|(thread, found)| {
        expect(found, inputs[partner(thread)][0], || {
            format!("the message that thread {thread} got")
        })
    })
}

//! Rules that keep a function right once another compiler has inlined it among constants and its
//! caller's own arithmetic. None changes a result, and none knows a function by name.

mod boundary;
mod constants;
mod idle;
mod magnitude;
mod patterns;
mod replace;

use imf_ir::build::{Float, Int};
use imf_ir::{Function, Target};

/// `function`, which has only instructions of `target`, with every rule that it needs, if any.
pub(crate) fn guarded(function: &Function, target: &dyn Target) -> Option<Function> {
    if !target.fuses() {
        return target.drops_idle_instructions().then(|| idle::quieted(function))?;
    }
    // A rule that finds nothing to do gives `None`, which spares a copy.
    let unfolded = magnitude::unfolded(function);
    let replaced = replace::replaced(unfolded.as_ref().unwrap_or(function), target);
    let broken = patterns::broken(&replaced, target).unwrap_or(replaced);
    Some(boundary::fenced(&broken, target).unwrap_or(broken))
}

/// An unsigned minimum that changes only the payload of some negative NaNs. To remove it, a
/// compiler would have to know which NaNs an operation can give.
pub(crate) fn fence(x: Float) -> Float {
    let format = x.format();
    x.bits().min(format.sign_mask() | format.quiet_nan()).as_float(format)
}

/// |n|, in a form that no compiler takes for it. Intel's would leave it to a modifier of the next
/// instruction's operand, where the least integer need not wrap.
pub(crate) fn wrapping_abs(n: Int) -> Int {
    let top = n.integer().bits - 1;
    (n ^ n >> top) + (n.unsigned() >> top).signed()
}

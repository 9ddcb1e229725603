//! Branches, loops and calls.

use super::builder::{block, define, emit, fresh};
use super::{Any, Bool, Handle, Int, Values};
use crate::{Action, Function, Op};

/// Runs `then` or `otherwise`.
#[track_caller]
pub fn branch<T: Values>(
    condition: Bool,
    then: impl FnOnce() -> T,
    otherwise: impl FnOnce() -> T,
) -> T {
    hinted_branch(condition, false, then, otherwise)
}

/// Runs `common` if `is_common`, which almost always holds, and else `rare`.
#[track_caller]
pub fn unless_rare<T: Values>(
    is_common: Bool,
    common: impl FnOnce() -> T,
    rare: impl FnOnce() -> T,
) -> T {
    hinted_branch(is_common, true, common, rare)
}

/// Runs `general`, or `quick` where that `applies` and gives the same bits. A target that prefers
/// straight code has only `general`.
#[track_caller]
pub fn shortcut<T: Values>(
    applies: Bool,
    quick: impl FnOnce() -> T,
    general: impl FnOnce() -> T,
) -> T {
    unless_rare(applies.unary(Op::Shortcut), quick, general)
}

/// [`Op::HasFineSeeds`]. A [`branch`] on it leaves each target one side.
pub fn has_fine_seeds() -> Bool {
    Bool::new(true).unary(Op::HasFineSeeds)
}

#[track_caller]
pub(super) fn hinted_branch<T: Values>(
    condition: Bool,
    likely: bool,
    then: impl FnOnce() -> T,
    otherwise: impl FnOnce() -> T,
) -> T {
    if let Some(known) = condition.any().as_constant() {
        return if known == 1 { then() } else { otherwise() };
    }
    let (then, shape) = block(then);
    let (otherwise, other) = block(otherwise);
    assert_eq!(shape.types(), other.types(), "the two sides of a branch differ in type");
    let results = emit(&shape.types(), Action::If { then, otherwise, likely }, &[condition.any()]);
    shape.refill(&mut results.into_iter())
}

/// Replaces the state by `body(state)` for as long as `condition(state)` holds.
#[track_caller]
pub fn repeat_while<T: Values>(
    initial: T,
    condition: impl FnOnce(T) -> Bool,
    body: impl FnOnce(T) -> T,
) -> T {
    let variables = fresh(&initial.types());
    let state = initial.refill(&mut variables.iter().copied());
    let (condition, _) = block(|| condition(state.clone()));
    let (body, next) = block(|| body(state.clone()));
    assert_eq!(state.types(), next.types(), "a loop changes the types of its state");
    define(&variables, Action::While { condition, body }, &initial.to_vec());
    state
}

/// Replaces the state by `body(i, state)` for each i in `0..count`.
#[track_caller]
pub fn repeat<T: Values>(count: Int, initial: T, body: impl FnOnce(Int, T) -> T) -> T {
    let start = (count.literal(0), initial);
    repeat_while(start, |(i, _)| i.lt(count), |(i, state)| (i + 1, body(i, state))).1
}

/// Calls `callee`, which the module must hold or import.
#[track_caller]
pub fn call(callee: &Function, arguments: &[Any]) -> Vec<Any> {
    let expected = callee.types_of(&callee.parameters);
    assert_eq!(arguments.to_vec().types(), expected, "wrong arguments for `{}`", callee.name);
    emit(&callee.results, Action::Call(callee.name.clone()), arguments)
}

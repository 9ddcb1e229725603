//! Comparisons of |x| that choose x.
//!
//! Where the other side is a constant zero, some releases of LLVM take `|x| > 0 ? x : 0` to be
//! positive, and drop a later absolute value.

use std::cell::{LazyCell, RefCell};
use std::collections::{HashMap, HashSet};

use imf_ir::Comparison::{Ge, Gt, Le, Lt};
use imf_ir::build::{Any, Bool, Handle, compute};
use imf_ir::{Function, Instruction, Op, Statement, Type, Value};

use super::constants::Constants;

/// `function`, with x and -x compared in place of |x| in each such comparison.
pub(super) fn unfolded(function: &Function) -> Option<Function> {
    let constants = LazyCell::new(|| Constants::of(function));
    let of_magnitude =
        function.statements(|op| op == Op::Abs).map(|it| (it.results[0], it.arguments[0]));
    let of_magnitude: HashMap<Value, Value> = of_magnitude.collect();
    let selects = function.statements(|op| op == Op::Select);
    let chosen = selects.flat_map(|it| [1, 2].map(|arm| (it.arguments[0], it.arguments[arm])));
    let chosen: HashSet<(Value, Value)> = chosen.collect();
    let is_exposed = |Statement { results, arguments, .. }: &Statement, side: usize| {
        let other = arguments[1 - side];
        of_magnitude.get(&arguments[side]).is_some_and(|&x| {
            chosen.contains(&(results[0], x))
                && constants.may_be(other, &[0.0])
                && constants.varies_alone(x, &[other])
        })
    };

    let mut orders = function.statements(|op| matches!(op, Op::Compare(Lt | Le | Gt | Ge)));
    orders.find(|it| is_exposed(it, 0) || is_exposed(it, 1))?;

    let signed = RefCell::new(HashMap::new());
    let rule = |statement: &Statement, Instruction { op, .. }, operands: &[Any]| {
        if op == Op::Abs {
            signed.borrow_mut().insert(statement.results[0], operands[0]);
        }
        let Op::Compare(order @ (Lt | Le | Gt | Ge)) = op else { return None };
        let values = |side: usize| {
            let x =
                is_exposed(statement, side).then(|| signed.borrow()[&statement.arguments[side]])?;
            Some([x, x.unary(Op::Neg)])
        };
        let compared = |a: Any, b: Any| Bool::from_any(compute(op, Type::Bool, &[a, b]));
        // The larger of x and -x is above a value if one of them is, and below it if both are.
        let joined = |[a, b]: [Bool; 2], is_above: bool| if is_above { a | b } else { a & b };
        let is_greater = matches!(order, Gt | Ge);
        let against = |left: Any| match values(1) {
            Some(rights) => joined(rights.map(|right| compared(left, right)), !is_greater),
            None => compared(left, operands[1]),
        };
        Some(
            values(0)
                .map_or_else(|| against(operands[0]), |it| joined(it.map(against), is_greater))
                .any(),
        )
    };
    Some(function.wrapped(|arguments| function.inline_with(arguments, &rule)))
}

//! Kernels in pairs of f64, each within 2^-77, relative. Few inputs reach them, so they are made to
//! be small and to need few registers.

use std::sync::Arc;

use imf_ir::Format::F64;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Bool, Float, Handle, Int, lookup, repeat};
use imf_ir::{Op, Table, Type};

use super::estimate::brought_near;
use crate::fitted::cr::{INVERSE_PI_TAILS, LONG_EXP2_LESS_ONE, LONG_LOG, LONG_SIN_PI};
use crate::fitted::exp::{LN_2, LOG2_E};
use crate::kernels::Pair;
use crate::kernels::exp::Whole;

/// A constant of two words.
pub(crate) fn constant(words: [f64; 2]) -> Pair {
    Pair::constant(F64, words)
}

/// The pair of one number.
pub(crate) fn number(value: f64) -> Pair {
    constant([value, 0.0])
}

/// A table of f64, under a name that no other table has.
pub(crate) fn table(name: &str, words: &[f64]) -> Arc<Table> {
    let entries = words.iter().map(|word| word.to_bits()).collect();
    Arc::new(Table { name: format!("cr_{name}"), element: Type::F64, entries })
}

/// c₀ + c₁·x + …, by a loop over the [`table`] of the coefficients' high and low words.
pub(crate) fn polynomial(x: Pair, name: &str, words: &[f64]) -> Pair {
    let (table, degree) = (table(name, words), words.len() / 2 - 1);
    let leading = constant([words[2 * degree], words[2 * degree + 1]]);
    let degree = Int::new(Type::U32, degree as u32);
    repeat(degree, leading, |step, sum| {
        let first = (degree - 1 - step) << 1;
        sum * x + Pair::new(lookup(&table, first).float(), lookup(&table, first + 1).float())
    })
}

/// 2^t = power·(1 + excess), for |t| up to 900.
fn power_and_excess(t: Pair) -> (Float, Pair) {
    let k = Whole::nearest(t.high, 1.0);
    let r = Pair::sum(t.high - k.float, t.low);
    (k.scale(t.high.literal(1.0)), r * polynomial(r, "exp2", &LONG_EXP2_LESS_ONE))
}

/// 2^t for |t| up to 900, exact at whole numbers.
pub(crate) fn exp2(t: Pair) -> Pair {
    let (power, excess) = power_and_excess(t);
    (excess + power.literal(1.0)).scaled(power)
}

/// e^x for |x| up to 600.
pub(crate) fn exp(x: impl Into<Pair>) -> Pair {
    exp2(x.into() * constant(LOG2_E))
}

/// e^x - 1, likewise.
pub(crate) fn exp_less_one(x: Float) -> Pair {
    let (power, excess) = power_and_excess(constant(LOG2_E) * x);
    excess.scaled(power) + Pair::sum(power, -1.0)
}

/// log x, for a positive normal x.
pub(crate) fn log(x: impl Into<Pair>) -> Pair {
    log_of_ratio(x.into(), Float::new(F64, 1.0))
}

/// log(a/b), likewise.
pub(crate) fn log_of_ratio(a: Pair, b: Float) -> Pair {
    let (k, near) = brought_near(a.high, b);
    let u = (a - near).normalized() / (a + near);
    u * polynomial(u * u, "log", &LONG_LOG) + constant(LN_2) * k
}

/// x/π modulo 2 for any f32, within [-1.001, 1.001] and off by at most 2^-104. An infinity gives a
/// NaN. The table leaves out the bits of 1/π whose products with x are even.
pub(crate) fn half_turns(x: Float) -> Pair {
    let tails = table("inverse_pi", &INVERSE_PI_TAILS);
    let (first, wide) = ((x.magnitude_bits() >> 27) * 3, x.widen(F64));
    let [high, middle, low] = [0, 1, 2].map(|i| lookup(&tails, first + i).float());
    let leading = Pair::product(wide, high);
    let within_turn = nearest_whole(leading.high.exact_mul(0.5)).mul_add(-2.0, leading.high);
    let sum = Pair::sum(within_turn, leading.low) + Pair::product(wide, middle);
    Pair::new(sum.high, wide.mul_add(low, sum.low))
}

/// The r within ±1/2 that has sin(πr) = sin(π(t + `phase`)), for a phase that is a multiple of 1/4
/// and |t| up to 2^40.
pub(crate) fn folded(t: Pair, phase: f64) -> Pair {
    let (is_odd, rest) = split(t, phase);
    Pair::select(is_odd, -rest, rest)
}

/// t + `phase`, as whether the nearest whole number is odd, and the rest.
pub(crate) fn split(t: Pair, phase: f64) -> (Bool, Pair) {
    let whole = nearest_whole(t.high + phase);
    let is_odd = nearest_whole(whole.exact_mul(0.5)).exact_mul(2.0).ne(whole);
    (is_odd, (t + (-whole + phase)).normalized())
}

/// sin(πr), for |r| ≤ 1/2.
pub(crate) fn sin_pi(r: Pair) -> Pair {
    r * polynomial(r * r, "sin_pi", &LONG_SIN_PI)
}

fn nearest_whole(x: Float) -> Float {
    x.unary(Op::RoundToIntegral(Nearest))
}

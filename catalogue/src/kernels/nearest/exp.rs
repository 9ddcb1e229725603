//! e^x = 2^n·2^(j/128)·e^r, with 128n + j the whole number k nearest to 128x/ln 2.

use imf_ir::build::{Float, Int};

use super::range::{power_of_two, shifted};
use super::tables::{coefficients, read, short};
use super::wide::counts;
use super::{Accurate, Estimate, Wide};
use crate::fitted::nearest::{
    EXP, EXP_DOUBT, EXP_SERIES, FINE_EXP, LN_2, LOG2_E, POWERS, ROUGH_EXP,
};
use crate::kernels::Pair;
use crate::kernels::exp::Whole;

pub(crate) const STEPS: f64 = 128.0;

/// A bound on |r|.
const RADIUS: f64 = 0.00271;

/// 2^exponent·power·e^rest. The table's power is one float, and what it lacks is in `rest.low`.
#[derive(Clone, Copy)]
pub(crate) struct Reduced {
    pub exponent: Int,
    power: Float,
    rest: Pair,
}

impl Reduced {
    /// Of k and r, where `rest` adds its argument to the low word of r. That stays below 2^-42.
    pub fn new(k: Whole, rest: impl FnOnce(Float) -> Pair) -> Self {
        let row = |power: &[f64]| [power[0], short(power[1] / power[0])];
        let [power, lack] = read("powers", (&POWERS, 3), index(k), row);
        Self { exponent: k.int() >> 7, power, rest: rest(lack) }
    }

    /// For |x| up to 750.
    pub fn of(x: Float) -> Self {
        Self::new(steps(x), |lack| rest(x, lack))
    }

    /// The same for a pair whose low word is within 2 ULP.
    pub fn of_pair(x: Pair) -> Self {
        Self::new(steps(x.high), |lack| rest(x.high, lack + x.low))
    }

    /// e^x = 2^exponent·power·(1 + r + r²·p(r)).
    pub fn power(self) -> Estimate {
        let r = self.rest.round();
        let tail = (r * r).mul_add(r.polynomial(&EXP), self.rest.low);
        let Pair { high, low } = Pair::ordered_mul_add(self.power, self.rest.high, self.power);
        let value = Pair::new(high, self.power.mul_add(tail, low));
        Estimate::relative(value, EXP_DOUBT).times_two_to(self.exponent)
    }
}

/// `base(s)` + s·(e^r - 1), where e^x = s·e^r is normal, within 2^-78 of s or 2^-70 of s·r.
///
/// `base(s).high` is 0 or about twice s·r or more, so that its sum with that is exact.
pub(crate) fn fine(x: Float, base: impl FnOnce(Float) -> Pair) -> Pair {
    let k = steps(x);
    let [power, lack] = read("fine_powers", (&POWERS, 3), index(k), |it| [it[0], it[1] / it[0]]);
    let (scale, Pair { high: r, low }) = (shifted(power, k.int() >> 7), rest(x, lack));
    let leading = Pair::ordered_mul_add(r.exact_mul(0.5), r, r);
    let small = leading.low + low.mul_add(leading.high, low);
    let tail = (r * r * r).mul_add(r.polynomial(&FINE_EXP), small);
    let base = base(scale);
    let sum = Pair::ordered_mul_add(scale, leading.high, base.high);
    let sum = Pair::new(sum.high, scale.mul_add(tail, sum.low));
    if counts(base.low) { sum.plus_low(base.low) } else { sum }
}

/// e^x in one word, where that is normal.
pub(crate) fn rough(x: Float) -> Float {
    let k = steps(x);
    let [power] = read("rough_powers", (&POWERS, 3), index(k), |it| [it[0]]);
    let (scale, r) = (shifted(power, k.int() >> 7), rest(x, x.literal(0.0)).high);
    scale.mul_add(r * r.polynomial(&ROUGH_EXP), scale)
}

fn steps(x: Float) -> Whole {
    Whole::nearest(x, STEPS * LOG2_E[0])
}

fn index(k: Whole) -> Int {
    k.low_bits().unsigned() & 127
}

/// x - k·ln 2/128 + `small`. The high word is a multiple of 2^-61 below 2^-8, or x, and so exact.
fn rest(x: Float, small: Float) -> Pair {
    let k = steps(x).float;
    Pair::new(k.mul_add(-LN_2[0] / STEPS, x), k.mul_add(-LN_2[1] / STEPS, small))
}

/// e^x = 2^exponent·(power + excess), within 2^-146 for |x| up to 760. For k = 0 the power is 1,
/// and the excess is within 2^-153 of itself.
#[derive(Clone, Copy)]
pub(crate) struct Parts {
    pub exponent: Int,
    power: Wide,
    excess: Wide,
}

impl Parts {
    pub fn of(x: Wide) -> Self {
        // A k of its own keeps the estimate's index and exponent from holding registers.
        let k = Whole::nearest(x.high().exact_mul(STEPS), LOG2_E[0]);
        let r = Wide::constant(&LN_2.map(|word| -word / STEPS)) * k.float + x;
        let less_one =
            r.plus_smaller(r.series("exp_series", 2, &coefficients(&EXP_SERIES, 3), RADIUS));
        let power = Wide::read("powers", POWERS.chunks(3), index(k));
        Self { exponent: k.int() >> 7, power, excess: less_one * power }
    }

    pub fn power(self) -> Accurate {
        Accurate::new(self.power.plus_smaller(self.excess).normalized(), self.exponent)
    }

    /// 2^-exponent, or a number as surely lost beside 1.
    pub fn one(self) -> Float {
        power_of_two(-self.exponent.min(300))
    }

    /// (e^x - 1)/2^exponent, for x from -700 on.
    pub fn less_one(self) -> Wide {
        self.power - self.one() + self.excess
    }
}

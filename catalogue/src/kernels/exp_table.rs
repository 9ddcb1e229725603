//! b^x = 2^n·2^(j/64)·b^r, with the middle factor from a table and |r| up to about log_b 2/128.

use std::sync::Arc;

use imf_ir::build::{Float, Handle, Int, lookup};
use imf_ir::{Format, Table};

use super::exp::{Exponential, Whole};
use super::rough::{upper_fraction_bits, upper_word, with_upper_word};
use super::{ByFormat, Pair};
use crate::fitted::exp::{LN_2, POWERS, STEP_EXP_F32, STEP_EXP_F64};

/// The powers in the table.
const STEPS: u32 = 1 << STEP_BITS;
const STEP_BITS: i32 = 6;

/// An exponential whose power of two is yet to be applied.
#[derive(Clone, Copy)]
pub(crate) struct Power {
    /// 64·n + j.
    steps: Whole,
    /// 2^n·2^(j/64) rounded down, with the exponent field wrapped if it is out of range.
    base: Float,
    /// The value is that times 1 + `growth`.
    growth: Float,
}

impl Power {
    /// b^x in `F64` within 0.56 ULP, from log_b 2 as a product and the `series` of (b^r - 1)/r.
    pub fn of(x: Float, [short, rest]: [f64; 2], series: &[f64]) -> Self {
        let steps = nearest_step(x, short * rest);
        Self::beyond(steps, steps.times(short / f64::from(STEPS)).mul_add(-rest, x), series)
    }

    /// e^(a·b) within 0.6 ULP, for an `a` whose low word is within a few ULP.
    pub fn of_product(a: Pair, b: Float) -> Self {
        let steps = nearest_step(a.high * b, LN_2[0]);
        // ln 2 = `short`·(1 + `excess`), and a step of the range has at most 14 or 17 bits.
        let short = shortened(LN_2[0], b.pick(10, 21));
        let excess = Float::nearest(b.format(), (LN_2[0] - short + LN_2[1]) / short);
        let taken = steps.times(-short / f64::from(STEPS));
        let r = taken.mul_add(excess, a.low.mul_add(b, a.high.mul_add(b, taken)));
        Self::beyond(steps, r, b.pick_list(&STEP_EXP_F32, &STEP_EXP_F64))
    }

    fn beyond(steps: Whole, r: Float, series: &[f64]) -> Self {
        let format = r.format();
        let entry = lookup(&table(format), steps.low_bits().unsigned() & (STEPS - 1));
        let entry = entry.int().as_float(format);
        let (shift, least) = packing(format);
        let excess = (upper_word(entry) >> shift) + upper_word(r.literal(least));
        let growth = r.mul_add(r.polynomial(series), with_upper_word(entry, excess));
        let n = steps.low_bits().unsigned() << (upper_fraction_bits(format) - STEP_BITS);
        Self { steps, base: in_binade(entry, n), growth }
    }

    /// The value, if it is normal.
    pub fn normal(self) -> Float {
        self.base.mul_add(self.growth, self.base)
    }

    /// Its parts, for a value that may not be.
    pub fn parts(self) -> Exponential<Float> {
        let base = in_binade(self.base, upper_word(self.base).literal(0));
        Exponential {
            fraction: Self { base, ..self }.normal(),
            exponent: self.steps.int() >> STEP_BITS,
        }
    }
}

/// The significand of x times 2^n, for the n in the exponent field of an upper word.
fn in_binade(x: Float, n: Int) -> Float {
    let (word, field) = (upper_word(x), u32::MAX << upper_fraction_bits(x.format()));
    with_upper_word(x, word ^ (word ^ (n + upper_word(x.literal(1.0)))) & field)
}

/// With 2^(j/64) = t·(1 + excess) for a float t in [1, 2), an entry is one load: the fraction of t,
/// and in place of its sign and exponent the excess, as a float with three bits of exponent.
fn table(format: Format) -> Arc<Table> {
    let bits = |value: f64| Float::nearest(format, value).any().as_constant().expect("a constant");
    let (unit, (shift, least)) = (2f64.powi(-format.fraction_bits()), packing(format));
    let entry = |pair: &[f64]| {
        // A high word that is a float may have been rounded up.
        let floor = (pair[0] / unit).floor() * unit;
        let t = if floor - pair[0] > pair[1] { floor - unit } else { floor };
        let excess = bits(((pair[0] - t + pair[1]) / t).max(least)) - bits(least);
        excess << shift & !format.fraction_mask() | bits(t) & format.fraction_mask()
    };
    let (name, entries) =
        (format!("powers_{}", format.bits()), POWERS.chunks(2).map(entry).collect());
    Arc::new(Table { name, element: format.unsigned().into(), entries })
}

/// How far an excess is shifted in an entry, and the least one, which is 2^-8 ULP.
fn packing(format: Format) -> (u32, f64) {
    (format.bits() - format.fraction_bits() as u32 - 3, 2f64.powi(-format.fraction_bits() - 8))
}

/// The fits allow for the error of the short factor.
fn nearest_step(x: Float, log_of_two: f64) -> Whole {
    Whole::nearest(x, shortened(f64::from(STEPS) / log_of_two, 21))
}

/// `value` rounded to this many significant bits. An `F64` of 21 fits in an instruction.
fn shortened(value: f64, bits: i32) -> f64 {
    let dropped = 1 << (53 - bits);
    f64::from_bits((value.to_bits() + dropped / 2) & !(dropped - 1))
}

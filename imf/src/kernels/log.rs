//! Logarithms, from x = 2^k·(1 + f) with 1 + f in [1/√2, √2).

use std::f64::consts::FRAC_1_SQRT_2;

use imf_ir::Rounding::{Down, Nearest};
use imf_ir::build::{Bool, Float, Handle, Int};
use imf_ir::{Format, Op};

use super::rough::{upper_fraction_bits, upper_word, with_upper_word};
use super::{ByFormat, Pair, rough};
use crate::fitted::exp::{LN_2, LN_2_F32};
use crate::fitted::log::{
    ATANH_F64, FINE_ATANH_F32, FINE_ATANH_F64, LOG1P_F32, SKEWED_ATANH_F64, SKEWED_LOG1P_F32,
};

/// log x within 2^-34 or 2^-65, relative, for a positive normal x. The low word is within 3 ULP.
pub(crate) fn fine_log(x: Float) -> Pair {
    Reduced::new(x).fine_log()
}

/// The argument of a logarithm, as 2^k·(1 + f).
#[derive(Clone, Copy)]
pub(crate) struct Reduced {
    /// k as the exponent field weighs it in the upper 32 bits, which saves a shift.
    field: Float,
    f: Float,
    /// What the logarithm gains from the part of the argument that f does not hold: a product.
    correction: Option<(Float, Float)>,
    /// The coefficients that suit the interval of f.
    series: &'static [f64],
}

impl Reduced {
    /// Of a positive normal number.
    pub fn new(x: Float) -> Self {
        let (format, field) = (x.format(), exponent_field(x, FRAC_1_SQRT_2));
        Self {
            field: field.signed().to_float(format, Nearest),
            f: with_upper_word(x, upper_word(x) - field) - 1.0,
            correction: None,
            series: x.pick_list(&LOG1P_F32, &ATANH_F64),
        }
    }

    /// Of 1 + x, for [`Self::log`]. With f in [-1/4, 1/2] instead, no bit of x that counts is lost.
    pub fn of_one_plus(x: Float) -> Self {
        // Rounding the sum down keeps each x on its own side of the ends.
        let sum = x.binary(Op::FloatAdd(Down), 1.0);
        let (format, field) = (x.format(), exponent_field(sum, 0.75));
        let scale = rough::from_upper_word(upper_word(x.literal(1.0)) - field, format);
        Self {
            field: field.signed().to_float(format, Nearest),
            f: x.mul_add(scale, scale - 1.0),
            correction: None,
            series: x.pick_list(&SKEWED_LOG1P_F32, &SKEWED_ATANH_F64),
        }
    }

    /// Whether 2^±k are normal. It fails if the argument is not positive, normal and finite.
    pub fn is_moderate(self) -> Bool {
        let format = self.f.format();
        rough::is_within(self.field, f64::from(-format.min_exponent()) * field_unit(format))
    }

    /// The same with a·b added to its [`Self::log`]; the product is at most 2^-4 of that.
    pub fn corrected(self, a: Float, b: Float) -> Self {
        Self { correction: Some((a, b)), ..self }
    }

    /// Of a positive finite number, subnormal or not.
    pub fn of_any(x: Float) -> Self {
        let (is_tiny, lift) = (x.lt(x.format().min_normal()), x.format().fraction_bits());
        Self::new(is_tiny.select(x.exact_mul(2f64.powi(lift)), x)).scaled_if(is_tiny, -lift)
    }

    /// The argument times 2^n, if the condition holds.
    pub fn scaled_if(self, condition: Bool, n: i32) -> Self {
        let scaled = self.field + f64::from(n) * field_unit(self.f.format());
        Self { field: condition.select(scaled, self.field), ..self }
    }

    /// The natural logarithm, within 0.86 ULP.
    pub fn log(self) -> Float {
        let (leading, factor, tail) = self.series();
        let corrected = |low: Float| self.correction.map_or(low, |(a, b)| a.mul_add(b, low));
        if leading.format() != Format::F32 {
            let Pair { high, low } = self.plus_multiple_of_ln_2(leading);
            return high + factor.mul_add(tail, corrected(low));
        }
        // The small terms are precise enough here for log(1 + f) to be rounded on its own.
        let fraction = match self.correction {
            Some((a, b)) => leading + factor.mul_add(tail, a * b),
            None => factor.mul_add(tail, leading),
        };
        let [short, rest] = LN_2_F32;
        self.field.exact_mul(short / field_unit(Format::F32)).mul_add(rest, fraction)
    }

    /// [`Self::log_in_base`] in `F32`, from the series of log(1 + f)/f in that base, which starts
    /// with two words.
    pub fn log_by_series(self, of_two: [f64; 2], series: &[f64]) -> Float {
        let (f, format) = (self.f, self.f.format());
        let of_two = Pair::constant(format, of_two).scaled(1.0 / field_unit(format));
        let rest = match of_two.low.any().as_constant() {
            // In base 2 the quadratic coefficient is large, so -1/2 of it is added apart.
            Some(0) => {
                let tail = f.polynomial(&[&[series[2] + 0.5], &series[3..]].concat());
                f * f.mul_add(tail, f.mul_add(-0.5, series[1]))
            }
            _ => f.mul_add(f.polynomial(&series[1..]), self.field * of_two.low),
        };
        self.field.mul_add(of_two.high, f.mul_add(series[0], rest))
    }

    /// k·`of_two` + log(1 + f)·`of_e`: the logarithm in the base that gives 2 and e these.
    pub fn log_in_base(self, of_two: [f64; 2], of_e: [f64; 2]) -> Float {
        let format = self.f.format();
        let (leading, factor, tail) = self.series();
        let (log, of_e) =
            (Pair::ordered_mul_add(factor, tail, leading), Pair::constant(format, of_e));
        // Short enough for an exact product with any k.
        let short = (of_two[0] * 65536.0).round() / 65536.0;
        let whole = self.field.exact_mul(short / field_unit(format));
        let Pair { high, low } = if short == of_two[0] {
            // In base 2 the sum can fall just below half of k, and `whole - high` is then inexact.
            let product = Pair::product(log.high, of_e.high);
            Pair::ordered_sum(whole, product.high).plus_low(product.low)
        } else {
            Pair::ordered_mul_add(log.high, of_e.high, whole)
        };
        let mut low = log.low.mul_add(of_e.high, log.high.mul_add(of_e.low, low));
        if short != of_two[0] {
            let rest = (of_two[0] - short + of_two[1]) / field_unit(format);
            low = self.field.mul_add(Float::nearest(format, rest), low);
        }
        high + low
    }

    /// See [`fine_log`]. It is for [`Self::new`] and [`Self::of_any`].
    pub fn fine_log(self) -> Pair {
        let (first, rest, inverse) = self.quotient();
        // The reciprocal of `F32` is good enough as it is.
        let high = self.f.pick(first, rest.mul_add(inverse, first));
        let u = Pair::new(high, (self.residual(high) * inverse).unary(Op::Fence));

        let series = self.f.pick_list(&FINE_ATANH_F32, &FINE_ATANH_F64);
        let square = u * u;
        let tail = square.high.polynomial(&series[2..]);
        let factor = Pair::ordered_mul_add(square.high, tail, series[0])
            .plus_low(square.low.mul_add(tail, series[1]));
        let cube = square * u;
        let log = Pair::ordered_mul_add(cube.high, factor.high, u.high);
        let low = cube.high.mul_add(factor.low, cube.low.mul_add(factor.high, u.low));
        self.plus_multiple_of_ln_2(log.high).plus_low(log.low + low)
    }

    /// (a, b, c) with log(1 + f) = a + b·c, where the product is the smaller part.
    fn series(self) -> (Float, Float, Float) {
        let f = self.f;
        if f.format() == Format::F32 {
            return (f, f * f, f.polynomial(self.series));
        }
        // u = f - f·u/2, so log(1 + f) = f + u·(u²·P(u²) - f/2).
        let (first, rest, inverse) = self.quotient();
        let u = rest.mul_add(inverse, first);
        let square = u * u;
        (f, u, square.mul_add(square.polynomial(self.series), -f.exact_mul(0.5)))
    }

    /// (a, b, c) with u = f/(1 + f/2) = a + b·c.
    fn quotient(self) -> (Float, Float, Float) {
        let inverse = rough::seeded_reciprocal(self.f.mul_add(0.5, 1.0));
        let first = (self.f * inverse).unary(Op::Fence);
        (first, self.residual(first), inverse)
    }

    /// f - u·(1 + f/2).
    fn residual(self, u: Float) -> Float {
        (-u).mul_add(self.f.exact_mul(0.5), self.f - u)
    }

    /// k·ln 2 + small, for |small| < 1/2.
    fn plus_multiple_of_ln_2(self, small: Float) -> Pair {
        let format = small.format();
        let ln_2 = Pair::constant(format, LN_2).scaled(1.0 / field_unit(format));
        let high = self.field.mul_add(ln_2.high, small);
        Pair::new(high, self.field.mul_add(ln_2.low, self.field.mul_add(ln_2.high, -high) + small))
    }
}

/// k in the exponent field of an upper word, by subtracting the encoding of the interval's start.
fn exponent_field(x: Float, start: f64) -> Int {
    let start = upper_word(Float::nearest(x.format(), start));
    (upper_word(x) - start) & (u32::MAX << upper_fraction_bits(x.format()))
}

/// The lowest bit of the exponent field, in the upper 32 bits of the encoding.
fn field_unit(format: Format) -> f64 {
    2f64.powi(upper_fraction_bits(format))
}

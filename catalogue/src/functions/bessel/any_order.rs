//! Jₙ and Yₙ. Up to order 128 they follow from orders 0 and 1, by the recurrence
//! Cₖ₋₁ + Cₖ₊₁ = 2k/x·Cₖ.

use imf_ir::Format::{F32, F64};
use imf_ir::Rounding::{Nearest, Zero};
use imf_ir::build::{Float, Int, branch, repeat_while, unless_rare};
use imf_ir::{NanTo, Type};

use super::debye::Kind;
use super::first_kind::{j0, j1};
use super::large_order::of_large_order;
use super::second_kind::{y0, y1};
use crate::definition::Accuracy::{self, Measured};
use crate::definition::Library;
use crate::definition::mix::{integers, uniform};
use crate::kernels::exp::{power_of_two, scale};
use crate::kernels::rough::flipped;
use crate::kernels::{ByFormat, Pair};

/// Two successive terms, in the order in which the recurrence finds them.
type Terms = (Float, Float);

/// The last order that is reached by steps from 0.
const LAST_SMALL: u32 = 128;

fn jn(n: Int, x: Float) -> Float {
    let a = x.abs();
    let order = least_equivalent(n, a);
    let small = || {
        let (recurrence, first) = (Recurrence::at(a), (j0(a), j1(a)));
        // Once the order passes x, J is the solution that decays, which only the way down keeps.
        let decays = a.le(order.to_float(a.format(), Nearest)) & order.gt(1);
        branch(decays, || recurrence.down(order, first), || recurrence.up(order, first))
    };
    let value = unless_rare(order.le(LAST_SMALL), small, || of_large_order(Kind::J, order, a));
    // An odd order changes the sign once for a negative n, and once for a negative x.
    flipped(value, reflection(n, x) ^ (x.bits() & parity(n, x)))
}

/// Y is the solution that grows, so the way up keeps it.
fn yn(n: Int, x: Float) -> Float {
    let order = least_equivalent(n, x);
    let small = || Recurrence::at(x).up(order, (y0(x), y1(x)));
    // Below 0 the first step ends with a NaN.
    let is_small = order.le(LAST_SMALL) | x.lt(0.0);
    flipped(unless_rare(is_small, small, || of_large_order(Kind::Y, order, x)), reflection(n, x))
}

/// |n|, but modulo 4 where the phase n²/2x that the steps would add is below the rounding error.
fn least_equivalent(n: Int, x: Float) -> Int {
    let order = n.abs().unsigned();
    let size = order.to_float(x.format(), Nearest);
    x.gt(size * size * 2f64.powi(x.pick(24, 53))).select(order & 3, order)
}

/// A word as wide as x whose sign bit is set if n is odd.
fn parity(n: Int, x: Float) -> Int {
    n.cast(x.format().unsigned()) << (x.format().bits() - 1)
}

/// The same, if n is also negative: C₋ₙ = (-1)ⁿ·Cₙ.
fn reflection(n: Int, x: Float) -> Int {
    parity(n.min(0), x)
}

#[derive(Clone, Copy)]
struct Recurrence {
    /// As a pair, because one rounding error would act on every step alike. Both words are
    /// positive, so that their products overflow to the same infinity.
    two_over_x: Pair,
}

impl Recurrence {
    fn at(x: Float) -> Self {
        // Below these limits order 2 is out of range already; above, 2k/x is of no account.
        let limit = 2f64.powi(x.pick(80, 600));
        let exact = Pair::from(x.max(limit.recip()).min(limit).exact_mul(0.5)).reciprocal();
        // A high word that is some ULP too low leaves a positive low one.
        let high = exact.high.mul_add(-2f64.powi(x.pick(-20, -49)), exact.high);
        Self { two_over_x: Pair::new(high, (exact.high - high) + exact.low) }
    }

    /// From a neighbour of term k and that term, to that term and its other neighbour.
    fn step(self, k: Int, (neighbour, term): Terms) -> Terms {
        let Pair { high, low } = self.two_over_x * k.to_float(term.format(), Nearest);
        (term, term.mul_add(high, term.mul_add(low, -neighbour)))
    }

    /// Term `order`, from terms 0 and 1. It stops at an infinity or a NaN.
    fn up(self, order: Int, first: Terms) -> Float {
        let (_, (_, term)) = repeat_while(
            (order.literal(1), first),
            |(k, (_, term))| k.lt(order) & term.is_finite(),
            |(k, terms)| (k + 1, self.step(k, terms)),
        );
        order.eq(0).select(first.0, term)
    }

    /// J of an order that is at least x, by Miller's algorithm: any solution, followed down from
    /// far enough above, becomes a multiple of J, and J₀ and J₁ tell which.
    fn down(self, order: Int, (j0, j1): Terms) -> Float {
        let format = j0.format();
        // At x = n, the slowest case, Y dies out within about 4.5·∛n or 7.5·∛n steps.
        let root = order.to_float(format, Nearest).sqrt();
        let lead = root.polynomial(&format.pick([6.0, 2.0], [10.0, 3.0]));
        let start = order + lead.to_int(Type::U32, Zero, NanTo::Zero);
        let seed = (j0.literal(0.0), j0.literal(1.0));
        let (above, _) = self.descend(start, order, seed, i32::MAX);
        // Growth by this much means that the result underflows.
        let limit = -2 * format.min_exponent();
        let ((one, zero), exponent) = self.descend(order, order.literal(0), above, limit);
        let multiple = zero.mul_add(j0, one * j1) / zero.mul_add(zero, one * one);
        scale((above.1 * multiple).abs(), -exponent)
    }

    /// From terms `from` + 1 and `from` to terms `to` + 1 and `to`, divided by a power of two that
    /// keeps them below 2; and its exponent. It stops early if the exponent reaches `limit`.
    fn descend(self, from: Int, to: Int, terms: Terms, limit: i32) -> (Terms, Int) {
        let format = terms.0.format();
        let step = |(k, terms, exponent): (Int, Terms, Int)| {
            let (term, next) = self.step(k, terms);
            let field = (next.magnitude_bits() >> format.fraction_bits()).cast(Type::S32);
            let growth = (field - format.max_exponent()).max(0);
            let shrink = power_of_two(format, -growth);
            (k - 1, (term * shrink, next * shrink), exponent + growth)
        };
        let (_, terms, exponent) = repeat_while(
            (from, terms, Int::new(Type::S32, 0)),
            |(k, _, exponent)| k.gt(to) & exponent.lt(limit),
            step,
        );
        (terms, exponent)
    }
}

const BY_RECURRENCE: Accuracy = Measured(
    "under 128 ULP, of the amplitude where abs(x) > abs(n), in tests of all orders; but in f32, \
     beyond the order 2^29, under abs(n)/2^22 ULP",
);

pub(super) fn define(library: &mut Library) {
    library
        .math("jn", "Bessel function Jn(x), n of any sign", jn)
        .accuracy(BY_RECURRENCE)
        .ordinary(-20.0..20.0)
        .orders(0..16)
        .mix("many waves", [integers(0.0..16.0), uniform(0.0..200.0)])
        .mix("high orders", [integers(0.0..500.0), uniform(0.0..500.0)])
        .worst(F32, 36.456, &[0x7e, 0xc2fc7a5e])
        .worst(F64, 31.905, &[0xffffff80, 0xc3502585cc758d5a])
        .fitted_by(&["bessel.sollya", "trig.sollya"]);
    library
        .math("yn", "Bessel function Yn(x), n of any sign", yn)
        .accuracy(BY_RECURRENCE)
        .ordinary(0.01..20.0)
        .orders(0..16)
        .mix("many waves", [integers(0.0..16.0), uniform(0.0..200.0)])
        .mix("high orders", [integers(0.0..500.0), uniform(0.0..500.0)])
        .worst(F32, 32.743, &[0xffffff80, 0x4c2ab280])
        .worst(F64, 30.474, &[0xffffff80, 0x42efff9447b59764])
        .fitted_by(&["bessel.sollya", "log.sollya", "trig.sollya"]);
}

//! Bessel functions.

mod any_order;
mod first_kind;
mod modified;
mod second_kind;
mod wave;

use std::ops::Range;

use imf_ir::Format::{F32, F64};
use imf_ir::Op;
use imf_ir::build::{Float, Handle};

use super::suffix;
use crate::catalogue::Accuracy::{self, Measured, Ulp};
use crate::catalogue::{Envelope, Library};
use crate::math::{Pair, rough};

/// Where the tables of J and Y end. `F64` has none: it keeps the better accuracy that a wave has
/// next to its zeros, on which the correctly rounded functions rely.
const TABLE_END: f64 = 31.5;

const BEYOND_TWO: Accuracy = Accuracy::Envelope(Envelope {
    text: "where abs(x) > 2, with the amplitude min(1/2, sqrt(2/(pi abs(x))))",
    below: -2.0,
    above: 2.0,
    decays: true,
});
const FROM_FIRST_ZERO: Accuracy = Accuracy::Envelope(Envelope {
    text: "from x = 0.4 on, with the amplitude min(1/2, sqrt(2/(pi x)))",
    below: f64::NEG_INFINITY,
    above: 0.4f64.next_down(),
    decays: true,
});
const BY_RECURRENCE: Accuracy = Measured(
    "under 128 ULP (of the amplitude where abs(x) > abs(n)) in tests of orders up to 128; a call \
     takes about abs(n) steps, but only a few if the result is far out of range or abs(x) far \
     above n²",
);

/// A function of one float: its stem, summary, body, accuracy and ordinary range.
type Unary = (&'static str, &'static str, fn(Float) -> Float, Accuracy, Range<f64>);

const UNARY: [Unary; 6] = [
    ("i0", "modified Bessel function I0(x)", modified::i0, Ulp(2), -10.0..10.0),
    ("i1", "modified Bessel function I1(x)", modified::i1, Ulp(2), -10.0..10.0),
    ("j0", "Bessel function J0(x)", first_kind::j0, BEYOND_TWO, -20.0..20.0),
    ("j1", "Bessel function J1(x)", first_kind::j1, BEYOND_TWO, -20.0..20.0),
    ("y0", "Bessel function Y0(x)", second_kind::y0, FROM_FIRST_ZERO, 0.01..20.0),
    ("y1", "Bessel function Y1(x)", second_kind::y1, BEYOND_TWO, 0.01..20.0),
];

pub(super) fn define(library: &mut Library) {
    for suffix in [F32, F64].map(suffix) {
        for (stem, summary, body, accuracy, range) in UNARY {
            let name = format!("{stem}{suffix}");
            library.define(name, summary, body).accuracy(accuracy).ordinary(range);
        }
        library
            .define(format!("jn{suffix}"), "Bessel function Jn(x), n of any sign", any_order::jn)
            .accuracy(BY_RECURRENCE)
            .orders(0..16)
            .ordinary(-20.0..20.0);
        library
            .define(format!("yn{suffix}"), "Bessel function Yn(x), n of any sign", any_order::yn)
            .accuracy(BY_RECURRENCE)
            .orders(0..16)
            .ordinary(0.01..20.0);
    }
}

/// 1/√x for a positive normal x, by one step of Newton's method.
fn reciprocal_root(x: Float) -> Pair {
    let y = rough::square_roots(x).1.unary(Op::Fence);
    let root = Pair::product(x, y);
    let residual = (-root.low).mul_add(y, (-root.high).mul_add(y, 1.0));
    Pair::ordered_mul_add(y.exact_mul(0.5), residual, y)
}

//! Bessel functions: under 2 ULP, or under 4 where they oscillate; beyond 64, of their amplitude.

use std::f64::consts::FRAC_2_PI;

use rug::Float;

use super::contour::of_both_kinds;
use super::format::Format;
use super::int::I32;
use super::names::look_up_with_format;
use super::real::real;
use super::{Expected, Oracle};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    I,
    J,
    Y,
}

/// The kind, and the order unless that is an argument.
const FUNCTIONS: &[(&str, (Kind, Option<i32>))] = &[
    ("i0", (Kind::I, Some(0))),
    ("i1", (Kind::I, Some(1))),
    ("j0", (Kind::J, Some(0))),
    ("j1", (Kind::J, Some(1))),
    ("jn", (Kind::J, None)),
    ("y0", (Kind::Y, Some(0))),
    ("y1", (Kind::Y, Some(1))),
    ("yn", (Kind::Y, None)),
];

/// The library promises no bound for any order, but more than this is a fault.
const ANY_ORDER_ULPS: f64 = 128.0;

/// Higher orders come from their integrals.
const LAST_SMALL_ORDER: u32 = 128;

pub fn oracle(name: &str) -> Option<Oracle> {
    let ((kind, order), format) = look_up_with_format(FUNCTIONS, name)?;
    Some(match order {
        Some(n) => Oracle::new(1, move |x| of_fixed_order(format, kind, n, &format.decode(x[0]))),
        None => Oracle::new(2, move |x| {
            of_any_order(format, kind, I32.decode(x[0]) as i32, &format.decode(x[1]))
        }),
    })
}

/// The oracle of a fixed order, with a value that tells how it rounds even next to a zero.
pub fn precise(name: &str) -> Option<Oracle> {
    let ((kind, order), format) = look_up_with_format(FUNCTIONS, name)?;
    let n = order?;
    Some(Oracle::new(1, move |x| {
        Expected::inexact(format, value(112, kind, n, &format.decode(x[0])), Expected::Faithful)
    }))
}

/// Enough to measure an error in ULP.
fn precision(format: Format) -> u32 {
    format.fraction_bits.max(23) + 24
}

fn of_fixed_order(format: Format, kind: Kind, n: i32, x: &Float) -> Expected {
    // Next to a zero, a power series loses as many bits as the format has.
    let lost = if kind == Kind::J { format.fraction_bits + 8 } else { 0 };
    let value = value(precision(format) + lost, kind, n, x);
    let oscillates = match (kind, n) {
        (Kind::I, _) => false,
        (Kind::Y, 0) => *x >= 0.4,
        _ => *x.as_abs() > 2,
    };
    if oscillates && value.is_normal() && format.width() > 16 {
        let amplitude = if *x.as_abs() > 64 { amplitude(x) } else { 0.0 };
        return Expected::Envelope { format, value, amplitude, ulps: 4.0 };
    }
    Expected::inexact(format, value, Expected::UnderTwoUlp)
}

/// The zeros lie beyond the order; before it the error is relative.
fn of_any_order(format: Format, kind: Kind, n: i32, x: &Float) -> Expected {
    let order = n.unsigned_abs();
    let (value, amplitude) = match order {
        ..=LAST_SMALL_ORDER => (value(precision(format), kind, n, x), amplitude(x)),
        // At a zero, an infinity or a NaN, and for Y below 0, all orders of one parity agree.
        _ if !x.is_normal() || kind == Kind::Y && *x < 0 => {
            (value(precision(format), kind, n % 2 + 2 * n.signum(), x), 0.0)
        }
        _ => {
            let [j, y] = of_both_kinds(order, &x.as_abs());
            let modulus = j.clone().hypot(&y).to_f64();
            (signed(if kind == Kind::J { j } else { y }, kind, n, x), modulus)
        }
    };
    if !value.is_normal() {
        return Expected::nearest(format, &value);
    }
    let amplitude = if *x.as_abs() > order { amplitude } else { 0.0 };
    // The phase is about as large as the order, and two f32 hold it to about 2^-46 of that.
    let of_phase = if format.width() == 32 { f64::from(order >> 22) } else { 0.0 };
    Expected::Envelope { format, value, amplitude, ulps: ANY_ORDER_ULPS.max(of_phase) }
}

fn amplitude(x: &Float) -> f64 {
    (FRAC_2_PI.sqrt() / x.to_f64().abs().sqrt()).min(0.5)
}

/// For any signs of the order and of x.
fn value(precision: u32, kind: Kind, n: i32, x: &Float) -> Float {
    let order = n.unsigned_abs();
    let value = match kind {
        _ if x.is_nan() => return x.clone(),
        Kind::I if *x.as_abs() > 720 => x.clone().abs().max(&(real(1) << 2000)),
        Kind::I => power_series(order, &x.as_abs(), 1, precision + 8),
        // Its terms cancel by less than e^x.
        Kind::J if *x.as_abs() <= order.max(40) => {
            power_series(order, &x.as_abs(), -1, precision + 8 + (1.5 * x.to_f64().abs()) as u32)
        }
        Kind::J => upward(order, &x.as_abs(), precision, [Float::j0, Float::j1]),
        Kind::Y => upward(order, x, precision, [Float::y0, Float::y1]),
    };
    signed(value, kind, n, x)
}

/// From the value at |n| and, but for Y, at |x|.
fn signed(value: Float, kind: Kind, n: i32, x: &Float) -> Float {
    let mirrored = kind != Kind::Y && x.is_sign_negative();
    if n % 2 != 0 && (n < 0) != mirrored { -real(value) } else { real(value) }
}

/// Σ (x/2)ⁿ·(sign·x²/4)^k/(k!·(k + n)!), which is I or J by the sign.
fn power_series(order: u32, x: &Float, sign: i32, precision: u32) -> Float {
    // For a tiny bf16, x/2 can be a midpoint, and then the next term decides the rounding.
    let precision = precision + 2 * x.get_exp().unwrap_or(0).clamp(-133, 0).unsigned_abs();
    let half = Float::with_val(precision, x) >> 1u32;
    let ratio = half.clone().square() * sign;
    let mut term = (1..=order).fold(Float::with_val(precision, 1), |term, k| term * &half / k);
    let mut sum = term.clone();
    for k in 1.. {
        term *= &ratio;
        term /= k * (k + u64::from(order));
        sum += &term;
        if term.get_exp() <= sum.get_exp().map(|exponent| exponent - precision as i32) {
            break;
        }
    }
    sum
}

/// By the recurrence from MPFR's orders 0 and 1, which is far quicker than its own higher orders.
/// It is stable for Y, and for J while the order is below x.
fn upward(order: u32, x: &Float, precision: u32, first: [fn(Float) -> Float; 2]) -> Float {
    let of_order = |n: u32| first[n as usize](Float::with_val(precision, x));
    let mut term = of_order(order.min(1));
    if order > 1 && term.is_normal() {
        let (mut before, two_over_x) = (of_order(0), Float::with_val(precision, 2 / x));
        for k in 1..order {
            let next = term.clone() * &two_over_x * k - before;
            before = std::mem::replace(&mut term, next);
        }
    }
    term
}

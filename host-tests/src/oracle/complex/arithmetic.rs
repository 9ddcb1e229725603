//! Products and quotients. Infinities and the signs of zeros are those of the examples in C17, G.5.1,
//! done in numbers that do not overflow.

use rug::float::Special;
use rug::{Complex, Float};

use super::super::Expected;
use super::super::format::Format;
use super::super::real::real;
use super::{each_part, is_finite, value};

pub fn product(format: Format, z: &Complex, w: &Complex) -> [Expected; 2] {
    each_part(format, any_product(z, w))
}

pub fn any_product(z: &Complex, w: &Complex) -> Complex {
    let plain = formula(z, w);
    if is_finite(z) && is_finite(w) {
        return with_zeros_of(plain, value(z * w));
    }
    if is_lost(&plain) && (is_infinity(z) || is_infinity(w)) {
        return times(formula(&direction(z), &direction(w)), real(Special::Infinity));
    }
    plain
}

pub fn quotient(format: Format, z: &Complex, w: &Complex) -> [Expected; 2] {
    let conjugate = w.clone().conj();
    let quotient = if w.is_zero() {
        times(z.clone(), real(Special::Infinity).copysign(w.real()))
    } else if is_finite(w) && is_finite(z) {
        let numerator = formula(z, &conjugate);
        let norm = real(w.norm_ref());
        // MPC's division is slow where the parts are far apart, and its product is not.
        with_zeros_of(numerator, value(z * &conjugate) / norm)
    } else if is_finite(w) {
        any_product(z, &conjugate)
    } else if is_infinity(w) && is_finite(z) {
        times(formula(z, &direction(w).conj()), real(0))
    } else {
        value((Special::Nan, Special::Nan))
    };
    each_part(format, quotient)
}

/// (ac - bd) + i(ad + bc), from exact products.
fn formula(z: &Complex, w: &Complex) -> Complex {
    let exact = |p: &Float, q: &Float| Float::with_val(106, p * q);
    let ((a, b), (c, d)) = ((z.real(), z.imag()), (w.real(), w.imag()));
    value((exact(a, c) - exact(b, d), exact(a, d) + exact(b, c)))
}

fn with_zeros_of(plain: Complex, exact: Complex) -> Complex {
    let part = |plain: &Float, exact: &Float| if exact.is_zero() { plain } else { exact }.clone();
    value((part(plain.real(), exact.real()), part(plain.imag(), exact.imag())))
}

fn times(z: Complex, factor: Float) -> Complex {
    let (x, y) = z.into_real_imag();
    value((x * &factor, y * &factor))
}

fn is_infinity(z: &Complex) -> bool {
    z.real().is_infinite() || z.imag().is_infinite()
}

fn is_lost(z: &Complex) -> bool {
    z.real().is_nan() && z.imag().is_nan()
}

/// An infinity with parts of ±1 or ±0, or another number with +0 for a NaN.
fn direction(z: &Complex) -> Complex {
    let part = |x: &Float| match x {
        _ if x.is_nan() => real(0),
        _ if is_infinity(z) => real(u8::from(x.is_infinite())).copysign(x),
        _ => x.clone(),
    };
    value((part(z.real()), part(z.imag())))
}

//! z^w, measured against the modulus.

use rug::float::Special;
use rug::{Complex, Float};

use super::super::Expected;
use super::super::format::Format;
use super::super::real::real;
use super::arithmetic::any_product;
use super::{annex_g, each_part, is_finite, value};

/// Up to this |w·log z| the unit of error is a ULP of the modulus. From there it grows alike.
const STEADY: u32 = 128;

/// Holds w·log z to 2^-70, as far as any digit of the result is asked for.
const PRECISION: u32 = 140;

/// Each part is within 2 units. MPC's own power can take minutes to decide an exact case.
pub fn power(format: Format, z: &Complex, w: &Complex) -> [Expected; 2] {
    if !(is_finite(z) && is_finite(w)) || z.is_zero() {
        return special(format, z, w);
    }
    let log = logarithm(z);
    // A logarithm near underflow has fewer digits.
    let least = real(1) << (format.least_exponent() + 2 * format.fraction_bits as i32);
    let weight = real(log.abs_ref()).max(&least) * real(w.abs_ref()) / STEADY;
    if weight > real(1) << format.fraction_bits {
        return [(); 2].map(|()| Expected::Within(format, real(0), real(Special::Infinity)));
    }
    let (growth, phase) = (log * w).into_real_imag();
    // Beyond these limits only the signs are left.
    let modulus = growth.clamp(&-1e6, &1e6).exp();
    let binade = modulus.get_exp().expect("it is regular") - 1;
    let ulp = real(1) << (binade - format.fraction_bits as i32).max(format.least_exponent());
    let unit = ulp * weight.max(&real(1));
    let (sin, cos) = phase.sin_cos(Float::new(PRECISION));
    [cos, sin].map(|factor| Expected::Within(format, factor * &modulus, unit.clone()))
}

/// MPC's logarithm is slow beside the unit circle, where MPFR's log(1 + t) is not.
fn logarithm(z: &Complex) -> Complex {
    let norm = Float::with_val(2400, z.norm_ref());
    let log = match norm > 0.5 {
        true => Float::with_val(PRECISION, norm - 1u8).ln_1p(),
        false => Float::with_val(PRECISION, norm).ln(),
    };
    Complex::with_val(PRECISION, (log / 2u8, Float::with_val(PRECISION, z.arg_ref())))
}

/// G.6.4.1 allows cexp(w·clog z). Anything to the power 0 is 1, as for real numbers.
fn special(format: Format, z: &Complex, w: &Complex) -> [Expected; 2] {
    if w.is_zero() {
        return each_part(format, value((1, 0)));
    }
    let log = if is_finite(z) && !z.is_zero() { value(logarithm(z)) } else { value(z.ln_ref()) };
    let exponent = any_product(w, &Complex::with_val(53, log));
    let parts = annex_g::special("cexp", &exponent).expect("no part of it is finite");
    parts.map(|part| part.expected(format))
}

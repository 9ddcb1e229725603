//! The product and the quotient of z = a + ib and w = c + id.

use imf_ir::Format::{F32, F64};
use imf_ir::Op;
use imf_ir::build::{Bool, Float, Handle, branch, unless_rare};

use super::wide::{Range, are_moderate};
use super::{Complex, is_infinite, known_sign};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{always, uniform};
use crate::kernels::ByFormat;
use crate::kernels::rough::is_within;

/// (ac - bd) + i(ad + bc). It has the same bits for w·z.
fn cmul(a: Float, b: Float, c: Float, d: Float) -> Complex {
    // Each product, and how far it was rounded up. That is +0 for a zero, which keeps its sign.
    let product = |p: Float, q: Float| {
        let rounded = (p * q).unary(Op::Fence);
        (rounded, (-p).mul_add(q, rounded))
    };
    let [(minus_bd, excess), (ad, first), (bc, second)] =
        [product(-b, d), product(a, d), product(b, c)];
    // Kahan's sum of products, and the symmetric one of Cornea, Harrison and Tang: 1.5 ULP each.
    let plain = (a.mul_add(c, minus_bd) - excess, (ad + bc) - (first + second));

    // No product has overflowed, and what underflowed does not count.
    let limit = 2f64.powi(a.pick(120, 1000));
    let is_safe = |part: Float| is_within(part, limit) & !is_within(part, 1.0 / limit);
    let finite = || {
        let [a, b, c, d] = [a, b, c, d].map(|part| Range::Any.of(part));
        ((a * c - b * d).round(), (a * d - -b * c).round())
    };
    let extreme =
        || branch(is_finite(a, b) & is_finite(c, d), finite, || infinite_product(a, b, c, d));
    let rare = || unless_rare(are_moderate(&[a, b, c, d]), || plain, extreme);
    unless_rare(is_safe(plain.0) & is_safe(plain.1), || plain, rare)
}

/// ((ac + bd) + i(bc - ad))/(c² + d²).
fn cdiv(a: Float, b: Float, c: Float, d: Float) -> Complex {
    let quotient = |range: Range| {
        let [a, b, c, d] = [a, b, c, d].map(|part| range.of(part));
        let norm = c.square() + d.square();
        (((a * c - -b * d) / norm).round(), ((b * c - a * d) / norm).round())
    };
    let has_divisor = c.ne(0.0) | d.ne(0.0);
    let rare = || {
        let is_defined = is_finite(a, b) & is_finite(c, d) & has_divisor;
        branch(is_defined, || quotient(Range::Any), || special_quotient(a, b, c, d))
    };
    unless_rare(are_moderate(&[a, b, c, d]) & has_divisor, || quotient(Range::Moderate), rare)
}

pub(super) fn is_finite(x: Float, y: Float) -> Bool {
    x.is_finite() & y.is_finite()
}

/// The product where some part is not finite. It is the plain formula's, unless that leaves only
/// NaNs of an infinite factor: then it is an infinity in the direction of the infinite parts.
pub(super) fn infinite_product(a: Float, b: Float, c: Float, d: Float) -> Complex {
    let formula = |(a, b): Complex, (c, d): Complex| {
        (a.mul_add(c, -b.exact_mul(d)), a.mul_add(d, b.exact_mul(c)))
    };
    // Only the signs of finite parts count, and those cannot overflow.
    let sign = |x: Float| x.is_finite_nonzero().select(x.literal(1.0).with_sign_of(x), x);
    let (z, w) = ((sign(a), sign(b)), (sign(c), sign(d)));
    let (real, imaginary) = formula(z, w);
    let (x, y) = formula(direction(z), direction(w));
    let is_infinity =
        [a, b, c, d].map(is_infinite).into_iter().fold(Bool::new(false), |p, q| p | q);
    let is_lost = real.is_nan() & imaginary.is_nan() & is_infinity;
    // A compiler drops a product with a constant 1, which would have made a NaN quiet.
    let restored =
        |part: Float, plain| is_lost.select(part.exact_mul(f64::INFINITY), plain).unary(Op::Quiet);
    (restored(x, real), restored(y, imaginary))
}

/// Parts of ±1 or ±0 for an infinity. Any other number keeps its parts, with 0 for a NaN.
fn direction((x, y): Complex) -> Complex {
    let is_infinity = is_infinite(x) | is_infinite(y);
    let part = |part: Float| {
        let unit = is_infinite(part).select(part.literal(1.0), 0.0).with_sign_of(known_sign(part));
        (is_infinity | part.is_nan()).select(unit, part)
    };
    (part(x), part(y))
}

/// The quotient by 0, or where some part is not finite.
fn special_quotient(a: Float, b: Float, c: Float, d: Float) -> Complex {
    let is_by_zero = c.eq(0.0) & d.eq(0.0);
    let pole = a.literal(f64::INFINITY).with_sign_of(c);
    // By a finite w, it is a positive multiple of z·w̄.
    let (real, imaginary) = infinite_product(a, b, c, -d);
    // A finite z by an infinity is a zero in that direction.
    let vanishes = is_finite(a, b) & (is_infinite(c) | is_infinite(d));
    let (p, q) = direction((c, d));
    let part = |own: Float, product: Float, side: Float| {
        let by_other = vanishes.select(own.literal(0.0).with_sign_of(side), f64::NAN);
        is_by_zero.select(own.exact_mul(pole), is_finite(c, d).select(product, by_other))
    };
    (part(a, real, a.mul_add(p, b.exact_mul(q))), part(b, imaginary, b.mul_add(p, -a.exact_mul(q))))
}

pub(super) fn define(library: &mut Library) {
    let any = || uniform(-100.0..100.0);
    library
        .math("cmul", "the product of two complex numbers", cmul)
        .accuracy(Ulp(2))
        .mix("real data", [any(), always(0.0), any(), any()])
        .worst(F32, 1.500, &[0x2feaf9dd, 0x2f0f4f3b, 0xad1832da, 0xadf98d0d])
        .worst(
            F64,
            1.500,
            &[0xba1a65e6ee08debf, 0x42babdcc3420839a, 0x42941fcaebb34cd4, 0xb9f3dda5a0b6fd61],
        );
    library
        .math("cdiv", "the quotient of two complex numbers", cdiv)
        .accuracy(Ulp(2))
        .mix("reciprocal", [always(1.0), always(0.0), any(), any()])
        .worst(F32, 0.749, &[0x3f800002, 0x10cf8f0, 0x810cf8f2, 0x7effffff])
        .worst(
            F64,
            0.750,
            &[0x668640b3e3c26793, 0x26b6cac41f3a45ee, 0xe6b687edc50a2888, 0x26e77ae44239b9f6],
        );
}

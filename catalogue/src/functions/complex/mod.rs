//! The functions of a complex number z = x + iy, with the special values of C's Annex G.
//!
//! Each part of a result is a formula without cancellation, which is evaluated in [`wide`] numbers
//! and rounded once. Where a second argument is w, it is c + id.

mod arithmetic;
mod asin_acos;
mod atanh;
mod exp;
mod hyperbolic;
mod log;
mod pow;
mod sqrt;
mod wide;

use imf_ir::build::{Bool, Float};

use crate::definition::Library;

/// The real and the imaginary part.
type Complex = (Float, Float);

/// f(iz)/i for an odd f with f(z̄) = the conjugate of f(z): the parts trade places, in and out.
fn rotated(f: fn(Float, Float) -> Complex) -> impl Fn(Float, Float) -> Complex {
    move |x, y| {
        let (real, imaginary) = f(y, x);
        (imaginary, real)
    }
}

fn is_infinite(x: Float) -> Bool {
    x.abs().eq(f64::INFINITY)
}

/// x, or 1 for a NaN, whose sign no device need keep.
fn known_sign(x: Float) -> Float {
    x.is_nan().select(x.literal(1.0), x)
}

pub(super) fn define(library: &mut Library) {
    arithmetic::define(library);
    asin_acos::define(library);
    atanh::define(library);
    exp::define(library);
    hyperbolic::define(library);
    log::define(library);
    pow::define(library);
    sqrt::define(library);
}

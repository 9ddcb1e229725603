//! From one float toward another.

use imf_ir::build::Float;

use crate::definition::Library;

fn fdim(x: Float, y: Float) -> Float {
    x.le(y).select(x.literal(0.0), x - y)
}

fn nextafter(x: Float, y: Float) -> Float {
    // A zero is left on y's side.
    let start = x.eq(0.0).select(y.sign_bits(), x.bits());
    let inward = x.lt(y).select(x.lt(0.0), x.gt(0.0));
    let next = (start + inward.select(start.literal(-1), 1)).as_float(x.format());
    (x.lt(y) | x.gt(y)).select(next, x.eq(y).select(y, f64::NAN))
}

pub(super) fn define(library: &mut Library) {
    library.define("fdim", "x - y if that is positive, else +0", fdim);
    library.define("nextafter", "the float next to x toward y; y if they are equal", nextafter);
}

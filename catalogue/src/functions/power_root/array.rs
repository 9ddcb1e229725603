//! The Euclidean norm of an array, and its reciprocal.

use imf_ir::Format::{F32, F64};
use imf_ir::Type;
use imf_ir::build::{Float, Int, Pointer, repeat};

use super::norm::{reciprocal_root, square_root};
use crate::definition::Accuracy::Measured;
use crate::definition::Library;
use crate::definition::mix::uniform;

/// Only the sum and its root are rounded, which costs at most 0.36 + 0.5 ULP.
fn norm(count: Int, values: Pointer) -> Float {
    let Squares { largest, sum, up, .. } = squares(count, values);
    largest.is_finite().select(square_root(sum) * up, largest)
}

fn reciprocal_norm(count: Int, values: Pointer) -> Float {
    let Squares { largest, sum, down, .. } = squares(count, values);
    let finite = sum.eq(0.0).select(sum.literal(f64::INFINITY), reciprocal_root(sum) * down);
    largest.eq(f64::INFINITY).select(sum.literal(0.0), finite)
}

/// The sum of the squares of the values times `down`, whose reciprocal is `up`.
struct Squares {
    largest: Float,
    sum: Float,
    down: Float,
    up: Float,
}

/// The values are scaled by a power of two to below 4, and their squares summed with the rounding
/// errors kept.
fn squares(count: Int, values: Pointer) -> Squares {
    let value = |i: Int| values.offset(i).load().float();
    let Type::Float(format) = values.element() else { unreachable!("an array of floats") };
    // NaNs are passed over here, since an infinity wins over them.
    let largest = repeat(count, Float::new(format, 0.0), |i, largest| {
        let magnitude = value(i).abs();
        magnitude.gt(largest).select(magnitude, largest)
    });
    // The scale is the binade of the largest, but such that it and its reciprocal are normal.
    let extremes =
        [format.min_exponent(), format.max_exponent() - 1].map(|e| format.power_of_two(e));
    let scale = (largest.bits() & format.infinity()).max(extremes[0]).min(extremes[1]);
    let inverse = (scale.literal(2 * format.power_of_two(0)) - scale).as_float(format);

    // Starting at 4², no square doubles the sum, so `sum - next` is exact.
    const START: f64 = 16.0;
    let initial = (largest.literal(START), largest.literal(0.0));
    let (sum, lost) = repeat(count, initial, |i, (sum, lost)| {
        let x = value(i) * inverse;
        let next = x.mul_add(x, sum);
        (next, lost + x.mul_add(x, sum - next))
    });
    Squares { largest, sum: sum - START + lost, down: inverse, up: scale.as_float(format) }
}

pub(super) fn define(library: &mut Library) {
    library
        .math("norm", "sqrt(p[0]^2 + ... + p[n-1]^2), without early overflow", norm)
        .accuracy(Measured("under 1 ULP in tests of up to 64 values"))
        .ordinary(-100.0..100.0)
        .mix("sparse", [uniform(2.0..5.0), uniform(-1.0..1.0).with(0.3, 0.0)])
        .worst(F32, 0.922, &[0x2, 0x804058ff, 0x4058fe])
        .worst(
            F64,
            0.914,
            &[
                0x7,
                0x8004a685c4a6a37c,
                0x418077e88e829,
                0x800002f12f26d395,
                0x4b9965a1fa94e,
                0x80015354d2ab5bf4,
                0x8004b996358d332f,
                0x8007c9ced36bf712,
            ],
        );
    library
        .math("rnorm", "1/sqrt(p[0]^2 + ... + p[n-1]^2), without early overflow", reciprocal_norm)
        .accuracy(Measured("under 2 ULP in tests of up to 64 values"))
        .ordinary(-100.0..100.0)
        .mix("sparse", [uniform(2.0..5.0), uniform(-1.0..1.0).with(0.3, 0.0)])
        .worst(
            F32,
            0.999,
            &[
                0x7, 0xc341f7cb, 0xc1a35768, 0xaa000000, 0x329cbe50, 0xc6800000, 0x9000061d,
                0x4341f7ca,
            ],
        )
        .worst(
            F64,
            0.999,
            &[
                0x5,
                0x434fff39c4ea450f,
                0xc41f0924115f1ec0,
                0x4710000047462ce3,
                0xbff8000189d84eb3,
                0x434ff64c285853e5,
            ],
        )
        .fitted_by(&["rough.sollya"]);
}

//! The angle of a point in the upper half plane. Folded into the first octant as (x, y), it is
//! atan c + atan z, with c the multiple of 1/64 nearest to y/x, and z = (y - c·x)/(x + c·y).

use imf_ir::Format::F64;
use imf_ir::build::{Bool, Float, Handle, Int};
use imf_ir::{Grade, Op, Seed};

use super::range::two_to;
use super::tables::{aligned, coefficients, read};
use super::wide::counts;
use super::{Estimate, Wide, pairs};
use crate::fitted::nearest::{ANGLE_DOUBT, ANGLES, ATAN, ATAN_SERIES, PI, ROUGH_ATAN};
use crate::kernels::Pair;
use crate::kernels::cr::estimate::quotient;
use crate::kernels::exp::Whole;
use crate::kernels::rough::upper_word;

/// A bound on z².
const SQUARED_RADIUS: f64 = 6.2e-5;

/// The angle is |`quarters`·π/2 + that of the folded point|, and negated there if `quarters` < 0.
pub(crate) fn quarters(is_steep: Bool, is_left: Bool) -> Float {
    let choice = |left: f64, right: f64| is_left.select(Float::new(F64, left), right);
    is_steep.select(choice(1.0, -1.0), choice(-2.0, 0.0))
}

/// 64c as an index, and c. It errs downward, so that c = 1/64 only where y ≥ x/128.
fn nearest_slope(y: Float, inverse: Float) -> (Int, Float) {
    let k = Whole::nearest(y * inverse, 64.0 - two_to(-10));
    (k.low_bits().unsigned().min(64), k.times(1.0 / 64.0))
}

/// Whether the point is steep, its folded x and y, 64c and c.
fn folded(rise: Pair, run: Pair) -> (Bool, [Pair; 2], Int, Float) {
    let is_steep = rise.high.gt(run.high);
    let (x, y) = (Pair::select(is_steep, rise, run), Pair::select(is_steep, run, rise));
    let seed = x.high.unary(Op::Seed(Seed::Reciprocal, Grade::HighWord));
    let (index, c) = nearest_slope(y.high, seed);
    (is_steep, [x, y], index, c)
}

/// The angle of (±run, rise) in one word, for two f32. Both terms of z are exact.
pub(crate) fn rough(rise: Float, run: Float, is_left: Bool) -> Float {
    let (is_steep, [x, y], index, c) = folded(rise.into(), run.into());
    let z = quotient((-c).mul_add(x.high, y.high), c.mul_add(y.high, x.high));
    let [angle] = read("rough_angles", (&ANGLES, 4), index, |angle| [angle[0]]);
    let base = quarters(is_steep, is_left).mul_add(PI[0] / 2.0, angle);
    z.mul_add((z * z).polynomial(&ROUGH_ATAN), base).abs()
}

/// The angle of (±run, rise), where the larger is within 2^±500, the smaller is 0 or at least 2^-800
/// of it, and low words are within 2^-51.
pub(crate) fn estimate(rise: Pair, run: Pair, is_left: Bool) -> Estimate {
    let (is_steep, [x, y], index, c) = folded(rise, run);
    // The product has 60 bits, and at least 7 cancel.
    let mut above = Pair::from((-c).mul_add(x.high, y.high));
    let mut along = Pair::ordered_mul_add(c, y.high, x.high);
    if counts(rise.low) || counts(run.low) {
        above.low = (-c).mul_add(x.low, y.low);
        along = along.plus_low(c.mul_add(y.low, x.low));
    }
    let z = pairs::quotient(above, along);

    let [high, low] = read("angles", (&ANGLES, 4), index, |angle| aligned(angle, 50));
    let (quarters, half_pi) = (quarters(is_steep, is_left), aligned(&PI.map(|it| it / 2.0), 50));
    let base = Pair::new(quarters.mul_add(half_pi[0], high), quarters.mul_add(half_pi[1], low));
    // The sum is exact in this order, since the first term is a multiple of the second's ULP.
    let (square, cube) = (z.high * z.high, z.high * z.high * z.high);
    let sum = base.plus_smaller(Pair::new(z.high, (-z.low).mul_add(square, z.low)));
    let value = Pair::new(sum.high, cube.mul_add(square.polynomial(&ATAN), sum.low));
    let size = sum.high.abs().mul_add(two_to(-21), cube.abs());
    Estimate::new(pairs::flipped(value, upper_word(quarters)), size, ANGLE_DOUBT)
}

/// The same within 2^-148 for three words, and 2^-195 for four.
pub(crate) fn accurate<const N: usize>(rise: Wide<N>, run: Wide<N>, is_left: Bool) -> Wide {
    let is_steep = rise.high().gt(run.high());
    let (x, y) = (Wide::select(is_steep, rise, run), Wide::select(is_steep, run, rise));
    let (index, c) = nearest_slope(y.high(), pairs::inverse(x.high()));
    let z = (y - x * c) / x.plus(y * c);
    let excess = (z * z).series("atan_series", 1, &coefficients(&ATAN_SERIES, 4), SQUARED_RADIUS);
    let sum = z.plus_smaller(excess * z).plus(Wide::read("angles", ANGLES.chunks(4), index));
    let quarters = quarters(is_steep, is_left);
    let Wide(words) = sum + Wide::constant(&PI).scaled(quarters.exact_mul(0.5));
    Wide::of(&words).scaled(quarters.literal(1.0).with_sign_of(quarters))
}

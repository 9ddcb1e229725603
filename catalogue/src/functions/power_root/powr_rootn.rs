//! OpenCL's power of a base that is not negative, and its whole roots.

use imf_ir::Format::{F32, F64};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Int};

use super::pow::{any_power, log_of_magnitude, pow};
use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{integers, magnitudes, uniform};
use crate::kernels::Pair;

/// e^(y·log x), also where `pow` gives a number for want of one: 0^0, ∞^0, 1^±∞ and NaNs.
fn powr(x: Float, y: Float) -> Float {
    // This is 0, infinite or a NaN just where log x is.
    let like_log = x.eq(0.0).select(x.literal(f64::INFINITY), x - 1.0);
    (x.ge(0.0) & !(like_log * y).is_nan()).select(pow(x.abs(), y), f64::NAN)
}

/// e^(log |x|/n), with the sign of x if n is odd.
fn rootn(x: Float, n: Int) -> Float {
    // n is 24 bits and 8 bits, each exact in `F32`.
    let [upper, lower] = [!0xff, 0xff].map(|mask: i32| (n & mask).to_float(x.format(), Nearest));
    let (degree, is_odd) = (Pair::ordered_sum(upper, lower), (n & 1).ne(0));
    // Beside the logarithm, only the sign of the exponent 1/n counts.
    let root = any_power(x, degree.high, log_of_magnitude(x) / degree, (is_odd, is_odd));
    (n.eq(0) | x.lt(0.0) & !is_odd).select(x.literal(f64::NAN), root)
}

pub(super) fn define(library: &mut Library) {
    library
        .math("powr", "e^(y*log(x)); NaN for x < 0, 0^0, inf^0 and 1^inf", powr)
        .accuracy(Ulp(1))
        .ordinary(0.01..100.0)
        .then(-8.0..8.0)
        .mix("gamma of pixels", [uniform(0.0..1.0).with(0.2, 0.0), uniform(0.4..2.4)])
        .worst(F32, 0.775, &[0x5b000720, 0xc0133111])
        .worst(F64, 0.757, &[0xfffe9d715d615, 0x3ff000071ade8dc3])
        .fitted_by(&["exp.sollya", "log.sollya"]);
    library
        .math("rootn", "x^(1/n); NaN for n = 0, and for x < 0 if n is even", rootn)
        .accuracy(Ulp(1))
        .ordinary(0.01..100.0)
        .small_integers(-8..9)
        .mix("geometric means", [magnitudes(1e-20..1e20).with(0.05, 0.0), integers(2.0..17.0)])
        .worst(F32, 0.767, &[0x7e8dedd3, 0xffffffff])
        .worst(F64, 0.761, &[0x7fd0137821ac324a, 0xffffffff])
        .fitted_by(&["exp.sollya", "log.sollya"]);
}

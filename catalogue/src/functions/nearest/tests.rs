//! The inputs that programs pass stay off the accurate path, which is tens of times slower.

use std::f64::consts::{FRAC_PI_2, PI};

use imf_ir::Format::{self, F32, F64};
use imf_ir::build::{self, Float};
use imf_ir::{Linkage, Plain, Type};

use super::{atan2, erf, exp, hyperbolic, log, pow, roots, trig};
use crate::catalogue::{HostFunction, find};
use crate::kernels::nearest::Paths;

/// Asserts that 98% of the calls at 1 to 500 are decided before it.
#[track_caller]
fn assert_quick(format: Format, paths: impl Fn(Float, Float) -> Paths, call: fn(f64) -> [f64; 2]) {
    let body = build::function("quick", Linkage::Internal, &[Type::F64; 2], |it| {
        paths(it[0].float(), it[1].float()).without_accurate().results(format)[0].widen(F64)
    });
    let function = HostFunction::of(find("pow").unwrap().0, imf_lower::lower(&body, &Plain));
    let is_slow = |call: &[f64; 2]| {
        f64::from_bits(function.call(&call.map(f64::to_bits)).unwrap()[0]).is_nan()
    };
    let slow = Vec::from_iter((1..=500).map(|i| call(i.into())).filter(is_slow));
    assert!(slow.len() <= 10, "{slow:?}");
}

#[test]
fn subnormal_results_and_arguments_are_quick() {
    assert_quick(F64, |x, _| exp::exp(x), |i| [-707.0 - i * 0.077, 0.0]);
    assert_quick(F64, |x, _| erf::erfc(x), |i| [26.4 + i * 0.0017, 0.0]);
    assert_quick(F64, pow::pow, |i| [0.5, 1020.0 + i * 0.11]);
    assert_quick(F64, |x, _| log::log10(x), |i| [i * 1e-320, 0.0]);
}

/// The exceptions are those such as 29π/2, which is within 2^-60 of a float.
#[test]
fn right_angles_and_huge_ones_are_quick() {
    assert_quick(F64, |x, _| trig::sin(x), |i| [i * PI, 0.0]);
    assert_quick(F64, |x, _| trig::tan(x), |i| [i * FRAC_PI_2, 0.0]);
    assert_quick(F64, |x, _| trig::sincos(x), |i| [3.7f64.powf(i), 0.0]);
    assert_quick(F64, |x, _| trig::cospi(x), |i| [1e13 * i + 0.3, 0.0]);
}

#[test]
fn powers_of_whole_numbers_are_quick_also_at_midpoints() {
    assert_quick(F64, pow::pow, |i| [9741.0 + 2.0 * i, 4.0]);
    assert_quick(F64, pow::pow, |i| [1e8 + i, 2.0]);
    assert_quick(F32, pow::powf, |i| [-i, 3.0]);
}

#[test]
fn arguments_of_every_magnitude_are_quick() {
    assert_quick(F64, roots::hypot, |i| [0.3f64.powf(i), 0.3f64.powf(i + 1.0)]);
    assert_quick(F64, atan2::atan2, |i| [0.3f64.powf(i), 3f64.powf(i / 4.0)]);
    assert_quick(F64, |x, _| hyperbolic::asinh(x), |i| [0.95f64.powf(i), 0.0]);
}

//! Identities between the accurate kernels, which hold to far more bits than a result shows.

use imf_ir::build::{self, Bool, Float};
use imf_ir::{Linkage, Plain, Type};

use super::exp::Parts;
use super::log::accurate_log;
use super::range::{power_of_two, two_to};
use super::turns::Turned;
use super::{Accurate, Wide, angle};
use crate::catalogue::{HostFunction, find};

/// Asserts that `error` is below 2^`bound` at points from `low` to `high` that meet every table row.
fn assert_below(bound: i32, [low, high]: [f64; 2], error: impl Fn(Float) -> Wide) {
    let body = build::function("error", Linkage::Internal, &[Type::F64], |arguments| {
        error(arguments[0].float()).sum().abs()
    });
    let function = HostFunction::of(find("exp").unwrap().0, imf_lower::lower(&body, &Plain));
    for x in (0..700).map(|i| low + (high - low) * f64::from(i) / 699.3) {
        let error = f64::from_bits(function.call(&[x.to_bits()]).unwrap()[0]);
        assert!(error < two_to(bound), "2^{:.1} at {x}", error.log2());
    }
}

#[test]
fn the_exponential_undoes_the_logarithm() {
    assert_below(-150, [1.0, 2.0], |x| {
        let Accurate { value, exponent } = Parts::of(accurate_log(x)).power();
        value.scaled(power_of_two(exponent.unwrap())) - x
    });
}

#[test]
fn the_angle_undoes_the_sine_and_the_cosine() {
    assert_below(-150, [0.001, 1.57], |x| {
        let turned = Turned::of(x);
        angle::accurate(turned.sin(), turned.cos(), Bool::new(false)) - x
    });
}

#[test]
fn a_far_angle_doubles() {
    assert_below(-150, [1e100, 1e300], |x| {
        let turned = Turned::of(x);
        let [sin, cos] = turned.sin_cos();
        sin * cos * 2.0 - Turned::of(x + x).sin()
    });
}

#[test]
fn a_product_undoes_a_root_and_a_quotient() {
    assert_below(-152, [1.0, 4.0], |x| Wide::from(x).sqrt() * Wide::from(x).sqrt() - x);
    assert_below(-203, [1.0, 2.0], |x| {
        let rest = Wide::<4>::from(1.0) / x.into() * x - 1.0;
        rest.sum().into()
    });
}

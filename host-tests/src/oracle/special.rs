//! The error functions and the gamma functions: erf under 1 ULP, the others under 2.

use rug::Float;
use rug::float::{Constant, Special};

use super::Oracle;
use super::expected::Expected;
use super::format::Format;
use super::names::{format_of, look_up_with_format};
use super::real::real;
use super::roots::under_two_ulp;
use super::trig::faithful;

/// The precision of intermediate values.
const WORKING: u32 = 128;

type Function = fn(&Float) -> Float;

const UNDER_TWO_ULP: &[(&str, Function)] = &[
    ("erfc", |x| real(x.erfc_ref())),
    ("erfcx", erfcx),
    ("cdfnorm", |x| real((-wide(x) / wide(2).sqrt()).erfc_ref()) / 2),
    ("erfinv", erfinv),
    ("erfcinv", erfcinv),
    // Adding 0 makes the median positive.
    ("cdfnorminv", |p| -erfcinv(&(wide(p) * 2)) * wide(2).sqrt() + wide(0)),
    ("tgamma", |x| real(x.gamma_ref())),
];

pub fn oracle(name: &str) -> Option<Oracle> {
    let of_one = |format: Format, rule: Box<dyn Fn(Float) -> Expected + Send + Sync>| {
        Oracle::new(1, move |arguments| rule(format.decode(arguments[0])))
    };
    if let Some(format) = format_of(name, "erf") {
        return Some(of_one(format, Box::new(move |x| faithful(format, real(x.erf_ref())))));
    }
    if let Some(format) = format_of(name, "lgamma") {
        return Some(of_one(format, Box::new(move |x| lgamma(format, &x))));
    }
    let (function, format) = look_up_with_format(UNDER_TWO_ULP, name)?;
    Some(of_one(format, Box::new(move |x| under_two_ulp(format, function(&x)))))
}

fn wide<T>(value: T) -> Float
where
    Float: rug::Assign<T>,
{
    Float::with_val(WORKING, value)
}

fn root_pi() -> Float {
    wide(Constant::Pi).sqrt()
}

/// Below -2, under 4 ULP.
fn lgamma(format: Format, x: &Float) -> Expected {
    let (value, _) = wide(x).ln_abs_gamma();
    if *x < -2 && value.is_finite() && format.width() > 16 {
        return Expected::Envelope { format, value, amplitude: 0.0, ulps: 4.0 };
    }
    under_two_ulp(format, value)
}

/// Past 100 by the asymptotic series, since the two factors soon leave MPFR's range.
fn erfcx(x: &Float) -> Float {
    let square = wide(x.square_ref());
    if *x > 100 {
        let series =
            (1..=12).rev().fold(wide(1), |sum, i| 1 - sum * (f64::from(i) - 0.5) / &square);
        return series / root_pi() / x;
    }
    square.exp() * wide(x).erfc()
}

fn erfinv(x: &Float) -> Float {
    if x.is_zero() {
        return x.clone();
    }
    if *x.as_abs() < 0.5 {
        return newton(root_pi() / 2 * x, |z| (x - wide(z.erf_ref())) / erf_slope(z));
    }
    erfcinv(&(1 - wide(x.abs_ref()))).copysign(x)
}

/// In the tail it solves log erfc z = log y, whose left side is concave.
fn erfcinv(y: &Float) -> Float {
    if y.is_nan() || *y < 0 || *y > 2 {
        return wide(Special::Nan);
    }
    if y.is_zero() {
        return wide(Special::Infinity);
    }
    if *y >= 1.5 {
        return -erfcinv(&(2 - wide(y)));
    }
    if *y > 0.5 {
        return erfinv(&(1 - wide(y)));
    }
    // From erfc z ≈ e^(-z²)/√(1 + πz²).
    let t = -y.to_f64().ln();
    let start = (t - t.mul_add(std::f64::consts::PI, 1.0).ln() / 2.0).max(0.3).sqrt();
    newton(wide(start), |z| {
        let tail = wide(z.erfc_ref());
        wide(&tail / y).ln() * tail / erf_slope(z)
    })
}

fn erf_slope(z: &Float) -> Float {
    (-wide(z.square_ref())).exp() * 2 / root_pi()
}

/// Adds steps until one is below 2^-40 of the root, which leaves about 2^-80.
fn newton(mut z: Float, step: impl Fn(&Float) -> Float) -> Float {
    loop {
        let change = step(&z);
        z += &change;
        if (change / &z).abs() < 2f64.powi(-40) {
            return z;
        }
    }
}

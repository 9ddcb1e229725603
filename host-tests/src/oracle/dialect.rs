//! Functions that only MLIR's `math` dialect has: `clampf`, `ctz`, `ipow`.

use rug::ops::Pow;
use rug::{Float, Integer};

use super::format::{F64, Format};
use super::int::{I32, I64, Int};
use super::names::format_of;
use super::real::real;
use super::{Expected, Oracle};

pub fn oracle(name: &str) -> Option<Oracle> {
    match name {
        "ctz" => Some(trailing_zeros(I32)),
        "ctzll" => Some(trailing_zeros(I64)),
        "ipow" => Some(integer_power(I32)),
        "llipow" => Some(integer_power(I64)),
        "llpown" => Some(Oracle::new(2, |x| {
            let power = real((&F64.decode(x[0])).pow(x[1] as i64));
            Expected::inexact(F64, power, Expected::UnderTwoUlp)
        })),
        _ => format_of(name, "clamp").map(clamp).or(format_of(name, "isnormal").map(is_normal)),
    }
}

fn trailing_zeros(int: Int) -> Oracle {
    Oracle::new(1, move |x| Expected::Bits(x[0].trailing_zeros().min(int.width).into()))
}

fn integer_power(int: Int) -> Oracle {
    Oracle::new(2, move |x| {
        let (base, exponent) = (int.decode(x[0]), int.decode(x[1]));
        if exponent < 0 && base.abs() != 1 {
            return Expected::Bits(0);
        }
        let modulus = Integer::from(1) << int.width;
        let power = Integer::from(base).pow_mod(&exponent.abs().into(), &modulus);
        Expected::Bits(power.expect("the exponent is not negative").to_u64_wrapping())
    })
}

fn clamp(format: Format) -> Oracle {
    Oracle::new(3, move |x| {
        let x = format.decode_all(x);
        if x.iter().any(Float::is_nan) {
            return Expected::Nan(format);
        }
        Expected::nearest(format, &real(x[0].min_ref(&x[2])).max(&x[1]))
    })
}

fn is_normal(format: Format) -> Oracle {
    let least = real(1) << (2 - format.overflow_exponent());
    Oracle::new(1, move |x| {
        let x = format.decode(x[0]).abs();
        Expected::Bits((x.is_finite() && x >= least).into())
    })
}

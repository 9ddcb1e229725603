//! The correctly rounded functions: the real value of the plain function, rounded to nearest.

use super::{Expected, Oracle, bessel};

pub fn oracle(name: &str) -> Option<Oracle> {
    let plain = name.strip_prefix("cr_")?;
    let plain = bessel::precise(plain).or_else(|| super::oracle(plain))?;
    Some(Oracle::variadic(move |arguments| {
        Ok((plain.rule)(arguments)?.into_iter().map(tightened).collect())
    }))
}

fn tightened(expected: Expected) -> Expected {
    match expected {
        Expected::Faithful(format, value)
        | Expected::UnderTwoUlp(format, value)
        | Expected::Envelope { format, value, .. } => {
            Expected::inexact(format, value, Expected::Nearest)
        }
        Expected::Bits(_) | Expected::Nan(_) => expected,
        other => panic!("{other} names no one real value"),
    }
}

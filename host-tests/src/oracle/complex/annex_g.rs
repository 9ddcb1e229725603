//! The special values of C17, G.6, for the upper half plane. Conjugates give conjugates.

use rug::float::{Constant, Special};
use rug::{Complex, Float};

use super::super::Expected;
use super::super::format::Format;
use super::super::real::real;

/// What f(-z) is.
#[derive(Clone, Copy, PartialEq)]
enum Parity {
    Even,
    Odd,
    Neither,
}

/// A row is x, y and the two parts of the result; the first that fits holds. `fin` is any finite
/// number, `±` leaves a sign open, and `*cos` gives that of cos y. With a parity, x is not negative.
const TABLES: &[(&str, Parity, &str)] = &[
    (
        "cacos",
        Parity::Neither,
        "0 0 pi/2 -0; -0 0 pi/2 -0; 0 nan pi/2 nan; -0 nan pi/2 nan; fin inf pi/2 -inf;
         fin nan nan nan; -inf fin pi -inf; inf fin 0 -inf; -inf inf 3pi/4 -inf; inf inf pi/4 -inf;
         inf nan nan ±inf; -inf nan nan ±inf; nan fin nan nan; nan inf nan -inf; nan nan nan nan",
    ),
    (
        "cacosh",
        Parity::Neither,
        "0 0 0 pi/2; -0 0 0 pi/2; fin inf inf pi/2; 0 nan nan ±pi/2; -0 nan nan ±pi/2;
         fin nan nan nan; -inf fin inf pi; inf fin inf 0; -inf inf inf 3pi/4; inf inf inf pi/4;
         inf nan inf nan; -inf nan inf nan; nan fin nan nan; nan inf inf nan; nan nan nan nan",
    ),
    (
        "casinh",
        Parity::Odd,
        "0 0 0 0; fin inf inf pi/2; fin nan nan nan; inf fin inf 0; inf inf inf pi/4;
         inf nan inf nan; nan 0 nan 0; nan fin nan nan; nan inf ±inf nan; nan nan nan nan",
    ),
    (
        "catanh",
        Parity::Odd,
        "0 0 0 0; 0 nan 0 nan; 1 0 inf 0; fin inf 0 pi/2; fin nan nan nan; inf fin 0 pi/2;
         inf inf 0 pi/2; inf nan 0 nan; nan fin nan nan; nan inf ±0 pi/2; nan nan nan nan",
    ),
    (
        "ccosh",
        Parity::Even,
        "0 0 1 0; 0 inf nan ±0; 0 nan nan ±0; fin inf nan nan; fin nan nan nan; inf 0 inf 0;
         inf fin inf*cos inf*sin; inf inf ±inf nan; inf nan inf nan; nan 0 nan ±0; nan any nan nan",
    ),
    (
        "csinh",
        Parity::Odd,
        "0 0 0 0; 0 inf ±0 nan; 0 nan ±0 nan; fin inf nan nan; fin nan nan nan; inf 0 inf 0;
         inf fin inf*cos inf*sin; inf inf ±inf nan; inf nan ±inf nan; nan 0 nan 0; nan any nan nan",
    ),
    (
        "ctanh",
        Parity::Odd,
        "0 0 0 0; 0 inf 0 nan; 0 nan 0 nan; fin inf nan nan; fin nan nan nan; inf fin 1 0*sin*cos;
         inf inf 1 ±0; inf nan 1 ±0; nan 0 nan 0; nan any nan nan",
    ),
    (
        "cexp",
        Parity::Neither,
        "0 0 1 0; -0 0 1 0; fin inf nan nan; fin nan nan nan; inf 0 inf 0; -inf fin 0*cos 0*sin;
         inf fin inf*cos inf*sin; -inf inf ±0 ±0; inf inf ±inf nan; -inf nan ±0 ±0;
         inf nan ±inf nan; nan 0 nan 0; nan any nan nan",
    ),
    (
        "clog",
        Parity::Neither,
        "-0 0 -inf pi; 0 0 -inf 0; fin inf inf pi/2; fin nan nan nan; -inf fin inf pi;
         inf fin inf 0; -inf inf inf 3pi/4; inf inf inf pi/4; inf nan inf nan; -inf nan inf nan;
         nan fin nan nan; nan inf inf nan; nan nan nan nan",
    ),
    (
        "csqrt",
        Parity::Neither,
        "0 0 0 0; -0 0 0 0; any inf inf inf; fin nan nan nan; -inf fin 0 inf; inf fin inf 0;
         -inf nan nan ±inf; inf nan inf nan; nan any nan nan",
    ),
];

/// One part of a result.
pub struct Part {
    value: Float,
    has_any_sign: bool,
}

impl Part {
    pub fn expected(self, format: Format) -> Expected {
        let signed = |value: Float| Expected::nearest(format, &value);
        match self.has_any_sign {
            true => Expected::AnyOf(vec![signed(-self.value.clone()), signed(self.value)]),
            false => signed(self.value),
        }
    }

    fn negated_if(self, condition: bool) -> Self {
        Self { value: if condition { -self.value } else { self.value }, ..self }
    }
}

/// What the standard lists for this argument, if anything.
pub fn special(stem: &str, z: &Complex) -> Option<[Part; 2]> {
    let Some(&(_, parity, rows)) = TABLES.iter().find(|table| table.0 == stem) else {
        // cos z = cosh iz, and the other four are -i·f(iz).
        let [x, y] = special(&format!("{stem}h"), &z.as_mul_i(false))?;
        return Some(if stem == "ccos" { [x, y] } else { [y, x.negated_if(true)] });
    };
    let is_mirrored = parity != Parity::Neither && z.real() <= &0 && z.real().is_sign_negative();
    let (x, y) = if is_mirrored { -z.clone() } else { z.clone() }.into_real_imag();
    let (is_conjugate, y) = (y.is_sign_negative(), y.abs());
    let mut rows = rows.split(';').map(|row| Vec::from_iter(row.split_whitespace()));
    let row = rows.find(|row| fits(row[0], &x) && fits(row[1], &y))?;
    let is_negated = is_mirrored && parity == Parity::Odd;
    let [real, imaginary] = [row[2], row[3]].map(|word| part(word, &y).negated_if(is_negated));
    Some([real, imaginary.negated_if(is_conjugate)])
}

fn fits(word: &str, x: &Float) -> bool {
    match word {
        "any" => true,
        "fin" => x.is_finite(),
        "nan" => x.is_nan(),
        _ => x.total_cmp(&number(word)).is_eq(),
    }
}

fn part(word: &str, y: &Float) -> Part {
    let mut factors = word.trim_start_matches('±').split('*');
    let first = number(factors.next().expect("a first factor"));
    let value = factors.fold(first, |product, factor| {
        product * if factor == "cos" { real(y.cos_ref()) } else { real(y.sin_ref()) }
    });
    Part { value, has_any_sign: word.starts_with('±') }
}

fn number(word: &str) -> Float {
    let quarters = |count: u32| real(Constant::Pi) * count / 4;
    match word {
        "pi/4" => quarters(1),
        "pi/2" => quarters(2),
        "3pi/4" => quarters(3),
        "pi" => quarters(4),
        "nan" => real(Special::Nan),
        _ => real(word.parse::<f64>().expect("a number")),
    }
}

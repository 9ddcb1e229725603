//! Which scalars of a signature are the parts of one complex number.

use crate::{Kind, Symbol};

/// What one or two neighbouring arguments or results mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// One scalar.
    Real(Kind),
    /// Two scalars of this kind, the real part first. Compilers pass their complex types in
    /// different ways, and all pass scalars alike.
    Complex(Kind),
}

impl Symbol {
    /// Whether it takes complex numbers.
    pub fn is_complex(&self) -> bool {
        self.family == "complex"
    }

    /// Its arguments, with the parts of each complex one taken together.
    pub fn operands(&self) -> Vec<Number> {
        self.numbers(&self.signature.arguments())
    }

    /// Its results, likewise.
    pub fn values(&self) -> Vec<Number> {
        self.numbers(&self.signature.results())
    }

    fn numbers(&self, scalars: &[Kind]) -> Vec<Number> {
        let number = |parts: &[Kind]| match *parts {
            [part, _] => Number::Complex(part),
            _ => Number::Real(parts[0]),
        };
        scalars.chunks(if self.is_complex() { 2 } else { 1 }).map(number).collect()
    }
}

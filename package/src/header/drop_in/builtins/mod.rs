//! The floating-point built-ins of OpenCL, which are also those of SYCL, as overloads that call imf.
//! Their text is in the part of C that both languages have.

mod common;
mod formula;
mod function;
mod geometric;
mod math;

use imf_abi::Kind::{self, F16, F32, F64};

pub(super) use function::{Function, Type, WIDTHS};

/// The formats that both languages have.
const FORMATS: [Kind; 3] = [F32, F64, F16];

/// One name.
pub(super) struct Builtin {
    pub name: String,
    pub overloads: Vec<Overload>,
    /// Whether it asks for an approximation, which a program may want from the hardware.
    pub is_approximate: bool,
}

/// A built-in for one format, in all its widths.
pub(super) struct Overload {
    pub format: Kind,
    pub functions: Vec<Function>,
}

pub(super) fn all() -> Vec<Builtin> {
    [math::all(), common::all(), geometric::all()].into_iter().flatten().collect()
}

impl Builtin {
    fn new(name: &str, functions: impl Fn(Kind) -> Vec<Function>) -> Self {
        let overloads = FORMATS.map(|format| Overload { format, functions: functions(format) });
        Self { name: name.into(), overloads: overloads.into(), is_approximate: false }
    }

    /// Those have only `float`.
    fn approximate(name: &str, functions: Vec<Function>) -> Self {
        let overloads = vec![Overload { format: F32, functions }];
        Self { name: name.into(), overloads, is_approximate: true }
    }

    /// `text`, which puts it in the vendor's place, unless the program wants the hardware's.
    pub fn unless_fast(&self, text: String) -> String {
        if self.is_approximate { super::unless_fast(&text) } else { text }
    }

    /// The functions of imf that it calls.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.overloads.iter().flat_map(Overload::targets)
    }
}

impl Overload {
    /// The functions of imf that it calls.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        let calls = self.functions.iter().flat_map(|function| function.body.split('@').skip(1));
        calls.filter_map(|call| call.split('(').next())
    }
}

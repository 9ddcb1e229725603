//! A library under which GCC folds calls to imf's results.
//!
//! GCC computes a call on constants with MPFR and MPC. Loaded before those, this answers for the
//! precisions of `float` and `double`.

use std::path::Path;

use imf_abi::{Kind, Number, Symbol};
use imf_audit::Contents;
use imf_package::File;
use imf_package::template::render;
use minijinja::{Value, context};
use object::{Object, ObjectSymbol};

use super::{complex, functions};
use crate::Error;
use crate::library::compile;

/// From the `archive` of the host's math.
pub(super) fn build(archive: &[u8]) -> Result<Vec<u8>, Error> {
    let is_wide = |symbol: &&Symbol| symbol.format == Some(Kind::F64);
    let is_inexact = |it: &&Symbol| !functions::WITH_A_CHOICE.contains(&it.stem);
    let in_c = functions::all().filter(|it| it.elsewhere.c.is_some());
    let reals = in_c.filter(is_wide).filter(is_inexact).map(real);
    let values = context! {
        reals => Vec::from_iter(reals),
        complexes => Vec::from_iter(complex::symbols().filter(is_wide).filter_map(of_complex)),
    };
    let source = render(include_str!("folding.c.in"), values);
    let flags = "-shared -fPIC -fno-builtin folding.c math.a -lm -ldl";
    let inputs = [File::new("folding.c", source), File::new("math.a", archive)];
    compile(&inputs, &Vec::from_iter(flags.split(' ')))
}

fn real(symbol: &Symbol) -> Value {
    let in_mpfr = match symbol.stem {
        "tgamma" => "gamma",
        "sincos" => "sin_cos",
        same => same,
    };
    let arguments = symbol.signature.arguments();
    context! {
        name => symbol.stem,
        in_mpfr,
        has_order => arguments[0] != Kind::F64,
        is_binary => arguments.len() == 2,
    }
}

/// GCC takes `cabs` and `carg` to `hypot` and `atan2`.
fn of_complex(symbol: &Symbol) -> Option<Value> {
    let is_function = complex::c_name(symbol) == symbol.name;
    (is_function && !matches!(symbol.values()[0], Number::Real(_)))
        .then(|| context! { name => symbol.stem[1..], is_binary => symbol.operands().len() == 2 })
}

/// False for a compiler that holds its own copy of MPFR.
pub(super) fn reaches(compiler: &Path) -> bool {
    let imports = |file: object::File| {
        file.dynamic_symbols().any(|it| it.is_undefined() && it.name() == Ok("mpfr_sin"))
    };
    Contents::of(compiler).is_ok_and(|bytes| object::File::parse(&*bytes).is_ok_and(imports))
}

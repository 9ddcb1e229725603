//! The functions whose results differ between host libraries, and the names that programs call.

use std::collections::HashSet;

use imf_abi::{Kind, Symbol, Variant};

use super::{additions, complex, sycl};

/// The others are exact, and so the same in every C library.
const FAMILIES: [&str; 7] =
    ["exp-log", "trig", "hyperbolic", "power-root", "error-function", "gamma", "bessel"];

/// These are exact, but each C library gives its own number of the quotient's bits, and its own
/// choice between two zeros.
pub(super) const WITH_A_CHOICE: [&str; 3] = [REMQUO, "fmax", "fmin"];
pub(super) const REMQUO: &str = "remquo7";

pub(super) fn all() -> impl Iterator<Item = &'static Symbol> {
    imf_abi::symbols().iter().filter(|symbol| {
        (FAMILIES.contains(&symbol.family)
            || WITH_A_CHOICE.contains(&symbol.stem)
            || symbol.stem == "rsqrt")
            && (symbol.variant, symbol.rounding) == (Variant::Plain, None)
            && matches!(symbol.format, Some(Kind::F32 | Kind::F64))
            && (c_name(symbol).is_some()
                || additions::is_one(symbol)
                || sycl::builtin(symbol).is_some())
    })
}

/// Their names in C.
pub(crate) fn names() -> impl Iterator<Item = String> {
    all().flat_map(c_names).chain(complex::symbols().map(complex::c_name))
}

pub(super) fn c_name(symbol: &Symbol) -> Option<String> {
    match symbol.stem {
        REMQUO => Some(symbol.name.replace('7', "")),
        _ => symbol.elsewhere.c.clone(),
    }
}

/// The symbol's own name first.
pub(super) fn c_names(symbol: &Symbol) -> Vec<String> {
    let Some(name) = c_name(symbol) else { return Vec::new() };
    match symbol.stem {
        "lgamma" => vec![name.clone(), format!("{name}_r"), name[1..].into()],
        _ => vec![name],
    }
}

/// Tells which function a linker's symbol stands for, in whatever form: libmvec's vectors, glibc's
/// old `__sinf_finite`, and SYCL's of any type.
pub(crate) fn is_replaced() -> impl Fn(&str) -> Option<String> {
    let names = HashSet::<String>::from_iter(names());
    let builtins = Vec::from_iter(all().filter_map(sycl::builtin));
    move |symbol| {
        if symbol.starts_with(sycl::NAMESPACE) {
            let builtin = builtins.iter().find(|name| symbol.contains(&sycl::mangled(name)))?;
            return Some(format!("sycl::{builtin}"));
        }
        let vector = || Some(symbol.strip_prefix("_ZGV")?.split_once('_')?.1);
        let finite = || symbol.strip_prefix("__")?.strip_suffix("_finite");
        let name = vector().or_else(finite).unwrap_or(symbol);
        names.get(name).cloned()
    }
}

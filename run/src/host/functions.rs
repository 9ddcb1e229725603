//! The functions whose results differ between host libraries, and the names that programs call.

use std::collections::HashSet;

use imf_abi::{Kind, OpenCl, Parameter, Symbol, Variant};

use super::complex;

/// The others are exact, and so the same in every C library.
const FAMILIES: [&str; 7] =
    ["exp-log", "trig", "hyperbolic", "power-root", "error-function", "gamma", "bessel"];

/// Those that SYCL also has in `native` and `half_precision`, for f32.
const SYCL_FAST: [&str; 10] =
    ["sin", "cos", "tan", "exp", "exp2", "exp10", "log", "log2", "log10", "rsqrt"];

const SYCL: &str = "_ZN4sycl3_V1";

pub(super) fn all() -> impl Iterator<Item = &'static Symbol> {
    imf_abi::symbols().iter().filter(|symbol| {
        (FAMILIES.contains(&symbol.family) || symbol.stem == "rsqrt")
            && (symbol.variant, symbol.rounding) == (Variant::Plain, None)
            && matches!(symbol.format, Some(Kind::F32 | Kind::F64))
            && (symbol.elsewhere.c.is_some() || sycl_builtin(symbol).is_some())
    })
}

/// Their names in C.
pub(crate) fn names() -> impl Iterator<Item = String> {
    all().flat_map(c_names).chain(complex::symbols().map(complex::c_name))
}

/// The symbol's own name first.
pub(super) fn c_names(symbol: &Symbol) -> Vec<String> {
    let Some(name) = symbol.elsewhere.c.clone() else { return Vec::new() };
    match symbol.stem {
        "lgamma" => vec![name.clone(), format!("{name}_r"), name[1..].into()],
        _ => vec![name],
    }
}

/// The mangled names by which `sycl::sin` and the like reach `libsycl.so` from host code.
pub(super) fn sycl_names(symbol: &Symbol) -> Vec<String> {
    let code = |kind| match kind {
        Kind::F32 => "f",
        Kind::F64 => "d",
        _ => "i",
    };
    let Some(name) = sycl_builtin(symbol) else { return Vec::new() };
    let parameters = String::from_iter(symbol.signature.arguments().into_iter().map(code));
    let is_fast = parameters == "f" && SYCL_FAST.contains(&name);
    let spaces: &[&str] = if is_fast { &["", "6native", "14half_precision"] } else { &[""] };
    spaces.iter().map(|space| format!("{SYCL}{space}{}{parameters}", sycl_part(name))).collect()
}

fn sycl_part(name: &str) -> String {
    format!("{}__{name}_implE", name.len() + "___impl".len())
}

fn sycl_builtin(symbol: &Symbol) -> Option<&str> {
    let takes_values = symbol.signature.parameters.iter().all(|it| matches!(it, Parameter::In(_)));
    match &symbol.elsewhere.opencl {
        Some(OpenCl::Builtin(name)) if takes_values => Some(name),
        _ => None,
    }
}

/// Tells which function a linker's symbol stands for, in whatever form: libmvec's vectors, glibc's
/// old `__sinf_finite`, and SYCL's of any type.
pub(crate) fn is_replaced() -> impl Fn(&str) -> Option<String> {
    let names = HashSet::<String>::from_iter(names());
    let builtins = Vec::from_iter(all().filter_map(sycl_builtin));
    move |symbol| {
        if symbol.starts_with(SYCL) {
            let builtin = builtins.iter().find(|name| symbol.contains(&sycl_part(name)))?;
            return Some(format!("sycl::{builtin}"));
        }
        let vector = || Some(symbol.strip_prefix("_ZGV")?.split_once('_')?.1);
        let finite = || symbol.strip_prefix("__")?.strip_suffix("_finite");
        let name = vector().or_else(finite).unwrap_or(symbol);
        names.get(name).cloned()
    }
}

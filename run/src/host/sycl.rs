//! `sycl::sin` and the like in host code, which would call `libsycl.so`.

use imf_abi::{Kind, OpenCl, Parameter, Symbol};
use imf_package::File;
use imf_package::template::render;
use minijinja::context;

use super::functions::{self, REMQUO};

pub(super) const NAMESPACE: &str = "_ZN4sycl3_V1";

/// The folder of [`header`], for the include path.
pub(crate) const HEADERS: &str = "include/host";

/// Those that SYCL also has in `native` and `half_precision`, for f32.
const FAST: [&str; 11] =
    ["sin", "cos", "tan", "exp", "exp2", "exp10", "log", "log2", "log10", "powr", "rsqrt"];

/// Its name in SYCL, if it takes no pointer there.
pub(super) fn builtin(symbol: &Symbol) -> Option<&str> {
    let takes_values = symbol.signature.parameters.iter().all(|it| matches!(it, Parameter::In(_)));
    match &symbol.elsewhere.opencl {
        Some(OpenCl::Builtin(name)) if takes_values => Some(name),
        _ => None,
    }
}

/// The part of a linker's symbol that names a built-in.
pub(super) fn mangled(name: &str) -> String {
    format!("{}__{name}_implE", name.len() + "___impl".len())
}

/// The linker's symbols for a built-in of scalars.
pub(super) fn names(symbol: &Symbol) -> Vec<String> {
    let code = |kind| match kind {
        Kind::F32 => "f",
        Kind::F64 => "d",
        _ => "i",
    };
    let Some(name) = builtin(symbol) else { return Vec::new() };
    let parameters = String::from_iter(symbol.signature.arguments().into_iter().map(code));
    let is_fast = symbol.format == Some(Kind::F32) && FAST.contains(&name);
    let spaces: &[&str] = if is_fast { &["", "6native", "14half_precision"] } else { &[""] };
    spaces.iter().map(|space| format!("{NAMESPACE}{space}{}{parameters}", mangled(name))).collect()
}

/// The same for `sycl::sincos`, `lgamma_r` or `remquo`, which store through a pointer.
pub(super) fn name_with_pointer(symbol: &Symbol) -> Option<String> {
    let (name, parameters) = match symbol.stem {
        "sincos" => ("sincos_impl", "fPf"),
        "lgamma" => ("lgamma_r_impl", "fPi"),
        REMQUO => ("remquo_impl", "ffPi"),
        _ => return None,
    };
    let real = if symbol.format == Some(Kind::F32) { "f" } else { "d" };
    Some(format!("{NAMESPACE}6detail{}{name}E{}", name.len(), parameters.replace('f', real)))
}

/// The built-ins of vectors and of `half`. How those types are passed is up to SYCL's headers, so
/// the archive cannot hold them.
pub(crate) fn header() -> File {
    let narrow = functions::all().filter(|symbol| symbol.format == Some(Kind::F32));
    let builtins = narrow.filter_map(|symbol| {
        let name = builtin(symbol)?;
        let shape = match symbol.signature.arguments()[1..] {
            [] => "UNARY",
            [Kind::F32] => "BINARY",
            _ => "WITH_INTEGER",
        };
        Some(context! { name, shape, is_fast => FAST.contains(&name) })
    });
    let text = render(include_str!("sycl.h.in"), context! { builtins => Vec::from_iter(builtins) });
    File::new(&format!("{HEADERS}/sycl/builtins.hpp"), text)
}

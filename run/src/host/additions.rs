//! The functions that CUDA and C23 add to C's, such as `rsqrt`, `erfinv` and `sinpi`.
//!
//! The archive has such a name only where the C library has it too. Otherwise a build's probe would
//! find a function that no header declares.

use imf_abi::{Kind, Spelling, Symbol};
use imf_package::template::render;
use minijinja::context;

use super::functions;

const IN_CUDA: &str = "rsqrt rcbrt sinpi cospi sincospi erfinv erfcinv erfcx cdfnorm cdfnorminv";
const IN_C23: &str = "rsqrt sinpi cospi tanpi asinpi acospi atanpi atan2pi";

fn is_in(stems: &str, symbol: &Symbol) -> bool {
    stems.split(' ').any(|stem| stem == symbol.stem)
}

pub(super) fn is_one(symbol: &Symbol) -> bool {
    is_in(IN_CUDA, symbol) || is_in(IN_C23, symbol)
}

#[allow(unsafe_code)]
fn is_in_libm(symbol: &Symbol) -> bool {
    // SAFETY: libm's initialisers have no preconditions, and the function is not called.
    let has = || unsafe {
        libloading::Library::new("libm.so.6").is_ok_and(|it| it.get::<fn()>(&symbol.name).is_ok())
    };
    is_in(IN_C23, symbol) && has()
}

/// Its name in the archive.
pub(super) fn name(symbol: &Symbol) -> Option<String> {
    let prefix = if is_in_libm(symbol) { "" } else { "imf_host_" };
    is_one(symbol).then(|| format!("{prefix}{}", symbol.name))
}

/// `crt/host_runtime.h`, which nvcc adds to host code. CUDA's own defines these functions.
pub(crate) fn cuda_header() -> String {
    let facts = |symbol: &Symbol| {
        let in_cuda = symbol.name.replace("cdfnorm", "normcdf");
        let head = |name: &str| Spelling::new(Kind::c_type, "").prototype(name, &symbol.signature);
        let forwarder = name(symbol).filter(|name| *name != in_cuda).map(|name| {
            let arguments = Vec::from_iter(symbol.signature.named().map(|it| it.1)).join(", ");
            let (declared, defined) = (head(&name), head(&in_cuda));
            format!("{declared};\ninline {defined} {{ return {name}({arguments}); }}")
        });
        context! { in_cuda, forwarder => forwarder.unwrap_or_default() }
    };
    let functions = functions::all().filter(|symbol| is_in(IN_CUDA, symbol)).map(facts);
    render(include_str!("additions.h.in"), context! { functions => Vec::from_iter(functions) })
}

//! The headers that send the standard math names to imf.
//!
//! A partial library redirects the same names as the whole one. Device code that calls a function
//! which it lacks does not compile, and the error names that function.

mod builtins;
pub(crate) mod complex;
mod cuda;
mod cuda_names;
mod opencl;
pub(crate) mod opencl_layer;
pub(crate) mod shadow;
mod sycl;

use imf_abi::{Kind, Parameter, Signature, Symbol, Variant};
use imf_catalogue::Definition;

use super::spelling::{declared, listed, named};
use crate::File;
pub(crate) use cuda::SAME_IN_CUDA;
pub(crate) use sycl::with_linked_names;

/// What a redirected name is renamed to, before the name itself.
const PREFIX: &str = "imf_drop_in_";

/// The plain f64 functions that `spelling` names: each name with its stem, in alphabetical order.
fn spelt(
    spelling: fn(&'static Symbol) -> Option<&'static str>,
) -> Vec<(&'static str, &'static str)> {
    let plain = (Variant::Plain, Some(Kind::F64), None);
    let symbols =
        imf_abi::symbols().iter().filter(|it| (it.variant, it.format, it.rounding) == plain);
    let mut names = Vec::from_iter(symbols.filter_map(|it| Some((spelling(it)?, it.stem))));
    names.sort_unstable();
    names
}

/// The functions of `<cmath>` that imf has, but for the predicates and `nan`. OpenCL and SYCL ask
/// `remquo` for seven bits, and C for at least three.
fn cmath() -> impl Iterator<Item = (&'static str, &'static str)> {
    let names = spelt(|symbol| symbol.elsewhere.is_in_cmath.then_some(symbol.stem)).into_iter();
    names.map(|(name, stem)| (name, if stem == "remquo" { "remquo7" } else { stem }))
}

pub(super) fn files(definitions: &[&Definition]) -> [File; 3] {
    let library = Library(definitions);
    [
        File::new("include/imf_drop_in_cuda.h", cuda::header(library)),
        File::new("include/imf_drop_in_sycl.h", sycl::header(library)),
        File::new("include/imf_drop_in_opencl.h", opencl::header(library)),
    ]
}

/// The functions that are being built.
#[derive(Clone, Copy)]
struct Library<'a>(&'a [&'a Definition]);

impl Library<'_> {
    fn has(self, name: &str) -> bool {
        self.0.iter().any(|definition| definition.symbol.name == name)
    }
}

/// What a compiler says of a function that the library lacks.
fn advice(target: &str) -> String {
    format!("imf: this library lacks {target}; add {target} to imf build")
}

/// The same for a compiler that says only a name.
pub(crate) fn advice_as_name(target: &str) -> String {
    format!("add_{target}_to_imf_build")
}

/// `text`, which redirects approximations, unless the program wants the hardware's.
fn unless_fast(text: &str) -> String {
    format!("#ifndef IMF_DROP_IN_FAST\n{text}#endif\n")
}

/// A function of the ABI, whether it is being built or not.
fn known(name: &str) -> Option<&'static Symbol> {
    imf_abi::symbols().iter().find(|symbol| symbol.name == name)
}

fn signature_of(name: &str) -> &'static Signature {
    &known(name).unwrap_or_else(|| panic!("{name} is not in the ABI")).signature
}

/// Reads words `spelling=target`. A word alone is both.
fn spellings(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split_whitespace().map(|word| word.split_once('=').unwrap_or((word, word)))
}

/// `signature` with `to` in place of every `from`.
fn retyped(signature: &Signature, from: Kind, to: Kind) -> Signature {
    let swap = |kind| if kind == from { to } else { kind };
    let parameters = signature.parameters.iter().map(|&parameter| match parameter {
        Parameter::In(kind) => Parameter::In(swap(kind)),
        Parameter::Out(kind) => Parameter::Out(swap(kind)),
        other => other,
    });
    Signature {
        returns: signature.returns.map(swap),
        parameters: parameters.collect(),
        ..signature.clone()
    }
}

/// `type name(parameters)`, in the types that `spell` names. Outputs point into `space`.
fn head(name: &str, signature: &Signature, space: &str, spell: impl Fn(Kind) -> String) -> String {
    let parameters = named(signature).map(|(parameter, name)| match parameter {
        Parameter::In(kind) => format!("{} {name}", spell(kind)),
        Parameter::Out(kind) => format!("{space}{} *{name}", spell(kind)),
        other => declared(other, name, space),
    });
    let parameters = listed(parameters);
    format!("{} {name}({parameters})", signature.returns.map_or("void".into(), &spell))
}

//! The headers that send the standard math names to imf.
//!
//! A name is redirected if the library has a function for one of its overloads. Its other
//! overloads, which only a partial library lacks, stay the vendor's.

mod builtins;
mod cuda;
mod cuda_names;
mod opencl;
mod sycl;

use imf_abi::{Kind, Parameter, Signature, Symbol};
use imf_gpu::catalogue::Definition;

use super::spelling::{declared, listed, named};
use crate::File;

/// What a redirected name is renamed to, before the name itself.
const PREFIX: &str = "imf_drop_in_";

/// The functions of `<cmath>` that imf has, but for the predicates and `nan`.
const STANDARD: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf \
    erfc exp exp2 expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint \
    llround log log10 log1p log2 logb lrint lround modf nearbyint nextafter pow remainder remquo \
    rint round scalbn sin sinh sqrt tan tanh tgamma trunc";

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
    fn get(self, name: &str) -> Option<&'static Symbol> {
        self.0.iter().map(|definition| definition.symbol).find(|symbol| symbol.name == name)
    }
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
    Signature { returns: signature.returns.map(swap), parameters: parameters.collect() }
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

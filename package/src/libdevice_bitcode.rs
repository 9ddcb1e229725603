//! `imf-libdevice.bc`, which nvcc takes in place of NVIDIA's libdevice.

use std::collections::BTreeMap;

use imf_abi::{PROBE, Reach, Symbol, Variant};
use imf_catalogue::{Accuracy, Definition};
use imf_ir::{Function, Linkage, Space, build};
use imf_llvm_backend::{Flavour, describe};
use rayon::prelude::*;

use crate::fatbin::first_target;
use crate::files::printed;
use crate::header::drop_in::{SAME_IN_CUDA, advice_as_name};
use crate::libdevice::with_its_abi;
use crate::{File, Options, mark, self_test, validated};

/// The library in which fast intrinsics are the full functions, and the one in which they are not.
pub(crate) fn files(definitions: &[&Definition], options: &Options) -> Vec<File> {
    let variants =
        [("lib/imf-libdevice.bc", Reach::Full), ("lib/imf-libdevice-fast.bc", Reach::Fast)];
    let file = |(path, reach)| File::new(path, bitcode(definitions, options, reach, &|it| it));
    variants.map(file).into()
}

/// Such a library with the corners of the drop-in headers: its `remquo` gives the seven bits that
/// SYCL and OpenCL do, where libdevice's name stands for three.
pub fn libdevice_like_drop_ins(definitions: &[&Definition], reach: Reach) -> Vec<u8> {
    bitcode(definitions, &Options::default(), reach, &|definition| {
        let name = definition.symbol.name.replace("remquo", "remquo7");
        imf_catalogue::find(&name).expect("it is in the catalogue").0
    })
}

/// A small library has all names too: a call of one that it lacks stops the build.
fn bitcode(
    chosen: &[&Definition],
    options: &Options,
    reach: Reach,
    meant: &dyn Fn(&'static Definition) -> &'static Definition,
) -> Vec<u8> {
    let flavour = Flavour::Nvvm(first_target(options));
    let same =
        imf_catalogue::definitions().iter().filter(|it| SAME_IN_CUDA.contains(&it.symbol.family));
    let held = same.chain(chosen.iter().copied()).map(|it| (&*it.symbol.name, it));
    let held = BTreeMap::from_iter(held);
    let names = Vec::from_iter(imf_catalogue::definitions().iter().flat_map(|definition| {
        let exports = definition.symbol.libdevice_exports().into_iter();
        exports.map(move |export| (export.name, serving(meant(definition), reach)))
    }));

    let functions = names.par_iter().flat_map_iter(|(name, server)| {
        let Some(held) = held.get(&*server.symbol.name) else { return refusal(name, server) };
        let model = held.exported(name, Space::Generic);
        vec![imf_lower::lower(&with_its_abi(name, &model, |x| model.inline(x)), &flavour)]
    });
    let mut functions: Vec<Function> = functions.collect();
    // Several names may ask for one function.
    functions.sort_by_key(|function| (function.linkage != Linkage::Import, function.name.clone()));
    functions.dedup();

    let mut module = printed(describe(&self_test::added(&validated(functions), &flavour), flavour));
    module.mark(&mark::name(reach));
    module.probe(PROBE);
    for (name, server) in &names {
        folded_name(server).into_iter().for_each(|folded| module.reserve(folded, name));
    }
    module.bitcode()
}

/// The function that stands behind libdevice's name for `definition`.
fn serving(definition: &'static Definition, reach: Reach) -> &'static Definition {
    match (definition.symbol.variant, reach) {
        (Variant::Fast, Reach::Full) => {
            imf_catalogue::find(&plain(definition.symbol).name).expect("it is in the catalogue").0
        }
        _ => definition,
    }
}

fn plain(symbol: &'static Symbol) -> &'static Symbol {
    let form = symbol.format.and_then(|format| symbol.form(Variant::Plain, format));
    form.expect("a fast function approximates a plain one")
}

/// nvcc calls `__nv_expf` from an internal function `expf`. Below sm_100 its optimiser knows that
/// name, and would take `expf(1.f)` from the C library of the compiling machine. It does not
/// once the linker has renamed that function. What is exact may be folded.
fn folded_name(server: &'static Definition) -> Option<&'static str> {
    let symbol = server.symbol;
    let symbol = if symbol.variant == Variant::Fast { plain(symbol) } else { symbol };
    let is_exact = matches!(server.accuracy, Accuracy::Exact | Accuracy::MovesBits);
    symbol.elsewhere.c.as_deref().filter(|_| symbol.elsewhere.is_in_cmath && !is_exact)
}

/// `name`, which calls a function that nothing defines, so that ptxas or nvlink names it.
fn refusal(name: &str, lacked: &Definition) -> Vec<Function> {
    let advice = lacked.imported(&advice_as_name(&lacked.symbol.name), Space::Generic);
    let mut caller = with_its_abi(name, &advice, |arguments| build::call(&advice, arguments));
    caller.linkage = Linkage::Export;
    vec![advice, caller]
}

//! Prints imf's IR as an LLVM module, in text or as bitcode.
//!
//! A [`Module`] is the one description that both printers read. Pointers have their types: libnvvm
//! and LLVM 15's SPIR-V translator need that, and later versions of LLVM read them as opaque ones.

mod bitcode;
mod body;
mod builder;
mod flavour;
mod module;
mod nvptx;
mod spir;
mod syntax;
mod table;
mod text;

use imf_ir::{Action, Effect, Function, Linkage, Support, Target, Validated};

pub use flavour::{Facts, Flavour};
pub use module::Module;

/// Something that a library of this flavour cannot hold.
#[derive(Debug, thiserror::Error)]
#[error("`{function}` has {feature}, which an LLVM library for this target lacks")]
pub struct Unsupported {
    function: String,
    feature: String,
}

/// `module`, which has no kernels, in LLVM's terms.
pub fn describe(module: &Validated, flavour: Flavour) -> Result<Module, Unsupported> {
    for function in &module.functions {
        if let Some(feature) = missing_feature(function, flavour) {
            return Err(Unsupported { function: function.name.clone(), feature });
        }
    }
    Ok(Module::new(module, flavour))
}

/// The same as text.
pub fn emit(module: &Validated, flavour: Flavour) -> Result<String, Unsupported> {
    Ok(describe(module, flavour)?.to_string())
}

fn missing_feature(function: &Function, flavour: Flavour) -> Option<String> {
    let threaded = function.body.walk().any(|statement| {
        matches!(statement.action, Action::Effect(Effect::ThreadIndex | Effect::AtomicAdd))
    });
    if threaded
        || function.parallel_effects().next().is_some()
        || function.linkage == Linkage::Kernel
    {
        return Some("threads".to_owned());
    }
    if function.results.len() > 1 {
        return Some("several results".to_owned());
    }
    let missing = function.instructions().find(|&each| flavour.support(each) == Support::Missing);
    missing.map(|instruction| format!("`{instruction}`"))
}

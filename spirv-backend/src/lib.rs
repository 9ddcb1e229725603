//! Prints imf's IR as SPIR-V 1.0 for OpenCL, with 64-bit addresses. Sub-groups make it 1.3.
//!
//! Kernels do not get `ContractionOff`, so they call the library as an ordinary caller does.

mod body;
mod declarations;
mod instructions;
mod module;

use imf_ir::{Function, Instruction, Support, Target, Validated};
use rspirv::binary::{Assemble, Disassemble};
use rspirv::dr::Operand;
use rspirv::spirv::StorageClass;

/// SPIR-V, as OpenCL's environment defines it.
#[derive(Clone, Copy, Debug)]
pub struct Spirv;

impl Target for Spirv {
    fn support(&self, instruction: Instruction) -> Support {
        if instructions::form(instruction).is_some() { Support::Native } else { Support::Missing }
    }

    /// Intel's GPU compiler does, unless the caller's kernel forbids it.
    fn fuses(&self) -> bool {
        true
    }

    fn simplifies(&self) -> bool {
        true
    }
}

/// Something that lowering for [`Spirv`] removes.
#[derive(Debug, thiserror::Error)]
#[error("`{function}` has {feature}, which SPIR-V lacks")]
pub struct Unsupported {
    function: String,
    feature: String,
}

/// The module as a little-endian binary. Equal modules give equal bytes.
pub fn emit(module: &Validated) -> Result<Vec<u8>, Unsupported> {
    Ok(assembled(&translate(module)?))
}

/// The same for DPC++'s linker. Its kernels have their built-in variables in global memory, and it
/// cannot merge one of those with an input of the same name.
pub fn emit_for_sycl(module: &Validated) -> Result<Vec<u8>, Unsupported> {
    let mut module = translate(module)?;
    let operands = module.types_global_values.iter_mut().flat_map(|it| &mut it.operands);
    for class in operands.filter(|it| **it == Operand::StorageClass(StorageClass::Input)) {
        *class = Operand::StorageClass(StorageClass::CrossWorkgroup);
    }
    Ok(assembled(&module))
}

fn assembled(module: &rspirv::dr::Module) -> Vec<u8> {
    module.assemble().into_iter().flat_map(u32::to_le_bytes).collect()
}

/// The module as assembly text.
pub fn disassemble(module: &Validated) -> Result<String, Unsupported> {
    Ok(translate(module)?.disassemble() + "\n")
}

fn translate(module: &Validated) -> Result<rspirv::dr::Module, Unsupported> {
    for function in &module.functions {
        if let Some(feature) = missing_feature(function) {
            return Err(Unsupported { function: function.name.clone(), feature });
        }
    }
    Ok(module::translate(module).expect("every instruction is written into an open block"))
}

fn missing_feature(function: &Function) -> Option<String> {
    if function.results.len() > 1 && function.vector().is_none() {
        return Some("several results".to_owned());
    }
    if let Some((effect, _)) = function.parallel_effects().find(|it| !Spirv.has_effect(it.0, it.1))
    {
        return Some(format!("{effect:?}"));
    }
    let missing = function.instructions().find(|&instruction| !Spirv.has(instruction));
    missing.map(|instruction| format!("`{instruction}`"))
}

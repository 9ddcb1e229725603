//! Functions as the linker sees them: signatures, names and linkage.

use std::collections::HashMap;

use imf_ir::{Function, Linkage, Module, Type};
use rspirv::dr::{self, Operand};
use rspirv::spirv::{
    Decoration, ExecutionModel, FunctionControl, FunctionParameterAttribute, LinkageType,
    SourceLanguage, Word,
};

use crate::body::Body;
use crate::declarations::Writer;

/// An error here is a misuse of rspirv's builder.
pub type Written<T = ()> = Result<T, dr::Error>;

/// The id of each function so far, by name.
pub type Callees<'a> = HashMap<&'a str, Word>;

pub fn translate(module: &Module) -> Written<dr::Module> {
    let mut writer = Writer::new();
    // Under any other language, Intel's runtime reads atomics as those of OpenCL 1.2, which have no ordering, no
    // scope and no generic pointers.
    if module.functions.iter().any(|function| function.parallel_effects().next().is_some()) {
        writer.builder.source(SourceLanguage::OpenCL_CPP, 100_000, None, None::<String>);
    }
    let mut callees = Callees::new();
    // SPIR-V wants every declaration before the first definition.
    let (imports, definitions): (Vec<_>, Vec<_>) =
        module.functions.iter().partition(|function| function.linkage == Linkage::Import);
    for function in imports.into_iter().chain(definitions) {
        let id = write_function(&mut writer, &callees, function)?;
        callees.insert(&function.name, id);
    }
    Ok(writer.finish())
}

fn write_function(writer: &mut Writer, callees: &Callees, function: &Function) -> Written<Word> {
    let result = function.results.first().copied();
    let types = function.types_of(&function.parameters);
    let result_id = match function.vector() {
        Some((element, length)) => writer.vector(element, length),
        None => writer.result_type(result),
    };
    let type_ids: Vec<_> = types.iter().map(|&ty| writer.ty(ty)).collect();
    let signature = writer.builder.type_function(result_id, type_ids.iter().copied());
    let id = writer.builder.begin_function(result_id, None, FunctionControl::NONE, signature)?;
    writer.builder.name(id, &function.name);
    if let [ty] = function.results[..] {
        mark_extension(writer, id, ty);
    }
    let mut parameters = Vec::new();
    for (ty, type_id) in types.into_iter().zip(type_ids) {
        let parameter = writer.builder.function_parameter(type_id)?;
        mark_extension(writer, parameter, ty);
        parameters.push(parameter);
    }
    if function.linkage != Linkage::Import {
        Body::write(writer, callees, function, &parameters)?;
    }
    writer.builder.end_function()?;
    match function.linkage {
        Linkage::Internal => {}
        Linkage::Export => writer.link(id, &function.name, LinkageType::Export),
        Linkage::Import => writer.link(id, &function.name, LinkageType::Import),
        Linkage::Kernel => {
            let inputs = writer.inputs();
            writer.builder.entry_point(ExecutionModel::Kernel, id, &function.name, inputs);
        }
    }
    Ok(id)
}

/// The C ABI extends narrow integers, bf16 among them. On a function this marks its result.
fn mark_extension(writer: &mut Writer, id: Word, ty: Type) {
    let attribute = match ty {
        Type::S8 | Type::S16 => FunctionParameterAttribute::Sext,
        Type::Bool | Type::U8 | Type::U16 | Type::BF16 => FunctionParameterAttribute::Zext,
        _ => return,
    };
    let operand = Operand::FunctionParameterAttribute(attribute);
    writer.builder.decorate(id, Decoration::FuncParamAttr, [operand]);
}

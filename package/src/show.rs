//! One function's code, as text.

use imf_abi::{Export, Role};
use imf_c_backend::Dialect;
use imf_catalogue::{Definition, Effect, Row, space};

use crate::files::printed;
use crate::{Flavour, Language, Options, Pointers, header, libdevice, sync};

/// A language to show code in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The IR, before lowering.
    Ir,
    /// SPIR-V assembly.
    Spirv,
    /// PTX, for the architecture of the options.
    Ptx,
    /// LLVM IR for NVPTX, likewise.
    Llvm,
    /// C for the host, as in `imf.c`: with every name of the function. For an effect, OpenCL C.
    C,
}

/// The code behind `export`, or which forms it has instead.
pub fn show(row: Row, export: &Export, form: Form, options: &Options) -> Result<String, String> {
    match row {
        Row::Value(definition) => Ok(value(definition, export, form, options)),
        Row::Effect(one) => effect(one, export, form, options),
    }
}

fn effect(one: &Effect, export: &Export, form: Form, options: &Options) -> Result<String, String> {
    let function = one.exported(&export.name, space(export.pointers));
    let lacks = |choices| Err(format!("{} has no such form; use --as {choices}", export.name));
    match form {
        Form::Ir => Ok(function.to_string()),
        Form::Ptx => Ok(sync::ptx(&[one], sync::oldest_for(one, options.arch))),
        _ if one.symbol.stem == "multimem" => lacks("ir or ptx, or show its _each form"),
        _ if one.is_native_only() => lacks("ir or ptx"),
        Form::Spirv => {
            Ok(printed(imf_spirv_backend::disassemble(&Language::Spirv.lowered([function]))))
        }
        Form::C => Ok(sync::opencl_c(function)),
        Form::Llvm => lacks("ir, ptx, spirv or c"),
    }
}

/// A name that only forwards is shown with the body that it reaches.
fn value(definition: &Definition, export: &Export, form: Form, options: &Options) -> String {
    let function = |pointers: Pointers| {
        let function = definition.exported(&export.name, pointers.space(export.pointers));
        if export.role != Role::Libdevice {
            return function;
        }
        libdevice::with_its_abi(&export.name, &function, |arguments| function.inline(arguments))
    };
    let lowered = |language: Language| language.lowered([function(language.target().pointers)]);
    let text = |language: Language| language.text(&lowered(language));
    match form {
        Form::Ir => function(Pointers::Typed).to_string(),
        Form::Spirv => printed(imf_spirv_backend::disassemble(&lowered(Language::Spirv))),
        Form::Ptx => text(Language::Ptx(options.arch)),
        Form::Llvm => text(Language::Llvm(Flavour::Nvptx(options.arch))),
        Form::C => header::source::one(definition, Dialect::Host).trim_start().into(),
    }
}

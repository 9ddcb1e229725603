//! One function's code, as text.

use imf_abi::{Export, Role};
use imf_c_backend::Dialect;
use imf_gpu::catalogue::Definition;
use imf_ir::Target;
use imf_spirv_backend::Spirv;

use crate::files::printed;
use crate::link::validated;
use crate::{Flavour, Options, Pointers, header, libdevice};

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
    /// C for the host, as in `imf.c`: with every name of the function.
    C,
}

/// The code behind `export`. A name that only forwards is shown with the body that it reaches.
pub fn show(definition: &Definition, export: &Export, form: Form, options: &Options) -> String {
    let function = |pointers: Pointers| {
        let function = definition.exported(&export.name, pointers.space(export.pointers));
        if export.role != Role::Libdevice {
            return function;
        }
        libdevice::with_its_abi(&export.name, &function, |arguments| function.inline(arguments))
    };
    let lowered =
        |target: &dyn Target, pointers| validated([imf_lower::lower(&function(pointers), target)]);
    match form {
        Form::Ir => function(Pointers::Typed).to_string(),
        Form::Spirv => printed(imf_spirv_backend::disassemble(&lowered(&Spirv, Pointers::Typed))),
        Form::Ptx => {
            printed(imf_ptx_backend::emit(&lowered(&options.arch, Pointers::Generic), options.arch))
        }
        Form::Llvm => {
            let flavour = Flavour::Nvptx(options.arch);
            printed(imf_llvm_backend::emit(&lowered(&flavour, Pointers::Generic), flavour))
        }
        Form::C => header::source::one(definition, Dialect::Host).trim_start().into(),
    }
}

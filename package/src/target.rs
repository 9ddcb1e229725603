//! The table of targets: how each is lowered and printed.

use std::fmt::{self, Display, Formatter};

use imf_abi::AddressSpace;
use imf_c_backend::Dialect;
use imf_catalogue::{Definition, space};
use imf_ir::{Function, Space, Validated};
use imf_llvm_backend::Flavour;
use imf_ptx_backend::Ptx;
use imf_spirv_backend::Spirv;

use crate::files::printed;
use crate::link;

/// What code is printed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// SPIR-V for OpenCL.
    Spirv,
    /// OpenCL C.
    OpenClC,
    /// PTX of one architecture.
    Ptx(Ptx),
    /// C for the CPU.
    HostC,
    /// LLVM IR, which only a user's compiler takes.
    Llvm(Flavour),
}

/// How a target's C ABI treats pointers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointers {
    /// A pointer's type names its address space, as in OpenCL.
    Typed,
    /// Every pointer is generic, as in CUDA and on the host.
    Generic,
}

/// A row of the table.
pub struct Target {
    name: String,
    /// Which instructions it has.
    pub lowering: Box<dyn imf_ir::Target>,
    /// Its rule for pointers.
    pub pointers: Pointers,
    printer: Printer,
}

type Printer = Box<dyn Fn(&Validated) -> Vec<u8>>;

impl Language {
    /// Its row.
    pub fn target(self) -> Target {
        match self {
            Self::Spirv => Target {
                name: "SPIR-V".into(),
                lowering: Box::new(Spirv),
                pointers: Pointers::Typed,
                printer: printer(imf_spirv_backend::emit),
            },
            Self::OpenClC => Target {
                name: "OpenCL C".into(),
                lowering: Box::new(Dialect::OpenCl),
                pointers: Pointers::Typed,
                printer: printer(|module| imf_c_backend::emit(module, Dialect::OpenCl)),
            },
            Self::Ptx(ptx) => Target {
                name: format!("PTX {ptx}"),
                lowering: Box::new(ptx),
                pointers: Pointers::Generic,
                printer: printer(move |module| imf_ptx_backend::emit(module, ptx)),
            },
            Self::HostC => Target {
                name: "C".into(),
                lowering: Box::new(Dialect::Host),
                pointers: Pointers::Generic,
                printer: printer(|module| imf_c_backend::emit(module, Dialect::Host)),
            },
            Self::Llvm(flavour) => Target {
                name: "LLVM IR".into(),
                lowering: Box::new(flavour),
                pointers: match flavour {
                    Flavour::Spir => Pointers::Typed,
                    Flavour::Nvptx(_) | Flavour::Nvvm(_) => Pointers::Generic,
                },
                printer: printer(move |module| imf_llvm_backend::emit(module, flavour)),
            },
        }
    }

    /// A module of `functions`, lowered for it.
    pub fn lowered(self, functions: impl IntoIterator<Item = Function>) -> Validated {
        link::lowered(functions, &*self.target().lowering)
    }

    /// `definitions` under all their names, lowered for it.
    pub fn library(self, definitions: &[&Definition]) -> Validated {
        let Target { lowering, pointers, .. } = self.target();
        link::library(definitions, &*lowering, pointers)
    }

    /// The code of a module that was lowered for it.
    pub fn bytes(self, module: &Validated) -> Vec<u8> {
        (self.target().printer)(module)
    }

    /// The same, of a language that is text.
    pub fn text(self, module: &Validated) -> String {
        String::from_utf8(self.bytes(module)).expect("the language is text")
    }
}

impl Display for Language {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.target().name)
    }
}

impl Pointers {
    /// Where the pointers of an export point on such a target.
    pub fn space(self, declared: AddressSpace) -> Space {
        if self == Self::Typed { space(declared) } else { Space::Generic }
    }
}

fn printer<Code: Into<Vec<u8>>, E: std::error::Error>(
    emit: impl Fn(&Validated) -> Result<Code, E> + 'static,
) -> Printer {
    Box::new(move |module| printed(emit(module)).into())
}

//! Gathers functions into the modules that are shipped.

use imf_catalogue::Definition;
use imf_ir::{Format, Function, Module, Space, Target, Validated, build};
use imf_ptx_backend::Ptx;
use rayon::prelude::*;

use crate::{Language, Pointers};

/// One function under all its names, the primary one first, lowered for `target`. A name of the
/// same signature forwards to the primary one.
pub fn exports(definition: &Definition, target: &dyn Target, pointers: Pointers) -> Vec<Function> {
    let mut functions: Vec<Function> = Vec::new();
    for export in definition.symbol.exports() {
        let space = pointers.space(export.pointers);
        functions.push(match functions.first() {
            Some(primary) if space == Space::Generic => {
                let types = primary.types_of(&primary.parameters);
                build::function(&export.name, primary.linkage, &types, |arguments| {
                    build::call(primary, arguments)
                })
            }
            _ => imf_lower::lower(&definition.exported(&export.name, space), target),
        });
    }
    functions
}

/// A library of `definitions` for `target`.
pub fn library(definitions: &[&Definition], target: &dyn Target, pointers: Pointers) -> Validated {
    let functions = definitions.par_iter().flat_map_iter(|it| exports(it, target, pointers));
    validated(functions.collect::<Vec<_>>())
}

/// The library of `imf.ptx`. Every name has a body of its own, since no linker inlines PTX.
pub fn ptx_library(definitions: &[&Definition], target: Ptx) -> Validated {
    let functions = definitions.par_iter().flat_map_iter(|definition| {
        let primary = definition.exported(&definition.symbol.primary_name(), Space::Generic);
        let lowered = imf_lower::lower(&primary, &target);
        let exports = definition.symbol.exports().into_iter();
        exports.map(move |export| {
            let mut copy = lowered.clone();
            copy.name = export.name;
            copy
        })
    });
    validated(functions.collect::<Vec<_>>())
}

/// The three SPIR-V libraries, by what a device needs to load them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpirvPart {
    /// Neither Float16 nor Float64.
    Base,
    /// Float16 but not Float64.
    F16,
    /// Float64, and perhaps Float16.
    F64,
}

impl SpirvPart {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Base, Self::F16, Self::F64];

    fn of(function: &Function) -> Self {
        match (function.uses(Format::F64), function.uses(Format::F16)) {
            (true, _) => Self::F64,
            (false, true) => Self::F16,
            (false, false) => Self::Base,
        }
    }
}

/// `definitions` as SPIR-V libraries, in the order of [`SpirvPart::ALL`].
pub fn spirv_libraries(definitions: &[&Definition]) -> [Validated; 3] {
    let mut parts: [Vec<Function>; 3] = Default::default();
    let target = Language::Spirv.target();
    let each = definitions.par_iter().map(|it| exports(it, &*target.lowering, target.pointers));
    for functions in each.collect::<Vec<_>>() {
        parts[SpirvPart::of(&functions[0]) as usize].extend(functions);
    }
    parts.map(validated)
}

pub(crate) fn lowered(
    functions: impl IntoIterator<Item = Function>,
    target: &dyn Target,
) -> Validated {
    validated(functions.into_iter().map(|function| imf_lower::lower(&function, target)))
}

/// An invalid body is a bug in imf, and every test would show it.
pub fn validated(functions: impl IntoIterator<Item = Function>) -> Validated {
    Module::from_iter(functions).validate().unwrap_or_else(|error| panic!("{error}"))
}

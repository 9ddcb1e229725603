//! The `__nv_*` names, in the forms that have them beside imf's own.

use std::collections::HashMap;

use imf_catalogue::Definition;
use imf_ir::build::{self, Any, Handle};
use imf_ir::{Function, Type, Validated};

use crate::validated;

/// `module`, and libdevice's names for those of `definitions` that it holds.
pub(crate) fn added(module: Validated, definitions: &[&Definition]) -> Validated {
    let held: HashMap<&str, &Function> = module.functions.iter().map(|f| (&*f.name, f)).collect();
    let mut functions = module.functions.clone();
    for Definition { symbol, .. } in definitions {
        let Some(primary) = held.get(&*symbol.primary_name()) else { continue };
        functions.extend(symbol.libdevice_exports().iter().map(|export| {
            with_its_abi(&export.name, primary, |arguments| build::call(primary, arguments))
        }));
    }
    validated(functions)
}

/// A function like `model`, but with `u16` for `f16`. `body` works on the types of `model`.
pub(crate) fn with_its_abi(
    name: &str,
    model: &Function,
    body: impl FnOnce(&[Any]) -> Vec<Any>,
) -> Function {
    let outer = |ty| if ty == Type::F16 { Type::U16 } else { ty };
    let cast = |value: Any, ty| if value.ty() == ty { value } else { value.bitcast(ty) };
    let inner = model.types_of(&model.parameters);
    let types = Vec::from_iter(inner.iter().copied().map(outer));
    build::function(name, model.linkage, &types, |arguments| {
        let arguments = Vec::from_iter(arguments.iter().zip(inner).map(|(&x, ty)| cast(x, ty)));
        Vec::from_iter(body(&arguments).into_iter().map(|result| cast(result, outer(result.ty()))))
    })
}

//! What makes `imf.c` fast on the processor that it finds itself on.
//!
//! A [`scalar`] function comes in copies, of which it chooses one at each call. A [`Kernel`] is
//! vector code, which the preprocessor repeats for each instruction set.

mod blocks;
mod kernel;
mod lanes;
pub(crate) mod quiet;
mod stages;
mod steps;
mod width;
mod windows;

use imf_ir::{Function, Op};

use crate::spelling::{c_type, declared, operand};
use crate::{Dialect, Unsupported, body};
pub use kernel::Kernel;
pub use lanes::Vectors;
use quiet::Quiet;

/// What must follow the host's [prelude](crate::prelude), before any [`scalar`] function.
pub const CHOICE_PRELUDE: &str =
    concat!("\n", include_str!("../prelude/choice.h"), "\n", include_str!("../prelude/quiet.h"));

/// What must follow that, before any [`Kernel`].
pub const ARRAY_PRELUDE: &str =
    concat!(include_str!("../prelude/map.h"), "\n", include_str!("../prelude/lanes.h"));

/// An internal [function](crate::function), in each copy that some processor runs faster.
pub fn scalar(function: &Function) -> Result<String, Unsupported> {
    let plain = crate::function(function, Dialect::Host)?;
    if !body::computes(function) {
        return Ok(plain);
    }
    let name = &function.name;
    let values = function.parameters.iter().map(|&it| (it, operand(function, it, Dialect::Host)));
    let (parameters, arguments): (Vec<_>, Vec<_>) =
        values.map(|(it, v)| (declared(function.type_of(it), &v, Dialect::Host), v)).unzip();
    let (parameters, arguments) = (parameters.join(", "), arguments.join(", "));
    let (result, gives, fallback) = match function.results.first() {
        Some(&ty) => {
            (c_type(ty, Dialect::Host), "return", format!("return {name}_guarded({arguments});"))
        }
        None => ("void".into(), "", format!("{{ {name}_guarded({arguments}); return; }}")),
    };

    let mut steps = function.clone();
    steps.name += "_steps";
    let is_call = |op| matches!(op, Op::Fma(_) | Op::RoundToIntegral(_));
    let gains = function.instructions().any(|it| is_call(it.op));
    let copies = if gains { "IMF_TWO_COPIES" } else { "IMF_ONE_COPY" };
    let guarded = format!(
        "{}{}{copies}({result}, {gives}, {name}, ({parameters}), ({arguments}))\n",
        body::tables(function, Dialect::Host),
        body::definition(&steps, Dialect::Host, None),
    );
    let alias = format!("#define {name} {name}_guarded\n");
    Ok(match Quiet::of(function, fallback) {
        Some(quiet) => {
            let copy = body::definition(function, Dialect::Host, Some(&quiet));
            format!("{guarded}#if IMF_HAS_QUIET\n{copy}#else\n{alias}#endif\n")
        }
        None => guarded + &alias,
    })
}

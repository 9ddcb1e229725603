//! Prints imf's IR as OpenCL C 1.2 or as C11 for the host.
//!
//! A source file is the [`prelude`] followed by any number of [`function`]s, each of which stands
//! alone and so can be put under an `#if`. An internal function is `static inline`. Both 16-bit
//! float formats are `unsigned short`.

mod body;
pub mod host;
mod parallel;
mod spelling;
mod table;

use imf_ir::{Action, Effect, Function, Instruction, Linkage, Support, Target, Validated};

pub use spelling::c_type;

/// A kind of C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// OpenCL C 1.2. A function needs `cl_khr_fp64` if it uses `F64`, and the generic address space
    /// if it has a generic pointer.
    OpenCl,
    /// C11, or C++, with GNU's built-in functions. A function that computes with floats does so in
    /// the default floating-point environment, whatever its caller has set. A kernel is
    /// `void name(unsigned thread, void **arguments)`, for one thread at a time; an argument is a
    /// buffer, or points to a number.
    Host,
}

impl Target for Dialect {
    fn support(&self, instruction: Instruction) -> Support {
        table::expression(instruction, *self).map_or(Support::Missing, |_| Support::Native)
    }

    /// Flags such as `-ffp-contract=fast` overrule the pragmas.
    fn fuses(&self) -> bool {
        true
    }

    fn simplifies(&self) -> bool {
        *self == Self::OpenCl
    }
}

/// Something that the dialect cannot express.
#[derive(Debug, thiserror::Error)]
#[error("`{function}` has {feature}, which this dialect of C lacks")]
pub struct Unsupported {
    function: String,
    feature: String,
}

/// What must stand before the first function. It may be repeated.
pub fn prelude(dialect: Dialect) -> String {
    let own = match dialect {
        Dialect::OpenCl => include_str!("prelude/opencl.h"),
        Dialect::Host => include_str!("prelude/host.h"),
    };
    format!("#ifndef IMF_PRELUDE\n#define IMF_PRELUDE\n\n{own}\n#endif // IMF_PRELUDE\n")
}

/// What must follow the prelude of OpenCL C, if an effect involves other threads.
pub const PARALLEL_PRELUDE: &str = include_str!("prelude/parallel.h");

/// A function of a validated module, after the tables that it reads; for an import, its prototype.
pub fn function(function: &Function, dialect: Dialect) -> Result<String, Unsupported> {
    match missing_feature(function, dialect) {
        Some(feature) => Err(Unsupported { function: function.name.clone(), feature }),
        None => Ok(body::tables(function, dialect) + &body::definition(function, dialect, None)),
    }
}

/// The prelude and every function.
pub fn emit(module: &Validated, dialect: Dialect) -> Result<String, Unsupported> {
    let append = |text: String, next| Ok(text + "\n" + &function(next, dialect)?);
    module.functions.iter().try_fold(prelude(dialect), append)
}

fn missing_feature(function: &Function, dialect: Dialect) -> Option<String> {
    let on_host = dialect == Dialect::Host;
    if function.results.len() > 1 && (on_host || function.vector().is_none()) {
        return Some("several results".to_owned());
    }
    let mut effects = function.parallel_effects();
    if let Some((effect, _)) = effects.find(|it| on_host || !dialect.has_effect(it.0, it.1)) {
        return Some(format!("{effect:?}"));
    }
    let threaded = function.body.walk().any(|it| it.action == Action::Effect(Effect::ThreadIndex));
    if on_host && threaded && function.linkage != Linkage::Kernel {
        return Some("a thread index outside a kernel".to_owned());
    }
    let missing = function.instructions().find(|&instruction| !dialect.has(instruction));
    missing.map(|instruction| format!("`{instruction}`"))
}

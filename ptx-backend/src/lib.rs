//! Prints imf's IR as PTX.
//!
//! [`Ptx`] is the target to lower for. [`emit`] prints a module, [`append`] adds one to existing
//! PTX, and [`inline`] gives one function as the text of an `asm` statement.

mod blackwell;
mod body;
mod call;
mod form;
mod inline;
mod machine;
mod memory;
mod module;
mod parallel;
mod spelling;
mod splice;
mod table;
mod target;

use imf_ir::{Instruction, Parallel};

pub use blackwell::blackwell;
pub use inline::{Inline, inline};
pub use module::{append, emit};
pub use table::{Template, template};
pub use target::Ptx;

/// Why something cannot be printed.
#[derive(Debug, thiserror::Error)]
pub enum Unsupported {
    /// The function was not lowered for this target.
    #[error("`{function}` uses `{instruction}`, which {target} lacks")]
    Instruction {
        /// The function's name.
        function: String,
        /// What it uses.
        instruction: Instruction,
        /// What it was printed for.
        target: Ptx,
    },
    /// Likewise, for an effect.
    #[error("`{0}` has the effect {1:?}, which {2} lacks")]
    Effect(String, Parallel, Ptx),
    /// No such architecture is known.
    #[error("unknown architecture `{0}`; choose from {known}", known = Ptx::names())]
    Architecture(String),
    /// An `asm` statement has no way to express the function.
    #[error("`{0}` cannot be inline assembly: it makes a call, or takes or gives a bool")]
    Inline(String),
    /// An import is missing from the text to append to, or is not a function of scalars there.
    #[error("the PTX to append to does not define `{0}` as a function of these scalars")]
    Import(String),
    /// The text to append to is not a PTX module.
    #[error("the PTX to append to has no valid `{0}` directive")]
    Directive(&'static str),
}

//! Builds functions from ordinary Rust expressions.
//!
//! [`function`] opens a builder on the current thread. Inside it, [`Float`], [`Int`], [`Bool`] and
//! [`Pointer`] are `Copy` handles whose operators and methods append statements. A handle knows its
//! type, so one body serves every format. Misuse is a bug in the body, and panics at its line.
//!
//! Constants are folded and common subexpressions shared on the way; dead code goes at the end.
//!
//! ```
//! use imf_ir::{Linkage, Type, build};
//!
//! let square_less_one = build::function("f", Linkage::Export, &[Type::F32], |arguments| {
//!     let x = arguments[0].float();
//!     x.mul_add(x, -1.0)
//! });
//! assert_eq!(square_less_one.instructions().count(), 1);
//! ```

mod builder;
mod control;
mod float;
mod handle;
mod int;
mod memory;
mod parallel;
mod replay;
mod simplify;
mod values;

pub use builder::function;
pub use control::{branch, call, has_fine_seeds, repeat, repeat_while, shortcut, unless_rare};
pub use float::Float;
pub use handle::{Any, Bool, Handle, Operand, compute};
pub use int::Int;
pub use memory::{Pointer, lookup, thread_index};
pub use replay::{EffectRule, Rule};
pub use values::Values;

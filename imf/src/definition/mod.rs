//! How a function is declared: its body, what is promised of it, and the evidence for that.

mod accuracy;
mod body;
mod declaration;
mod entry;
mod evidence;
mod forms;
mod library;
mod types;

pub use accuracy::{Accuracy, Approximations, Bound, Envelope, NUMERICS_VERSION};
pub use body::Body;
pub use entry::Definition;
pub use evidence::{StandIn, WorstCase};
pub(crate) use library::Library;
pub(crate) use types::{rounding_of, rounding_words};
pub use types::{space, type_of};

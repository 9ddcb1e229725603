//! How a function is declared: its body, what is promised of it, and the evidence for that.

mod accuracy;
mod body;
mod calling;
mod declaration;
mod effect;
mod entry;
mod evidence;
mod forms;
mod library;
pub mod mix;
mod need;
mod types;

pub use accuracy::{Accuracy, Approximations, Bound, Envelope, NUMERICS_VERSION};
pub use body::Body;
pub(crate) use declaration::Declaration;
pub use effect::Effect;
pub(crate) use effect::Effects;
pub use entry::{Coverage, Definition};
pub use evidence::{StandIn, WorstCase};
pub(crate) use library::Library;
pub use need::Need;
pub use types::{passed_as, space, type_of};
pub(crate) use types::{rounding_of, rounding_words};

//! All functions and effects, and how names choose among them.

mod all;
mod host;
mod row;
mod select;

pub use all::{definitions, effects, rows};
pub use host::HostFunction;
pub use row::Row;
pub use select::{NameError, find, find_row, select, select_rows};

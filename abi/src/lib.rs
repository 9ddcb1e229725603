//! The outside contract of imf: every exported name and its signature.
//!
//! Names here carry no `__imf_` prefix; [`Symbol::exports`] spells what a linker sees.

mod export;
mod kind;
mod libdevice;
mod pattern;
mod signature;
mod table;

use std::sync::LazyLock;

pub use export::{AddressSpace, Export, PREFIX, Role, TWIN_PREFIX};
pub use kind::{Kind, Lane};
pub use libdevice::LIBDEVICE_PREFIX;
pub use signature::{Parameter, Signature};

/// One function of the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The name, without `__imf_`.
    pub name: String,
    /// The family that it is listed and selected by.
    pub family: &'static str,
    /// What it takes and gives.
    pub signature: Signature,
    /// Whether it is also exported as `__devicelib_imf_<name>`.
    pub has_twin: bool,
    /// Its other names.
    pub aliases: Vec<Alias>,
}

/// Another name for a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alias {
    /// The name, without `__imf_`.
    pub name: String,
    /// Whether it is also exported as `__devicelib_imf_<name>`.
    pub has_twin: bool,
}

/// Every function, family by family.
pub fn symbols() -> &'static [Symbol] {
    static SYMBOLS: LazyLock<Vec<Symbol>> = LazyLock::new(table::symbols);
    &SYMBOLS
}

//! The outside contract of imf: every exported name and its signature, and what the vendors call
//! the same functions.
//!
//! Names here carry no `__imf_` prefix; [`Symbol::exports`] spells what a linker sees. A name is
//! spelt from a symbol's facts, so nothing needs to read them back from it.

mod effect;
mod elsewhere;
mod export;
mod facts;
mod kind;
mod mark;
mod number;
mod signature;
mod spelling;
mod symbol;
mod table;

use std::sync::LazyLock;

pub use elsewhere::{Elsewhere, OpenCl};
pub use export::{AddressSpace, Export, LIBDEVICE_PREFIX, PREFIX, Role, TWIN_PREFIX};
pub use facts::{Lanes, Modifier, Rounding, Scope, Tile, Variant};
pub use kind::{Kind, Lane};
pub use mark::{Mark, PROBE, Reach, SEED_REGISTER};
pub use number::Number;
pub use signature::{Parameter, Signature};
pub use spelling::Spelling;
pub use symbol::{Alias, Symbol};

/// Every function of values, family by family.
pub fn symbols() -> &'static [Symbol] {
    static SYMBOLS: LazyLock<Vec<Symbol>> = LazyLock::new(table::symbols);
    &SYMBOLS
}

/// Every effect, family by family: what depends on other threads or on device memory.
pub fn effects() -> &'static [Symbol] {
    static EFFECTS: LazyLock<Vec<Symbol>> = LazyLock::new(effect::symbols);
    &EFFECTS
}

impl Symbol {
    /// The function that differs from this one only in variant and format, if there is one.
    pub fn form(&self, variant: Variant, format: Kind) -> Option<&'static Self> {
        let mode = |symbol: &Self| symbol.rounding.unwrap_or(Rounding::Nearest);
        symbols().iter().find(|other| {
            (other.stem, other.variant, other.format) == (self.stem, variant, Some(format))
                && (mode(other), &other.modifiers) == (mode(self), &self.modifiers)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_of_the_349_names_of_libdevice_has_one_function() {
        let names = Vec::from_iter(symbols().iter().flat_map(|symbol| &symbol.elsewhere.libdevice));
        assert_eq!((names.len(), HashSet::<_>::from_iter(names).len()), (349, 349));
    }

    #[test]
    fn a_form_follows_the_facts_and_not_the_letters() {
        let form = |name: &str, variant, format| {
            let symbol = symbols().iter().find(|symbol| symbol.name == name).unwrap();
            symbol.form(variant, format).map(|form| form.name.as_str())
        };
        assert_eq!(form("logbf16", Variant::Plain, Kind::F64), Some("log"));
        assert_eq!(form("erf", Variant::CorrectlyRounded, Kind::F32), Some("cr_erff"));
        assert_eq!(form("fadd_rd", Variant::Nvvm, Kind::F64), Some("nvvm_add_rm_d"));
        assert_eq!(form("fast_fdividef", Variant::Plain, Kind::F64), Some("ddiv_rn"));
        assert_eq!(form("nvvm_ex2_approx_f", Variant::Plain, Kind::F64), Some("exp2"));
        assert_eq!(form("nvvm_ex2_approx_ftz_f", Variant::Plain, Kind::F64), None);
        assert_eq!(form("fsigmf", Variant::Plain, Kind::F64), None);
    }
}

//! Every function's body and accuracy. For imf's own crates: no part of it is stable.

mod accuracy;
mod body;
mod definition;
mod host;
mod select;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use accuracy::{Accuracy, Approximations, Bound, Envelope};
pub use body::Body;
pub use definition::{Definition, space, type_of};
pub use host::HostFunction;
use imf_abi::Symbol;
pub use select::{UnknownName, find, select};

/// Changes whenever the last bit of a function outside the exact and `fast` classes does.
pub const NUMERICS_VERSION: u32 = 2;

/// Every function, in the order of [`imf_abi::symbols`].
pub fn definitions() -> &'static [Definition] {
    static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
        let symbols = imf_abi::symbols().iter().map(|symbol| (symbol.name.as_str(), symbol));
        let mut library = Library { symbols: symbols.collect(), defined: HashMap::new() };
        crate::functions::define(&mut library);
        let definition = |symbol: &Symbol| {
            let found = library.defined.remove(symbol.name.as_str());
            found.unwrap_or_else(|| panic!("`{}` has a row in imf-abi but no body", symbol.name))
        };
        imf_abi::symbols().iter().map(definition).collect()
    });
    &DEFINITIONS
}

/// Collects the bodies.
pub(crate) struct Library {
    symbols: HashMap<&'static str, &'static Symbol>,
    defined: HashMap<&'static str, Definition>,
}

impl Library {
    /// The symbols that have no body yet.
    pub fn undefined(&self) -> Vec<&'static Symbol> {
        self.symbols.values().copied().collect()
    }

    /// The function `name`, if it has its body already.
    pub fn defined(&self, name: &str) -> Option<&Definition> {
        self.defined.get(name)
    }

    /// Gives the symbol `name` its body. It is exact unless the caller goes on to say otherwise.
    #[track_caller]
    pub fn define<A>(
        &mut self,
        name: impl AsRef<str>,
        summary: impl Into<String>,
        body: impl Body<A>,
    ) -> &mut Definition {
        let name = name.as_ref();
        let Some((name, symbol)) = self.symbols.remove_entry(name) else {
            panic!("`{name}` has no row in imf-abi, or a body already")
        };
        self.defined.entry(name).or_insert(Definition::new(symbol, summary.into(), body))
    }
}

//! Warp operations, atomics and multimem reductions, and the files that ship them.
//!
//! These functions are effects, not values, so they have a catalogue apart from the math: nothing
//! here has an accuracy, a digest or a result on the host.

mod definition;
mod families;
pub mod files;
mod reference;
mod signature;

use std::sync::LazyLock;

pub use definition::{Definition, Export, Need};
pub use reference::reference;
pub use signature::{Kind, Parameter, Signature};
use wildmatch::WildMatch;

/// The pattern that stands for every function here.
pub const ALL: &str = "sync";

/// Why these functions cannot be evaluated, compared or timed one call at a time.
pub const HAS_NO_VALUE: &str = "depends on other threads or on device memory, so one call has no \
                                value of its own; call it in a kernel, or run `imf check` on it";

/// Every function, family by family.
pub fn definitions() -> &'static [Definition] {
    static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(families::all);
    &DEFINITIONS
}

/// The function and export of a name, from which `__imf_` may be left off.
pub fn find(name: &str) -> Option<(&'static Definition, Export)> {
    let bare = name.strip_prefix(definition::PREFIX).unwrap_or(name);
    let candidates = definitions().iter().filter(|one| bare.starts_with(&one.name));
    let mut exports = candidates.flat_map(|one| one.exports().into_iter().map(move |it| (one, it)));
    exports.find(|(_, export)| export.name.strip_prefix(definition::PREFIX) == Some(bare))
}

/// The functions that any of some patterns stands for; all, if there are no patterns.
///
/// A pattern is a symbol, a family, [`ALL`], or a glob over the exported names.
pub fn select(patterns: &[impl AsRef<str>]) -> Vec<&'static Definition> {
    let globs = Vec::from_iter(patterns.iter().map(|pattern| WildMatch::new(pattern.as_ref())));
    let is_chosen = |one: &&Definition| {
        let exports = one.exports();
        let names = exports.iter().flat_map(|it| [&it.name, &it.name[definition::PREFIX.len()..]]);
        patterns.is_empty()
            || patterns.iter().any(|pattern| [ALL, one.family].contains(&pattern.as_ref()))
            || names.into_iter().any(|name| globs.iter().any(|glob| glob.matches(name)))
    };
    definitions().iter().filter(is_chosen).collect()
}

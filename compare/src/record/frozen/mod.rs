//! Numerics version 2 as data: the functions whose bits may change, and every function's inputs.
//!
//! `numerics-2.zlib` never changes. It is zlib of paragraphs, each a heading and then a function of
//! [`Function::to_archive`]. A heading is `results` or `inputs`, and the names that it is for.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::LazyLock;

use imf_catalogue::{Definition, HostFunction};
use imf_ir::Function;
use miniz_oxide::inflate::decompress_to_vec_zlib;

/// The numerics version that is frozen, and that of the release that wrote format version 1.
pub(crate) const VERSION: u32 = 2;

const INTACT: &str = "the frozen data is intact";

fn archive(role: &str, definition: &Definition) -> Option<&'static str> {
    static TEXT: LazyLock<String> = LazyLock::new(|| {
        let bytes = decompress_to_vec_zlib(include_bytes!("numerics-2.zlib")).expect(INTACT);
        String::from_utf8(bytes).expect(INTACT)
    });
    static INDEX: LazyLock<HashMap<[&str; 2], &str>> = LazyLock::new(|| {
        let entries = |paragraph: &'static str| {
            let (heading, archive) = paragraph.split_once('\n').expect(INTACT);
            let (role, names) = heading.split_once(' ').expect(INTACT);
            names.split(' ').map(move |name| ([role, name], archive))
        };
        TEXT.split("\n\n").flat_map(entries).collect()
    });
    INDEX.get(&[role, &definition.symbol.name]).copied()
}

pub(super) fn parsed(archive: &str) -> Function {
    Function::from_archive("frozen", archive).expect(INTACT)
}

/// The archive of what makes a function's inputs from the thread index, unless it came later.
pub(super) fn generator(definition: &Definition) -> Option<&'static str> {
    archive("inputs", definition)
}

/// The function as it was, unless it came later, or was exact or correctly rounded.
pub(crate) fn function(definition: &Definition) -> Option<HostFunction> {
    archive("results", definition).map(|archive| HostFunction::of(definition, parsed(archive)))
}

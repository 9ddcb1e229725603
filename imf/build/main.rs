//! Prints the catalogue as the crate's typed functions.

mod interface;

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

use imf_catalogue::{NUMERICS_VERSION, definitions};
use imf_ir::masked::Chance;
use imf_ir::{Action, Block, Function, Op, Space};
use imf_rust_backend::Rust;
use interface::Interface;

/// Every call in a slice computes each rare side that has at most so many statements of its own.
const LONGEST_RARE: usize = 8;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    let [mut bodies, mut scalar, mut slice, mut checks] = [const { String::new() }; 4];
    let mut tables = BTreeMap::new();
    for definition in definitions() {
        let mut whole = imf_lower::lower(&definition.by_value(Space::Generic), &Rust);
        whole.name.clone_from(&definition.symbol.name);
        bodies += &printed(&whole);
        for statement in whole.body.walk() {
            if let Action::Lookup(table) = &statement.action {
                tables.insert(table.name.clone(), table.clone());
            }
        }

        let mut common = whole.straight(&is_common);
        if let Some(common) = &mut common {
            common.name += "_common";
            bodies += &printed(common);
        }
        let needs_fma = |op| matches!(op, Op::Fma(_) | Op::RoundToIntegral(_) | Op::Sqrt(_));
        let interface = Interface::of(definition);
        scalar += &interface.scalar(whole.instructions().any(|it| needs_fma(it.op)));
        slice += &interface.slice(common.is_some());
        checks += &interface.check();
    }
    bodies.extend(tables.values().map(|table| imf_rust_backend::table(table)));
    scalar += &format!(
        "/// Changes whenever the last bit of a function outside the exact and `fast` classes does.\n\
         ///\n/// `imf --version` and the headers carry the same number.\n\
         pub const NUMERICS_VERSION: u32 = {NUMERICS_VERSION};\n"
    );
    let checks = format!("[{checks}]");

    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    let files = [("bodies", bodies), ("scalar", scalar), ("slice", slice), ("checks", checks)];
    let write = |(name, text)| fs::write(Path::new(&folder).join(format!("{name}.rs")), text);
    files.into_iter().try_for_each(write)
}

/// Clippy gets only the signature: it takes minutes over the bodies, and has nothing to say of them.
fn printed(function: &Function) -> String {
    let text = imf_rust_backend::function(function);
    match text.split_once('{') {
        Some((signature, _)) if cfg!(clippy) => format!("{signature}{{ unreachable!() }}\n"),
        _ => text,
    }
}

fn is_common(block: &Block, chance: Chance) -> bool {
    chance != Chance::Rare || block.statements.len() <= LONGEST_RARE
}

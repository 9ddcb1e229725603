//! LLVM's bitcode, of which only the names of the symbols are read.

use memchr::memmem;

use crate::find::number;
use crate::function::{Function, Role, Site};
use crate::{Hazard, builtins, names};

pub const MAGIC: &[u8] = b"BC\xc0\xde";

/// The table of names, which has nothing between them.
fn strings(bitcode: &[u8]) -> Option<&[u8]> {
    const STRING_TABLE: u64 = 23;
    // At the top level, a block is a word with its number in bits 2 to 9, and a count of words.
    let mut rest = bitcode.get(MAGIC.len()..)?;
    loop {
        let (block, after) = rest.get(8..)?.split_at_checked(4 * number(rest, 4, 4)? as usize)?;
        if number(rest, 0, 4)? >> 2 & 0xff == STRING_TABLE {
            return Some(block);
        }
        rest = after;
    }
}

/// One stand-in for all kernels, with the hazards of the built-ins that the module declares.
pub fn functions(bitcode: &[u8]) -> Vec<Function> {
    let text = String::from_utf8_lossy(strings(bitcode).unwrap_or_default());
    let symbols = memmem::find_iter(text.as_bytes(), "_Z").map(|at| names::plain(&text[at..]));
    let site = |name: &str| {
        let hazard = match builtins::of_math(name) {
            // Its type and the link's options decide.
            Some(Some(Hazard::ApproximateDivision)) => None,
            Some(hazard) => hazard,
            None => builtins::of_other(name, name.contains("FAdd") || name.contains("FMul"))?,
        };
        Some(Site::new(hazard?, name, None))
    };
    let sites = Vec::from_iter(symbols.filter(|it| it.starts_with("__spirv_")).filter_map(site));
    let symbol = "(some kernel)".into();
    let all = Function { symbol, role: Role::Kernel, sites, ..Function::default() };
    Vec::from_iter((!all.sites.is_empty()).then_some(all))
}

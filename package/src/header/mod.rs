//! The C headers and sources. Their fixed text is in the templates beside this file.

mod array;
mod cuda;
mod declare;
pub(crate) mod drop_in;
mod nvvm;
mod opencl;
pub(crate) mod source;
pub(crate) mod spelling;

use std::collections::BTreeMap;

use imf_catalogue::{Coverage, Definition, NUMERICS_VERSION};
use minijinja::context;
use rayon::prelude::*;

use crate::template::render;
use crate::{File, self_test};

/// The text of `imf.h`.
pub fn declarations(definitions: &[&Definition]) -> String {
    let wrappers = definitions.iter().map(|definition| cuda::wrappers(definition.symbol));
    let coverage = definitions.iter().find_map(|one| one.prefers_correct_rounding);
    let values = context! {
        version => env!("CARGO_PKG_VERSION"),
        numerics_version => NUMERICS_VERSION,
        correctly_rounded => u8::from(coverage.is_some()),
        all_correctly_rounded => u8::from(coverage == Some(Coverage::All)),
        damages => self_test::macros(),
        declarations => declare::all(definitions),
        arrays => array::declarations(definitions),
        cuda_wrappers => wrappers.collect::<String>(),
    };
    render(include_str!("imf.h.in"), values)
}

/// Where the CUDA header of one family goes.
pub(crate) fn family_path(family: &str) -> String {
    format!("include/imf/{family}.cuh")
}

/// `imf.h`, `imf.cuh`, `imf_nvvm.h`, a CUDA header for each family, and the drop-in headers.
pub fn files(definitions: &[&Definition]) -> Vec<File> {
    let declarations = declarations(definitions);
    let bodies: Vec<String> = definitions.par_iter().map(|one| cuda::definitions(one)).collect();
    let mut families = BTreeMap::from([("version", cuda::self_test())]);
    for (definition, body) in definitions.iter().zip(bodies) {
        *families.entry(definition.symbol.family).or_default() += &body;
    }

    // `imf.cuh` repeats the text of all the others, so that NVRTC needs only the one file.
    let mut whole = format!("{}\n{declarations}", include_str!("imf.cuh.in"));
    let mut files = vec![File::new("include/imf.h", declarations)];
    for (family, bodies) in families {
        let values = context! {
            family => family.to_uppercase().replace('-', "_"),
            definitions => bodies,
        };
        let section = render(include_str!("family.cuh.in"), values);
        let head = format!("// imf for CUDA, header-only: the family {family} of imf.cuh.\n");
        let alone = format!("{head}\n#include \"../imf.h\"\n\n{section}");
        files.push(File::new(&family_path(family), alone));
        whole.extend(["\n", &section]);
    }
    files.push(File::new("include/imf.cuh", whole));
    files.push(File::new("include/imf_nvvm.h", nvvm::spellings(definitions)));
    files.extend(drop_in::files(definitions));
    files.extend(drop_in::shadow::files(definitions));
    files
}

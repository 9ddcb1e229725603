//! The error functions and their inverses.

mod accurate_erf;
mod erf;
mod erfc;
mod erfcx;
mod erfinv;
mod mapped;

use crate::definition::Library;

pub(super) fn define(library: &mut Library) {
    erf::define(library);
    erfc::define(library);
    erfcx::define(library);
    erfinv::define(library);
}

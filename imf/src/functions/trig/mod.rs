//! The trigonometric functions and their inverses.

mod angle;
mod asin_acos;
mod atan;
mod atan2;
mod sincos;
mod sincospi;
mod tan;

use crate::definition::Library;

pub(super) fn define(library: &mut Library) {
    asin_acos::define(library);
    atan::define(library);
    atan2::define(library);
    sincos::define(library);
    sincospi::define(library);
    tan::define(library);
}

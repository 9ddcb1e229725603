//! The trigonometric functions and their inverses.

mod angle;
mod asin_acos;
mod atan;
mod atan2;
mod half_turns;
mod sincos;
mod sincospi;
mod tan;
mod tanpi;

pub(super) use atan2::atan2;

use crate::definition::Library;

pub(super) fn define(library: &mut Library) {
    asin_acos::define(library);
    atan::define(library);
    atan2::define(library);
    half_turns::define(library);
    sincos::define(library);
    sincospi::define(library);
    tan::define(library);
    tanpi::define(library);
}

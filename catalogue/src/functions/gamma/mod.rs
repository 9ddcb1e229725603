//! The gamma function and its logarithm.

mod lgamma;
mod negative_zeros;
mod parts;
mod stirling;
mod tgamma;

use crate::definition::Library;

pub(super) fn define(library: &mut Library) {
    lgamma::define(library);
    tgamma::define(library);
}

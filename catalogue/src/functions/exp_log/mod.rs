//! Exponentials and logarithms.

mod exp;
mod expm1;
mod log;
mod log1p;
mod logistic;

use crate::definition::Library;

pub(super) fn define(library: &mut Library) {
    exp::define(library);
    expm1::define(library);
    log::define(library);
    log1p::define(library);
    logistic::define(library);
}

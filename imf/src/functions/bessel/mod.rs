//! Bessel functions.

mod any_order;
mod first_kind;
mod modified;
mod order;
mod second_kind;
mod series;
mod wave;

use crate::definition::Library;

pub(super) fn define(library: &mut Library) {
    any_order::define(library);
    first_kind::define(library);
    modified::define(library);
    second_kind::define(library);
}

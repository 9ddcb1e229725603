//! Bessel functions.

mod any_order;
mod debye;
mod first_kind;
mod large_order;
mod modified;
mod order;
mod root;
mod second_kind;
mod series;
mod table;
mod wave;

use crate::definition::Library;

pub(super) fn define(library: &mut Library) {
    any_order::define(library);
    first_kind::define(library);
    modified::define(library);
    second_kind::define(library);
}

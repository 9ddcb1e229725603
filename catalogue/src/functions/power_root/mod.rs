//! Powers, roots and Euclidean norms.

mod array;
mod cbrt;
mod norm;
mod pow;
mod pown;
mod powr_rootn;
mod rsqrt;
mod simple_powers;
mod squares;

pub(super) use norm::norm;

use crate::definition::Library;

pub(super) fn define(library: &mut Library) {
    array::define(library);
    cbrt::define(library);
    norm::define(library);
    pow::define(library);
    pown::define(library);
    powr_rootn::define(library);
    rsqrt::define(library);
}

//! Functions of integers, alone and in the lanes of a word.

mod dpx;
mod lanes;
mod scalar;
mod simd;

use crate::definition::Library;

pub(super) fn define(library: &mut Library) {
    dpx::define(library);
    scalar::define(library);
    simd::define(library);
}

//! The functions of floats that have one right answer.

mod basic;
mod classify;
mod constant;
mod convert;
mod decompose;
mod difference;
mod remainder;
mod rounded;
mod whole;

use crate::definition::Library;

pub(super) fn define(library: &mut Library) {
    basic::define(library);
    classify::define(library);
    constant::define(library);
    convert::define(library);
    decompose::define(library);
    difference::define(library);
    remainder::define(library);
    rounded::define(library);
    whole::define(library);
}

//! The hyperbolic functions and their inverses.

mod asinh_acosh;
mod atanh;
mod sinh_cosh;
mod small;
mod tanh;

use crate::definition::Library;

pub(super) fn define(library: &mut Library) {
    asinh_acosh::define(library);
    atanh::define(library);
    sinh_cosh::define(library);
    tanh::define(library);
}

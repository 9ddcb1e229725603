//! The functions, in a folder for each kind. A file gives the mathematics of a few close kin, and
//! ends with their declarations.

mod bessel;
mod complex;
mod error_function;
mod exact;
mod exp_log;
mod fast;
mod gamma;
mod hyperbolic;
mod integer;
mod nearest;
mod nvvm;
mod power_root;
mod trig;

use crate::definition::Library;

pub(crate) fn define(library: &mut Library) {
    exact::define(library);
    integer::define(library);
    exp_log::define(library);
    hyperbolic::define(library);
    trig::define(library);
    power_root::define(library);
    error_function::define(library);
    gamma::define(library);
    bessel::define(library);
    nearest::define(library);
    complex::define(library);
    fast::define(library);
    nvvm::define(library);
}

//! log(1 + x).

use imf_ir::Format::{F32, F64};
use imf_ir::build::{Float, unless_rare};

use crate::definition::Accuracy::Ulp;
use crate::definition::Library;
use crate::definition::mix::{magnitudes, uniform};
use crate::kernels::Pair;
use crate::kernels::cr::decide::within;
use crate::kernels::cr::{accurate, estimate};
use crate::kernels::log::{Reduced, log_of_one_plus};
use crate::kernels::log_range::{log_of_any, log_of_special};
use crate::kernels::rough::is_in_binades;

fn log1p(x: Float) -> Float {
    // The sign of x is that of the result, also at zero.
    let log = log_of_one_plus(x).with_sign_of(x);
    if x.format() == F32 {
        return log;
    }
    // What is left is special, or so large that the 1 is of no account.
    unless_rare(is_in_binades(x + 1.0, -53, 1021), || log, || log_of_any(x + 1.0, Reduced::log))
}

/// From 2^-25 on, 1 + x is exact or nearly x. Below, the result is x.
fn cr_log1p(x: Float) -> Float {
    let sum = Pair::sum(x.widen(F64), 1.0);
    let domain = x.gt(-1.0) & x.lt(f64::INFINITY);
    let log =
        within(domain, estimate::log(sum.high), || accurate::log(sum), || log_of_special(x + 1.0));
    x.abs().lt(2f64.powi(-25)).select(x, log)
}

pub(super) fn define(library: &mut Library) {
    library
        .math("log1p", "log(1 + x)", log1p)
        .accuracy(Ulp(1))
        .ordinary(-0.9..10.0)
        .mix("softplus", [magnitudes(1e-13..1e13)])
        .mix("complements", [uniform(-1.0..0.0).with(0.05, -1.0).with(0.05, 0.0)])
        .worst(F32, 0.847, &[0xbe802933])
        .worst(F64, 0.749, &[0x3ca0000000000005])
        .fitted_by(&["log.sollya", "cr.sollya"])
        .correctly_rounded(cr_log1p);
}

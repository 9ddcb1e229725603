//! The correctly rounded forms of the f32 functions of one argument.

use super::Table;
use crate::Kind::*;
use crate::Parameter::Out;

pub(super) fn rows(table: &mut Table) {
    table.family("correctly-rounded");
    for stems in [
        "{exp,exp2,exp10,expm1,fsigm,log,log2,log10,log1p}",
        "{sinh,cosh,tanh,asinh,acosh,atanh}",
        "{sin,cos,tan,sinpi,cospi,asin,acos,atan,cbrt,rcbrt}",
        "{erf,erfc,erfcx,erfinv,erfcinv,cdfnorm,cdfnorminv}",
        "{tgamma,lgamma,i0,i1,j0,j1,y0,y1}",
    ] {
        table.row(&format!("cr_{stems}f"), F32, &[F32]).without_twin();
    }
    table.row("cr_sincos{,pi}f", F32, &[F32]).void().then(Out(F32)).then(Out(F32)).without_twin();
}

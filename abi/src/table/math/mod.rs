//! The functions whose results are approximations of a real value.

mod bessel;
mod cr;
mod exp;
mod narrow;
mod special;
mod trig;

use super::Table;
use crate::Kind::*;
use crate::Parameter::Out;

pub(super) fn rows(table: &mut Table) {
    let first = table.symbols.len();
    exp::rows(table);
    trig::rows(table);
    special::rows(table);
    bessel::rows(table);
    narrow::rows(table, first);
    cr::rows(table);

    table.family("fast");
    table.row("fast_{exp,exp10,log,log2,log10}f", F32, &[F32]);
    table.row("fast_{fdivide,pow}f", F32, &[F32; 2]);
    table.row("fast_{sin,cos,tan,tanh,rsqrt}f", F32, &[F32]);
    table.row("fast_sincosf", F32, &[F32]).void().then(Out(F32)).then(Out(F32));
}

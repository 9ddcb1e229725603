//! The exact functions that take values apart or choose among them.

use super::Table;
use crate::Kind::{self, *};
use crate::Parameter::{Out, Tag};

pub(super) fn rows(table: &mut Table) {
    table.family("version");
    table.row("numerics_version", U32, &[]).without_twin();

    floats(table, "f", F32);
    floats(table, "", F64);
    dpx(table);
}

fn floats(table: &mut Table, suffix: &str, float: Kind) {
    let named = |stems: &str| format!("{{{stems}}}{suffix}");
    table.family("basic");
    table.row(&named("fdim,nextafter"), float, &[float; 2]);
    table.row(&named("nan"), float, &[]).then(Tag);

    table.family("round-to-integral");
    table.row(&named("round"), float, &[float]);
    table.row(&named("lrint,lround"), Long, &[float]);
    table.row(&named("llrint,llround"), I64, &[float]);

    table.family("classify");
    table.row(&named("isfinite,isinf,isnan,signbit"), I32, &[float]);

    table.family("decompose");
    table.row(&named("frexp"), float, &[float]).then(Out(I32));
    table.row(&named("ilogb"), I32, &[float]);
    table.row(&named("logb"), float, &[float]);
    table.row(&named("ldexp,scalbn"), float, &[float, I32]);
    table.row(&named("modf"), float, &[float]).then(Out(float));

    table.family("remainder");
    table.row(&named("fmod,remainder"), float, &[float; 2]);
    table.row(&named("remquo"), float, &[float; 2]).then(Out(I32));
    table.row(&named("remquo7"), float, &[float; 2]).then(Out(I32)).without_twin();
}

fn dpx(table: &mut Table) {
    table.family("simd-dpx");
    for (lanes, word) in [("{s32,s32_relu}", I32), ("{u32,s16x2,s16x2_relu,u16x2}", U32)] {
        table.row(&format!("vi{{addmax,addmin,max3,min3}}_{lanes}"), word, &[word; 3]);
    }
    table.row("vi{max,min}_s32_relu", I32, &[I32; 2]);
    table.row("vi{max,min}_s16x2_relu", U32, &[U32; 2]);
    table.row("vib{max,min}_s32", I32, &[I32; 2]).then(Out(Bool));
    table.row("vib{max,min}_u32", U32, &[U32; 2]).then(Out(Bool));
    table.row("vib{max,min}_{s,u}16x2", U32, &[U32; 2]).then(Out(Bool)).then(Out(Bool));
}

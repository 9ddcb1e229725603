//! What MLIR's `math` dialect needs beyond the vendors' functions.

use super::Table;
use crate::Kind::*;

pub(super) fn rows(table: &mut Table) {
    table.family("math-dialect");
    table.row("ctz", I32, &[I32]).without_twin();
    table.row("ctzll", I32, &[I64]).without_twin();
    table.row("ipow", I32, &[I32; 2]).without_twin();
    table.row("llipow", I64, &[I64; 2]).without_twin();
    table.row("llpown", F64, &[F64, I64]).without_twin();
    for (suffix, float) in [("f", F32), ("", F64), ("f16", F16), ("bf16", BF16)] {
        let named = |stems: &str| format!("{stems}{suffix}");
        table.row(&named("clamp"), float, &[float; 3]).without_twin();
        table.row(&named("isnormal"), I32, &[float]).without_twin();
        if float.bits() == 16 {
            table.row(&named("is{finite,inf,nan}"), I32, &[float]).without_twin();
            table.row(&named("round"), float, &[float]).without_twin();
            table.row(&named("{atan2,pow}"), float, &[float; 2]).without_twin();
            table.row(&named("pown"), float, &[float, I32]).without_twin();
        }
    }
}

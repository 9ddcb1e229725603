//! What MLIR's `math` dialect needs beyond the vendors' functions.

use super::row::{FLOATS, NARROW, Row};
use super::rows::Table;
use crate::Kind::*;
use crate::Parameter::In;

pub(super) fn rows(table: &mut Table) {
    let whole = [
        Row::new("ctz", I32, &[I32]),
        Row::new("ctzll=ctz", I32, &[I64]),
        Row::new("ipow", I32, &[I32; 2]),
        Row::new("llipow=ipow", I64, &[I64; 2]),
        Row::floats("llpown", &[F64], 1).then(In(I64)),
    ];
    table.add("math-dialect", whole.map(|row| row.twins(&[])));

    let floats = [
        Row::floats("clamp", FLOATS, 3).mlir("clampf"),
        Row::floats("isnormal", FLOATS, 1).returning(I32).in_mlir(),
        Row::floats("isfinite isinf isnan", NARROW, 1).returning(I32).in_mlir(),
        Row::floats("round", NARROW, 1).in_mlir(),
        Row::floats("atan2", NARROW, 2).in_mlir(),
        Row::floats("pow", NARROW, 2).mlir("powf"),
        Row::floats("pown", NARROW, 1).then(In(I32)),
    ];
    table.add_by_format("math-dialect", &[F32, F64, F16, BF16], floats.map(|row| row.twins(&[])));
}

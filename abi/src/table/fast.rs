//! The hardware's approximations.

use super::row::Row;
use super::rows::Table;
use crate::Kind::*;
use crate::Variant;

pub(super) fn rows(table: &mut Table) {
    table.add("fast", [Row::new("rcp64h", F64, &[F64]).libdevice("$name")]);

    // CUDA's intrinsics have the name of the plain function.
    let fast = |stems, arity| Row::floats(stems, &[F32], arity).cuda("__$name");
    let in_libdevice = |row: Row| row.variant(Variant::Fast).libdevice("$name");
    let rows = [
        fast("exp exp10 log log2 log10", 1).opencl("native_$stem"),
        fast("fdivide=div", 2).opencl("native_divide"),
        fast("pow", 2).opencl("native_powr"),
        fast("sin cos tan", 1).opencl("native_$stem"),
        fast("tanh", 1).in_opencl(),
    ];
    table.add("fast", rows.map(in_libdevice));
    let rsqrt = fast("rsqrt", 1).cuda("rsqrtf").opencl("native_rsqrt").variant(Variant::Fast);
    table.add("fast", [rsqrt, in_libdevice(fast("sincos", 1).storing_two())]);
}

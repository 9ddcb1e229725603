//! The functions of floats that have one right answer.

use super::row::{FLOATS, MODES, Row, WIDE};
use super::rows::Table;
use crate::Kind::*;
use crate::Parameter::{In, Out, Tag};
use crate::Rounding::Nearest;

pub(super) fn rows(table: &mut Table) {
    basic(table);
    rounded_arithmetic(table);
    whole_numbers(table);
    parts(table);
    table.add("version", [Row::new("numerics_version", U32, &[]).twins(&[])]);
}

fn basic(table: &mut Table) {
    let in_every_format = [
        Row::floats("fabs", FLOATS, 1).standard().cuda_narrow("__habs").mlir("absf"),
        Row::floats("sqrt", FLOATS, 1).standard().cuda_narrow("hsqrt").in_mlir(),
        Row::floats("copysign", FLOATS, 2).standard().in_mlir(),
        Row::floats("fmax", FLOATS, 2).standard().cuda_narrow("__hmax"),
        Row::floats("fmin", FLOATS, 2).standard().cuda_narrow("__hmin"),
        Row::floats("fma", FLOATS, 3).standard().cuda_narrow("__hfma").in_mlir(),
    ];
    table.add_by_format("basic", FLOATS, in_every_format);

    let inverse = |format| Row::floats("inv", &[format], 1).opencl_expression("1 / a");
    let inverse_root = |formats| Row::floats("rsqrt", formats, 1).in_opencl().in_mlir();
    let saturate = Row::floats("saturate", &[F32], 1).intrinsic();
    let in_some = [
        inverse(F16).cuda_narrow("hrcp"),
        inverse_root(&[F16, BF16]).cuda_narrow("hrsqrt"),
        inverse(F32).cuda("__frcp_rn"),
        // CUDA's `rsqrtf` is not correctly rounded.
        inverse_root(&[F32]).cuda("__frsqrt_rn").libdevice("rsqrtf").libdevice("frsqrt_rn"),
        saturate.opencl_expression("clamp(a, 0.0f, 1.0f)"),
        inverse(F64).cuda("__drcp_rn"),
    ];
    table.add("basic", in_some);

    let nan = Row::floats("nan", WIDE, 0).then(Tag).in_c().in_cuda().opencl_expression("NAN");
    table.add_by_format("basic", WIDE, [Row::floats("fdim nextafter", WIDE, 2).standard(), nan]);
    table.add("basic", [Row::floats("nextafter", &[F16], 2).twins(&[]).in_opencl()]);
}

fn rounded_arithmetic(table: &mut Table) {
    for (letter, float) in [("f", F32), ("d", F64)] {
        // OpenCL only rounds to nearest.
        let in_modes = |row: Row, opencl| {
            let row = row.rounded(MODES);
            row.only(|it| it.rounding == Some(Nearest), |row| row.opencl_expression(opencl))
        };
        let lettered = |stem, arity, opencl| {
            let row = Row::unmarked(stem, float, arity).named(&format!("{letter}$stem"));
            in_modes(row, opencl).intrinsic()
        };
        let fma = in_modes(Row::floats("fma", &[float], 3), "fma(a, b, c)").intrinsic();
        let sqrt = in_modes(Row::floats("sqrt", &[float], 1), "sqrt(a)");
        let rows = [
            lettered("add", 2, "a + b"),
            lettered("sub", 2, "a - b"),
            lettered("mul", 2, "a * b"),
            lettered("div", 2, "a / b"),
            lettered("rcp", 1, "1 / a").twins(&[]),
            fma.in_format(F32, |row| row.libdevice("fmaf_ieee_$mode")),
            sqrt.cuda(&format!("__{letter}sqrt_$mode")).libdevice(&format!("{letter}sqrt_$mode")),
        ];
        table.add("rounded-arith", rows);
    }
}

fn whole_numbers(table: &mut Table) {
    let directed = |stems| Row::floats(stems, FLOATS, 1).standard().cuda_narrow("h$stem");
    let nearbyint = Row::floats("nearbyint", &[F32, F16, F64], 1).standard();
    let rows = [
        directed("ceil floor").in_mlir(),
        directed("rint").mlir("roundeven"),
        directed("trunc").in_mlir(),
        nearbyint.cuda_narrow("hrint").opencl("rint"),
    ];
    table.add_by_format("round-to-integral", FLOATS, rows);

    let (even, away) = ("convert_long_sat_rte(a)", "convert_long_sat(round(a))");
    let as_integer = |stem, integer, opencl| {
        let row = Row::floats(stem, WIDE, 1).returning(integer);
        row.in_cmath().in_c().cuda("$name").opencl_expression(opencl)
    };
    let rows = [
        Row::floats("round", WIDE, 1).standard().in_mlir(),
        as_integer("lrint", Long, even),
        as_integer("lround", Long, away),
        as_integer("llrint", I64, even).libdevice("$name"),
        as_integer("llround", I64, away).libdevice("$name"),
    ];
    table.add_by_format("round-to-integral", WIDE, rows);
}

fn parts(table: &mut Table) {
    let test = |stems, in_f32| {
        let row = Row::floats(stems, WIDE, 1).returning(I32).c("$stem").cuda("$stem").in_opencl();
        row.in_format(F32, |it| it.libdevice(in_f32)).in_format(F64, |it| it.libdevice("$stemd"))
    };
    let rows = [
        test("isfinite", "finitef").in_mlir(),
        test("isinf isnan", "$name").in_mlir(),
        test("signbit", "$name"),
        Row::floats("gammasign", WIDE, 1).returning(I32).twins(&[]),
    ];
    table.add_by_format("classify", WIDE, rows);

    let unary = |stem| Row::floats(stem, WIDE, 1).standard();
    let rows = [
        unary("frexp").then(Out(I32)),
        unary("ilogb").returning(I32),
        unary("logb"),
        unary("ldexp scalbn").then(In(I32)).opencl("ldexp"),
        unary("modf").then_own(Out),
    ];
    table.add_by_format("decompose", WIDE, rows);

    let rows = [
        Row::floats("fmod remainder", WIDE, 2).standard(),
        Row::floats("remquo", WIDE, 2).then(Out(I32)).standard(),
        Row::floats("remquo7", WIDE, 2).then(Out(I32)).twins(&[]),
    ];
    table.add_by_format("remainder", WIDE, rows);
}

//! The functions whose results are approximations of a real value.

use super::row::{FLOATS, Row, WIDE};
use super::rows::Table;
use crate::Kind::{self, *};
use crate::Parameter::{Array, In};

/// The grades that have a twin.
const HA: &str = "ha";
const HA_LA: &str = "ha la";
const HA_EP: &str = "ha ep";
const LA: &str = "la";
const LA_EP: &str = "la ep";
const ALL: &str = "ha la ep";

pub(super) fn rows(table: &mut Table) {
    exponentials_and_logarithms(table);
    hyperbolic(table);
    trigonometric(table);
    powers_and_roots(table);
    special(table);
    pairs(table);
}

/// The functions that CUDA has for `__half2` and `__nv_bfloat162`, on two lanes in a word.
fn pairs(table: &mut Table) {
    let row = |(kind, vector): (Kind, &str)| {
        // The empty `asm` keeps the word from being read in halves.
        let cuda = format!(
            r#"[](unsigned w) {{ asm("" : "+r"(w)); {vector} a; memcpy(&a, &w, 4);
            a = h2$stem(a); memcpy(&w, &a, 4); return w; }}"#
        );
        let stems = Row::unmarked("exp exp2 exp10 log log2 log10 sin cos tanh", kind, 1);
        stems.named(&format!("$name{kind}")).cuda(&cuda).twins(&[])
    };
    table.add("math-pairs", [(F16x2, "__half2"), (BF16x2, "__nv_bfloat162")].map(row));
}

/// Functions of one float, in all four formats.
fn unary(stems: &'static str) -> Row {
    Row::floats(stems, FLOATS, 1).twins(WIDE)
}

/// Those that C++, C, CUDA, libdevice, OpenCL and MLIR all have under the same name.
fn universal(stems: &'static str) -> Row {
    unary(stems).standard().in_mlir()
}

fn exponentials_and_logarithms(table: &mut Table) {
    let (and_f16, exp10) = (&[F32, F64, F16], unary("exp10").in_c().in_cuda().in_opencl());
    let rows = [
        universal("exp").cuda_narrow("hexp").twins(&[]).graded(&[HA_LA, ALL, HA_LA]),
        universal("log").cuda_narrow("hlog").twins(&[]).graded(&[ALL, ALL, HA_LA]),
        universal("exp2").cuda_narrow("hexp2").twins(and_f16).graded(&[HA, LA_EP]),
        exp10.cuda_narrow("hexp10").twins(and_f16).graded(&[HA, HA_EP]),
        universal("expm1").graded(&[LA_EP, LA_EP]),
        universal("log2").cuda_narrow("hlog2").twins(and_f16).graded(&[LA_EP, LA]),
        universal("log10").cuda_narrow("hlog10").twins(and_f16).graded(&[HA_EP, LA]),
        universal("log1p").graded(&[LA_EP, LA]),
    ];
    table.add_math("exp-log", rows);
    let logistic = Row::floats("fsigm", &[F32, F16, BF16], 1)
        .cuda("[](float x) { return 1 / (1 + expf(-x)); }")
        .opencl_expression("1 / (1 + exp(-a))");
    table.add_math("exp-log", [logistic]);
    table.add_correctly_rounded(F32, "exp exp2 exp10 expm1 fsigm log log2 log10 log1p");
    table.add_correctly_rounded(F64, "exp exp2 exp10 expm1 log log2 log10 log1p");
}

fn hyperbolic(table: &mut Table) {
    let rows = [
        universal("sinh").graded(&[HA_EP, HA]),
        universal("cosh").graded(&[HA_EP, LA]),
        universal("tanh").cuda_narrow("htanh").graded(&[LA_EP, LA_EP]),
        universal("asinh").graded(&[HA_EP, HA]),
        universal("acosh").graded(&[HA_EP, HA]),
        universal("atanh").graded(&[HA_EP, LA]),
    ];
    table.add_math("hyperbolic", rows);
    table.add_correctly_rounded(F32, "sinh cosh tanh asinh acosh atanh");
    table.add_correctly_rounded(F64, "sinh cosh tanh asinh acosh atanh");
}

fn trigonometric(table: &mut Table) {
    let sin_and_cos = universal("sin cos").mlir("sincos");
    let sin_and_cos = sin_and_cos.cuda_narrow("h$stem").twins(&[F64, F16]).graded(&[ALL, LA_EP]);
    table.add_math("trig", [sin_and_cos]);

    let both = |stem| Row::floats(stem, WIDE, 1).storing_two().in_cuda();
    let rows = [
        unary("sinpi cospi").in_cuda().in_opencl(),
        universal("tan").graded(&[HA_EP, LA_EP]),
        universal("asin").graded(&[HA_EP, LA_EP]),
        universal("acos").graded(&[LA_EP, LA_EP]),
        universal("atan").graded(&[LA_EP, LA_EP]),
        both("sincos").in_c().opencl_expression("*b = sincos(a, c)").graded(&[HA_EP, HA_EP]),
        both("sincospi").opencl_expression("*b = sinpi(a), *c = cospi(a)"),
        Row::floats("atan2", WIDE, 2).standard().in_mlir().graded(&[HA_EP, LA_EP]),
        unary("tanpi asinpi acospi atanpi").twins(&[]).in_opencl(),
        Row::floats("atan2pi", WIDE, 2).twins(&[]).in_opencl(),
    ];
    table.add_math("trig", rows);
    table
        .add_correctly_rounded(F32, "sin cos tan sinpi cospi asin acos atan sincos sincospi atan2");
    table.add_correctly_rounded(F64, "sin cos tan sinpi cospi asin acos atan sincos atan2");
}

fn powers_and_roots(table: &mut Table) {
    let powers = [
        Row::floats("pow", WIDE, 2).standard().mlir("powf").twins(&[]).graded(&[ALL, HA_LA]),
        Row::floats("pown", WIDE, 1).then(In(I32)).cuda("pow").libdevice("powi$f").in_opencl(),
        Row::floats("powr", WIDE, 2).twins(&[]).in_opencl(),
        Row::floats("rootn", WIDE, 1).then(In(I32)).twins(&[]).in_opencl(),
    ];
    table.add_math("power-root", powers);

    let roots = [
        universal("cbrt"),
        unary("rcbrt").in_cuda().opencl_expression("rootn(a, -3)"),
        Row::floats("hypot", WIDE, 2).standard().graded(&[HA, HA]),
        Row::floats("rhypot", WIDE, 2).in_cuda().opencl_expression("1 / hypot(a, b)"),
        Row::floats("norm3d rnorm3d", WIDE, 3).in_cuda(),
        Row::floats("norm4d rnorm4d", WIDE, 4).in_cuda(),
        Row::floats("norm rnorm", WIDE, 0).then(In(I32)).then_own(Array).in_cuda(),
    ];
    table.add_math("power-root", roots);
    table.add_correctly_rounded(F32, "cbrt rcbrt pow hypot");

    // Its narrower forms are exact.
    table.add_math("basic", [Row::floats("rsqrt", &[F64], 1).in_cuda().in_opencl().in_mlir()]);
    table.add_correctly_rounded(F64, "cbrt rsqrt pow hypot");
}

fn special(table: &mut Table) {
    let error_functions = [
        universal("erf").twins(&[]).graded(&[ALL, ALL]),
        universal("erfc").graded(&[HA, HA]),
        unary("erfcx erfinv erfcinv").in_cuda(),
        unary("cdfnorm").in_cuda_as("normcdf$f"),
        unary("cdfnorminv").in_cuda_as("normcdfinv$f"),
    ];
    table.add_math("error-function", error_functions);
    table.add_correctly_rounded(F32, "erf erfc erfcx erfinv erfcinv cdfnorm cdfnorminv");
    table.add_correctly_rounded(F64, "erf erfc");

    table.add_math("gamma", [unary("tgamma lgamma").standard()]);
    table.add_correctly_rounded(F32, "tgamma lgamma");

    let bessel = [
        unary("i0 i1").in_cuda_as("cyl_bessel_$name"),
        unary("j0 j1 y0 y1").in_c().in_cuda(),
        Row::floats("jn yn", WIDE, 1).after(In(I32)).in_c().in_cuda(),
    ];
    table.add_math("bessel", bessel);
    table.add_correctly_rounded(F32, "i0 i1 j0 j1 y0 y1");
}

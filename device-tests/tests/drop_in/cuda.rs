//! `imf_drop_in_cuda.h`.

use std::{fs, thread};

use imf_abi::Kind;
use imf_host_tests::Project;
use imf_needs::needs;
use imf_runtime::{Api, Unit, compile_cuda, devices, open};

use crate::case::{Case, STANDARD, Shape, pairs};
use crate::program::Program;
use crate::reach::{assert_all_tested, assert_reach_imf};
use crate::{WHOLE, project_for, renamed, text};

pub const HEADER: &str = "include/imf_drop_in_cuda.h";
pub const NVCC: &str = "nvcc -arch=sm_90 -include dist/include/imf_drop_in_cuda.h";

const OVERLOADED: &str = "cospi cyl_bessel_i0=i0 cyl_bessel_i1=i1 erfcinv erfcx erfinv exp10 j0 j1 \
    jn normcdf=cdfnorm normcdfinv=cdfnorminv rcbrt rsqrt sincos sincospi sinpi y0 y1 yn";
const NOT_OVERLOADED: &str = "norm norm3d norm4d rhypot rnorm rnorm3d rnorm4d";
const NARROW: &str = "ceil cos exp exp10 exp2 floor log log10 log2 rint rsqrt sin sqrt tanh \
    tanh_approx=tanh trunc";
/// What `cuda::std` computes by the `h` functions, and what by way of `float`.
const NARROW_IN_STD: &str = "ceil cos exp exp2 floor log log10 log2 rint sin sqrt trunc";
const WIDENED_IN_STD: &str = "acos acosh asin asinh atan atan2 atanh cbrt cosh expm1 frexp hypot \
    ldexp lgamma log1p logb nearbyint pow round scalbn sinh tan tanh tgamma";

fn intrinsics() -> impl Iterator<Item = Case> {
    let spelling = |symbol: &imf_abi::Symbol| {
        let name = &*symbol.name;
        Some(match (symbol.family, symbol.stem) {
            ("rounded-arith", "sqrt") if symbol.format == Some(Kind::F64) => format!("__d{name}"),
            ("rounded-arith", "sqrt") => name.replace("sqrtf", "__fsqrt"),
            _ if ["uint2double_rd", "uint2double_ru", "uint2double_rz"].contains(&name) => {
                return None;
            }
            (_, "rcp64h") | ("integer", "abs" | "max" | "min") => return None,
            ("rounded-arith" | "bitcast" | "integer" | "simd" | "simd-dpx", _) => {
                format!("__{name}")
            }
            ("convert" | "convert-f16" | "convert-bf16", _) => format!("__{name}"),
            _ => return None,
        })
    };
    let others = "__float2half=float2half_rn __frsqrt_rn=rsqrtf __saturatef=saturatef fdividef=fdiv_rn \
        __cosf=cosf __exp10f=exp10f __expf=expf __fdividef=fdiv_rn __log10f=log10f __log2f=log2f \
        __logf=logf __powf=powf __sincosf=sincosf __sinf=sinf __tanf=tanf __tanhf=tanhf";
    let symbols = imf_abi::symbols().iter();
    symbols
        .filter_map(move |symbol| Some(Case::new(&spelling(symbol)?, &symbol.name)))
        .chain(pairs(others).map(|(spelling, target)| Case::new(spelling, target)))
}

/// Every spelling, but for those in a namespace, which NVRTC has not built in.
fn common_cases() -> Vec<Case> {
    let mut cases = Vec::from_iter(intrinsics());
    for list in [STANDARD, OVERLOADED, NOT_OVERLOADED] {
        for (name, target) in pairs(list) {
            let float = format!("{target}f");
            cases.extend([Case::new(&format!("{name}f"), &float), Case::new(name, target)]);
            cases.extend((list != NOT_OVERLOADED).then(|| Case::new(name, &float)));
        }
    }
    cases.extend([Case::new("hrcp", "invf16"), Case::new("h2rcp", "invf16").shaped(Shape::Pair)]);
    for kind in [Kind::F16, Kind::BF16] {
        for (name, stem) in pairs(NARROW) {
            let of = |prefix| Case::new(&format!("{prefix}{name}"), &format!("{stem}{kind}"));
            cases.extend([of("h"), of("h2").shaped(Shape::Pair)]);
        }
    }
    cases
}

fn in_namespace(namespace: &str) -> Vec<Case> {
    let named = |name: &str, target: &str| Case::new(&format!("{namespace}::{name}"), target);
    let mut cases = Vec::new();
    for name in STANDARD.split_whitespace() {
        let float = format!("{name}f");
        cases.extend([named(name, &float), named(name, name), named(&float, &float)]);
    }
    cases.extend([
        Case { arguments: vec![Kind::I32], ..named("log", "log") },
        Case { arguments: vec![Kind::F32, Kind::F64], ..named("atan2", "atan2") },
        Case { arguments: vec![Kind::I32, Kind::I32], ..named("pow", "pow") },
    ]);
    cases
}

pub fn nvcc_cases() -> Vec<Case> {
    let mut cases = [common_cases(), in_namespace("std"), in_namespace("cuda::std")].concat();
    for kind in [Kind::F16, Kind::BF16] {
        let callee = |name| format!("cuda::std::{name}");
        let direct = |name| Case::new(&callee(name), &format!("{name}{kind}"));
        let widened = |name| Case::through_f32(&callee(name), &format!("{name}f"), kind);
        cases.extend(NARROW_IN_STD.split_whitespace().map(direct));
        cases.extend(WIDENED_IN_STD.split_whitespace().map(widened));
    }
    cases.push(Case { arguments: vec![Kind::F32, Kind::I32], ..Case::new("pow", "pow") });
    cases
}

pub fn source(program: &Program) -> String {
    let prelude = [include_str!("cases.h"), include_str!("cases.cu")].concat();
    prelude + &program.functions() + &program.kernels().0
}

/// The library with `imf.cuh` cut down to its declarations, so that calls stay in sight.
fn declared_only(sources: &[(&str, &str)]) -> Project {
    let project = project_for("nvcc", &WHOLE, sources);
    fs::write(project.path("dist/include/imf.cuh"), text(&WHOLE, "include/imf.h")).unwrap();
    project
}

fn with_nvrtc(project: &Project, program: &Program) -> String {
    let header = project.path("dist").join(HEADER);
    let source = format!("#include \"{}\"\n{}", header.display(), source(program));
    compile_cuda(&source, 90).unwrap_or_else(|error| panic!("{error}"))
}

#[needs("nvcc")]
#[test]
fn every_name_reaches_imf_under_nvcc() {
    let program = Program::new(nvcc_cases());
    assert_all_tested(renamed(text(&WHOLE, HEADER)), &program.cases);
    let project = declared_only(&[("cases.cu", &source(&program))]);
    let flags = "--use_fast_math -Werror all-warnings -rdc=true -ptx cases.cu -o -";
    assert_reach_imf(&program.cases, &project.run(&format!("{NVCC} {flags}")), ".func");
    // CUDA has each of these names, with the same type. Only libstdc++ 14 has `std::expf`.
    project.run("sed -i -E 's/\\bstd::([a-z0-9]+f)\\(/::\\1(/; s/cuda::::/::/' cases.cu");
    project.run("nvcc -arch=sm_90 --expt-relaxed-constexpr -fdevice-syntax-only -ptx cases.cu");
}

#[needs("nvcc")]
#[test]
fn every_name_reaches_imf_under_nvrtc() {
    let project = declared_only(&[]);
    let program = Program::new(common_cases());
    assert_reach_imf(&program.cases, &with_nvrtc(&project, &program), ".func");
}

#[needs("nvcc", "nvidia-gpu")]
#[test]
fn every_name_gives_the_evaluators_bits_on_a_gpu() {
    let gpus = devices(Api::Cuda).unwrap();
    let check = |cases: &[Case], by_nvcc: bool| {
        let program = Program::new(cases.into());
        let project = project_for("nvcc", &WHOLE, &[("cases.cu", &source(&program))]);
        let (ptx, what) = match by_nvcc {
            true => (project.run(&format!("{NVCC} -ptx cases.cu -o -")), "nvcc"),
            false => (with_nvrtc(&project, &program), "NVRTC"),
        };
        program.check_on(&mut *open(&gpus[0]).unwrap(), &[Unit::Ptx(ptx)], what);
    };
    let sets = [(nvcc_cases(), true), (common_cases(), false)];
    thread::scope(|scope| {
        for (cases, by_nvcc) in &sets {
            for part in cases.chunks(cases.len().div_ceil(3)) {
                scope.spawn(|| check(part, *by_nvcc));
            }
        }
    });
}

fn ordinary_program() -> Project {
    let logger = "struct Logger { int log(int); int logf(int); };\n\
        int Logger::log(int line) { return line + 1; }\n\
        int Logger::logf(int line) { return line + 2; }\n";
    let sources = [("ordinary.cu", include_str!("ordinary.cu")), ("logger.cpp", logger)];
    let project = project_for("nvcc", &WHOLE, &sources);
    project.run(&format!("c++ -c logger.cpp; {NVCC} -Werror all-warnings ordinary.cu logger.o"));
    project
}

#[needs("nvcc")]
#[test]
fn an_ordinary_program_still_builds() {
    let status = ordinary_program().shell("./a.out").output().unwrap().status;
    // Its host code is checked first; 3 says that it then found no GPU.
    assert!(matches!(status.code(), Some(0 | 3)), "{status}");
}

#[needs("nvcc", "nvidia-gpu")]
#[test]
fn an_ordinary_program_still_runs_on_a_gpu() {
    ordinary_program().run("./a.out");
}

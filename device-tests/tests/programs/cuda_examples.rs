//! `examples/cuda` and `examples/cmake`, built against a moved library and run where there is a GPU.

use std::fs;

use imf_catalogue::select_rows;
use imf_host_tests::Project;
use imf_host_tests::tools::run;
use imf_needs::needs;
use imf_package::{Options, Overwrite, build};

/// A folder whose `dist` was built elsewhere, with just what the examples call.
fn project() -> Project {
    let project = Project::new(&[]);
    let patterns = ["f???_r?", "logf", "float_as_uint", "float2half_ru"];
    let first = project.path("first");
    build(&first, &select_rows(&patterns).unwrap(), &Options::default(), Overwrite::OwnFiles)
        .unwrap();
    fs::rename(first, project.path("dist")).unwrap();
    project
}

fn build_example(project: &Project, example: &str, arguments: &[&str]) {
    let script = format!(r#"DIST=dist OUT=out "$REPOSITORY"/examples/{example}/build "$@""#);
    run(project.shell(&script).arg("sh").args(arguments));
}

fn machine_code(project: &Project, file: &str) -> String {
    project.run_tool("cuobjdump", &format!("-sass {file}"))
}

fn numbers(line: &str) -> Vec<f64> {
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

fn opcodes(code: &str) -> Vec<&str> {
    let is_arithmetic =
        |word: &&str| ["FADD", "FMUL", "FFMA"].iter().any(|op| word.starts_with(op));
    code.split_whitespace().filter(is_arithmetic).collect()
}

/// The built CUDA example, and what it prints on the CPU.
fn cuda_example() -> (Project, String) {
    let project = project();
    build_example(&project, "cuda", &["--use_fast_math"]);
    let expected = project.run("out/cpu");
    let [entropy, terms, ..] = numbers(&expected)[..] else { panic!("{expected}") };
    // With q = 1/2 the terms are 2^-1 to 2^-149.
    approx::assert_abs_diff_eq!(entropy, 4f64.ln(), epsilon = 1e-6);
    assert_eq!(terms, 149.0, "{expected}");
    (project, expected)
}

#[needs("nvcc", "nvidia-gpu")]
#[test]
fn the_cuda_example_gives_the_cpus_checksum_in_every_form_on_a_gpu() {
    let (project, expected) = cuda_example();
    for form in ["abi", "header", "lto", "nvrtc"] {
        assert_eq!(project.run(&format!("out/{form}")), expected, "{form}");
    }
}

#[needs("nvcc")]
#[test]
fn the_cuda_example_is_inlined_in_every_form_but_the_abi() {
    let (project, _) = cuda_example();
    // It writes its code before it looks for a GPU, and exits with 3 if there is none.
    let output = project.shell("out/nvrtc").output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 3)), "{output:?}");
    assert!(machine_code(&project, "out/abi").contains("CALL"));
    for inlined in ["out/header", "out/lto", "out/nvrtc.cubin"] {
        let code = machine_code(&project, inlined);
        assert!(!code.contains("CALL") && !code.contains("__imf_"), "{inlined}:\n{code}");
        let opcodes = opcodes(&code);
        assert!(["FADD.RM", "FADD.RP", "FMUL.RZ"].iter().all(|op| opcodes.contains(op)), "{code}");
    }
}

/// Each kernel has one operation of imf's and one of its own.
const NEIGHBOURS: &str = "\
    KERNEL void product_first(float *p) { p[0] = __imf_fadd_rn(p[1] * p[2], p[3]); }\n\
    KERNEL void product_last(float *p) { p[0] = __imf_fmul_rn(p[1], p[2]) + p[3]; }\n";

/// Nothing is fused or called, and imf's operations keep subnormals.
fn assert_kept_apart(code: &str, how: &str) {
    for (kernel, imfs) in [("product_first", "FADD"), ("product_last", "FMUL")] {
        let (_, body) = code.split_once(&format!("Function : {kernel}")).expect(code);
        let (body, _) = body.split_once("EXIT").unwrap();
        let opcodes = opcodes(body);
        let stems = Vec::from_iter(opcodes.iter().map(|opcode| &opcode[..4]));
        let is_apart = stems == ["FMUL", "FADD"] && opcodes.contains(&imfs);
        assert!(is_apart && !body.contains("CALL"), "{how}:\n{body}");
    }
}

#[needs("nvcc")]
#[test]
fn nvccs_flags_neither_fuse_nor_flush_imfs_arithmetic() {
    let project = project();
    for (file, header) in [("header.cu", "imf/rounded-arith.cuh"), ("lto.cu", "imf.h")] {
        let head = format!("#include <{header}>\n#define KERNEL extern \"C\" __global__\n");
        fs::write(project.path(file), head + NEIGHBOURS).unwrap();
    }
    for flags in ["--use_fast_math", "-ftz=true -fmad=true"] {
        let nvcc =
            |rest| project.run_tool("nvcc", &format!("-arch=sm_90 -Idist/include {flags} {rest}"));
        nvcc("-cubin header.cu");
        nvcc("-dlto -dc lto.cu");
        nvcc("-dlto -dlink -cubin lto.o dist/lib/imf.fatbin -o lto.cubin");
        for cubin in ["header.cubin", "lto.cubin"] {
            assert_kept_apart(&machine_code(&project, cubin), &format!("{cubin} with {flags}"));
        }
    }
}

#[needs("nvcc")]
#[test]
fn the_callers_own_arithmetic_can_stay_unfused_beside_imf_fatbin() {
    let project = project();
    let source = "#include <imf.h>\n\
        __global__ void k(float *p) { p[0] = __imf_fadd_rd(p[1] * p[2] + p[3], p[4]); }\n";
    fs::write(project.path("own.cu"), source).unwrap();
    let nvcc = |rest| project.run_tool("nvcc", &format!("-arch=sm_90 -dlto -fmad=false {rest}"));
    nvcc("-Idist/include -dc own.cu");
    nvcc("-Xnvlink=-Xnvvm=-fma=0 -dlink -cubin own.o dist/lib/imf.fatbin -o own.cubin");
    assert_eq!(opcodes(&machine_code(&project, "own.cubin")), ["FMUL", "FADD", "FADD.RM"]);
}

#[needs("llvm-as-19", "clang-19", "ptxas")]
#[test]
fn clangs_flags_neither_fuse_nor_flush_imfs_arithmetic() {
    let project = project();
    let head = "#include <imf.h>\n#define KERNEL __attribute__((nvptx_kernel))\n";
    fs::write(project.path("llvm.c"), [head, NEIGHBOURS].concat()).unwrap();
    let clang = "--target=nvptx64-nvidia-cuda -march=sm_90 --cuda-feature=+ptx78 -O3 -ffast-math \
                 -Xclang -fdenormal-fp-math-f32=preserve-sign -Idist/include -S llvm.c -o llvm.ptx \
                 -Xclang -mlink-builtin-bitcode -Xclang imf.bc";
    let steps = [
        ("llvm-as-19", "dist/lib/imf-nvptx.ll -o imf.bc"),
        ("clang-19", clang),
        ("ptxas", "-arch=sm_90 llvm.ptx -o llvm.cubin"),
    ];
    for (program, arguments) in steps {
        project.run_tool(program, arguments);
    }
    assert!(!fs::read_to_string(project.path("llvm.ptx")).unwrap().contains("__imf_"));
    assert_kept_apart(&machine_code(&project, "llvm.cubin"), "clang");
}

/// Builds the CMake example, and gives the line that it prints on the CPU.
fn harmonic(project: &Project, options: &[&str]) -> String {
    build_example(project, "cmake", options);
    let line = project.run("out/harmonic");
    let [lower, estimate, upper] = numbers(&line)[..] else { panic!("{line}") };
    let exact: f64 = (1..=10_000).map(|k| 1.0 / f64::from(k)).sum();
    assert!(lower < exact && exact < upper && upper - lower < 0.01, "{line}");
    // One unit in the last place. Without its correction the sum is further away.
    approx::assert_abs_diff_eq!(estimate, exact, epsilon = 1e-6);
    line
}

const FAST: [&str; 3] = [
    "-DCMAKE_C_FLAGS=-O3 -ffast-math -march=native",
    "-DWITH_CUDA=ON",
    "-DCMAKE_CUDA_FLAGS=--use_fast_math",
];
const CUDA_PROGRAMS: [&str; 2] = ["out/harmonic_header", "out/harmonic_lto"];

#[needs("cmake", "nvcc")]
#[test]
fn the_cmake_example_is_strict_under_fast_flags() {
    let project = project();
    harmonic(&project, &FAST);
    for program in CUDA_PROGRAMS {
        let code = machine_code(&project, program);
        let opcodes = opcodes(&code);
        assert!(opcodes.contains(&"FADD") && !opcodes.contains(&"FMUL.FTZ"), "{program}:\n{code}");
        assert!(!code.contains("__imf_"), "{program}:\n{code}");
    }
}

#[needs("cmake", "nvcc", "nvidia-gpu")]
#[test]
fn the_cmake_example_gives_the_cpus_line_on_a_gpu() {
    let project = project();
    let line = harmonic(&project, &FAST);
    for program in CUDA_PROGRAMS {
        assert_eq!(project.run(program), line.repeat(2), "{program}");
    }
}

#[needs("cmake", "icpx")]
#[test]
fn the_cmake_example_is_strict_under_intels_default_model() {
    harmonic(&project(), &["-DCMAKE_C_COMPILER=icx", "-DCMAKE_C_FLAGS=-O2"]);
}

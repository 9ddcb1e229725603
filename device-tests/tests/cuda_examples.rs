//! `examples/cuda` and `examples/cmake`, built against a moved library and run where there is a GPU.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use imf_device_tests::skipped;
use imf_gpu::catalogue::select_rows;
use imf_host_tests::tools::{run, tool};
use imf_package::{Options, Overwrite, build};
use tempfile::TempDir;

/// What the examples' programs exit with when there is no GPU.
const NO_GPU: i32 = 3;

/// A folder whose `dist` was built elsewhere, with just what the examples call.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let patterns = ["f???_r?", "logf", "float_as_uint", "float2half_ru"];
        let first = folder.path().join("first");
        build(&first, &select_rows(&patterns).unwrap(), &Options::default(), Overwrite::OwnFiles)
            .unwrap();
        fs::rename(first, folder.path().join("dist")).unwrap();
        Self(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn build(&self, example: &str, arguments: &[&str]) {
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples");
        let mut script = Command::new(examples.join(example).join("build"));
        run(script.current_dir(&self.0).env("DIST", "dist").env("OUT", "out").args(arguments));
    }

    fn run(&self, program: &str, arguments: &str) -> Option<String> {
        Some(run(tool(program)?.current_dir(&self.0).args(arguments.split_whitespace())))
    }

    fn machine_code(&self, file: &str) -> String {
        self.run("cuobjdump", &format!("-sass {file}")).expect("it comes with nvcc")
    }

    /// Runs a program, which must print `expected` unless it finds no GPU.
    fn expect_on_gpu(&self, program: &str, expected: &str) {
        let output = Command::new(self.path(program)).output().unwrap();
        if output.status.code() == Some(NO_GPU) {
            return skipped(&format!("running {program}: there is no CUDA device"));
        }
        assert!(output.status.success(), "{program}: {output:?}");
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{program}");
    }
}

fn numbers(line: &str) -> Vec<f64> {
    line.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

fn opcodes(code: &str) -> Vec<&str> {
    let is_arithmetic =
        |word: &&str| ["FADD", "FMUL", "FFMA"].iter().any(|op| word.starts_with(op));
    code.split_whitespace().filter(is_arithmetic).collect()
}

#[test]
fn the_cuda_example_gives_the_cpus_checksum_in_every_form() {
    let Some(_) = tool("nvcc") else { return };
    let project = Project::new();
    project.build("cuda", &["--use_fast_math"]);
    let expected = run(&mut Command::new(project.path("out/cpu")));
    let [entropy, terms, ..] = numbers(&expected)[..] else { panic!("{expected}") };
    // With q = 1/2 the terms are 2^-1 to 2^-149.
    approx::assert_abs_diff_eq!(entropy, 4f64.ln(), epsilon = 1e-6);
    assert_eq!(terms, 149.0, "{expected}");

    for form in ["abi", "header", "lto", "nvrtc"] {
        project.expect_on_gpu(&format!("out/{form}"), &expected);
    }
    assert!(project.machine_code("out/abi").contains("CALL"));
    for inlined in ["out/header", "out/lto", "out/nvrtc.cubin"] {
        let code = project.machine_code(inlined);
        assert!(!code.contains("CALL") && !code.contains("imf_"), "{inlined}:\n{code}");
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

#[test]
fn nvccs_flags_neither_fuse_nor_flush_imfs_arithmetic() {
    let project = Project::new();
    for (file, header) in [("header.cu", "imf/rounded-arith.cuh"), ("lto.cu", "imf.h")] {
        let head = format!("#include <{header}>\n#define KERNEL extern \"C\" __global__\n");
        fs::write(project.path(file), head + NEIGHBOURS).unwrap();
    }
    for flags in ["--use_fast_math", "-ftz=true -fmad=true"] {
        let nvcc =
            |rest| project.run("nvcc", &format!("-arch=sm_90 -Idist/include {flags} {rest}"));
        let Some(_) = nvcc("-cubin header.cu") else { return };
        nvcc("-dlto -dc lto.cu");
        nvcc("-dlto -dlink -cubin lto.o dist/lib/imf.fatbin -o lto.cubin");
        for cubin in ["header.cubin", "lto.cubin"] {
            assert_kept_apart(&project.machine_code(cubin), &format!("{cubin} with {flags}"));
        }
    }
}

#[test]
fn the_callers_own_arithmetic_can_stay_unfused_beside_imf_fatbin() {
    let project = Project::new();
    let source = "#include <imf.h>\n\
        __global__ void k(float *p) { p[0] = __imf_fadd_rd(p[1] * p[2] + p[3], p[4]); }\n";
    fs::write(project.path("own.cu"), source).unwrap();
    let nvcc = |rest| project.run("nvcc", &format!("-arch=sm_90 -dlto -fmad=false {rest}"));
    let Some(_) = nvcc("-Idist/include -dc own.cu") else { return };
    nvcc("-Xnvlink=-Xnvvm=-fma=0 -dlink -cubin own.o dist/lib/imf.fatbin -o own.cubin");
    assert_eq!(opcodes(&project.machine_code("own.cubin")), ["FMUL", "FADD", "FADD.RM"]);
}

#[test]
fn clangs_flags_neither_fuse_nor_flush_imfs_arithmetic() {
    let project = Project::new();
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
    if steps.iter().all(|(program, arguments)| project.run(program, arguments).is_some()) {
        assert!(!fs::read_to_string(project.path("llvm.ptx")).unwrap().contains("imf_"));
        assert_kept_apart(&project.machine_code("llvm.cubin"), "clang");
    }
}

/// Builds the CMake example, and gives the line that it prints on the CPU.
fn harmonic(project: &Project, options: &[&str]) -> String {
    project.build("cmake", options);
    let line = run(&mut Command::new(project.path("out/harmonic")));
    let [lower, estimate, upper] = numbers(&line)[..] else { panic!("{line}") };
    let exact: f64 = (1..=10_000).map(|k| 1.0 / f64::from(k)).sum();
    assert!(lower < exact && exact < upper && upper - lower < 0.01, "{line}");
    // One unit in the last place. Without its correction the sum is further away.
    approx::assert_abs_diff_eq!(estimate, exact, epsilon = 1e-6);
    line
}

#[test]
fn the_cmake_example_is_strict_under_fast_flags() {
    let Some(_) = tool("cmake") else { return };
    let project = Project::new();
    let mut options = vec!["-DCMAKE_C_FLAGS=-O3 -ffast-math -march=native"];
    let has_cuda = tool("nvcc").is_some();
    if has_cuda {
        options.extend(["-DWITH_CUDA=ON", "-DCMAKE_CUDA_FLAGS=--use_fast_math"]);
    }
    let line = harmonic(&project, &options);
    for form in ["header", "lto"].into_iter().filter(|_| has_cuda) {
        let program = format!("out/harmonic_{form}");
        let code = project.machine_code(&program);
        let opcodes = opcodes(&code);
        assert!(opcodes.contains(&"FADD") && !opcodes.contains(&"FMUL.FTZ"), "{form}:\n{code}");
        assert!(!code.contains("__imf_"), "{form}:\n{code}");
        project.expect_on_gpu(&program, &line.repeat(2));
    }
}

#[test]
fn the_cmake_example_is_strict_under_intels_default_model() {
    let (Some(_), Some(_)) = (tool("cmake"), tool("icpx")) else { return };
    harmonic(&Project::new(), &["-DCMAKE_C_COMPILER=icx", "-DCMAKE_C_FLAGS=-O2"]);
}

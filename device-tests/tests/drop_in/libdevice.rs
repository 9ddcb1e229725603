//! `imf-libdevice.bc` and the headers of `include/imf/nvcc`, under nvcc.

use std::thread;

use imf_abi::{Kind, Mark, Parameter, Reach, Symbol, Variant};
use imf_catalogue::Accuracy::{Exact, MovesBits};
use imf_catalogue::{NUMERICS_VERSION, definitions};
use imf_host_tests::Project;
use imf_needs::needs;
use imf_runtime::{Api, Unit, devices, open};

use crate::case::Case;
use crate::cuda::{nvcc_cases, source};
use crate::program::Program;
use crate::reach::assert_reach_imf;
use crate::{WHOLE, partial, project_for, text};

const NVCC: &str = "nvcc --expt-relaxed-constexpr \
    -Idist/include/imf/nvcc -Xcicc -nvvmir-library=dist/lib/imf-libdevice.bc";
/// The last architecture of nvcc's LLVM 7, and the first of its later one.
const READERS: [&str; 2] = ["-arch=sm_90", "-arch=sm_100"];

/// A direct call of each of libdevice's names, but for `nan`, whose string a case cannot hold.
fn direct_cases() -> Vec<Case> {
    let has_no_tag = |it: &&Symbol| !it.signature.parameters.contains(&Parameter::Tag);
    let cases = imf_abi::symbols().iter().filter(has_no_tag).flat_map(|symbol| {
        let plain =
            symbol.form(Variant::Plain, Kind::F32).filter(|_| symbol.variant == Variant::Fast);
        let definition = definitions().iter().find(|it| it.symbol == plain.unwrap_or(symbol));
        let (definition, exports) = (definition.unwrap(), symbol.libdevice_exports().into_iter());
        exports.map(move |export| Case { definition, ..Case::new(&export.name, &symbol.name) })
    });
    // An f16 goes in and out as its bits.
    let through_bits = |mut case: Case| {
        match &*case.definition.symbol.name {
            "half2float" => case.call = case.call.replace("(a)", "(__half_as_ushort(a))"),
            "float2half_rn" => case.call = format!("__ushort_as_half({})", case.call),
            _ => {}
        }
        case
    };
    cases.map(through_bits).collect()
}

/// Declares libdevice's names, with the types of imf's.
fn declarations() -> String {
    let header = text(&WHOLE, "include/imf.h");
    let declare = |symbol: &Symbol| {
        let (own, exports) = (format!(" {}(", symbol.primary_name()), symbol.libdevice_exports());
        let is_it = |line: &&str| line.starts_with("IMF_API") && !line.contains("__generic");
        let prototype = header.lines().filter(is_it).find_map(|line| line.split_once(&own));
        String::from_iter(exports.iter().map(|export| {
            let (result, parameters) = prototype.unwrap();
            format!("{result} {}({parameters}\n", export.name)
        }))
    };
    let all = String::from_iter(imf_abi::symbols().iter().map(declare));
    format!("#include \"dist/include/imf.h\"\n{all}")
}

/// The spellings of a program. libdevice's `remquo` has three bits, CUDA's header widens a bf16
/// without quieting it, and only libstdc++ 14 has `std::expf`.
fn spelled_cases() -> Vec<Case> {
    let is_left_out = |Case { call, definition, .. }: &Case| {
        let symbol = definition.symbol;
        call.contains("remquo")
            || call.starts_with("__bfloat162float")
            || symbol.format == Some(Kind::F32)
                && call.starts_with(&format!("std::{}(", symbol.name))
    };
    nvcc_cases().into_iter().filter(|case| !is_left_out(case)).collect()
}

/// PTX in which a call of each function of imf is in sight, since the library lacks them all.
fn calls_of(text: &str, flags: &str) -> String {
    let project = project_for("nvcc", &partial(&["numerics_version"]), &[("cases.cu", text)]);
    let ptx =
        project.run(&format!("{NVCC} {flags} -Werror all-warnings -rdc=true -ptx cases.cu -o -"));
    ptx.replace("_to_imf_build", "").replace("add_", "__imf_")
}

/// Those that CUDA's headers do not compute exactly by themselves.
fn inexact_cases() -> Vec<Case> {
    let is_exact = |case: &Case| matches!(case.definition.accuracy, Exact | MovesBits);
    spelled_cases().into_iter().filter(|case| !is_exact(case)).collect()
}

#[needs("nvcc")]
#[test]
fn every_inexact_name_reaches_imf() {
    let program = Program::new(inexact_cases());
    let ptx = calls_of(&source(&program), "-arch=sm_90 --use_fast_math");
    assert_reach_imf(&program.cases, &ptx, ".func");
}

/// nvcc would take these from the C library of the machine that compiles.
#[needs("nvcc")]
#[test]
fn a_call_on_literals_reaches_imf_too() {
    let mut cases = inexact_cases();
    cases.retain(|case| !case.has_output() && !case.uses(Kind::F16) && !case.uses(Kind::BF16));
    cases.retain(|case| case.definition.symbol.signature.array().is_none());
    let function = |(index, case): (usize, &Case)| {
        let kinds = case.definition.symbol.signature.arguments().into_iter().enumerate();
        let literals = kinds.zip('a'..).map(|((i, kind), name)| {
            let literal = match case.arguments.get(i).unwrap_or(&kind) {
                Kind::F32 => "0.3f",
                Kind::F64 => "0.3",
                _ => "3",
            };
            format!("const auto {name} = {literal}; ")
        });
        let (literals, call) = (String::from_iter(literals), &case.call);
        format!("extern \"C\" __device__ double case_{index}() {{ {literals}return {call}; }}\n")
    };
    let text = String::from_iter(cases.iter().enumerate().map(function));
    for flags in ["-arch=sm_90", "-arch=sm_90 --use_fast_math", "-arch=sm_100"] {
        let ptx = calls_of(&format!("#include <cuda/std/cmath>\n{text}"), flags);
        assert_reach_imf(&cases, &ptx, ".func");
    }
}

#[needs("nvcc", "nvidia-gpu")]
#[test]
fn every_name_gives_the_evaluators_bits_on_a_gpu() {
    let gpus = devices(Api::Cuda).unwrap();
    let check = |cases: &[Case], flags: &str| {
        let program = Program::new(cases.into());
        let whole = declarations() + &source(&program);
        let project = project_for("nvcc", &WHOLE, &[("cases.cu", &whole)]);
        let ptx = project.run(&format!("{NVCC} -arch=sm_75 {flags} -ptx cases.cu -o -"));
        program.check_on(&mut *open(&gpus[0]).unwrap(), &[Unit::Ptx(ptx)], flags);
    };
    let (direct, spelled) = (direct_cases(), spelled_cases());
    let sets =
        [(&direct, "-fmad=true"), (&direct, "--use_fast_math"), (&direct, "-G"), (&spelled, "")];
    thread::scope(|scope| {
        for (cases, flags) in sets {
            for part in cases.chunks(200) {
                scope.spawn(move || check(part, flags));
            }
        }
    });
}

fn small(sources: &[(&str, &str)]) -> Project {
    project_for("nvcc", &partial(&["expf", "fast_expf", "expf16", "sinbf16", "cbrt"]), sources)
}

fn reaches(code: &str) -> Vec<Reach> {
    let marks = Mark::all_in(code.as_bytes()).filter(|mark| mark.numerics == NUMERICS_VERSION);
    marks.map(|mark| mark.reach).collect()
}

/// Each breaks under the macros of `imf_drop_in_cuda.h`.
const PASTED_AND_DECLARED: &str = "#define GLUE(a, b) a##b
    #define QUICK(name) GLUE(__, name)
    extern \"C\" double cbrt(double) noexcept;
    __global__ void grow(float *p, double *q) { *p = QUICK(expf)(*p); *q = cbrt(*q); }
    int main() {}";

#[needs("nvcc")]
#[test]
fn each_kind_of_build_has_imfs_code_and_its_mark() {
    let project = small(&[("a.cu", PASTED_AND_DECLARED)]);
    let assert_is_imfs = |command: &str| {
        let ptx = project.run(command);
        assert!(ptx.contains("fma.rn.f32") && ptx.contains("fma.rn.f64"), "{command}: {ptx}");
        assert!(!ptx.contains("ex2.approx") && reaches(&ptx).contains(&Reach::Full), "{command}");
    };
    for arch in READERS {
        for flags in ["", "-G -rdc=true"] {
            assert_is_imfs(&format!(
                "{NVCC} {arch} {flags} -ptx a.cu; ptxas -c {arch} a.ptx; cat a.ptx"
            ));
        }
    }
    assert_is_imfs(&format!(
        "{NVCC} -arch=sm_90 -dlto -dc a.cu
         nvcc -arch=sm_90 -dlto -dlink -cubin -Xnvlink --emit-ptx a.o -o a.ptx; cat a.ptx"
    ));
    let fast = project.run(&format!("{} -ptx a.cu -o -", NVCC.replace(".bc", "-fast.bc")));
    assert!(fast.contains("ex2.approx") && reaches(&fast) == [Reach::Fast], "{fast}");
}

#[needs("nvcc")]
#[test]
fn a_cubin_without_math_has_the_mark() {
    let project = small(&[("a.cu", "__global__ void count(int *p) { *p = __popc(min(*p, 9)); }")]);
    let symbols = project.run(&format!("{NVCC} -cubin a.cu; nm a.cubin"));
    assert_eq!(reaches(&symbols), [Reach::Full]);
}

#[needs("nvcc")]
#[test]
fn a_function_that_the_library_lacks_stops_the_build() {
    let project = small(&[("a.cu", "__global__ void k(float *p) { *p = logf(10.f); }")]);
    let log = project.failure(&format!("{NVCC} -cubin a.cu"));
    assert!(log.contains("add_logf_to_imf_build"), "{log}");
}

#[needs("nvcc")]
#[test]
fn half_math_is_imfs_through_a_sibling_header_and_leaves_no_macro() {
    let text = "#include <cuda_fp8.h>\n#ifdef hexp\n#error\n#endif
        __global__ void k(__half2 *p) { *p = h2exp(*p) / p[1]; }
        __global__ void k(__nv_bfloat162 *p) { *p = h2rcp(*p) / h2sin(p[1]); }";
    let project = small(&[("a.cu", text)]);
    let ptx = project.run(&format!("{NVCC} -Xcompiler -pedantic,-Werror -ptx a.cu -o -"));
    let mut estimates = ptx.lines().filter(|line| line.contains(".approx"));
    assert!(ptx.contains("div.rn.f32"), "{ptx}");
    assert!(estimates.all(|line| line.contains(imf_abi::SEED_REGISTER)), "{ptx}");
    // The sine reads a table, which ptxas cannot debug inside an `asm` block.
    project.run(&format!("{NVCC} -G -Werror all-warnings -c a.cu"));
}

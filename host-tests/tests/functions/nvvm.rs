//! The `nvvm_` builtins: their instructions, their corners as an H100 has them, and their header.

use std::fs;

use imf_abi::Kind;
use imf_abi::Modifier::{Ftz, Nan, Relu, XorsignAbs};
use imf_catalogue::{Accuracy, Definition, HostFunction, find, select};
use imf_host_tests::oracle;
use imf_host_tests::tools::{run, tool};
use imf_ir::build::{Any, Handle};
use imf_ir::{Format, Function, Op, Plain, Space, Support, Target, Type};
use imf_needs::needs;
use imf_package::{Options, files, write};
use imf_ptx_backend::{Ptx, template};
use imf_spirv_backend::Spirv;
use tempfile::TempDir;

const SM_90: Ptx = Ptx { sm: 90 };

fn builtins() -> Vec<&'static Definition> {
    select(&["nvvm_*"]).unwrap()
}

fn lowered(definition: &Definition, target: &dyn Target) -> Function {
    imf_lower::lower(&definition.by_value(Space::Global), target)
}

#[test]
fn each_builtin_with_an_instruction_is_that_instruction_on_sm_90() {
    // Ten have no instruction, three only move words, and `fabs` quiets a NaN as `fabsf` does.
    // The last five patterns need Blackwell.
    let others = "nvvm_ex2_approx_d nvvm_lg2_approx_d nvvm_fm*_ftz_*bf16* \
                  nvvm_d2i_hi nvvm_d2i_lo nvvm_lohi_i2d nvvm_fabs_f nvvm_fabs_d \
                  nvvm_*e2m* nvvm_*e3m2* nvvm_*ue8m0* nvvm_ff2*_rs* nvvm_f2tf32_r?_*satfinite";
    let others = select(&Vec::from_iter(others.split_whitespace())).unwrap();
    let mut single = builtins();
    assert_eq!((single.len(), others.len()), (411, 48));
    single.retain(|one| others.iter().all(|other| other.symbol != one.symbol));
    for definition in single {
        let (name, body) = (&definition.symbol.name, definition.by_value(Space::Global));
        let instructions = Vec::from_iter(body.instructions().filter(|i| i.op != Op::Bitcast));
        let &[instruction] = &instructions[..] else { panic!("{name}: {instructions:?}") };
        let text = template(instruction, SM_90).expect(name).text.to_lowercase();
        let modifiers = [(Ftz, "ftz"), (Relu, "relu"), (Nan, "nan"), (XorsignAbs, "xorsign")];
        let modifiers = modifiers.map(|(modifier, word)| (definition.symbol.has(modifier), word));
        let approximates = definition.symbol.family == "nvvm-approx";
        for (is_meant, word) in modifiers.into_iter().chain([(approximates, "approx")]) {
            assert_eq!(is_meant, text.contains(word), "{name}: {text}");
        }
        // Where the instruction is a slow routine of ptxas, a faster expansion takes its place.
        if SM_90.support(instruction) == Support::Native {
            // ptxas would drop these on equal operands or a divisor of 1, and leave a NaN signalling.
            let quiets =
                ["fmax_f16", "fmin_f16", "fmax_f", "fmin_f", "fmax_d", "fmin_d", "div_approx_f"]
                    .iter()
                    .any(|it| *name == format!("nvvm_{it}"));
            let quiet = quiets.then(|| imf_ir::Instruction::uniform(Op::Quiet, instruction.result));
            let expected = body.instructions().chain(quiet);
            assert!(lowered(definition, &SM_90).instructions().eq(expected), "{name}");
        }
    }
}

#[test]
fn only_builtins_that_take_or_give_a_format_need_it_in_spirv() {
    for definition in builtins() {
        let (signature, function) = (&definition.symbol.signature, lowered(definition, &Spirv));
        let kinds = [signature.arguments(), signature.results()].concat();
        for (kind, format) in [(Kind::F16, Format::F16), (Kind::F64, Format::F64)] {
            assert_eq!(function.uses(format), kinds.contains(&kind), "{}", definition.symbol.name);
        }
    }
}

/// What an H100 gives where the PTX ISA leaves room.
const MEASURED: &[(&str, &[u64], u64)] = &[
    ("mul_rn_ftz_f", &[0x3f7fffff, 0x800000], 0),
    ("mul_rn_ftz_f", &[0x3f7ffffe, 0x800001], 0x800000),
    ("fma_rn_ftz_f", &[0xb3000000, 0x800000, 0x800000], 0x800000),
    ("fma_rn_ftz_f", &[0xb3400000, 0x800000, 0x800000], 0),
    ("fma_rp_ftz_f", &[0xb3400000, 0x800000, 0x800000], 0x800000),
    ("fma_rp_ftz_f", &[0xb3800000, 0x800000, 0x800000], 0),
    ("div_rn_ftz_f", &[0x80ffffff, 0x40000000], 0x80000000),
    ("rcp_rp_ftz_f", &[0x7e800001], 0),
    ("d2f_rn_ftz", &[0x380ffffff0000000], 0x800000),
    ("d2f_rn_ftz", &[0x380fffffe8000000], 0),
    ("d2f_rm_ftz", &[0xb80fffffe8000000], 0x80800000),
    ("f2i_rp_ftz", &[1], 0),
    ("f2ull_rz_ftz", &[0x7fc00000], 1 << 63),
    ("f2h_rn_ftz", &[0x33800000], 1),
    ("fma_rn_ftz_f16", &[0x8c00, 0x400, 0x400], 0x400),
    ("fma_rn_ftz_f16", &[0x8e00, 0x400, 0x400], 0),
    ("fma_rn_ftz_f16x2", &[0x88009000, 0x4000400, 0x4000400], 0x4000000),
    ("fma_rn_relu_bf16", &[0x8000, 0x3f80, 0x8000], 0),
    ("fma_rn_sat_f16", &[0x7c01, 0, 0], 0),
    ("fmin_xorsign_abs_f", &[0xff800001, 0x3f800000], 0xbf800000),
    ("fmax_ftz_nan_xorsign_abs_f16", &[0x8001, 2], 0x8000),
    ("ff2bf16x2_rz_relu", &[0x7f7fffff, 0x3f800000], 0x7f7f3f80),
    ("ff_to_e4m3x2_rn", &[0xff800000, 0x3f800000], 0xfe38),
    ("f16x2_to_e5m2x2_rn", &[0x8001fc00], 0x80fb),
    ("e4m3x2_to_f16x2_rn", &[0x7e81], 0x5f009800),
    ("e5m2x2_to_f16x2_rn_relu", &[0x7cfc], 0x7c000000),
    ("f2tf32_rna", &[0x7f800001], 0x7f800000),
    ("f2tf32_rna", &[0x7f803000], 0x7f802000),
    ("f2tf32_rna", &[0xbf801000], 0xbf802000),
    ("fns", &[0xffffffff, 5, 0xfffffffe], 4),
    ("fns", &[0xffffffff, 32, 0xffffffff], 0xffffffff),
    ("prmt", &[0x80017f02, 0x11223344, 0xffff9b40], 0xff4402),
];

#[test]
fn the_oracle_the_instructions_and_the_expansions_agree_with_an_h100() {
    for &(stem, arguments, result) in MEASURED {
        let name = format!("nvvm_{stem}");
        let (definition, judge) = (find(&name).unwrap().0, oracle(&name).unwrap());
        assert_eq!(judge.judge(arguments, &[result]), Ok(0.0), "{name}{arguments:x?}");
        assert!(judge.judge(arguments, &[result ^ 1]).is_err(), "{name}{arguments:x?}");
        for target in [&Plain as &dyn Target, &Spirv, &Ptx::OLDEST, &SM_90] {
            let found = HostFunction::for_target(definition, target).call(arguments).unwrap();
            assert_eq!(found, [result], "{name}{arguments:x?}");
        }
    }
}

#[test]
fn every_bound_admits_a_result_but_not_one_that_is_off_by_a_percent() {
    for definition in select(&["nvvm-approx"]).unwrap() {
        let name = &definition.symbol.name;
        let Accuracy::Fast(bound) = definition.accuracy else { panic!("{name} is not fast") };
        let body = definition.by_value(Space::Global);
        let Type::Float(format) = body.results[0] else { continue };
        let arguments =
            vec![format.power_of_two(0) + format.fraction_mask() / 3; body.parameters.len()];
        for (factor, admitted) in [(1.0, 1), (1.0 + 2f64.powi(-7), 0)] {
            let judged = body.wrapped(|x| {
                let result = body.inline(x)[0].float() * factor;
                let x = Vec::from_iter(x.iter().copied().map(Any::float));
                vec![(bound.admits)(&x, result).to_int(Type::U32).any()]
            });
            let judged = HostFunction::of(definition, imf_lower::lower(&judged, &Plain));
            assert_eq!(judged.call(&arguments).unwrap(), [admitted], "{name} times {factor}");
        }
    }
}

fn assert_calls_imf(compiler: &str, flags: &str) {
    let (folder, names) = (TempDir::new().unwrap(), ["add_rm_ftz_f", "fmax_nan_bf16x2", "fns"]);
    let patterns = names.map(|name| format!("nvvm_{name}"));
    let chosen = select(&patterns.each_ref().map(String::as_str)).unwrap();
    write(folder.path(), &files(&chosen, &Options::default())).unwrap();
    let source = "#include <imf_nvvm.h>\n\
        EXPORT float f(float x, unsigned y) {\n\
          return __nvvm_add_rm_ftz_f(x, (float)__nvvm_fns(__nvvm_fmax_nan_bf16x2(y, y), 0, 1));\n\
        }\n";
    fs::write(folder.path().join("f.c"), source).unwrap();
    let rest = "-Werror -Iinclude -o f.bc f.c".split(' ');
    run(tool(compiler).current_dir(&folder).args(flags.split(' ')).args(rest));
    let bitcode = fs::read(folder.path().join("f.bc")).unwrap();
    let text = String::from_utf8_lossy(&bitcode);
    assert!(names.iter().all(|name| text.contains(&format!("__imf_nvvm_{name}"))), "{flags}");
}

#[needs("clang-19")]
#[test]
fn clangs_builtins_reach_imf_in_opencl() {
    assert_calls_imf("clang-19", "-xcl -cl-std=CL1.2 --target=spir64 -c -emit-llvm -DEXPORT=");
}

#[needs("icpx")]
#[test]
fn clangs_builtins_reach_imf_in_sycl() {
    assert_calls_imf(
        "icpx",
        "-xc++ -fsycl -fsycl-device-only -DEXPORT=__attribute__((sycl_device))",
    );
}

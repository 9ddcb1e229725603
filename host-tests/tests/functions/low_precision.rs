//! fp4, fp6, scales and stochastic rounding: worked values, every tie, and Blackwell's instructions.

use std::fs;

use imf_catalogue::{HostFunction, find, select};
use imf_host_tests::oracle;
use imf_host_tests::tools::{run, tool};
use imf_ir::{Plain, Target};
use imf_needs::needs;
use imf_package::{Options, files, write};
use imf_ptx_backend::Ptx;
use imf_spirv_backend::Spirv;
use tempfile::TempDir;

const NEED_BLACKWELL: [&str; 5] =
    ["nvvm_*e2m*", "nvvm_*e3m2*", "nvvm_*ue8m0*", "nvvm_ff2*_rs*", "nvvm_f2tf32_r?_*satfinite"];

const fn f(x: f32) -> u64 {
    x.to_bits() as u64
}

/// Worked out by hand from the PTX ISA.
const WORKED: &[(&str, &[u64], u64)] = &[
    ("ff_to_e2m1x2_rn_satfinite", &[f(2.5), f(0.75)], 0x42),
    ("ff_to_e2m1x2_rn_satfinite", &[0xffc00000, f(-1e9)], 0x7f),
    ("ff_to_e2m1x2_rn_satfinite", &[f(-0.25), f(0.26)], 0x81),
    ("ff_to_e2m1x2_rn_relu_satfinite", &[f(-3.0), 0xffc00000], 0x07),
    ("ff_to_e2m3x2_rn_satfinite", &[f(-7.9), f(0.1875)], 0x3f02),
    ("ff_to_e3m2x2_rn_satfinite", &[f(26.0), f(1.0)], 0x1e0c),
    ("e2m1x2_to_f16x2_rn", &[0xabf1], 0xc6003800),
    ("e3m2x2_to_f16x2_rn_relu", &[0xdf21], 0x4f000000),
    ("ff_to_ue8m0x2_rp", &[0x7f000001, 0x00400000], 0xff00),
    ("ff_to_ue8m0x2_rp_satfinite", &[f(f32::INFINITY), 0x00400001], 0xfe01),
    ("ff_to_ue8m0x2_rz_satfinite", &[f(-3.0), 0x7f800001], 0x80ff),
    ("ue8m0x2_to_bf16x2", &[0x007f], 0x00403f80),
    ("ff2bf16x2_rs", &[0x3f804000, 0xbf804000, 0xbfffc000], 0x3f80bf81),
    ("ff2f16x2_rs", &[0x3f800001, 0x3f800001, 0x1ffffffe], 0x3c013c00),
    ("ff2f16x2_rs", &[0x33000000, 0x33000000, 0x10000fff], 0x00010000),
    ("ff2f16x2_rs_satfinite", &[f(65505.0), f(-1e9), 0x1fff0000], 0x7bfffbff),
    ("f2tf32_rn_satfinite", &[0xff7fffff], 0xff7fe000),
];

/// The function, as each kind of target computes it.
fn lowerings(name: &str) -> [HostFunction; 3] {
    let definition = find(name).unwrap().0;
    [&Plain as &dyn Target, &Spirv, &Ptx::OLDEST].map(|it| HostFunction::for_target(definition, it))
}

#[test]
fn the_oracle_and_the_expansions_give_the_worked_values() {
    for &(stem, arguments, result) in WORKED {
        let name = format!("nvvm_{stem}");
        let judge = oracle(&name).unwrap();
        assert_eq!(judge.judge(arguments, &[result]), Ok(0.0), "{name}{arguments:x?}");
        assert!(judge.judge(arguments, &[result ^ 1]).is_err(), "{name}{arguments:x?}");
        for function in lowerings(&name) {
            assert_eq!(function.call(arguments).unwrap(), [result], "{name}{arguments:x?}");
        }
    }
}

/// Random inputs seldom meet one.
#[test]
fn every_tie_and_its_neighbours_round_as_the_oracle_says() {
    for definition in select(&["nvvm_ff_to_e2m*", "nvvm_ff_to_e3m2*"]).unwrap() {
        let name = &definition.symbol.name;
        let (judge, function) =
            (oracle(name).unwrap(), HostFunction::for_target(definition, &Plain));
        for tie in (f(1.0 / 64.0)..=f(32.0)).step_by(1 << 19) {
            for x in [tie - 1, tie, tie + 1] {
                let arguments = [x, x | 1 << 31];
                let found = function.call(&arguments).unwrap();
                assert_eq!(judge.judge(&arguments, &found), Ok(0.0), "{name}({x:#x})");
            }
        }
    }
}

/// The words of a name, in PTX's order.
fn instruction(name: &str) -> String {
    let name = name.replace("nvvm_", "").replace("ff2", "ff_to_").replace("f2tf", "ff_to_tf");
    let words = Vec::from_iter(name.split('_'));
    let present =
        |all: &[&'static str]| Vec::from_iter(all.iter().copied().filter(|it| words.contains(it)));
    let rounding = present(&["rz", "rp", "rs"]).pop().unwrap_or("rn");
    let types = vec![words[2], if words[0] == "ff" { "f32" } else { words[0] }];
    [vec!["cvt", rounding], present(&["satfinite", "relu"]), types].concat().join(".")
}

#[needs("nvcc")]
#[test]
fn blackwells_instructions_assemble_and_are_used_only_under_the_macro() {
    let (folder, chosen) = (TempDir::new().unwrap(), select(&NEED_BLACKWELL).unwrap());
    write(folder.path(), &files(&chosen, &Options::default())).unwrap();
    let calls = String::from_iter(chosen.iter().map(|one| {
        let arguments = &["*p", "p[1]", "p[2]"][..one.symbol.signature.parameters.len()];
        format!("*p = {}({});\n", one.symbol.primary_name(), arguments.join(", "))
    }));
    let source =
        format!("#include <imf.cuh>\n__global__ void k(volatile unsigned *p) {{\n{calls}}}");
    fs::write(folder.path().join("k.cu"), source).unwrap();
    let used = |flags: &str| {
        let flags = flags.split(' ').chain(["-Iinclude", "-cubin", "--keep", "k.cu"]);
        run(tool("nvcc").current_dir(&folder).args(flags));
        let ptx = fs::read_to_string(folder.path().join("k.ptx")).unwrap();
        chosen.iter().filter(|one| ptx.contains(&(instruction(&one.symbol.name) + " "))).count()
    };
    assert_eq!(used("-arch=sm_100a -DIMF_NATIVE_BLACKWELL"), 33);
    assert_eq!(used("-arch=sm_120f -DIMF_NATIVE_BLACKWELL"), 33 - 8);
    assert_eq!(used("-arch=sm_100a"), 0);
}

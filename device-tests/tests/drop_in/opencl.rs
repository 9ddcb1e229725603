//! `imf_drop_in_opencl.h`.

use imf_abi::Kind;
use imf_catalogue::definitions;
use imf_device_tests::{Platform, test_on};
use imf_needs::needs;
use imf_package::File;
use imf_runtime::{Api, Argument, Info, Unit, devices, open};

use crate::case::{Case, Shape, add_vectors, builtins};
use crate::program::Program;
use crate::reach::{assert_all_tested, assert_reach_imf};
use crate::{WHOLE, bytes, partial, project_for, text};

const HEADER: &str = "include/imf_drop_in_opencl.h";
const RULES: &str = include_str!("rules.h");

/// Each scalar case in each address space, and a vector for every `step` of them.
fn cases(step: usize) -> Vec<Case> {
    let mut cases = Vec::new();
    for case in builtins(["", "native_", "half_"]) {
        let spaces = ["PRIVATE", "LOCAL", "GLOBAL", "GENERIC"];
        let spaces = spaces.into_iter().take(if case.has_output() { 4 } else { 1 });
        cases.extend(spaces.map(|output| Case { output, ..case.clone() }));
    }
    add_vectors(&mut cases, &[2, 3, 4, 8, 16].map(Shape::Vector), step);
    for name in ["fmax", "fmin", "ldexp"] {
        let call = format!("(Value)({name}(a, b.x).x, {name}(a, b.y).y)");
        cases.push(Case::spelled(&call, &format!("{name}f")).shaped(Shape::Vector(2)));
    }
    cases
}

pub fn kernels(program: &Program) -> String {
    [include_str!("cases.cl"), &program.functions(), &program.kernels().0].concat()
}

pub fn present() -> Vec<Info> {
    devices(Api::OpenCl).unwrap()
}

/// Runs the cases whose types the device has, with the SPIR-V library or else with `imf.cl`.
fn check(info: &Info, library: &[File], mut cases: Vec<Case>, as_spirv: bool) {
    cases.retain(|case| (info.f16 || !case.uses(Kind::F16)) && (info.f64 || !case.uses(Kind::F64)));
    let program = Program::new(cases);
    let source = |first| Unit::OpenClC([first, text(library, HEADER), &kernels(&program)].concat());
    let f64 = if info.f16 { "lib/imf-f64.spv" } else { "lib/imf-f64-no-f16.spv" };
    let parts = [("lib/imf.spv", true), ("lib/imf-f16.spv", info.f16), (f64, info.f64)];
    let parts =
        parts.iter().filter(|part| part.1).map(|part| Unit::Spirv(bytes(library, part.0).into()));
    let whole = format!("#define IMF_STATIC\n{}", text(library, "src/imf.cl"));
    let units = match as_spirv {
        true => parts.chain([source(text(library, "include/imf.h"))]).collect(),
        false => vec![source(&whole)],
    };
    let what = format!("{}, {}", info.driver, if as_spirv { "imf.spv" } else { "imf.cl" });
    program.check_on(&mut *open(info).unwrap(), &units, &what);
}

#[needs("clang-19")]
#[test]
fn every_name_reaches_imf() {
    let program = Program::new(cases(1));
    let names = text(&WHOLE, HEADER).lines().filter_map(|it| it.strip_prefix("#ifndef IMF_KEEP_"));
    let has_no_rule = |name: &&str| {
        *name == "exp"
            || !RULES.contains(&format!("({name}(")) && !RULES.contains(&format!(" {name}("))
    };
    assert_all_tested(names.filter(has_no_rule), &program.cases);
    let sources = [("cases.cl", &*kernels(&program))];
    let project = project_for("clang-19", &WHOLE, &sources);
    let code = project.run(&format!(
        "clang-19 --target=spir64 -cl-std=CL2.0 -include dist/{HEADER} -Wall -Wno-unused-variable \
         -Werror -O1 -mllvm -inline-threshold=100000 -S -emit-llvm cases.cl -o -"
    ));
    assert_reach_imf(&program.cases, &code, "\ndefine ");
}

test_on!(every_name_gives_the_evaluators_bits: IntelCpu, OpenClGpu);
fn every_name_gives_the_evaluators_bits(platform: Platform) {
    let info = platform.info();
    check(&info, &WHOLE, cases(if info.gpu { 1 } else { 23 }), info.spirv);
}

test_on!(a_partial_library_works_in_both_forms: IntelCpu, Pocl, OpenClGpu);
fn a_partial_library_works_in_both_forms(platform: Platform) {
    let chosen = ["expf", "expf16", "floorf", "frexpf", "modf", "sqrtf"];
    let (info, library, mut cases) = (platform.info(), partial(&chosen), cases(3));
    cases.retain(|case| chosen.contains(&&*case.definition.symbol.name));
    check(&info, &library, cases.clone(), false);
    if info.spirv {
        check(&info, &library, cases, true);
    }
}

#[needs("clang-19")]
#[test]
fn imf_cl_refuses_to_follow_the_header() {
    let project = project_for("clang-19", &partial(&["sqrtf"]), &[]);
    let log =
        project.failure(&format!("clang-19 -fsyntax-only -include dist/{HEADER} dist/src/imf.cl"));
    assert!(log.contains("must come before imf_drop_in_opencl.h"), "{log}");
}

/// Clang stands in for NVIDIA's compiler. There `__constant` is address space 4, and `__global` 1.
#[needs("clang-19")]
#[test]
fn imf_cl_takes_none_of_nvidias_constant_memory() {
    let library = imf_package::opencl_source(&Vec::from_iter(definitions()));
    let project = project_for("clang-19", &[], &[("imf.cl", &library)]);
    let code =
        project.run("clang-19 --target=nvptx64-nvidia-nvcl -S -emit-llvm imf.cl -o - | grep ^@");
    let tables = |space| code.lines().filter(move |it| it.contains(space) && it.contains(" x i"));
    assert!(tables(" addrspace(1) ").count() > 10, "{code}");
    assert_eq!(tables(" addrspace(4) ").count(), 0, "{code}");
}

#[needs("opencl")]
#[test]
fn a_function_that_the_library_lacks_does_not_compile() {
    let kernel = "kernel void k(global float4 *x, global double *y, global int4 *n) {
        *x = exp(*x) + native_log(*x) + fmax(*x, 1.f) + remquo(*x, *x, n); *y = exp(*y); }";
    let library = partial(&["expf"]);
    for info in present().iter().filter(|info| info.f64) {
        let build = |macros| {
            let source = [macros, text(&library, "src/imf.cl"), text(&library, HEADER), kernel];
            open(info).unwrap().load(&[Unit::OpenClC(source.concat())]).unwrap_err().to_string()
        };
        let lacked = |log: &str| {
            let names = ["exp", "expf", "fmaxf", "logf", "remquo7f"].into_iter();
            Vec::from_iter(names.filter(|name| log.contains(&format!("add {name} to imf build"))))
        };
        let (log, fast) = (build(""), build("#define IMF_DROP_IN_FAST\n"));
        assert_eq!(lacked(&log), ["exp", "fmaxf", "logf", "remquo7f"], "{log}");
        assert_eq!(lacked(&fast), ["exp", "fmaxf", "remquo7f"], "{fast}");
    }
}

test_on!(the_languages_rules_hold: IntelCpu, Pocl, OpenClGpu);
fn the_languages_rules_hold(platform: Platform) {
    let rules =
        include_str!("rules.inc").replace("#include \"rules.h\"", &format!("#line 1\n{RULES}"));
    let kernel = format!(
        "#define BITS as_uint\n#define HALF_POWR half_powr\n#define NATIVE_POWR native_powr\n\
         #define PASTED(T, n) T##n\n#define VECTOR(T, n) PASTED(T, n)\n\
         #define POINT(n) (VECTOR(T, n))\n\
         {rules}\
         kernel __attribute__((vec_type_hint(float8))) void rules(global int *line) {{\n\
         bool is_right = max(1u, ~0u) == ~0u && clamp((char2)(9), (char)1, (char)5).y == 5;\n\
         *line = is_right && min(-1, 2) == -1 ? failed_rule() : -1; }}"
    );
    let source =
        ["#define IMF_STATIC\n", text(&WHOLE, "src/imf.cl"), text(&WHOLE, HEADER), &kernel];
    let info = platform.info();
    let mut device = open(&info).unwrap();
    let loaded = device.load(&[Unit::OpenClC(source.concat())]);
    let loaded = loaded.unwrap_or_else(|error| panic!("{}: {error}", info.driver));
    let mut line = [0xff; 4];
    let buffer = device.upload(&line).unwrap();
    device.launch(loaded, "rules", 256, &[Argument::Buffer(buffer)]).unwrap();
    device.download(buffer, &mut line).unwrap();
    assert_eq!(i32::from_le_bytes(line), 0, "{}: this line of rules.h fails", info.driver);
}

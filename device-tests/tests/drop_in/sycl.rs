//! `imf_drop_in_sycl.h`.

use std::fs;

use imf_abi::Kind;
use imf_host_tests::Project;
use imf_needs::needs;
use imf_package::File;

use crate::case::{Case, STANDARD, Shape, add_vectors, builtins};
use crate::program::{Program, ROWS};
use crate::reach::assert_reach_imf;
use crate::{WHOLE, partial, project_for};

pub const ICPX: &str = "icpx -fsycl -include dist/include/imf_drop_in_sycl.h";
const STRICT: &str =
    "-fp-model=precise -ffp-contract=off -foffload-fp32-prec-div -foffload-fp32-prec-sqrt";

/// Each scalar case, and a vector for every `step` of those in `sycl`.
fn cases(step: usize) -> Vec<Case> {
    let mut cases = builtins(["sycl::", "sycl::native::", "sycl::half_precision::"]);
    let vectors = [2, 3, 4, 8, 16].map(|lanes| Shape::Template("vec", lanes));
    let arrays = [3, 4].map(|lanes| Shape::Template("marray", lanes));
    add_vectors(&mut cases, &[&vectors[..], &arrays].concat(), step);
    cases.push(
        Case::spelled("Value(sycl::exp(a.template swizzle<0, 1>()))", "expf").shaped(vectors[0]),
    );
    for name in STANDARD.split_whitespace().filter(|&name| name != "lround") {
        let (float, in_std) = (format!("{name}f"), format!("std::{name}"));
        cases.extend([
            Case::new(&float, &float),
            Case::new(&in_std, &float),
            Case::new(&in_std, name),
        ]);
    }
    cases.push(Case { arguments: vec![Kind::I32], ..Case::new("std::exp", "exp") });
    cases.push(Case { arguments: vec![Kind::F32, Kind::I32], ..Case::new("std::pow", "pow") });
    cases
}

/// The folder of a program, and the arguments that compile it.
fn project(library: &[File], program: &Program) -> (Project, String) {
    let (kernels, groups) = program.kernels();
    let sources = [
        ("cases.h", include_str!("cases.h")),
        ("cases.cpp", include_str!("cases.cpp")),
        ("rules.h", include_str!("rules.h")),
        ("rules.inc", include_str!("rules.inc")),
        ("cases.inc", &(program.functions() + &kernels)),
    ];
    let project = project_for("icpx", library, &sources);
    fs::write(project.path("words"), program.bytes()).unwrap();
    let words = program.words.len();
    (project, format!("{ICPX} -DROWS={ROWS} -DGROUPS={groups} -DWORDS={words} cases.cpp"))
}

fn gives_the_evaluators_bits(library: &[File], cases: Vec<Case>, flags: &str) -> Project {
    let program = Program::new(cases);
    let (project, compile) = project(library, &program);
    project.run(&format!("{compile} {flags} dist/lib/imf-sycl.o -o program"));
    project.run("./program");
    program.check(&fs::read(project.path("results")).unwrap(), flags);
    project
}

#[needs("icpx")]
#[test]
fn every_name_keeps_its_rules_and_gives_the_evaluators_bits_under_default_flags() {
    let project =
        gives_the_evaluators_bits(&WHOLE, cases(11), "-DRULES -fsycl-device-code-split=per_kernel");
    // Vectorising the rules would take minutes.
    project.run("CL_CONFIG_CPU_VECTORIZER_MODE=1 ./program rules");
}

#[needs("icpx", "spirv-dis")]
#[test]
fn every_name_reaches_imf_under_strict_flags() {
    let program = Program::new(cases(1));
    let (project, compile) = project(&WHOLE, &program);
    let flags = "-DIMF_DROP_IN_NO_LINK_CHECK -fsycl-device-only -fsycl-device-obj=spirv \
        -mllvm -inline-threshold=100000";
    project.run(&format!("{compile} {STRICT} {flags} -o cases.spv"));
    // icpx prints no LLVM text, so SPIR-V's functions get its braces.
    let code = project.run(
        r"spirv-dis --no-indent cases.spv | sed -E 's/(.*) = OpFunction .*/define \1 {/; s/OpFunctionEnd/}/'",
    );
    assert_reach_imf(&program.cases, &code, "\ndefine ");
}

#[needs("icpx")]
#[test]
fn a_partial_library_serves_what_it_has() {
    let library = partial(&["expf", "floorf", "sin"]);
    let cases = vec![
        Case::new("sycl::native::exp", "expf"),
        Case::new("std::exp", "expf"),
        Case::new("std::sin", "sin"),
        Case::new("sycl::floor", "floorf").shaped(Shape::Template("vec", 3)),
    ];
    gives_the_evaluators_bits(&library, cases, &format!("-O0 {STRICT}"));
}

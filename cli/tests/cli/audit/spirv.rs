//! What DPC++ writes, and Clang for OpenCL C.

use imf_abi::Reach;
use imf_needs::needs;

use super::{assert_planted, audit, hazards, project};

pub const ICPX: &str = "icpx -fsycl -O2 -include dist/include/imf_drop_in_sycl.h hazards.cpp";
pub const STRICT: &str = "-fp-model=precise -ffp-contract=off -foffload-fp32-prec-div \
    -foffload-fp32-prec-sqrt dist/lib/imf-sycl.o";

#[needs("icpx")]
#[test]
fn each_planted_hazard_is_found_in_a_sycl_program() {
    let project = project(&["icpx"]);
    project.run(&format!("{ICPX} {STRICT} -DPLANT -g -o planted && {ICPX} -DPLANT -c"));
    assert_planted(&project, "planted", "hazards.cpp");
    audit(&project, "planted").prints("main::Right: nothing found");
    audit(&project, "hazards.o").prints("LLVM bitcode: unread").prints("Audit the linked program");
    assert!(hazards(&project, "hazards.o").contains("float_atomic group_reduction"));
}

#[needs("icpx")]
#[test]
fn a_sycl_programs_flags_and_libraries_are_found() {
    let project = project(&["icpx"]);
    let intels = "icpx -fsycl -O2 hazards.cpp -fp-model=precise";
    project.run(&format!(
        "{ICPX} {STRICT} --offload-compress -fPIC -shared -fuse-ld=lld -s -o right.so
         {ICPX} {STRICT} -Xs -cl-denorms-are-zero -o flushed
         {ICPX} dist/lib/imf-sycl.o -o default
         {intels} -fPIC -shared -o intels.so"
    ));
    audit(&project, "right.so").exits(0);
    assert_eq!(hazards(&project, "flushed"), "flushing");
    assert_eq!(hazards(&project, "default"), "approximate_division fast_math");
    audit(&project, "intels.so").exits(1).prints("vendor math: __devicelib_imf_rsqrtf");
    let stale =
        |file| imf_audit::stale(&std::fs::read(project.path(file)).unwrap(), Reach::Full).len();
    assert_eq!([stale("right.so"), stale("intels.so")], [0, 1]);
}

#[needs("icpx")]
#[test]
fn each_planted_hazard_is_found_in_opencl() {
    let project = project(&["icpx"]);
    project.run(
        r#"tools=$(dirname "$(icpx -print-prog-name=llvm-spirv)")
        "$tools/clang" -target spir64 -cl-std=CL2.0 -O2 -g -I dist/include -c -emit-llvm hazards.cl
        "$tools/llvm-spirv" hazards.bc
        printf 'asm(".data; .incbin \\"hazards.spv\\"; .ascii \\"more\\"");' | cc -c -x c - -o embedded.o
        head -c -4 hazards.spv >cut.spv"#,
    );
    let options = "--build-options -cl-fp32-correctly-rounded-divide-sqrt";
    for files in ["hazards.spv", "embedded.o", "hazards.spv dist/lib/imf.spv"] {
        assert_planted(&project, &format!("{files} {options}"), "hazards.cl");
    }
    audit(&project, "hazards.spv")
        .prints("approximate division or root: OpFDiv")
        .prints("approximate division or root: sqrt");
    audit(&project, "cut.spv").refuses("cut short");
}

#[needs("spirv-dis")]
#[test]
fn a_product_that_reaches_a_sum_may_fuse_unless_that_is_forbidden() {
    let project = project(&["spirv-as"]);
    let assemble = |head: &str| {
        project.write("k.txt", &include_str!("product.spvasm").replace("; head", head));
        project.run("spirv-as k.txt -o k.spv");
    };
    assemble("");
    assert_eq!(hazards(&project, "k.spv"), "fusing");
    for head in ["OpExecutionMode %kernel ContractionOff", "OpDecorate %product NoContraction"] {
        assemble(head);
        audit(&project, "k.spv").exits(1).prints("not built with imf").never_prints("fusing");
    }
    assemble("OpExecutionMode %kernel DenormFlushToZero 32");
    assert_eq!(hazards(&project, "k.spv"), "flushing fusing");
}

//! The shipped files under validators, assemblers and offline compilers.

use std::fs;

use imf_catalogue::Row;
use imf_conformance::effects::kernels;
use imf_needs::needs;
use imf_package::{Form, Options, Ptx, show, sync};

use super::{dist, printed, sample, select, shell};

/// The text of each function of a PTX file, after its name.
fn functions(ptx: &str) -> Vec<(&str, &str)> {
    let named =
        ptx.split(".visible .func").skip(1).map(|text| text.split_once(" __imf_").unwrap().1);
    named.map(|text| text.split_once('(').unwrap()).collect()
}

#[test]
fn the_families_have_their_sizes() {
    let families = [
        "nvvm-warp",
        "nvvm-atomic",
        "nvvm-index",
        "nvvm-block",
        "nvvm-load",
        "multimem",
        "multimem-each",
        "nvvm-cluster",
        "nvvm-async",
        "nvvm-machine",
    ];
    assert_eq!(
        families.map(|family| select(&[family]).len()),
        [46, 108, 19, 7, 74, 136, 136, 27, 30, 27]
    );
}

#[test]
fn each_native_reduction_is_the_instruction_that_it_is_named_after() {
    let ptx = fs::read_to_string(dist().join("lib/imf-multimem.ptx")).unwrap();
    assert!(ptx.contains("\n.target sm_90\n"));
    assert_eq!(functions(&ptx).len(), 136);
    for (name, body) in functions(&ptx) {
        let mut words = Vec::from_iter(name.split('_'));
        words.insert(4, "global");
        let found = body.split_whitespace().filter(|word| word.starts_with("multimem"));
        assert_eq!(Vec::from_iter(found), [words.join(".")]);
    }
}

/// No run can show that an ordering or a scope is wide enough.
#[test]
fn each_atomic_has_at_least_the_ordering_and_scope_of_its_name() {
    for (sm, cluster) in [(70, "gpu"), (90, "cluster")] {
        let ptx = sync::ptx(&select(&["nvvm-atomic", "multimem-each"]), Ptx { sm });
        for (name, body) in functions(&ptx) {
            let order = if name.contains("_release_") { "release" } else { "relaxed" };
            let scope =
                ["cta", "cluster", "sys"].into_iter().find(|it| name.contains(&format!("_{it}_")));
            let scope = scope.unwrap_or("gpu").replace("cluster", cluster);
            assert!(body.contains(&format!("atom.{order}.{scope}.")), "{name}:{body}");
        }
    }
    for one in select(&["multimem-each"]) {
        let spirv =
            show(Row::Effect(one), &one.symbol.exports()[0], Form::Spirv, &Options::default())
                .unwrap();
        let atomic = spirv.lines().find(|line| line.contains("OpAtomic")).unwrap();
        let constant = |from_end| {
            let definition =
                format!("{} = OpConstant", atomic.split_whitespace().nth_back(from_end).unwrap());
            let line = spirv.lines().find(|line| line.starts_with(&definition)).unwrap();
            line.split_whitespace().last().unwrap().parse::<u32>().unwrap()
        };
        // SPIR-V's CrossDevice, Workgroup and Device; and Release for both kinds of memory.
        let scope = if one.symbol.name.contains("_sys_") {
            0
        } else if one.symbol.name.contains("_cta_") {
            2
        } else {
            1
        };
        let order = if one.symbol.name.contains("_release_") { 0x304 } else { 0 };
        assert_eq!([constant(2), constant(1)], [scope, order], "{}", one.symbol.name);
    }
}

/// nvlink refuses a call whose parameters differ from the library's.
#[needs("nvcc")]
#[test]
fn the_ptx_assembles_and_links_with_what_nvcc_makes_of_the_header() {
    let source = format!("#include <imf-sync.h>\n{}", kernels(&sample(1)));
    let script = "ptxas -arch=sm_90 -c $DIST/lib/imf-multimem.ptx -o multimem.cubin
        ptxas -arch=sm_90 -c $DIST/lib/imf-cluster.ptx -o cluster.cubin
        ptxas -arch=sm_90 -O0 -c $DIST/lib/imf-sync.ptx -o sync.cubin
        nvcc -arch=sm_90 -Xptxas -O0 -rdc=true -cubin -I $DIST/include kernels.cu -o kernels.cubin
        nvlink -arch=sm_90 kernels.cubin sync.cubin cluster.cubin multimem.cubin -o linked.cubin";
    printed(shell(&["ptxas", "nvcc", "nvlink"], &[("kernels.cu", &source)], script));
}

#[needs("spirv-val", "spirv-link", "spirv-dis")]
#[test]
fn the_spirv_is_valid_and_links_together() {
    let script = "for part in $DIST/lib/imf-sync*.spv; do spirv-val $part; done
        spirv-link --create-library $DIST/lib/imf-sync*.spv -o all.spv
        spirv-dis $DIST/lib/imf-sync.spv | grep OpCapability";
    let output = shell(&["spirv-val", "spirv-link", "spirv-dis"], &[], script);
    let capabilities = printed(output);
    assert!(capabilities.contains("GroupNonUniformBallot") && !capabilities.contains("Float"));
}

/// ocloc accepts a call of an undefined function, and leaves its name among the symbols.
#[needs("ocloc")]
#[test]
fn intels_gpu_compiler_builds_kernels_that_call_it() {
    let definitions = sample(3);
    let header = sync::header(&sample(1));
    let source = format!("#define IMF_ALLOW_POLLING\n{header}{}", kernels(&definitions));
    let script = "ocloc compile -spv_only -file kernels.cl -options -cl-std=CL2.0 -device pvc -output_no_suffix -output kernels
        ocloc link -file kernels.spv $(printf -- '-file %s ' $DIST/lib/imf-sync*.spv) -out linked.bc
        ocloc compile -llvm_input -file linked.bc -device pvc -output_no_suffix -output program
        readelf --syms --wide program.bin";
    let output = shell(&["ocloc", "readelf"], &[("kernels.cl", &source)], script);
    let symbols = printed(output);
    assert!(symbols.contains(" warps\n") && !symbols.contains("UND __imf"), "{symbols}");
}

//! The forms that need a user's compiler, built by `scripts/check-forms` and checked where no GPU
//! is needed.

use std::fs;
use std::path::Path;
use std::process::Command;

use imf_catalogue::Definition;
use imf_conformance::{
    CheckOptions, DeviceName, Digests, Library, Subject, Verdict, check, contexts_source,
};
use imf_device_tests::Platform;
use imf_host_tests::repository;
use imf_host_tests::tools::{run, tool};
use imf_ir::{Linkage, Module, Space, Validated, build};
use imf_needs::needs;
use imf_package::Options;
use imf_ptx_backend::{Ptx, append, emit};
use tempfile::TempDir;

/// Between them: every format, loops, pointers, seeds, conversions and a fast function.
const SAMPLE: &str = "fadd_rd fmul_ru dmul_rz fdiv_rz sqrtf floorf logf frexpf normf fast_exp10f \
                      float2half_ru half2float float2ll_rn ull2float_rz double2float_rd clzll vaddss4";

const TARGET: Ptx = Ptx { sm: 90 };

fn select(names: &str) -> Vec<&'static Definition> {
    imf_catalogue::select(&Vec::from_iter(names.split_whitespace().map(String::from))).unwrap()
}

/// The libraries of [`SAMPLE`] whose names match `forms`.
fn built(forms: &str) -> TempDir {
    let [dist, folder] = [(); 2].map(|()| TempDir::new().unwrap());
    imf_package::build(
        dist.path(),
        &Vec::from_iter(select(SAMPLE).into_iter().map(imf_catalogue::Row::Value)),
        &Options { arch: TARGET, ..Options::default() },
        imf_package::Overwrite::OwnFiles,
    )
    .unwrap();
    let contexts = dist.path().join("contexts.cpp");
    fs::write(&contexts, contexts_source(&select(SAMPLE), &select(SAMPLE))).unwrap();
    let mut script = Command::new(repository("scripts/check-forms"));
    script.env("DIST", dist.path()).env("CONTEXTS", contexts).env("FORMS", forms);
    run(script.arg("build").arg(folder.path()));
    folder
}

fn verdicts(device: DeviceName, library: &Path, names: &str) -> Vec<(&'static str, Verdict)> {
    let mut subject = Subject::open_with(device, Some(&Library::read(library).unwrap())).unwrap();
    let options = CheckOptions {
        exhaustive: false,
        contexts: true,
        digests: Digests::default(),
        saving: false,
    };
    let report = check(&mut subject, &select(names), &options, &|_| ());
    let outcomes = report.unwrap().outcomes.into_iter();
    outcomes.map(|outcome| (outcome.row.name(), outcome.verdict)).collect()
}

fn assert_passes(device: DeviceName, library: &Path) {
    for (name, verdict) in verdicts(device, library, SAMPLE) {
        let passed = matches!(verdict, Verdict::Passed { .. });
        assert!(passed, "{name} of {} on {device}: {verdict:?}", library.display());
    }
}

/// Builds and checks the libraries `c-NAME.so`.
fn assert_keeps_its_bits(names: &[&str]) {
    let folder = built(&format!("c-@({}).so", names.join("|")));
    for name in names {
        let library = folder.path().join(format!("c-{name}.so"));
        assert_passes(DeviceName::Host, &library);
        if name.ends_with("inlined") {
            let found = verdicts(DeviceName::Host, &library, "fadd_rd");
            assert_eq!(found.len(), 2, "alone and in context");
        }
    }
}

#[needs("gcc")]
#[test]
fn the_c_source_keeps_its_bits_under_gcc_in_each_environment() {
    assert_keeps_its_bits(&["gcc", "gcc-native", "gcc-flushing", "gcc-inlined"]);
}

#[needs("clang-19")]
#[test]
fn the_c_source_keeps_its_bits_under_clang() {
    assert_keeps_its_bits(&["clang-native", "clang-inlined"]);
}

#[needs("icpx")]
#[test]
fn the_c_source_keeps_its_bits_under_icx() {
    assert_keeps_its_bits(&["icx"]);
}

#[needs("llvm-as", "llvm-spirv-15", "intel-opencl")]
#[test]
fn the_spir_module_passes_as_spirv() {
    assert_passes(Platform::IntelCpu.device(), &built("llvm.spv").path().join("llvm.spv"));
}

#[test]
fn the_script_fails_if_it_builds_nothing() {
    let folder = TempDir::new().unwrap();
    let mut script = Command::new(repository("scripts/check-forms"));
    script.env("DIST", "none").env("CONTEXTS", "none").env("FORMS", "no-such-form");
    let output = script.arg("build").arg(folder.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(3), "{output:?}");
}

/// Functions that pass their arguments on to those of [`SAMPLE`].
fn callers() -> Validated {
    let pair = |name| {
        let definition = imf_catalogue::find(name).unwrap().0;
        let import = definition.imported(&definition.symbol.primary_name(), Space::Generic);
        let (name, types) = (format!("call_{name}"), import.types_of(&import.parameters));
        let caller =
            build::function(&name, Linkage::Export, &types, |all| build::call(&import, all));
        [import, caller]
    };
    Module::from_iter(SAMPLE.split_whitespace().flat_map(pair)).validate().unwrap()
}

/// The script itself refuses PTX in which a call of imf is left.
fn assert_links_and_can_be_pasted(name: &str) {
    let callers = callers();
    let (name, folder) = (format!("{name}.ptx"), built(&format!("{name}.ptx")));
    let path = |name: &str| folder.path().join(name);
    let library = fs::read_to_string(path(&name)).unwrap();
    fs::write(path("pasted.ptx"), append(&library, &callers, TARGET).unwrap()).unwrap();
    fs::write(path("callers.ptx"), emit(&callers, TARGET).unwrap()).unwrap();
    run(Command::new("ptxas").current_dir(&folder).args(["-arch=sm_90", "-c", "pasted.ptx"]));
    run(tool("nvcc").current_dir(&folder).args(["-arch=sm_90", "-dlink", "callers.ptx", &name]));
}

#[needs("nvcc")]
#[test]
fn the_cuda_forms_link_and_can_be_pasted() {
    ["header", "libdevice", "nvrtc", "lto"].into_iter().for_each(assert_links_and_can_be_pasted);
}

#[needs("nvcc", "llc-19")]
#[test]
fn the_llvm_form_links_and_can_be_pasted() {
    assert_links_and_can_be_pasted("llvm");
}

#[needs("gcc")]
#[test]
fn a_wrong_function_fails_and_a_missing_one_is_skipped() {
    let (mut gcc, folder) = (tool("gcc"), TempDir::new().unwrap());
    let source = "float __imf_fadd_rn(float a, float b) { return a + b; }\n\
                  float __imf_fadd_rd(float a, float b) { return a + b; }\n";
    fs::write(folder.path().join("own.c"), source).unwrap();
    run(gcc.current_dir(&folder).args(["-shared", "-fPIC", "own.c", "-o", "own.so"]));
    let found =
        verdicts(DeviceName::Host, &folder.path().join("own.so"), "fadd_rn fadd_rd fadd_ru");
    let of = |name| &found.iter().find(|entry| entry.0 == name).unwrap().1;
    assert!(matches!(of("fadd_rn"), Verdict::Passed { .. }), "{found:?}");
    assert!(matches!(of("fadd_rd"), Verdict::Failed(_)), "{found:?}");
    assert_eq!(of("fadd_ru"), &Verdict::Skipped("the library does not define it".into()));
}

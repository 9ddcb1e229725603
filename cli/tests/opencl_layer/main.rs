//! OpenCL programs that are already built, under `imf run`.

use std::env;

use imf_host_tests::Project;
use imf_needs::needs;

const ALL: &str = "build include link_units own error save load";
const ALL_RIGHT: &str = "same same same same line 3 same same";

/// A folder with the built `program`.
fn project(tools: &[&str]) -> Project {
    let sources =
        [("program.c", include_str!("program.c")), ("expected.c", include_str!("expected.c"))];
    let project = Project::new(tools).holding(&sources);
    output(
        &project,
        "$IMF build expf powrf rootnf --out dist >&2
        cc -ffp-contract=off -Idist/include *.c dist/src/imf.c -lm -lOpenCL -o program",
    );
    project
}

/// The words that a script prints, and its messages.
fn output(project: &Project, script: &str) -> (String, String) {
    let mut shell = project.shell(script);
    shell.env("IMF", env!("CARGO_BIN_EXE_imf"));
    let output = shell
        .env("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"))
        .output()
        .unwrap();
    let [printed, messages] =
        [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{script}\n{printed}{messages}");
    (Vec::from_iter(printed.split_whitespace()).join(" "), messages)
}

fn assert_all_right(project: &Project, platform: &str) {
    let (printed, messages) = output(project, &format!("$IMF run -- ./program {platform} {ALL}"));
    assert_eq!(printed, ALL_RIGHT, "{messages}");
    let remarks = Vec::from_iter(messages.lines().filter(|line| line.starts_with("imf run: ")));
    assert!(matches!(remarks[..], [remark] if remark.contains("its own `tan`")), "{messages}");
}

#[needs("with-tools")]
#[test]
fn intels_runtime_gets_imf_under_every_loader_and_takes_no_stale_code() {
    let project = project(&["cc", "spirv-as"]);
    assert_all_right(&project, "Intel");
    assert_eq!(output(&project, "./program Intel load save").0, "refused differs");
    let (printed, messages) = output(&project, "$IMF run -- ./program Intel load");
    assert!(
        printed == "refused" && messages.contains("not built under this imf run"),
        "{messages}"
    );

    project.write("kernel.txt", include_str!("kernel.spvasm"));
    let script =
        "spirv-as --target-env spv1.0 kernel.txt -o kernel.spv; $IMF run -- ./program Intel spirv";
    let (printed, messages) = output(&project, script);
    assert!(printed == "built" && messages.contains("without imf's mark"), "{messages}");

    // The system's loader; Intel's, as if it had no layers; and as if it had no list of drivers either.
    let with_loader = |script| {
        let path = "export LD_LIBRARY_PATH=$PWD:$LD_LIBRARY_PATH OCL_ICD_VENDORS=$PWD";
        output(&project, &format!("{script}; {path}; $IMF run -- ./program Intel save"))
    };
    let (drivers, own) = (env::var("OCL_ICD_FILENAMES").unwrap(), "libOpenCL.so.1");
    let intel = drivers.split(':').next().unwrap();
    project.write("intel.icd", intel);
    let system = format!("cp \"$(cc -print-file-name={own})\" .");
    let no_layers =
        format!("sed s/OPENCL_LAYERS/OPENCL_LAYER_/g \"$(dirname {intel})/{own}\" >{own}");
    assert_eq!(with_loader(system).0, "same");
    assert_eq!(with_loader(no_layers).0, "same");
    let (printed, messages) =
        with_loader(format!("sed -i s/OCL_ICD_FILENAMES/OCL_ICD_FILENAME_/g {own}"));
    assert!(printed == "differs" && messages.matches("has no layers").count() == 2, "{messages}");
}

#[needs("pocl")]
#[test]
fn pocl_gets_imf() {
    assert_all_right(&project(&["cc"]), "Portable");
}

#[needs("icpx")]
#[test]
fn the_runtime_of_dpcpp_gets_imf() {
    assert_all_right(&project(&["cc", "icpx"]), "Intel");
}

#[needs("nvidia-opencl")]
#[test]
fn nvidias_driver_gets_imf() {
    assert_all_right(&project(&["cc"]), "NVIDIA");
}

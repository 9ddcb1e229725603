//! `imf list`, `show` and `build`.

use std::fs;
use std::process::Command;

use crate::{imf, imf_in};

#[test]
fn list_takes_symbols_families_and_globs() {
    let ran = imf("list __imf_logf fast fadd_r?").exits(0).prints("(f32, f32) -> f32");
    let ran = ran.prints("__imf_fast_powf").prints("__imf_fadd_rz").prints("1 ULP");
    assert!(!ran.stdout.contains("fsub"));
}

#[test]
fn tsv_and_json_have_every_exported_name() {
    let exports = imf_abi::symbols().iter().flat_map(imf_abi::Symbol::all_exports);
    let sync = imf_abi::effects().iter().flat_map(imf_abi::Symbol::exports);
    let names = Vec::from_iter(exports.map(|it| it.name).chain(sync.map(|it| it.name)));

    let tsv = imf("list --format tsv").exits(0).stdout;
    let rows: Vec<Vec<&str>> = tsv.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows[0][0], "symbol");
    assert!(rows.iter().all(|row| row.len() == rows[0].len()));
    assert_eq!(Vec::from_iter(rows[1..].iter().map(|row| row[0])), names);

    let json = imf("list --format json").exits(0).json();
    let symbols = json.as_array().unwrap().iter().map(|row| row["symbol"].as_str().unwrap());
    assert_eq!(Vec::from_iter(symbols), names);
}

#[test]
fn list_show_and_eval_know_libdevices_names() {
    imf("list __nv_cyl_bessel_* --format tsv").exits(0).prints("__nv_cyl_bessel_i0f\t__imf_i0f\t");
    imf("show __nv_half2float --as llvm").exits(0).prints("define float @__nv_half2float(i16");
    imf("show __nv_fsqrt_rd --as ptx").exits(0).prints("__nv_fsqrt_rd");
    imf("eval __nv_powif 3 7").exits(0).prints("2187");
    imf("eval __nv_expff 1").refuses("nearest: expf");
}

#[test]
fn build_options_reach_the_files() {
    let folder = tempfile::tempdir().unwrap();
    let holds = |path: &str, text: &str| {
        String::from_utf8_lossy(&fs::read(folder.path().join(path)).unwrap()).contains(text)
    };
    imf_in(&folder, "build expf").exits(0);
    assert!(holds("dist/include/imf.h", "IMF_CORRECTLY_ROUNDED 0"));
    assert!(holds("dist/lib/imf.spv", "__imf_expf") && !holds("dist/lib/imf.spv", "__nv_"));
    imf_in(&folder, "build expf --correctly-rounded --nv-names").exits(0);
    assert!(holds("dist/include/imf.h", "IMF_CORRECTLY_ROUNDED 1"));
    assert!(holds("dist/include/imf.h", "IMF_CORRECTLY_ROUNDED_ALL 0"));
    for (option, is_covered) in [("--correctly-rounded", false), ("--correctly-rounded=all", true)]
    {
        imf_in(&folder, &format!("build --out pow {option} powf")).exits(0);
        assert_eq!(holds("pow/include/imf.h", "IMF_CORRECTLY_ROUNDED_ALL 1"), is_covered);
        assert_eq!(holds("pow/lib/imf.ptx", "fma.rn.f64"), is_covered);
    }
    assert!(holds("dist/lib/imf-f64.spv", "__nv_expf") && !holds("dist/lib/imf.spv", "expf"));
}

#[test]
fn show_prints_each_language() {
    imf("show fadd_rd").exits(0).prints("__imf_fadd_rd");
    imf("show fadd_rd --as spirv").exits(0).prints("OpFAdd");
    imf("show fadd_rd --as ptx --arch sm_90").exits(0).prints("add.rm.f32").prints("sm_90");
    imf("show fadd_rd --as llvm").exits(0).prints("define float @__imf_fadd_rd");
    imf("show fadd_rd --as c").exits(0).prints("float __imf_fadd_rd(float a, float b)");
    imf("show fadd_rd --as cobol").refuses("spirv");
    imf("show fadd").refuses("fadd_rn");
}

#[test]
fn build_writes_the_same_bytes_on_every_run() {
    let folder = tempfile::tempdir().unwrap();
    let ran = imf_in(&folder, "build").exits(0);
    imf_in(&folder, "build --out again").exits(0);
    let files = ran.stdout.lines().filter_map(|line| line.strip_prefix("dist/")?.split(' ').next());
    let files = Vec::from_iter(files);
    for expected in ["lib/imf.spv", "lib/imf-sycl.o", "src/imf.c", "share/doc/imf/LICENSE-MIT"] {
        assert!(files.contains(&expected), "{expected}");
    }
    for file in files {
        let read = |root| fs::read(folder.path().join(root).join(file)).unwrap();
        assert!(read("dist") == read("again"), "{file}");
    }
}

#[test]
fn build_leaves_no_file_of_an_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    let dist = folder.path().join("dist");
    imf_in(&folder, "build logf fadd_rd").exits(0);
    fs::write(dist.join("include/imf/mine.cuh"), "mine").unwrap();

    // A toolkit is looked for in these, and then only in /usr/local/cuda.
    let mut build = Command::new(env!("CARGO_BIN_EXE_imf"));
    let output =
        build.env_clear().current_dir(&folder).args(["build", "fadd_rd"]).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && printed.contains("removed dist/include/imf/exp-log.cuh"));
    assert!(!dist.join("include/imf/exp-log.cuh").exists());
    assert!(dist.join("include/imf/mine.cuh").exists());
    assert_ne!(
        dist.join("lib/imf.fatbin").exists(),
        printed.contains("skipped dist/lib/imf.fatbin")
    );
}

#[test]
fn build_takes_patterns_and_an_architecture() {
    let folder = tempfile::tempdir().unwrap();
    imf_in(&folder, "build logf --arch sm_90").exits(0);
    let ptx = fs::read_to_string(folder.path().join("dist/lib/imf.ptx")).unwrap();
    assert!(
        ptx.contains(".target sm_90") && ptx.contains("__imf_logf") && !ptx.contains("fadd_rd")
    );
    assert!(ptx.contains("__imf_numerics_version"));
}

#[test]
fn a_refused_build_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("taken"), "mine").unwrap();
    imf_in(&folder, "build nothing").refuses("no function matches");
    imf_in(&folder, "build --arch sm_60").refuses("sm_70");
    imf_in(&folder, "build logf --out taken").refuses("cannot write taken");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("taken")).unwrap(), "mine");
}

//! `--on gpu`, the names of the xe devices, and `scripts/report`.

use std::process::Command;

use tempfile::TempDir;

use super::{Ran, command, imf, imf_in};

/// Hides whatever GPU the machine has.
fn without_drivers(command: &mut Command) -> &mut Command {
    let hidden = [("OCL_ICD_VENDORS", "/nonexistent"), ("CUDA_VISIBLE_DEVICES", "")];
    command.envs(hidden).env_remove("OCL_ICD_FILENAMES")
}

fn report(folder: &TempDir, arguments: &[&str]) -> Ran {
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/report"));
    script.env("IMF", env!("CARGO_BIN_EXE_imf")).args(arguments).current_dir(folder);
    Ran::of(without_drivers(&mut script))
}

#[test]
fn asking_for_a_gpu_where_there_is_none_is_an_error() {
    let ran = Ran::of(without_drivers(&mut command("check fabsf --on host,gpu"))).exits(3);
    assert!(ran.stderr.contains("no GPU was found"), "{ran:#?}");
    let folder = TempDir::new().unwrap();
    report(&folder, &[]).exits(3);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn an_xe_device_is_named_by_its_gpu_and_is_not_timed() {
    for (line, cause) in [
        ("check fabsf --on xe", "xe:bmg"),
        ("check fabsf --on xe:0", "xe:pvc"),
        ("bench fabsf --on xe:bmg", "interpreted"),
    ] {
        let ran = imf(line).exits(2);
        assert!(ran.stderr.contains(cause), "{ran:#?}");
    }
}

#[test]
fn a_report_is_one_file_whose_shards_compare() {
    let folder = TempDir::new().unwrap();
    report(&folder, &["host", "fadd_r?"]).exits(0).prints("imf-report.tar.gz");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    report(&folder, &["host", "fadd_r?"]).exits(2);

    Ran::of(Command::new("tar").args(["-xf", "imf-report.tar.gz"]).current_dir(&folder)).exits(0);
    let files = folder.path().join("imf-report").read_dir().unwrap();
    let names = files.map(|file| format!("imf-report/{}", file.unwrap().file_name().display()));
    let shards = Vec::from_iter(names.filter(|name| name.ends_with(".imf"))).join(" ");
    imf_in(&folder, &format!("compare {shards} host --only fadd_r?")).exits(0).prints("Identical");
}

/// The root of the float below 1 is next to a tie.
#[test]
fn a_result_that_only_hardware_can_settle_is_never_counted() {
    if imf("eval numerics_version --on xe:bmg")
        .stderr
        .contains("needs Intel's current GPU compiler")
    {
        return;
    }
    imf("check sqrt --on xe:bmg").exits(0).prints("SPIR-V: 0 passed").prints("UNDECIDED as SPIR-V");
    let cases = "sqrt 4 2\nsqrt 0x3fefffffffffffff 0x3fefffffffffffff\n";
    let ran = super::imf_with_input("eval --file - --on xe:bmg", cases);
    assert_eq!(ran.stdout.matches("undecided").count(), 1, "{ran:#?}");
    imf("compare host xe:bmg --only sqrt --only fabs").prints("undecided");
}

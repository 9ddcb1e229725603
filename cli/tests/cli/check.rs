//! `imf check` and `imf bench`.

use std::fs;

use crate::{Ran, command, imf, imf_in};

#[test]
fn the_host_passes_against_the_committed_digests() {
    let ran = imf("check fadd_r? frexpf --on host").exits(0);
    ran.prints("evaluator: 5 passed").prints("0 failed, 0 skipped").prints("host: passed");
}

#[test]
fn by_default_every_api_is_checked_or_skipped() {
    imf("check fabsf").exits(0).prints("host: passed").prints("\ncuda:").prints("\nopencl:");
}

#[test]
fn a_lost_device_costs_only_its_own_report() {
    let ran = imf("check fabsf --on cuda:99,host,host").exits(3).warns("cuda:99");
    assert_eq!(ran.stdout.matches("host: passed").count(), 1);
}

#[test]
fn digests_are_merged_only_when_nothing_fails() {
    let folder = tempfile::tempdir().unwrap();
    let save = |line| imf_in(&folder, &format!("check {line} --save-digests digests.tsv"));
    save("fabsf --on host").exits(0).prints("digests saved");
    save("popc --on host").exits(0);
    save("brev --on host,cuda:99").exits(3).prints("left as it was");
    let text = fs::read_to_string(folder.path().join("digests.tsv")).unwrap();
    assert!(text.contains("fabsf") && text.contains("popc") && !text.contains("brev"), "{text}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_digest_file_that_cannot_be_saved_is_refused_before_the_check() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "mine\n").unwrap();
    imf_in(&folder, "check fabsf --on host --save-digests notes").refuses("notes: ");
    imf_in(&folder, "check fabsf --on host --save-digests no/file").refuses("cannot write no/file");
    assert_eq!(fs::read_to_string(folder.path().join("notes")).unwrap(), "mine\n");
}

#[test]
fn bench_gives_a_rate_for_each_function() {
    imf("bench fabsf --on host").exits(0).prints("G calls/s").prints("__imf_fabsf");
    let devices = imf("bench fabsf --on host --format json").exits(0).json();
    let function = &devices[0]["functions"][0];
    assert_eq!([&devices[0]["device"], &function["symbol"]], ["host", "__imf_fabsf"]);
    assert!(function["calls_per_second"].as_f64().unwrap() > 0.0);
    assert_eq!(function["ratio"].is_null(), function["vendor_skipped"].is_string());
}

#[test]
fn a_run_that_checks_nothing_fails() {
    let folder = tempfile::tempdir().unwrap();
    for line in ["sync", "sync --shard 1/2", "sync --shard 1/2 --record r", "fabsf --shard 2/2"] {
        let mut check = command(&format!("check {line}"));
        let hidden = ["CUDA_VISIBLE_DEVICES", "OCL_ICD_VENDORS"].map(|name| (name, "/none"));
        let ran = Ran::of(check.current_dir(&folder).env_clear().envs(hidden));
        ran.exits(3).warns("nothing was checked").never_prints("passed");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

//! `imf check --record`, shards, resuming, and records that cannot be used.

use std::fs;
use std::process::Command;

use imf_compare::record::{self, Content, Recording, Results};
use serde_json::json;
use tempfile::TempDir;

use crate::{Ran, imf_in};

/// A folder in which each line has run without fault.
pub fn folder_after(lines: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    lines.iter().for_each(|line| drop(imf_in(&folder, line).exits(0)));
    folder
}

/// Writes the record `from`, changed, as `to`.
pub fn forge(folder: &TempDir, from: &str, to: &str, change: impl FnOnce(&mut Recording)) {
    let mut recordings = record::read(&bytes(folder, from)[..]).unwrap();
    change(&mut recordings[0]);
    fs::write(folder.path().join(to), record::write(&recordings).unwrap()).unwrap();
}

fn results(recording: &mut Recording) -> &mut Results {
    let Content::Ran(results) = &mut recording.entries[0].content else { panic!("it ran") };
    results
}

pub fn bytes(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

/// Runs the program where a file cannot grow past `blocks` of 512 bytes, as on a full disk.
fn imf_on_full_disk(folder: &TempDir, blocks: u32, line: &str) -> Ran {
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}");
    Ran::of(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_imf")]).current_dir(folder))
}

#[test]
fn shards_merge_into_the_bytes_of_one_run() {
    let check = |more: &str| format!("check ceilf16 floorf16 rintf16 --on host --record {more}");
    let shards = [1, 2, 3, 4].map(|k| check(&format!("s{k} --shard {k}/4")));
    let folder = folder_after(&[&check("whole"), &check("halved --shard 1/2")]);
    shards.iter().for_each(|line| drop(imf_in(&folder, line).exits(0)));
    let run = |line| imf_in(&folder, line);

    run("merge s3 s1 s4 s2 --out merged").exits(0).prints("3 functions");
    assert_eq!(bytes(&folder, "merged"), bytes(&folder, "whole"));
    run("compare s2 s1 whole s4 s3").exits(0).prints("Identical on the 3 functions");

    run("compare whole s1 s4").refuses("missing shards 2, 3 of 4");
    run("merge s1 s2 s3 s4 s2 --out m").refuses("both hold shard 2/4, so it is doubled");
    run("merge whole whole --out m").refuses("host is doubled");
    run("merge s1 halved --out m").refuses("different splits");
    run("merge s1 s2 s3 s4 --out s1").refuses("it is also an input");
    run("compare s1 s2 s3 s4").refuses("the shards of a record make one");
    run("check ceilf16 truncf16 rintf16 --on host --shard 2/4 --record other").exits(0);
    run("merge s1 other s3 s4 --out m").refuses("shards of different functions");
    forge(&folder, "s2", "old", |it| it.plan.numerics_version = 0);
    run("merge s1 old s3 s4 --out m").refuses("shards of different numerics versions");
    assert!(!folder.path().join("m").exists());
    for shard in ["0/2", "3/2", "1/0", "1", "a/b"] {
        imf_in(&folder, &format!("check --shard {shard}")).refuses("K from 1 to N");
    }
}

#[test]
fn an_interrupted_exhaustive_run_resumes() {
    let check = |file| format!("check half2short_r? --on host --exhaustive --record {file}");
    let folder = folder_after(&[&check("whole"), "check ceilf16 --on host --record resumed"]);
    let earlier = bytes(&folder, "resumed");
    // The journal breaks off in the middle of a line, as after a kill.
    imf_on_full_disk(&folder, 3, &check("resumed")).exits(2).warns("cannot write resumed.partial");
    assert_eq!(bytes(&folder, "resumed"), earlier);
    imf_in(&folder, "compare whole resumed.partial").refuses("journal of an unfinished run");
    let other = "check ceilf16 --on host --exhaustive --record resumed";
    imf_in(&folder, other).refuses("resumed.partial is not from this run");

    imf_in(&folder, &check("resumed")).exits(0).prints("resuming: 2 of 4").prints("4 passed");
    assert_eq!(bytes(&folder, "resumed"), bytes(&folder, "whole"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_record_that_cannot_be_made_leaves_the_earlier_one() {
    let folder = folder_after(&["check ceilf16 --on host --record kept"]);
    let earlier = bytes(&folder, "kept");
    let line = "check half2short_r? --on host --record kept";
    imf_on_full_disk(&folder, 1, line).exits(2).warns("cannot write kept");
    imf_in(&folder, "check ceilf16 --on cuda:99 --record kept").exits(3).prints("left as it was");
    imf_in(&folder, "compare kept host --html kept").refuses("it is also an input");
    imf_in(&folder, "check --record no/file").refuses("cannot write no/file");
    imf_in(&folder, "check --record .").refuses("not a regular file");
    imf_in(&folder, "check --on host/vendor").refuses("add --record FILE");
    assert_eq!((bytes(&folder, "kept"), fs::read_dir(&folder).unwrap().count()), (earlier, 1));
}

#[test]
fn each_unusable_file_has_its_own_message() {
    let folder = folder_after(&["check ceilf16 floorf16 --on host --record good"]);
    let good = String::from_utf8(bytes(&folder, "good")).unwrap();
    let lines = Vec::from_iter(good.split_inclusive('\n'));
    for (text, cause) in [
        (String::new(), "bad is empty"),
        ("__imf_expf\t1\n".into(), "bad is not an imf record"),
        (good[..good.len() / 2].into(), "bad is truncated"),
        (lines[..4].concat(), "bad is truncated"),
        (good.replacen("\"version\":2", "\"version\":3", 1), "newer record, of format version 3"),
        (good.replace(lines[2], ""), "bad is damaged at line 4"),
        (good.replace("ceil", "rint"), "the checksum does not match"),
    ] {
        fs::write(folder.path().join("bad"), text).unwrap();
        imf_in(&folder, "compare good bad").refuses(cause);
    }
    fs::write(folder.path().join("bad"), lines[0]).unwrap();
    let huge = fs::File::options().write(true).open(folder.path().join("bad")).unwrap();
    huge.set_len(record::FILE_LIMIT + 1).unwrap();
    imf_in(&folder, "compare good bad").refuses("larger than the limit for a record, 512 MiB");
    imf_in(&folder, "compare good absent").refuses("there is no file absent");
    fs::write(folder.path().join("mailed"), format!("\u{feff}{}", good.replace('\n', "\r\n")))
        .unwrap();
    imf_in(&folder, "compare good mailed").exits(0);
    for length in 1..good.trim_end().len() {
        let error = record::read(&good.as_bytes()[..length]).unwrap_err();
        assert!(error.to_string().contains("truncated"), "{length}: {error}");
    }
}

#[test]
fn what_cannot_be_compared_is_never_identical() {
    let folder = folder_after(&[
        "check ceilf16 --on host --record a",
        "check floorf16 --on host --record b",
        "check ceilf16 floorf16 --on host --record both",
    ]);
    let fails = |line, status| {
        let ran = imf_in(&folder, line).exits(status);
        assert!(!ran.stdout.to_lowercase().contains("identical"), "{ran:#?}");
        ran
    };
    fails("compare a b", 2).warns("no chosen function in common");
    fails("compare a a b", 2).warns("b has no function in common");
    fails("compare a a --only expf", 2).warns("no chosen function in common");
    fails("compare a a cuda:99", 3).prints("Incomplete").warns("cuda:99");
    fails("compare a host/vendor", 3).warns("host/vendor can run none of these functions");

    forge(&folder, "both", "moved", |it| results(it).all.inputs = Default::default());
    fails("compare both moved", 2).warns("different inputs for 1 function (__imf_ceilf16)");

    for (name, digest) in [("one", "0000000000000001"), ("two", "0000000000000002")] {
        forge(&folder, "a", name, |it| results(it).sweep = digest.to_owned().try_into().ok());
    }
    fails("compare one two", 1).prints("agree on the 65536 stored inputs, but differ in the sweep");
    forge(&folder, "two", "two", |it| results(it).sweep_inputs = Some(Default::default()));
    imf_in(&folder, "compare one two")
        .exits(0)
        .prints("1 function: the sweeps had different inputs");
    let partly = imf_in(&folder, "compare a both").exits(0).prints("Not compared: 1 function");
    partly.prints("a: skipped __imf_floorf16: it is not in the record");
}

#[test]
fn functions_of_a_later_imf_are_compared_by_their_digests() {
    let folder = folder_after(&["check fmaxf sqrtf --on host/vendor --record c"]);
    forge(&folder, "c", "a", |it| it.entries[1].symbol = "__imf_later".into());
    forge(&folder, "a", "b", |it| it.entries.swap(0, 1));
    imf_in(&folder, "compare a b").exits(0).prints("Identical on the 2 functions");
    forge(&folder, "b", "b", |it| results(it).results = Default::default());
    imf_in(&folder, "compare a b").exits(1).prints("this imf does not have the function");
    imf_in(&folder, "compare a host").exits(0).prints("host: skipped __imf_later");
}

#[test]
fn a_record_that_holds_a_failure_is_never_identical() {
    let folder = folder_after(&["check ceilf16 floorf16 --on host --record good"]);
    forge(&folder, "good", "bad", |it| {
        it.entries[0].failures.push("FAILED as PTX: planted".into())
    });
    let run = |line: &str| imf_in(&folder, &format!("compare {line}"));
    for sides in ["good bad", "bad bad", "bad host", "good bad --only floorf16"] {
        let ran =
            run(&format!("{sides} --html page")).exits(1).prints("Failed, with no difference");
        assert!(!ran.warns("bad failed the suite").stdout.contains("Identical"));
        let page = String::from_utf8(bytes(&folder, "page")).unwrap();
        assert!(page.contains(r#"{"identical":false,"verdict":"Failed, "#));
        let found = run(&format!("{sides} --format json")).exits(1).json();
        assert_eq!(found["identical"], false);
        assert_eq!(found["failed"][0], json!({"side": "bad", "functions": ["__imf_ceilf16"]}));
    }
    run("good bad").prints("bad: FAILED as PTX: planted");

    // Of a vendor's library, a failure is a call of the sweep in which it is not imf.
    forge(&folder, "bad", "vendor", |it| it.origin.side = "host/vendor".parse().unwrap());
    run("vendor vendor").exits(0);
    run("vendor good").exits(1).prints("but differ in the sweep");
}

#[test]
fn a_function_with_only_a_verdict_is_compared_by_it() {
    let folder = folder_after(&["check ceilf16 --on host --record math"]);
    forge(&folder, "math", "passed", |it| {
        (it.entries[0].symbol, it.entries[0].content) = ("__imf_warp".into(), Content::Checked {});
    });
    forge(&folder, "passed", "failed", |it| it.entries[0].failures.push("FAILED: lane 3".into()));
    forge(&folder, "passed", "skipped", |it| it.entries[0].content = Content::Skipped("no".into()));
    let run = |line: &str| imf_in(&folder, &format!("compare {line}"));
    run("passed passed skipped passed").exits(2).warns("skipped has no function in common");
    run("passed passed").exits(0).prints("Identical on the 1 function");
    run("passed failed").exits(1).prints("__imf_warp: the suite failed").prints("lane 3");
    run("failed failed").exits(1);
    run("passed skipped").exits(2).prints("Nothing was compared");
}

#[test]
fn results_on_a_file_that_are_not_the_recorded_ones_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("cases"), "expf 1\nsqrtf 2\n").unwrap();
    imf_in(&folder, "compare host --file cases --record good").exits(0);
    imf_in(&folder, "compare good host --file cases").exits(0);
    forge(&folder, "good", "bad", |it| results(it).results = Default::default());
    let ran = imf_in(&folder, "compare bad host --file cases").exits(2);
    ran.warns("cannot be restored for 1 function (__imf_expf)").prints("Incomplete");
}

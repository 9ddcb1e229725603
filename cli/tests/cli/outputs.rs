//! What a page, a record or a file of digests may replace.

use std::fs;
use std::os::unix::fs::symlink;

use tempfile::TempDir;

use crate::records::{folder_after, forge};
use crate::{Ran, command, imf_in};

const RECORD: &str = "check ceilf16 --on host --record";
const PAGE: &str = "compare a b --html";
const DIGESTS: &str = "check ceilf16 --on host --save-digests";
const MERGE: &str = "merge a --out";
const OWN_RECORD: &str = "compare host --file cases --record";

fn folder() -> TempDir {
    let folder = folder_after(&[&format!("{RECORD} a"), &format!("{RECORD} b")]);
    fs::write(folder.path().join("cases"), "popc\t1\t1\n").unwrap();
    folder
}

#[track_caller]
fn assert_keeps(folder: &TempDir, line: &str, name: &str, cause: &str) {
    let earlier = fs::read(folder.path().join(name)).unwrap();
    imf_in(folder, &format!("{line} {name}")).refuses(cause);
    assert!(fs::read(folder.path().join(name)).unwrap() == earlier);
}

#[test]
fn an_output_replaces_only_its_own_kind_unless_it_is_forced() {
    let folder = folder();
    let kinds = [("record", RECORD), ("page", PAGE), ("digests", DIGESTS)];
    for (name, line) in kinds {
        fs::write(folder.path().join(name), "").unwrap();
        imf_in(&folder, &format!("{line} {name}")).exits(0);
    }
    fs::write(folder.path().join("other"), "popc\t1\t1\n").unwrap();
    for (own, line) in kinds.into_iter().chain([("record", MERGE), ("record", OWN_RECORD)]) {
        for name in ["record", "page", "digests", "other"].into_iter().filter(|&name| name != own) {
            assert_keeps(&folder, line, name, &format!("will not replace {name}: it is not"));
        }
        imf_in(&folder, &format!("{line} {own}")).exits(0);
        fs::write(folder.path().join("forced"), "<html>mine</html>").unwrap();
        assert_keeps(&folder, line, "forced", "--force");
        imf_in(&folder, &format!("{line} forced --force")).exits(0);
        assert_eq!(
            fs::read(folder.path().join("forced")).unwrap(),
            fs::read(folder.path().join(own)).unwrap()
        );
    }
}

#[test]
fn a_record_replaces_only_one_whose_devices_it_has() {
    let folder = folder();
    forge(&folder, "a", "gpu", |it| it.origin.device = "NVIDIA H100".into());
    forge(&folder, "a", "vendor", |it| it.origin.side = "host/vendor".parse().unwrap());
    forge(&folder, "a", "updated", |it| it.origin.driver = "an older one".into());
    let whole = fs::read(folder.path().join("gpu")).unwrap();
    fs::write(folder.path().join("cut"), &whole[..whole.len() - 9]).unwrap();
    for line in [RECORD, MERGE, OWN_RECORD] {
        assert_keeps(&folder, line, "gpu", "it holds imf on NVIDIA H100");
        assert_keeps(&folder, line, "vendor", "the new record would lack");
        assert_keeps(&folder, line, "cut", "it is truncated");
    }
    imf_in(&folder, &format!("{RECORD} updated")).exits(0);
    imf_in(&folder, &format!("{RECORD} gpu --force")).exits(0);
}

#[test]
fn not_even_a_forced_output_goes_where_an_input_or_another_output_is() {
    let folder = folder();
    let path = |name: &str| folder.path().join(name);
    symlink("a", path("soft")).and_then(|()| fs::hard_link(path("a"), path("hard"))).unwrap();
    for name in ["./a", "soft", "hard"] {
        for line in ["compare a b --force --html", "merge a --force --out"] {
            assert_keeps(&folder, line, name, "it is also an input");
        }
    }
    symlink(".", path("here")).and_then(|()| symlink("here/new", path("dangling"))).unwrap();
    for name in ["new", "./new", "here/new", "dangling"] {
        for line in [format!("{OWN_RECORD} new --html"), format!("{RECORD} new --save-digests")] {
            imf_in(&folder, &format!("{line} {name} --force")).refuses("another output goes there");
        }
    }
    let line = format!("{RECORD} new --exhaustive --save-digests new.partial");
    imf_in(&folder, &line).refuses("another output goes there");
    assert!(!path("new").exists());

    let mut page = command(&format!("{PAGE} both"));
    let page = page.current_dir(&folder).stdout(fs::File::create(path("both")).unwrap());
    Ran::of(page).refuses("redirected there");
    imf_in(&folder, &format!("{RECORD} dangling")).exits(0);
    assert!(path("dangling").is_symlink() && path("new").is_file());
}

#[test]
fn shards_of_format_version_1_merge_over_their_earlier_record() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["shard-1.imf", "shard-2.imf", "merged.imf"] {
        fs::copy(format!("../compare/tests/version-1/{name}"), folder.path().join(name)).unwrap();
    }
    let merged = || fs::read(folder.path().join("merged.imf")).unwrap();
    let earlier = merged();
    imf_in(&folder, "merge shard-2.imf shard-1.imf --out merged.imf").exits(0);
    assert!(merged() == earlier);
}

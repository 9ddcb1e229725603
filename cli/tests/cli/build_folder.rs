//! What `imf build` does to the files that its folder already has.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Ran;

/// Builds into `folder` from a shell that has run `setup`, with no toolkit in its environment.
fn build(folder: &Path, setup: &str, pattern: &str) -> Ran {
    let script = format!("{setup}\nexec \"$0\" build {pattern} --out .");
    let mut shell = Command::new("/bin/sh");
    Ran::of(shell.env_clear().current_dir(folder).args(["-c", &script, env!("CARGO_BIN_EXE_imf")]))
}

fn contents(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| contents(&entry.unwrap().path())).collect(),
        Err(_) => [(path.to_owned(), fs::read(path).unwrap())].into(),
    }
}

/// A limit on a file's size fails a write in its middle, or kills the program there.
#[test]
fn a_failed_write_or_a_kill_leaves_the_earlier_files_whole() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    build(folder, "", "logf").exits(0);
    let earlier = contents(folder);

    build(folder, "trap '' XFSZ; ulimit -f 16", "fadd_rd").refuses("cannot write");
    assert!(contents(folder) == earlier);

    assert_eq!(build(folder, "ulimit -c 0; ulimit -f 16", "fadd_rd").status, None);
    let later = contents(folder);
    assert!(earlier.iter().all(|(path, bytes)| later.get(path) == Some(bytes)));
    build(folder, "", "fadd_rd").exits(0).prints("removed ./include/imf/exp-log.cuh");
}

#[test]
fn a_build_removes_nothing_that_it_did_not_write() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("out");
    let write = |path: &str, text: &str| {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    };
    let mine = ["notes.txt", "include/imf/bessel.cuh", "lib/.imf-mine", "include/imf/exp-log.cuh"];
    mine.iter().chain(&["lib/imf.fatbin"]).for_each(|path| write(path, "mine"));
    let ran = build(&folder, "", "logf --force").exits(0);
    if ran.stdout.contains("skipped ./lib/imf.fatbin") {
        ran.prints("kept ./lib/imf.fatbin");
        assert_eq!(fs::read(folder.join("lib/imf.fatbin")).unwrap(), b"mine");
    }

    // One file of that build is edited, and its manifest is made to name an empty file outside.
    write("include/imf/exp-log.cuh", "mine");
    write("../outside", "");
    let manifest = fs::read_to_string(folder.join("share/imf/manifest.tsv")).unwrap();
    write("share/imf/manifest.tsv", &(manifest + "../outside\t0\t00000000\n"));
    build(&folder, "", "fadd_rd").exits(0);
    for path in mine {
        assert_eq!(fs::read(folder.join(path)).unwrap(), b"mine", "{path}");
    }
    assert!(root.path().join("outside").exists());
}

#[test]
fn a_build_replaces_only_what_a_build_wrote() {
    let root = tempfile::tempdir().unwrap();
    let (folder, manifest) = (root.path(), "share/imf/manifest.tsv");
    let refused = |path: &str| {
        let before = contents(folder);
        build(folder, "", "popc").warns("--force").refuses(&format!("cannot write ./{path}: it"));
        assert!(contents(folder) == before);
        build(folder, "", "fabsf --force").exits(0);
    };
    fs::create_dir(folder.join("src")).unwrap();
    fs::write(folder.join("src/imf.c"), "mine").unwrap();
    refused("src/imf.c");
    fs::write(folder.join("include/imf.h"), "edited").unwrap();
    refused("include/imf.h");
    fs::rename(folder.join("src/imf.cl"), folder.join("moved.cl")).unwrap();
    std::os::unix::fs::symlink("../moved.cl", folder.join("src/imf.cl")).unwrap();
    refused("src/imf.cl");

    // Nothing is lost where the new bytes are the old, as after a kill before the manifest.
    fs::remove_file(folder.join(manifest)).unwrap();
    build(folder, "", "fabsf").exits(0);
    fs::write(folder.join(manifest), "mine\n").unwrap();
    build(folder, "", "fabsf").refuses(manifest);
}

//! `--library`, with shared libraries that are wrong in each way.

use std::fs::{self, File};
use std::io::Read;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::{TempDir, tempdir};

use crate::{Ran, command, imf_in, shared_library};

const RIGHT: &str = "float __imf_fadd_rn(float a, float b) { return a + b; }\n";
const WRONG: &str = "float __imf_fadd_rn(float a, float b) { return a - b; }\n";

fn folder_with(source: &str) -> TempDir {
    let folder = tempdir().unwrap();
    shared_library(&folder, "x.so", source, &[]);
    folder
}

#[test]
fn a_crash_hides_nothing_before_it_or_after_it() {
    let folder = folder_with(
        "float __imf_fadd_rd(float a, float b) { return a + b; }
         float __imf_fadd_rn(float a, float b) { __builtin_trap(); }
         float __imf_fadd_ru(float a, float b) { __builtin_exit(0); }
         float __imf_fadd_rz(float a, float b) { return a + b; }",
    );
    let ran = imf_in(&folder, "check fadd_r? --library x.so").exits(3).never_prints("passed in");
    let ran = ran.warns("in __imf_fadd_rn: ").warns("signal").warns("in __imf_fadd_ru: ");
    let ran = ran.prints("FAILED as library: __imf_fadd_rd").prints("not checked: 2 of 4");
    ran.prints("FAILED as library: __imf_fadd_rz");
    imf_in(&folder, "bench fadd_rn --library x.so").exits(3).warns("signal");
}

#[test]
fn a_library_that_does_not_load_fails() {
    for (source, cause) in [
        ("extern int absent; int *user = &absent;", "undefined symbol: absent"),
        ("__attribute__((constructor)) void load(void) { __builtin_abort(); }", "SIGABRT"),
    ] {
        let folder = folder_with(&format!("{RIGHT}{source}"));
        for name in ["check", "bench"] {
            imf_in(&folder, &format!("{name} fadd_rn --library x.so")).exits(3).warns(cause);
        }
    }
}

#[test]
fn a_library_that_is_cut_short_or_exports_nothing_is_refused() {
    let folder = folder_with(RIGHT);
    let bytes = fs::read(folder.path().join("x.so")).unwrap();
    for length in [0, 1000, bytes.len() / 2, bytes.len() - 1] {
        fs::write(folder.path().join("cut.so"), &bytes[..length]).unwrap();
        imf_in(&folder, "check fadd_rn --library cut.so").refuses("cut.so: it is cut short");
    }
    shared_library(&folder, "hidden.so", RIGHT, &["-fvisibility=hidden"]);
    imf_in(&folder, "check fadd_rn --library hidden.so").refuses("it has no function called");
}

#[test]
fn each_library_must_be_checked_somewhere() {
    let folder = folder_with(&format!(
        "{RIGHT}__attribute__((constructor)) void greet(void) {{ __builtin_printf(\"1 hello\"); }}"
    ));
    fs::write(folder.path().join("x.ptx"), "__imf_popc").unwrap();
    let ran = imf_in(&folder, "check fadd_rn --library x.so --library x.ptx").exits(3);
    ran.prints("host with x.so: passed").warns("nothing of x.ptx was checked");
    imf_in(&folder, "check popc --library x.so").exits(3).prints("the library does not define it");
    imf_in(&folder, "bench popc --library x.so").exits(3).warns("nothing of x.so was timed");
}

#[test]
fn the_named_file_is_checked_whatever_its_soname() {
    let folder = tempdir().unwrap();
    for (name, source) in [("libimf.so", RIGHT), ("bad.so", WRONG), ("good.so", RIGHT)] {
        shared_library(&folder, name, source, &["-Wl,-soname,libimf.so"]);
    }
    let check = |name: &str| {
        let mut command = command(&format!("check fadd_rn --library {name}"));
        Ran::of(command.current_dir(&folder).env("LD_LIBRARY_PATH", folder.path()))
    };
    check("bad.so").exits(1);
    fs::rename(folder.path().join("bad.so"), folder.path().join("libimf.so")).unwrap();
    check("good.so").exits(0);
}

/// A library that forks and hangs, with the pipe `alive` open in both processes. Its reader thus
/// meets the end only when neither is left.
fn hanging() -> TempDir {
    let folder = folder_with(
        r#"#include <fcntl.h>
           #include <unistd.h>
           float __imf_fadd_rd(float a, float b) { return a + b; }
           float __imf_fadd_rn(float a, float b) {
             int pipe = open("alive", O_WRONLY);
             if (fork()) write(pipe, "1", 1);
             sleep(100);
             write(pipe, "outlived", 8);
             _exit(0);
           }"#,
    );
    Ran::of(Command::new("mkfifo").arg("alive").current_dir(&folder)).exits(0);
    folder
}

#[test]
fn a_hang_ends_at_the_limit_or_with_the_program_and_leaves_no_process() {
    let folder = hanging();
    for signal in [None, Some(Signal::KILL), Some(Signal::TERM)] {
        let limit = if signal.is_none() { "--timeout 5" } else { "" };
        let mut command = command(&format!("check fadd_rd fadd_rn --library x.so {limit}"));
        command.current_dir(&folder).env("TMPDIR", folder.path());
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut pipe = File::open(folder.path().join("alive")).unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        signal.iter().for_each(|&signal| kill_process(Pid::from_child(&child), signal).unwrap());
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!(std::io::read_to_string(pipe).unwrap(), "");
        if signal.is_none() {
            let ran = ran.exits(3).warns("in __imf_fadd_rn: no progress for 5 s; --timeout raises");
            ran.prints("FAILED as library: __imf_fadd_rd");
        }
    }
}

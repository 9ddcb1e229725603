//! Drivers that crash, hang, fail, refuse SPIR-V or lack a format.

mod faulty;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use faulty::Faulty;
use imf_needs::needs;

use crate::{Ran, command, shared_library};

#[test]
fn a_driver_that_crashes_or_fails_to_build_costs_only_its_own_results() {
    let folder = tempfile::tempdir().unwrap();
    let source = "__attribute__((constructor)) void load(void) { __builtin_abort(); }";
    shared_library(&folder, "libOpenCL.so.1", source, &[]);
    let run = |line| {
        let environment = ["LD_LIBRARY_PATH", "PATH"].map(|name| (name, folder.path()));
        Ran::of(command(line).current_dir(&folder).envs(environment))
    };

    let crash = "its driver crashed (signal: 6";
    run("check ceilf16").exits(3).prints("host: passed").warns(crash);
    run("eval fabsf -1 --on all").exits(3).prints("host: 1").warns(crash);
    run("devices").exits(3).prints("fuses fma").prints(&format!("opencl: FAILED: {crash}"));
    run("check fabsf --on opencl,host --record r")
        .exits(3)
        .warns(crash)
        .prints("recorded host in r");
    run("compare r all").exits(3).warns(crash).prints("no difference in the 1 function");

    // The C library's side is built with `cc`, well after its device has opened.
    let cc = folder.path().join("cc");
    fs::write(&cc, "#!/bin/sh\necho no room >&2; exit 1\n").unwrap();
    fs::set_permissions(&cc, fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(folder.path().join("cases"), "fabsf -1").unwrap();
    for line in ["compare r host/vendor host", "compare host host/vendor host --file cases"] {
        run(line).exits(3).warns("no room").prints("no difference in the 1 function");
    }
    run("compare host/vendor host --only fabsf")
        .exits(3)
        .prints("skipped __imf_fabsf: no other side is left");
}

#[test]
fn every_command_gives_up_on_a_driver_that_hangs() {
    let folder = tempfile::tempdir().unwrap();
    let source =
        "#include <unistd.h>\n__attribute__((constructor)) void load(void) { sleep(100); }";
    shared_library(&folder, "libOpenCL.so.1", source, &[]);
    std::thread::scope(|scope| {
        for line in [
            "devices",
            "eval fabsf 1 --on opencl",
            "check fabsf --on opencl",
            "check syncthreads --on opencl",
            "compare opencl opencl --only fabsf",
            "bench fabsf --on opencl",
        ] {
            let mut command = command(&format!("{line} --timeout 1"));
            command.env("LD_LIBRARY_PATH", folder.path());
            scope.spawn(move || {
                let Ran { stdout, stderr, .. } = Ran::of(&mut command).exits(3);
                assert!((stdout + &stderr).contains("no progress for 1 s"), "{line}: {stderr}");
            });
        }
    });
}

#[needs("with-tools")]
#[test]
fn a_device_that_opened_and_then_failed_is_never_skipped() {
    let driver = Faulty::new();
    fs::write(driver.path("cases"), "popc 1").unwrap();
    let (dies, fails) = ("abort clEnqueueNDRangeKernel 0", "fail clEnqueueNDRangeKernel 0");
    for (fault, line) in [
        (fails, "check popc"),
        (dies, "check syncthreads"),
        (dies, "eval popc 1 --on all"),
        (fails, "bench popc --on all"),
    ] {
        driver
            .run(fault, line)
            .exits(3)
            .warns("error: opencl:0: ")
            .never_prints("opencl:0: passed");
    }
    for (fault, inputs) in [(dies, "--only popc"), (fails, "--file cases")] {
        let ran = driver.run(fault, &format!("compare host all {inputs} --format json"));
        assert_eq!(ran.exits(3).json()["identical"], false);
    }
}

#[needs("with-tools")]
#[test]
fn a_driver_that_refuses_spirv_runs_the_source_and_says_so() {
    let driver = Faulty::new();
    let run = |line| {
        let ran = driver.run("fail clCompileProgram 0", line).exits(0);
        ran.warns("opencl:0 runs imf.cl, since the driver refused SPIR-V")
    };
    run("eval fadd_rd 1 -1e-10 --on opencl").prints("0x3f7fffff");
    run("compare host opencl --only ceilf16").prints("Identical");
    run("bench popc --on opencl").prints("__imf_popc");
    let ran = run("check ceilf16 --on opencl").prints("OpenCL C: 1 passed");
    ran.prints("SPIR-V: 0 passed").prints("1 skipped: the driver refused it");
}

#[needs("with-tools")]
#[test]
fn what_a_device_lacks_is_skipped_with_the_reason() {
    let driver = Faulty::new();
    let run = |line| driver.run("lack cl_khr_fp64 0", line);
    let why = "the device has no f64";
    run("check dadd_rn").exits(0).prints(why).never_prints("opencl:0: passed");
    run("check dadd_rn --on opencl").exits(3).prints(why);
    run("eval dadd_rn 1 2 --on opencl").exits(3).prints(why);
    run("bench dadd_rn --on opencl").exits(3).prints(why);
    run("compare all --only dadd_rn").never_prints("Identical").prints(why).exits(2);
    run("check dadd_rn --on opencl --shard 1/2 --record s1").exits(0).never_prints("passed in");
    run("check dadd_rn --on opencl --shard 2/2 --record s2").exits(0);
    run("merge s1 s2 --out all").exits(3).warns("nothing ran in any shard");
}

#[needs("with-tools")]
#[test]
fn shards_cover_the_sync_functions_and_keep_their_failures() {
    let driver = Faulty::new();
    let check = |fault, more: &str| {
        driver.run(fault, &format!("check ceilf16 nvvm_read_ptx_sreg_tid_x --on opencl {more}"))
    };
    check("", "--shard 1/2 --record s1").exits(0).never_prints("imf-sync");
    check("", "--shard 2/2 --record s2").exits(0).prints("imf-sync.cl: 1 passed");
    driver.run("", "merge s1 s2 --out good").exits(0).prints("2 functions");
    driver.run("", "compare good good").exits(0).prints("Identical on the 2 functions");
    driver.run("", "check ceilf16 syncthreads --on opencl --shard 1/2 --record other").exits(0);
    driver.run("", "merge other s2 --out mixed").refuses("shards of different functions");

    // The first read is the probe's, and two for each of three forms tell what its program has.
    check("garble clEnqueueReadBuffer 7", "--shard 2/2 --record s2").exits(1);
    let failure = "FAILED as imf-sync.spv: __imf_nvvm_read_ptx_sreg_tid_x";
    driver.run("", "merge s1 s2 --out bad").exits(1).prints(failure);
    driver.run("", "compare bad host").exits(1).prints(failure);
}

#[needs("with-tools")]
#[test]
fn a_crash_among_the_effects_keeps_the_record_of_the_values() {
    let driver = Faulty::new();
    let run = |modules: u32, more| {
        let fault = format!("abort clCreateProgramWithIL {modules}");
        driver.run(&fault, &format!("check ceilf16 {more} --on opencl --record r"))
    };
    let of_the_value = (0..20).find(|&modules| run(modules, "").status == Some(0)).unwrap();
    run(of_the_value, "syncthreads").exits(3).prints("recorded opencl:0");
    let ran = driver.run("", "compare r host").exits(1);
    ran.prints("__imf_syncthreads: the device failed");
}

#[needs("with-tools")]
#[test]
fn a_comparison_keeps_what_a_device_gave_before_it_failed() {
    let driver = Faulty::new();
    let line = "compare host opencl/builtins --only expf,logf --format json";
    let found = driver.run("abort clEnqueueNDRangeKernel 1", line).exits(3).json();
    let states = [0, 1].map(|place| &found["functions"][place]["state"]);
    assert_eq!(states, ["differs", "not_compared"]);
}

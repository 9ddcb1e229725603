//! What every command shares.

use crate::{Ran, command, file_of, imf};

#[test]
fn the_version_carries_the_numerics_version() {
    imf("--version")
        .exits(0)
        .prints(&format!("numerics version {}", imf_catalogue::NUMERICS_VERSION));
}

#[test]
fn every_command_has_help() {
    for name in ["build", "list", "show", "devices", "eval", "check", "bench"] {
        imf("--help").exits(0).prints(name);
        imf(&format!("{name} -h")).exits(0).prints(&format!("Usage: imf {name}"));
    }
    imf("").refuses("Usage");
    imf("chek").refuses("check");
}

#[test]
fn a_bad_pattern_or_device_is_refused_before_any_work() {
    for name in ["list", "check --on cuda:99", "bench --on cuda:99"] {
        imf(&format!("{name} sqrtf fad_rd")).refuses("nearest: fadd_rd");
        imf(&format!("{name} zz*")).refuses("no function matches `zz*`");
    }
    for name in ["check", "bench", "eval sqrtf 4"] {
        imf(&format!("{name} --on tpu")).refuses("tpu");
        imf(&format!("{name} --on host,cuda:x")).refuses("cuda:x");
    }
}

#[test]
fn a_missing_device_that_is_named_is_status_3() {
    for line in ["check sqrtf", "bench sqrtf", "eval sqrtf 4"] {
        for device in ["cuda:99", "opencl:99"] {
            let ran = imf(&format!("{line} --on {device}")).exits(3);
            assert_eq!(ran.warns(&format!("error: {device}: ")).stdout, "");
        }
    }
}

#[test]
fn devices_lists_the_host_and_then_each_api() {
    let ran = imf("devices").exits(0).prints("probe: keeps subnormals, fuses fma");
    assert!(ran.prints("\ncuda:").prints("\nopencl:").stdout.starts_with("host: "));
}

#[test]
fn a_closed_pipe_changes_no_status() {
    let late_difference = "popc 0x1\npopc 0x1 0x1\n".repeat(30_000) + "popc 0x1 0x2\n";
    for (line, status) in [
        ("list", 0),
        ("show logf", 0),
        ("--help", 0),
        ("--version", 0),
        ("--no-such-option", 2),
        ("devices", 0),
        ("eval sqrtf 4", 0),
        ("bench fabsf --on host", 0),
        ("build fabsf", 0),
        ("check fabsf --on host", 0),
        ("compare host host --only fabsf", 0),
        ("eval --file - --format bits", 1),
        ("show nothing", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let (mut command, folder) = (command(line), tempfile::tempdir().unwrap());
        command.current_dir(&folder);
        command.stdin(file_of(&late_difference)).stderr(writer.try_clone().unwrap());
        Ran::of(command.stdout(writer)).exits(status);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Ran::of(command("eval sqrtf 4").stdout(full)).refuses("cannot write the output");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn eval_on_the_host_looks_for_no_driver() {
    let libraries = |line| Ran::of(command(line).env("LD_DEBUG", "libs")).stderr;
    assert!(libraries("eval sqrtf 4 --on cuda:99").contains("libcuda"));
    let on_host = libraries("eval sqrtf 4");
    assert!(!on_host.contains("libcuda") && !on_host.contains("libOpenCL"), "{on_host}");
}

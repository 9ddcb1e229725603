//! `imf.c` and its array functions, in each instruction set.

use std::fs;

use imf_needs::needs;

use crate::{Ran, command};

/// Each width of lane, way to read a table, conversion and kind of result, lanes that leave, loops,
/// and sides that a whole block skips.
const SAMPLE: &str = "expf log sincosf powf erf tanhf fmodf frexp float2int_ru ull2float_rn clz \
                      float2half_rn floor fast_expf ipow ynf";

fn check(names: &str, compiler: &str, runner: &str) -> Ran {
    let mut check = command(&format!("check {names} --on host"));
    Ran::of(check.env("IMF_CC", compiler).env("IMF_RUNNER", runner))
}

fn all_passed(set: &str, names: &str) -> String {
    format!("C and its arrays, {set}: {} passed", names.split_whitespace().count())
}

#[test]
fn each_instruction_set_of_this_processor_has_the_committed_digests() {
    let ran = check(SAMPLE, "cc", "").exits(0).prints(&all_passed("portable", SAMPLE));
    #[cfg(target_arch = "x86_64")]
    for (set, is_there) in [
        ("avx2", is_x86_feature_detected!("avx2")),
        ("avx512", is_x86_feature_detected!("avx512vl")),
    ] {
        assert_eq!(ran.stdout.contains(&all_passed(set, SAMPLE)), is_there, "{ran:?}");
    }
}

#[needs("aarch64-linux-gnu-gcc", "qemu-aarch64")]
#[test]
fn so_has_neon() {
    let names = "expf log tanhf float2int_ru floor logf16 ipow";
    let ran = check(names, "aarch64-linux-gnu-gcc -static", "qemu-aarch64");
    ran.exits(0).prints(&all_passed("neon", names));
}

#[needs("clang-19")]
#[test]
fn clang_gives_the_same_bits_under_fast_flags() {
    let names = "expf log tanhf";
    let ran = check(names, "clang-19 -O3 -march=native -ffp-contract=fast", "");
    ran.exits(0).prints(&all_passed("portable", names));
}

#[test]
fn a_wrong_kernel_fails_its_own_forms_alone() {
    let folder = tempfile::tempdir().unwrap();
    let compiler = folder.path().join("spoil");
    let script =
        "[ ! -f imf.c ] || sed -i 's/IMF_32(0x7fffffff)/IMF_32(0x7ffffffe)/' imf.c; exec cc \"$@\"";
    fs::write(&compiler, format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(&compiler, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let ran = check("fabsf", compiler.to_str().unwrap(), "").exits(1);
    ran.prints("__imf_fabsf_array").prints(&all_passed("portable", "fabsf"));
}

#[test]
fn a_compiler_that_was_named_must_exist() {
    check("fabsf", "no-such-cc", "").exits(3).warns("no-such-cc");
}

#[test]
fn the_arrays_of_norm_lie_end_to_end() {
    let folder = tempfile::tempdir().unwrap();
    crate::imf_in(&folder, "build normf --out dist").exits(0);
    let main = "#include <imf.h>\nint main(void) { float x[] = {3, 4, 5, 12};\n\
                __imf_normf_array(2, 2, x, x); return x[0] != 5 || x[1] != 13; }";
    fs::write(folder.path().join("main.c"), main).unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "cc -Idist/include main.c dist/src/imf.c -lm && ./a.out"]);
    Ran::of(shell.current_dir(&folder)).exits(0);
}

//! Warp operations, atomics and reductions in each command.

use crate::{imf, imf_in};

#[test]
fn list_has_a_row_for_each_export() {
    let ran =
        imf("list nvvm_atom_cas_gen_us sqrtf --format tsv").exits(0).prints("\n__imf_sqrtf\t");
    let rows =
        ran.stdout.lines().filter(|row| row.contains("\tnvvm-atomic\t(u16*, u16, u16) -> u16\t"));
    let names = Vec::from_iter(rows.map(|row| row.split('\t').next().unwrap()));
    assert_eq!(
        names,
        ["", "_global", "_local"].map(|space| format!("__imf_nvvm_atom_cas_gen_us{space}"))
    );
    assert_eq!(imf("list sync").exits(0).stdout.lines().count(), 338 + 2 * 136 + 20);
    imf("list nvvm_shfl_sync_dwon_i32").refuses("nearest: nvvm_shfl_sync_down_i32");
}

#[test]
fn show_prints_the_forms_that_exist() {
    imf("show nvvm_redux_sync_umax --as ptx --arch sm_80").exits(0).prints("redux.sync.max.u32");
    imf("show nvvm_redux_sync_umax --as ptx").exits(0).prints("shfl.sync.bfly");
    imf("show __imf_syncthreads --as spirv").exits(0).prints("OpControlBarrier");
    imf("show nvvm_atom_or_gen_i_local --as c").exits(0).prints("__local");
    imf("show multimem_red_release_sys_min_s64 --as ptx").exits(0).prints(".target sm_90");
    imf("show multimem_red_release_sys_min_s64 --as spirv").refuses("_each");
    imf("show syncthreads --as llvm").refuses("use --as ir, ptx, spirv or c");
}

#[test]
fn a_single_call_has_no_value() {
    for line in [
        "eval nvvm_activemask",
        "bench nvvm-warp",
        "compare host host --only sync",
        "check syncthreads --no-suite --record never",
    ] {
        imf(line).refuses("one call has no value of its own");
    }
}

#[test]
fn the_host_checks_none_of_them() {
    imf("check fabsf syncthreads --on host").exits(0).prints("host: skipped: warps, atomics");
    imf("check syncthreads --on host").exits(3).warns("the host has no warps");
    imf("check syncthreads --on opencl:99").exits(3).warns("error: opencl:99: ");
}

#[test]
fn build_writes_their_files_only_if_one_is_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let ptx = || std::fs::read_to_string(folder.path().join("dist/lib/imf-sync.ptx"));
    imf_in(&folder, "build syncthreads").exits(0).prints("imf-sync-sycl.o");
    assert_eq!(ptx().unwrap().matches(".visible .func").count(), 1);
    imf_in(&folder, "build fabsf").exits(0);
    assert!(ptx().is_err());
}

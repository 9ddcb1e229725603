//! Which forms have libdevice's names, and what they call.

use std::fs;
use std::process::Command;

use imf_catalogue::select;
use imf_host_tests::tools::{run, tool};
use imf_needs::needs;
use imf_package::{Flavour, Options, Ptx, files, llvm_source};
use tempfile::TempDir;

use super::write_library;

#[test]
fn no_form_that_is_linked_beside_libdevice_has_its_names() {
    let chosen = select(&["__nv_fsqrt_rd"]).unwrap();
    let holding = |nv_names| {
        let mut built = files(&chosen, &Options { nv_names, ..Options::default() });
        built.retain(|file| String::from_utf8_lossy(&file.bytes).contains("__nv_fsqrt_rd"));
        Vec::from_iter(built.into_iter().map(|file| file.path.display().to_string()))
    };
    let always = [
        "lib/imf-nvptx.ll",
        "lib/imf-libdevice.bc",
        "lib/imf-libdevice-fast.bc",
        "lib/imf-spir.ll",
    ];
    assert_eq!(holding(false), always);
    assert_eq!(holding(true), [&["lib/imf.spv"][..], &always].concat());
    let for_libnvvm = llvm_source(&chosen, Flavour::Nvvm(Ptx::OLDEST));
    assert!(for_libnvvm.contains("__imf_sqrtf_rd") && !for_libnvvm.contains("__nv_"));
}

#[needs("llc-22")]
#[test]
fn llvm_22_accepts_both_files_with_all_the_names() {
    let dist = TempDir::new().unwrap();
    write_library(dist.path());
    for file in ["lib/imf-nvptx.ll", "lib/imf-spir.ll"] {
        let text = run(Command::new("opt-22").current_dir(&dist).args(["-S", file]));
        let defined = Vec::from_iter(text.lines().filter(|line| line.starts_with("define")));
        assert_eq!(defined.iter().filter(|line| line.contains("@__nv_")).count(), 349);
        for signature in ["i16 @__nv_float2half_rn(float ", "float @__nv_half2float(i16 "] {
            assert!(defined.iter().any(|line| line.contains(signature)), "{file}: {signature}");
        }
    }
}

/// NVIDIA's assembler would convert the number if the store read the 64-bit register.
#[needs("llc-22")]
#[test]
fn the_low_word_of_a_result_is_stored_from_a_register_of_its_own() {
    let (mut llc, work) = (tool("llc-22"), TempDir::new().unwrap());
    let chosen = select(&["dadd_rd", "double2loint"]).unwrap();
    let caller = "define void @caller(double %x, ptr %to) {
        %sum = call double @__nv_dadd_rd(double %x, double %x)
        %low = call i32 @__nv_double2loint(double %sum)
        store i32 %low, ptr %to
        ret void }";
    let module = llvm_source(&chosen, Flavour::Nvptx(Ptx::OLDEST)) + caller;
    fs::write(work.path().join("a.ll"), module).unwrap();
    run(Command::new("opt-22").current_dir(&work).args(["-O2", "a.ll", "-o", "a.bc"]));
    let ptx = run(llc.current_dir(&work).args(["-mcpu=sm_90", "a.bc", "-o", "-"]));
    let store = ptx.lines().find(|line| line.contains("st.b32")).unwrap();
    assert!(store.contains("], %r") && !store.contains("], %rd"), "{store}");
}

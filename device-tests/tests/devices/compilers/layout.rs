//! Where LLVM puts a function's common path.

use std::fs;
use std::process::Command;

use imf_catalogue::select;
use imf_host_tests::tools::{run, tool};
use imf_needs::needs;
use imf_package::{Flavour, Ptx, llvm_source};
use tempfile::TempDir;

/// `ptxas` makes two branches of a path that lies between the test and the join.
#[needs("llc-22")]
#[test]
fn the_likely_arm_stays_ahead_of_its_test() {
    let (mut llc, work) = (tool("llc-22"), TempDir::new().unwrap());
    let module = llvm_source(&select(&["coshf"]).unwrap(), Flavour::Nvptx(Ptx::OLDEST));
    fs::write(work.path().join("a.ll"), &module).unwrap();
    run(Command::new("opt-22").current_dir(&work).args(["-O3", "a.ll", "-o", "a.bc"]));
    let ptx = run(llc.current_dir(&work).args(["-mcpu=sm_90", "a.bc", "-o", "-"]));
    let fmas_before = |text: &str, end: &str| {
        let body = text.split_once("__imf_coshf(").unwrap().1;
        body.split_once(end).unwrap().0.matches("fma.rn.f32").count()
    };
    let ahead = fmas_before(&ptx, " bra");
    assert_eq!(ahead, fmas_before(&module, "\nelse"), "{ptx}");
    assert!(ahead > 5, "{ptx}");
}

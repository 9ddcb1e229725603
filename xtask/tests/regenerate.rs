//! `cargo xtask regenerate`, on a checkout of its own.

use std::fs;
use std::process::Command;

#[test]
fn a_check_finds_a_stale_file_and_only_a_run_rewrites_it() {
    let root = tempfile::tempdir().unwrap();
    let status = |options: &[&str]| {
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        xtask.arg("--root").arg(root.path()).args(["regenerate", "reference"]).args(options);
        xtask.output().unwrap().status.code()
    };
    let page = root.path().join("docs/reference.md");
    assert_eq!([status(&["--check"]), status(&[]), status(&["--check"])], [1, 0, 0].map(Some));
    let fresh = fs::read_to_string(&page).unwrap();
    for symbol in imf_abi::symbols() {
        assert!(fresh.contains(&format!("`{}`", symbol.primary_name())), "{}", symbol.name);
    }

    fs::write(&page, "edited").unwrap();
    assert_eq!(status(&["--check"]), Some(1));
    assert_eq!(fs::read_to_string(&page).unwrap(), "edited");
}

//! Compiles the OpenCL layer, which `imf` carries, so that its users need no compiler for it.
//!
//! Stable Cargo cannot hand one package the shared library of another.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    let variable = |name| env::var(name).unwrap_or_else(|_| panic!("Cargo sets {name}"));
    println!("cargo::rerun-if-changed=../layer/src");
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.args(["../layer/src/lib.rs", "--edition=2024", "--crate-type=cdylib"]);
    rustc.args(["--crate-name=imf_layer", "--target", &variable("TARGET")]);
    rustc.args([
        "-Copt-level=1",
        "-Cpanic=abort",
        "-Cstrip=symbols",
        "-Ctarget-feature=-crt-static",
    ]);
    // A loader closes a driver that offers no platform, but the hooks must stay.
    rustc.arg("-Clink-arg=-Wl,-z,nodelete");
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.arg("-o").arg(Path::new(&variable("OUT_DIR")).join("layer.so"));
    assert!(rustc.status().expect("rustc starts").success(), "the layer does not compile");
}

//! Each way to link a SYCL program either gets imf, or makes `__imf_numerics_version` fail.

use std::collections::HashSet;
use std::fs;

use imf_catalogue::{NUMERICS_VERSION, definitions};
use imf_device_tests::skipped;
use imf_host_tests::Project;
use imf_needs::needs;

use crate::{printed, workshop};

const IMF: &str = r#""$DIST"/lib/imf-sycl.o"#;
const WITNESS: &str = r#""$REPOSITORY"/device-tests/tests/programs/witness.cpp"#;
const MAIN: &str =
    "echo 'void witness(void); int main(void) { witness(); }' | cc -c -xc - -o main.o";
const QUERY: &str = "__imf_numerics_version";

/// A folder with `main.o`, and `witness.o` compiled with `flags`.
fn witness(tools: &[&str], flags: &str) -> Project {
    let shop = workshop(tools);
    shop.run(&format!(
        r#"{MAIN}
           icpx -fsycl -O2 -fPIC -Wall -Wextra -Werror {flags} -I "$DIST"/include -c {WITNESS}"#
    ));
    shop
}

/// Without `imf.c`, the host says that its functions are not imf's.
fn assert_gets_imf(shop: &Project, link: &str) {
    let expected = format!("quotient inf, device {NUMERICS_VERSION}, host 0\n");
    assert_eq!(shop.run(&format!("{link} -o program; ./program")), expected, "{link}");
}

fn assert_fails_loudly(shop: &Project, link: &str) {
    let said = shop.failure(&format!("{link} -o program; ./program"));
    assert!(said.contains(QUERY) && !said.contains("quotient"), "{link}\n{said}");
}

#[needs("icpx")]
#[test]
fn programs_and_shared_libraries() {
    let shop = witness(&["icpx"], "");
    assert_gets_imf(&shop, &format!("icpx -fsycl main.o witness.o {IMF}"));
    assert_gets_imf(&shop, &format!("icpx -fsycl {IMF} main.o witness.o -fno-sycl-device-lib=all"));
    assert_fails_loudly(&shop, "icpx -fsycl main.o witness.o");

    let library = "icpx -fsycl -shared witness.o -o libwitness.so";
    assert_gets_imf(&shop, &format!("{library} {IMF}; cc main.o ./libwitness.so"));
    assert_fails_loudly(&shop, &format!("{library}; icpx -fsycl main.o ./libwitness.so {IMF}"));

    // Each object's device code is then linked alone.
    assert_fails_loudly(&shop, &format!("icpx -fsycl -fno-sycl-rdc main.o witness.o {IMF}"));
}

/// The commands that make `imf.bc` of a `.ll` file, and the flags that give it to the device pass.
fn bitcode(file: &str) -> (String, &'static str) {
    let make = format!(r#""$(icpx -print-prog-name=llvm-link)" "$DIST"/lib/{file} -o imf.bc"#);
    (make, "-Xarch_device -Wp,-mlink-builtin-bitcode,imf.bc")
}

#[needs("icpx")]
#[test]
fn bitcode_serves_without_relocatable_device_code() {
    let shop = workshop(&["icpx"]);
    let (make, flags) = bitcode("imf-spir.ll");
    assert_gets_imf(
        &shop,
        &format!(
            r#"{make}; {MAIN}
               icpx -fsycl -O2 -fno-sycl-rdc {flags} -I "$DIST"/include {WITNESS} main.o {IMF}"#
        ),
    );
}

/// DPC++ 2025.3 ends the link with an option that the `fatbinary` of CUDA 13 no longer has.
#[needs("icpx", "nvcc")]
#[test]
fn bitcode_serves_for_nvidia_gpus() {
    let shop = workshop(&["icpx", "nvcc"]);
    let (make, flags) = bitcode("imf-nvptx.ll");
    let link = format!(
        r#"{make}; mkdir code
           icpx -fsycl -O2 -fsycl-targets=nvptx64-nvidia-cuda {flags} -I "$DIST"/include \
               --cuda-path="$(dirname "$(command -v nvcc)")"/.. -save-offload-code=code \
               -Xsycl-target-backend --cuda-gpu-arch=sm_90 "$REPOSITORY"/examples/interval/sycl.cpp"#
    );
    let output = shop.shell(&link).output().unwrap();
    if !output.status.success() {
        assert!(printed(&output).contains("Unknown option '-image'"), "{}", printed(&output));
        skipped("the last step of a SYCL link for NVIDIA GPUs: icpx cannot use this fatbinary");
    }
    let ptx = shop.run("ptxas -arch=sm_90 code/*.s; cat code/*.s");
    assert!(
        ptx.contains(".entry") && ptx.contains("add.rm.f32") && !ptx.contains("__imf_"),
        "{ptx}"
    );
}

#[needs("icpx")]
#[test]
fn the_new_offload_driver() {
    let shop = witness(&["icpx"], "--offload-new-driver");
    assert_gets_imf(&shop, &format!("icpx -fsycl --offload-new-driver main.o witness.o {IMF}"));
}

/// ocloc accepts undefined functions, so the test reads the SPIR-V that it is given.
#[needs("icpx", "ocloc", "spirv-dis")]
#[test]
fn ahead_of_time_for_intel_gpus() {
    let targets = "-fsycl-targets=spir64_gen,intel_gpu_tgllp";
    let shop = witness(&["icpx", "ocloc", "spirv-dis"], targets);
    for target in ["spir64_gen -Xs '-device dg2-g10'", "intel_gpu_tgllp"] {
        let modules = shop.run(&format!(
            "rm -rf code; mkdir code
             icpx -fsycl -fsycl-targets={target} -fno-sycl-link-spirv -save-offload-code=code \
                 main.o witness.o {IMF} -o program >&2
             for module in code/*.spv; do spirv-dis $module; done"
        ));
        assert!(modules.contains("OpEntryPoint"), "{target}: no kernel");
        let undefined = |line: &&str| line.contains("imf_") && line.ends_with("Import");
        assert_eq!(modules.lines().find(undefined), None, "{target}");
    }
}

/// A call of one function that only Intel has pulls in its archive, which then clashes with `imf.c`.
#[needs("icpx")]
#[test]
fn imf_c_replaces_all_of_intels_host_archive() {
    let shop = workshop(&["icpx", "nm"]);
    let listing = shop.run(
        r#"nm --defined-only --extern-only --just-symbols \
               "$(dirname "$(command -v icpx)")"/../lib/libsycl-devicelib-host.a"#,
    );
    let intels: Vec<&str> = listing.lines().filter(|name| name.starts_with("__imf_")).collect();
    assert!(!intels.is_empty(), "{listing}");
    let exports = definitions().iter().flat_map(|definition| definition.symbol.exports());
    let ours: HashSet<String> = exports.map(|export| export.name).collect();
    let missing = Vec::from_iter(intels.iter().filter(|&&name| !ours.contains(name)));
    assert!(missing.is_empty(), "imf lacks {missing:?}");

    let wanted: String = intels.iter().map(|name| format!("-u {name}\n")).collect();
    fs::write(shop.path("wanted"), wanted).unwrap();
    let map = shop.run(&format!(
        r#"cc -c -DIMF_NO_ARRAYS -I "$DIST"/include "$DIST"/src/imf.c
           echo 'int main(void) {{}}' | cc -c -xc - -o main.o
           icpx -fsycl main.o imf.o {IMF} -Wl,@wanted,--print-map -o program"#
    ));
    assert!(map.contains("libsycl-devicelib-host.a"), "Intel's archive is not on the link line");
    assert!(!map.contains("libsycl-devicelib-host.a("), "a member of Intel's archive is linked");
}

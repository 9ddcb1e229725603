//! What each NVIDIA architecture asks of the real NVRTC. No GPU is needed.

use std::collections::BTreeMap;
use std::fs;

use imf_catalogue::{definitions, effects, select};
use imf_conformance::timing_ptx;
use imf_host_tests::tools::{require, run, tool};
use imf_needs::needs;
use imf_package::sync;
use imf_ptx_backend::Ptx;
use imf_runtime::{Error, compile_cuda};

#[needs("ptxas")]
#[test]
fn cudas_own_functions_compile_and_assemble_for_every_architecture() {
    // NVRTC is there wherever ptxas is.
    let mut ptxas = tool("ptxas");
    let (help, folder) = (run(ptxas.arg("--help")), tempfile::tempdir().unwrap());
    let (all, mut texts) = (Vec::from_iter(definitions()), BTreeMap::new());
    // CUDA's headers offer least on the oldest architecture, which so gets every function.
    timing_ptx(&all, Ptx::for_nvrtc(75)).unwrap_or_else(|it| panic!("{it}"));
    let sample = select(&["expf", "dadd_rd", "float2half_rz", "vaddss4"]).unwrap();
    for device in Ptx::all().filter(|device| help.contains(&format!("'{device}'"))) {
        let target = Ptx::for_nvrtc(device.sm);
        let text = texts.entry(target).or_insert_with(|| {
            let [_, cudas] = timing_ptx(&sample, target).unwrap_or_else(|it| panic!("{it}"));
            cudas
        });
        fs::write(folder.path().join("x.ptx"), text).unwrap();
        let mut ptxas = tool("ptxas");
        run(ptxas.current_dir(&folder).args([&format!("-arch={device}"), "-O0", "x.ptx"]));
    }
    assert!(texts.contains_key(&Ptx { sm: 75 }), "{:?}", texts.keys());
}

#[needs("ptxas")]
#[test]
fn a_toolkit_gives_what_the_device_runs_or_counts_as_missing() {
    require("ptxas");
    for sm in [70, 72, 75, 79, 999] {
        match compile_cuda("", sm) {
            Ok(text) => {
                let target = text.lines().find_map(|line| line.strip_prefix(".target sm_"));
                assert!(target.unwrap().parse::<u32>().unwrap() <= sm, "{text}");
            }
            Err(error) => assert!(sm < 75 && matches!(error, Error::Missing(_)), "{sm}: {error}"),
        }
    }
}

#[needs("ptxas")]
#[test]
fn the_sync_functions_kernels_compile_for_the_oldest_architecture() {
    require("ptxas");
    let all = Vec::from_iter(effects());
    let kernels = imf_conformance::effects::kernels(&all);
    for library in [sync::inlined_cuda(&all), sync::header(&all)] {
        let compiled = compile_cuda(&(library + &kernels), Ptx::for_nvrtc(75).sm);
        compiled.unwrap_or_else(|error| panic!("{error}"));
    }
}

//! A build in which the default names are the correctly rounded functions.

use std::fs;

use imf_conformance::inputs::Domain;
use imf_conformance::{DeviceName, Library, Subject};
use imf_device_tests::subjects;
use imf_gpu::catalogue::{Definition, definitions, find};
use imf_host_tests::tools::{run, tool};
use imf_ir::Space;
use imf_package::{Options, files, write};
use tempfile::TempDir;

use super::{ROWS, evaluated, is_same};

#[test]
fn only_functions_with_a_correctly_rounded_form_change() {
    for plain in definitions() {
        let name = &plain.symbol.name;
        let wanted = find(&format!("cr_{name}")).map_or(plain, |found| found.0);
        let code = |it: &Definition| it.exported(name, Space::Generic);
        assert!(code(&plain.correctly_rounded()) == code(wanted), "{name}");
    }
}

#[test]
fn every_name_in_every_file_is_correctly_rounded() {
    let [plain, exact] = ["expf", "cr_expf"].map(|name| find(name).unwrap().0);
    let dist = TempDir::new().unwrap();
    write(dist.path(), &files(&[&plain.correctly_rounded()], &Options::default())).unwrap();
    let text = |path| fs::read_to_string(dist.path().join(path)).unwrap();
    for path in ["include/imf.h", "include/imf.cuh", "src/imf.cl"] {
        assert!(text(path).contains("#define IMF_CORRECTLY_ROUNDED 1\n"), "{path}");
    }
    // Only the correctly rounded function computes in f64.
    for path in ["lib/imf.ptx", "lib/imf-nvptx.ll", "include/imf.cuh"] {
        assert!(text(path).contains("fma.rn.f64"), "{path}");
    }
    assert!(text("lib/imf-spir.ll").contains("@_Z3fmaddd"));

    let line = "-O2 -shared -fPIC -I include src/imf.c -lm -o imf.so";
    run(tool("cc").current_dir(&dist).args(line.split(' ')));
    let mut libraries = vec![(DeviceName::Host, "imf.so")];
    for device in subjects().iter().map(Subject::name) {
        match device {
            DeviceName::Cuda(_) => libraries.push((device, "lib/imf.ptx")),
            DeviceName::OpenCl(0) => libraries.push((device, "src/imf.cl")),
            _ => (),
        }
        let is_intels = |it: &Subject| it.description().contains("Intel(R) OpenCL");
        if is_intels(&Subject::open(device).unwrap()) {
            libraries.push((device, "lib/imf-f64.spv"));
        }
    }
    let inputs = Domain::of(plain).sample(ROWS);
    let expected = evaluated(exact, &inputs);
    assert!(evaluated(plain, &inputs) != expected);
    for (device, path) in libraries {
        let library = Library::read(&dist.path().join(path)).unwrap();
        let mut subject = Subject::open_with(device, Some(&library)).unwrap();
        for name in ["expf", "expf_ep", "__devicelib_imf_expf_la"] {
            let found = subject.evaluate(plain, find(name).unwrap().1, &inputs).unwrap();
            let is_right = |(&a, &b)| is_same(imf_abi::Kind::F32, a, b);
            assert!(found.columns[0].iter().zip(&expected).all(is_right), "{name} of {path}");
        }
    }
}

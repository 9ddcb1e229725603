//! A build in which the default names are the correctly rounded functions.

use std::fs;

use imf_catalogue::{Coverage, Definition, definitions, find};
use imf_conformance::inputs::Domain;
use imf_conformance::{Library, Subject};
use imf_device_tests::{Platform, test_on};
use imf_host_tests::tools::{run, tool};
use imf_ir::Space;
use imf_package::{Options, files, write};
use tempfile::TempDir;

use super::{ROWS, evaluated, is_same};

#[test]
fn only_functions_with_a_correctly_rounded_form_change() {
    let mut changed = [0, 0];
    for plain in definitions() {
        let name = &plain.symbol.name;
        let wanted = find(&format!("cr_{name}")).map_or(plain, |found| found.0);
        let code = |it: &Definition| it.exported(name, Space::Generic);
        let [own, wanted] = [plain, wanted].map(code);
        let [bare, all] =
            [Coverage::UnaryF32, Coverage::All].map(|it| code(&plain.correctly_rounded(it)));
        assert!(all == wanted, "{name}");
        assert!(bare == *if plain.symbol.is_unary_f32() { &wanted } else { &own }, "{name}");
        changed = [changed[0] + u32::from(bare != own), changed[1] + u32::from(all != own)];
    }
    assert_eq!(changed, [42, 75]);
}

fn built() -> TempDir {
    let (dist, form) =
        (TempDir::new().unwrap(), find("expf").unwrap().0.correctly_rounded(Coverage::UnaryF32));
    write(dist.path(), &files(&[&form], &Options::default())).unwrap();
    dist
}

#[test]
fn every_file_is_correctly_rounded() {
    let dist = built();
    let text = |path| fs::read_to_string(dist.path().join(path)).unwrap();
    for path in ["include/imf.h", "include/imf.cuh", "src/imf.cl"] {
        assert!(text(path).contains("#define IMF_CORRECTLY_ROUNDED 1\n"), "{path}");
    }
    // Only the correctly rounded function computes in f64.
    for path in ["lib/imf.ptx", "lib/imf-nvptx.ll", "include/imf.cuh"] {
        assert!(text(path).contains("fma.rn.f64"), "{path}");
    }
    assert!(text("lib/imf-spir.ll").contains("@_Z3fmaddd"));
}

fn every_name_is_correctly_rounded(platform: Platform) {
    let ([plain, exact], dist) = (["expf", "cr_expf"].map(|name| find(name).unwrap().0), built());
    let line = "-O2 -shared -fPIC -I include src/imf.c -lm -o imf.so";
    let libraries: &[&str] = match platform {
        Platform::Host => {
            run(tool("cc").current_dir(&dist).args(line.split(' ')));
            &["imf.so"]
        }
        Platform::Cuda => &["lib/imf.ptx"],
        Platform::IntelCpu => &["src/imf.cl", "lib/imf-f64.spv"],
        Platform::Pocl | Platform::OpenClGpu => &["src/imf.cl"],
    };
    let inputs = Domain::of(plain).sample(ROWS);
    let expected = evaluated(exact, &inputs);
    assert!(evaluated(plain, &inputs) != expected);
    for path in libraries {
        let library = Library::read(&dist.path().join(path)).unwrap();
        let mut subject = Subject::open_with(platform.device(), Some(&library)).unwrap();
        for name in ["expf", "expf_ep", "__devicelib_imf_expf_la"] {
            let found = subject.evaluate(plain, find(name).unwrap().1, &inputs).unwrap();
            let is_right = |(&a, &b)| is_same(imf_abi::Kind::F32, a, b);
            assert!(found.columns[0].iter().zip(&expected).all(is_right), "{name} of {path}");
        }
    }
}
test_on!(every_name_is_correctly_rounded: Host, Drivers);

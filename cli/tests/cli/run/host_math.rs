//! Host code under each compiler gives the evaluator's bits.

use imf_catalogue::Function;
use imf_host_tests::Project;
use imf_needs::needs;

use super::{f32_of, quietly};

/// What `arithmetic.cpp` prints if it is done as written.
fn arithmetic() -> String {
    let folded = ["tanf", "sinhf", "lgammaf"]
        .into_iter()
        .flat_map(|name| (0..8).map(move |i| f32_of(name, 0.3 + i as f32)));
    let value = |x| f32_of("sinf", x) * f32_of("cosf", x) + f32_of("expf", -x);
    let values = Vec::from_iter((0..256).map(|i| value(i as f32 / 7.0)));
    let all = folded.chain(values.clone()).chain([values.iter().sum(), 1e-38 / 64.0]);
    all.map(|value| format!("{:08x}\n", value.to_bits())).collect()
}

fn keeps_arithmetic(compiler: &str, builds: &[&str]) {
    let project = Project::new(&[compiler]).holding(&[("a.cpp", include_str!("arithmetic.cpp"))]);
    for flags in builds {
        let build = format!("\"$(command -v {compiler})\" -Wall -Wextra -Werror {flags} a.cpp");
        let printed = quietly(&project, &format!("imf run {build}; imf run ./a.out"));
        assert!(printed == arithmetic(), "{compiler} {flags}");
    }
    assert!(project.run(&format!("{compiler} {} a.cpp; ./a.out", builds[0])) != arithmetic());
}

#[needs("c++")]
#[test]
fn gcc_keeps_the_arithmetic() {
    keeps_arithmetic("c++", &["-Ofast -march=native", "-O2 -ffast-math -flto -pipe -static"]);
}

#[needs("clang-19")]
#[test]
fn clang_keeps_the_arithmetic() {
    keeps_arithmetic("clang-19", &["-Ofast -march=native -fveclib=libmvec -lm -lmvec"]);
}

#[needs("icpx")]
#[test]
fn icpx_keeps_the_arithmetic() {
    keeps_arithmetic("icpx", &["-O3 -march=native", "-Ofast -fp-model fast=2 -ftz"]);
}

#[needs("gcc")]
#[test]
fn every_name_gives_imfs_result_and_the_c_librarys_errno_and_signgam() {
    let project = Project::new(&["gcc"]).holding(&[("names.c", include_str!("names.c"))]);
    let plain = project.run("gcc -fno-builtin names.c -lm; ./a.out");
    let ours = quietly(&project, "imf run gcc names.c -lm; imf run ./a.out");
    assert_eq!(ours.lines().count(), plain.lines().count());
    for (line, plain) in ours.lines().zip(plain.lines()) {
        let [name, x, y, result, state] = *Vec::from_iter(line.split('\t')) else { panic!() };
        let [x, y, result] = [x, y, result].map(|it| it.parse::<f64>().unwrap());
        let function = Function::find(name).unwrap();
        let narrow = function.call(x as f32).or(function.call((x as f32, y as f32)));
        let wide = || function.call(x).or(function.call((x, y)));
        let expected: f64 = narrow.map(|it: f32| f64::from(it)).or_else(|_| wide()).unwrap();
        assert_eq!(format!("{result:?}"), format!("{expected:?}"), "{line}");
        assert_eq!(Some(state), plain.rsplit('\t').next(), "{line}");
    }
}

#[needs("gcc")]
#[test]
fn exact_functions_stay_the_c_librarys_and_a_shared_library_exports_none() {
    let source = "#include <math.h>\n\
        double f(double x) { return rint(x) + fma(x, x, x) + sqrt(x) + fmod(x, 3) + sin(x); }";
    let project = Project::new(&["gcc"]).holding(&[("f.c", source)]);
    let symbols = quietly(&project, "imf run gcc -shared -fPIC f.c -lm; nm -D a.out");
    assert!(["rint", "fma", "sqrt", "fmod"].iter().all(|it| symbols.contains(&format!("U {it}@"))));
    assert!(!symbols.contains(" sin"), "{symbols}");
}

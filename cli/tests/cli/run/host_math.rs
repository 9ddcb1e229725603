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
    // 2000 / 9 rounds to 222, whose low seven bits are 94.
    let all = all.chain([0.0, 0.0, -0.0, -0.0, 94.0]);
    all.map(|value| format!("{:08x}\n", value.to_bits())).collect()
}

fn keeps_arithmetic(compiler: &str, builds: &[&str]) {
    let project = Project::new(&[compiler])
        .holding(&[("a.cpp", include_str!("arithmetic.cpp")), ("fast.cfg", "-ffast-math")]);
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
    keeps_arithmetic(
        "c++",
        &[
            "-Ofast -march=native",
            "-O2 -ffast-math -flto -pipe -static",
            "-O2 -save-temps -DBY_PRAGMA",
        ],
    );
}

#[needs("clang-19")]
#[test]
fn clang_keeps_the_arithmetic() {
    keeps_arithmetic(
        "clang-19",
        &["-Ofast -march=native -fveclib=libmvec -lm -lmvec --config ./fast.cfg"],
    );
}

#[needs("icpx")]
#[test]
fn icpx_keeps_the_arithmetic() {
    keeps_arithmetic(
        "icpx",
        &["-O3 -march=native", "-Ofast -fp-model fast=2 -ftz -fimf-use-svml=true"],
    );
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

/// Some of these differ from the correctly rounded results, which GCC would take from MPFR.
fn assert_folded_by_imf(printed: &str) {
    let each = |i| ["tanf", "sinhf", "tgammaf"].map(|name| f32_of(name, 0.3 + i as f32 / 8.0));
    let numbers = printed.split_whitespace().map(|it| it.parse::<f32>().unwrap());
    assert_eq!(Vec::from_iter(numbers), Vec::from_iter((0..64).flat_map(each)));
    let nearest =
        |i| ["cr_tanf", "cr_sinhf", "cr_tgammaf"].map(|it| f32_of(it, 0.3 + i as f32 / 8.0));
    assert!((0..64).any(|i| each(i) != nearest(i)));
}

fn constant_calls(names: [&str; 3]) -> String {
    let calls = |i| names.map(|name| format!("{name}(0.3f + {i} / 8.f),\n"));
    (0..64).flat_map(calls).collect()
}

#[needs("gcc", "c++")]
#[test]
fn constants_that_only_gcc_accepts_are_imfs() {
    let source = |head: &str, names| {
        let print = r#"for (int i = 0; i < 192; i++) printf("%.9g ", ALL[i]);"#;
        let calls = constant_calls(names);
        format!("#include <stdio.h>\n{head} float ALL[] = {{{calls}}};\nint main() {{ {print} }}")
    };
    let root = "constexpr double ROOT = std::pow(2, .5);";
    let project = Project::new(&["gcc", "c++"]).holding(&[
        ("a.c", &source("#include <math.h>\nstatic", ["tanf", "sinhf", "tgammaf"])),
        (
            "a.cpp",
            &source(
                &format!("#include <cmath>\n{root} constexpr"),
                ["std::tan", "std::sinh", "std::tgamma"],
            ),
        ),
    ]);
    for build in ["gcc a.c -lm", "c++ -O2 -flto a.cpp"] {
        assert_folded_by_imf(&quietly(&project, &format!("imf run {build}; imf run ./a.out")));
    }
}

#[needs("gfortran")]
#[test]
fn fortran_gets_imf_for_constants_and_for_calls() {
    let source = "real, parameter :: x(64) = [(0.3 + i / 8., i = 0, 63)]
        real, parameter :: folded(3, 64) = transpose(reshape([tan(x), sinh(x), gamma(x)], [64, 3]))
        real, volatile :: y(64) = x
        if (any(folded /= transpose(reshape([tan(y), sinh(y), gamma(y)], [64, 3])))) stop 1
        print *, folded
        end";
    let project = Project::new(&["gfortran"]).holding(&[("a.f90", source)]);
    assert_folded_by_imf(&quietly(
        &project,
        "imf run gfortran -Ofast -Werror a.f90; imf run ./a.out",
    ));
}

#[needs("c++", "eigen")]
#[test]
fn eigen_computes_as_its_scalar_code_does_and_keeps_its_layout() {
    let source = r#"#include <Eigen/Core>
        #include <cstdio>
        int main(int n, char **) {
          Eigen::ArrayXf x(64);
          for (int i = 0; i < 64; i++) x[i] = i * n / 7.f;
          static_assert(alignof(Eigen::Vector4f) == 16, "");
          printf("%.9g", x.sin().sum());
        }"#;
    let project = Project::new(&["c++"]).holding(&[("a.cpp", source)]);
    let printed = quietly(&project, "imf run c++ -I/usr/include/eigen3 a.cpp; imf run ./a.out");
    assert_eq!(printed.parse(), Ok((0..64).map(|i| f32_of("sinf", i as f32 / 7.0)).sum::<f32>()));
}

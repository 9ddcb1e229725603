//! A program that was built without imf draws a warning, and a rebuild ends it.

use imf_host_tests::Project;
use imf_needs::needs;

use super::{WARNING, quietly, sh};

fn project(tools: &[&str]) -> Project {
    let cmake = "cmake_minimum_required(VERSION 3.18)\nproject(app C)\n\
        add_library(f SHARED f.c)\ntarget_link_libraries(f m)\n\
        add_executable(app main.c)\ntarget_link_libraries(app f)";
    Project::new(tools).holding(&[
        ("f.c", "#include <math.h>\nfloat f(float x) { return sinf(x) * x + 1; }"),
        ("main.c", "float f(float);\nint main(int n, char **v) { return f(n) < !v; }"),
        ("Makefile", "app: main.o f.o\n\t$(CC) $^ -lm -o $@"),
        ("CMakeLists.txt", cmake),
    ])
}

#[needs("gcc")]
#[test]
fn a_tree_that_is_already_built() {
    let project = project(&["gcc"]);
    sh(&project, "make; imf run make; imf run ./app").exits(0).warns("library's sinf. Rebuild");
    sh(&project, "imf run env A=1 timeout 9 ./app").exits(0).warns(WARNING);
    sh(&project, "rm main.o; imf run make; strip app; imf run ./app").warns("it holds f.o,");
    sh(&project, "ar rc libf.a f.o; imf run gcc main.o -L. -lf -lm; imf run ./a.out")
        .warns("it holds libf.a(f.o),");
    quietly(&project, "imf run make -B; imf run ./app");
}

#[needs("gcc", "cmake")]
#[test]
fn a_configured_cmake_folder_with_a_shared_library() {
    let project = project(&["cmake"]);
    sh(&project, "cmake -B out; cmake --build out; imf run cmake --build out; imf run out/app")
        .exits(0)
        .warns("libf.so can give other bits");
    quietly(&project, "imf run cmake --build out --clean-first; imf run out/app");
}

#[needs("gcc", "ccache")]
#[test]
fn a_warm_ccache_serves_neither_side_the_others_objects() {
    let project = project(&["ccache"]);
    let make = "env CCACHE_DIR=$PWD/ccache make -B CC='ccache gcc'";
    quietly(&project, &format!("{make}; cp f.o plain.o; imf run {make}; imf run ./app"));
    quietly(&project, &format!("cmp -s f.o plain.o && exit 1; {make}; cmp f.o plain.o"));
}

#[needs("icpx")]
#[test]
fn icx_with_its_own_static_math() {
    sh(&project(&["icpx"]), "icx -s main.c f.c; imf run ./a.out").warns("icx compiled its host");
}

#[needs("nvcc")]
#[test]
fn kernels_without_the_mark() {
    let source = "__global__ void grow(float *x) { *x = expf(*x); }\nint main() {}";
    let project = Project::new(&["nvcc"]).holding(&[("a.cu", source)]);
    sh(&project, "nvcc a.cu; imf run ./a.out").warns("`grow(float*)` was not built with imf");
    quietly(&project, "imf run nvcc a.cu; imf run ./a.out");
}

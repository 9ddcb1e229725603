//! What builds without imf builds under it.

use imf_host_tests::Project;
use imf_needs::needs;

use super::{f32_of, quietly, sh};

const FILES: [(&str, &str); 8] = [
    (
        "main.c",
        "#include <stdio.h>\nfloat f(float);\nint main(int n, char **v) { printf(\"%.9g\", f(n + !v)); }",
    ),
    ("f.c", "#include <math.h>\nfloat f(float x) { return sinhf(x); }"),
    ("own.c", "float sinhf(float x) { return 5 * x; }\ndouble y1 = 2;"),
    ("probe.c", "char sin(void);\nint main(void) { return sin(); }"),
    ("bare.c", "void _start(void) {}"),
    ("code.S", "#define NAME g\n.globl NAME\nNAME: .byte 0\n.section .note.GNU-stack,\"\""),
    ("script.in", "SECTIONS { WORD }"),
    ("wrong.c", "int main(void) { return missing; }"),
];

fn builds_as_before(cc: &str) {
    let project = Project::new(&[cc]).holding(&FILES);
    let under_imf = |steps: &str| {
        format!("eval \"$(imf env)\"; cc() {{ command {cc} -Wall -Werror \"$@\"; }}; {steps}")
    };
    let output = |steps: &str| quietly(&project, &under_imf(steps));
    let number = |steps: &str| output(&format!("{steps}; imf run ./a.out")).parse::<f32>().unwrap();

    for steps in [
        "cc -c main.c f.c code.S; ar rc libf.a f.o; cc main.o code.o -lm libf.a",
        "cc -r f.o -o partial.o; nm partial.o | grep -q 'U sinhf'; cc main.o partial.o -lm",
        "cp f.o 'my f.o'; echo \"'my f.o' -lm\" > list; cc main.o @list",
        "cc -shared -fPIC f.c -o libshared.so; cc main.o -L. -lshared -Wl,-rpath,\"$PWD\" -lm",
        "cc main.o -x c - -lm < f.c",
    ] {
        assert_eq!(number(steps), f32_of("sinhf", 1.0), "{steps}");
    }
    assert_eq!(number("cc main.c f.c own.c -lm"), 5.0);
    assert_eq!(output("cc -E -P -x c -DWORD=w script.in").trim(), "SECTIONS { w }");
    output("cc -w probe.c -lm; cc -nostdlib -static bare.c; cc -x c-header f.c");
    // A probe finds no function that the C library lacks.
    output("! cc -w -Dsin=erfinv probe.c -lm");
    output(&format!("command {cc} -v"));
    if cfg!(target_arch = "x86_64") {
        output("cc -m32 -nostdlib -static bare.c");
    }
    // A library from elsewhere that leaves libm to the program.
    project.run(&format!("{cc} -shared -fPIC f.c -o libbare.so"));
    output("cc main.o ./libbare.so -lm; ./a.out");

    let failed = sh(&project, &under_imf("cc wrong.c")).exits(1);
    assert_eq!(
        failed.stderr.matches("undeclared").count(),
        failed.stderr.matches("once").count() + 1
    );
}

#[needs("gcc")]
#[test]
fn gcc_builds_as_before() {
    builds_as_before("gcc");
}

#[needs("clang-19")]
#[test]
fn clang_builds_as_before() {
    builds_as_before("clang-19");
}

#[needs("gcc", "c++")]
#[test]
fn code_that_needs_gccs_built_ins_builds() {
    let body = "int main() { return !(PI > 3.14 && PI < 3.15 && sin(PI / 2) == 1); }";
    let project = Project::new(&["gcc", "c++"]).holding(&[
        ("a.cpp", &format!("#include <cmath>\nconstexpr double PI = std::acos(-1);\n{body}")),
        ("all.h", "#include <cmath>"),
        ("static.c", &format!("#include <math.h>\nstatic double PI = acos(-1);\n{body}")),
        ("undeclared.c", &format!("#define PI acos(-1.)\n{body}")),
    ]);
    for build in [
        "c++ all.h; imf run c++ -Werror -Winvalid-pch -include all.h a.cpp",
        "gcc -x c - -lm < static.c",
        "gcc -std=gnu89 -w undeclared.c -lm",
    ] {
        quietly(&project, &format!("imf run {build}; imf run ./a.out"));
    }
}

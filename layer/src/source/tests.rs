use super::pragmas::switched_off;
use super::{Library, Options, Plan, renumbered};

const LIBRARY: &str = "id mark\n//@\nalways r\n//@ exp native_exp\nexpf\n//@ exp\n[exp]\n\
    //@ native_exp\n[native_exp]\n//@ dot\n[dot]\nfloat dot(a, b)\n//@\nend";

/// The built-ins that go to imf, after builds that have failed with `logs`.
fn redirected(source: &str, options: &str, logs: &[&str]) -> String {
    let library = Library::parse(LIBRARY);
    let headers = [("a.h".into(), "#include <b.h>".into()), ("b.h".into(), "dot".into())];
    let mut plan = Plan::new(&library, source, &headers, Options::strict(options)).unwrap();
    for log in logs {
        assert!(plan.learn(log) && !plan.learn(log), "{log}");
    }
    plan.program().0.lines().filter(|line| line.starts_with('[')).collect()
}

#[test]
fn only_what_a_program_can_reach_is_added() {
    for (source, options, right) in [
        ("y = exp(x);", "", "[exp]"),
        ("// exp\n/* dot */ printf(\"exp\\\" dot\"); expm1(x)", "", ""),
        ("printf(\"//\"); exp(x);\n#error don't\ndot", "", "[exp][dot]"),
        ("F(x)", "-D F=native_exp", "[native_exp]"),
        ("#define F(f) native_##f\nF(exp)", "", "[exp][native_exp]"),
        (" # include \"a.h\"", "", "[dot]"),
        ("#include H", "-DH=\"b.h\"", "[dot]"),
        ("#include STRING(FOLDER/c.h)", "", "[exp][native_exp][dot]"),
        ("overloadable float dot(float2 a, float2 b) {} exp", "", "[exp]"),
        ("float dot(T a, T b) __attribute__((overloadable)) {}", "", ""),
        ("overloadable float dot(float a) { if (dot(a, a)) {} }", "", "[dot]"),
        ("typedef struct {} P; overloadable float dot(P a, P b) {}", "", "[dot]"),
    ] {
        assert_eq!(redirected(source, options, &[]), right, "{source}");
    }
}

#[test]
fn a_failed_build_teaches_hidden_and_own_names() {
    assert_eq!(redirected("", "", &["undeclared identifier 'imf_run_unseen_exp'"]), "[exp]");
    assert_eq!(redirected("dot exp", "", &["error: redefinition of 'dot' as"]), "[exp]");
}

#[test]
fn options_lose_what_relaxes_and_what_would_rewrite_imf() {
    let library = Library::parse(LIBRARY);
    let options = "-cl-mad-enable -I \"a  b\" -Dr=\"1 + 2\"\n-D dot -DN=3 -cl-no-signed-zeroes -w";
    let plan = Plan::new(&library, "\u{ef}\u{bb}\u{bf}x", &[], Options::strict(options)).unwrap();
    let (text, options) = plan.program();
    assert_eq!(options, "-I \"a  b\" -DN=3 -w");
    assert!(text.ends_with("#define r 1 + 2\n#undef dot\n#define dot 1\n#line 1\nx"), "{text}");
}

#[test]
fn nvidias_log_gets_the_lines_of_the_source() {
    let library = Library::parse(LIBRARY);
    let plan = Plan::new(&library, "\n\nexp(missing)", &[], Options::strict("")).unwrap();
    let text = plan.program().0;
    let log = |line| format!("<kernel>:{line}:5: error\n<kernel>:1:2: note\na.h:99:1: note\n\0");
    assert_eq!(renumbered(&log(text.lines().count()), plan.added_lines(&text)), log(3));
}

#[test]
fn each_pragma_that_allows_fusing_is_switched_off() {
    for (source, right) in [
        (
            "#pragma OPENCL /**/ FP_CONTRACT \\\n ON\nON",
            "#pragma OPENCL /**/ FP_CONTRACT \\\n OFF\nON",
        ),
        ("_Pragma(\"STDC FP_CONTRACT DEFAULT\")", "_Pragma(\"STDC FP_CONTRACT OFF\")"),
        (
            "#pragma clang fp contract(fast) reassociate(on)\nreciprocal(x)",
            "#pragma clang fp contract(off) reassociate(off)\nreciprocal(x)",
        ),
    ] {
        assert_eq!(switched_off(source), right);
    }
}

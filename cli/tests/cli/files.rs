//! `imf eval --file`.

use serde_json::json;

use crate::{Ran, command, imf, imf_in, imf_with_input};

const CASES: &str = "\
# symbol, arguments, results
__imf_fadd_rd\t1\t-1e-10\t0x3f7fffff
__imf_frexpf\t0x41200000\t0x3f200000\t0x00000004
float2half_rz\t1e9
fadd_rd\tinf\t-1\tinf
";

#[test]
fn bits_are_one_line_a_case_in_order() {
    let ran = imf_with_input("eval --file - --format bits", CASES).exits(0);
    let ran = ran.warns("3 matched, 0 differed, 0 skipped, 1 with nothing expected");
    assert_eq!(ran.stdout, "0x3f7fffff\n0x3f200000\t0x00000004\n0x7bff\n0x7f800000\n");
}

#[test]
fn text_shows_each_call_of_a_named_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cases.tsv"), CASES).unwrap();
    let ran = imf_in(&folder, "eval --file cases.tsv").exits(0);
    ran.prints("line 2: __imf_fadd_rd(1, -1e-10) = 0.99999994 (0x3f7fffff)\nline 3: ");
}

#[test]
fn json_has_an_object_a_case() {
    let rows = imf_with_input("eval --file - --format json", "sqrtf 4 3\nsqrtf 9").exits(1).json();
    assert_eq!(rows[0]["results"], json!([{"type": "f32", "value": "2", "bits": "0x40000000"}]));
    assert_eq!(rows[0]["expected"][0]["value"], "3");
    assert_eq!([&rows[0]["matches"], &rows[1]["matches"]], [&json!(false), &json!(null)]);
    assert_eq!(rows[1]["line"], 2);
}

#[test]
fn a_difference_beyond_the_steps_is_status_1() {
    let cases = "fadd_rd 1 -1 0\nsqrtf 4 0x40000002\nsqrtf -1 0xffc00001\n";
    let run = |options| imf_with_input(&format!("eval --file - {options}"), cases);
    run("").exits(1).prints("= -0 (0x80000000)  DIFFERS: expected 0 (0x00000000)");
    run("--ulp 1 --format bits").exits(1).warns("line 2: ").warns("2 matched, 1 differed");
    run("--ulp 2").exits(0);
    imf_with_input("eval --file - --ulp 9", "frexpf 10 0.625 5").exits(1);
}

#[test]
fn a_tolerance_with_nothing_to_judge_is_no_pass() {
    for option in ["--class", "--ulp 1"] {
        let ran = imf_with_input(&format!("eval --file - {option}"), "sqrtf 4");
        ran.exits(2).warns("the file has none");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let run = |cases: &str| imf_with_input("eval --file -", cases);
    run("sqrtf 4\nsqrtf x\n").refuses("<stdin>:2: `x` is not a valid f32");
    run(&"9".repeat(100_000)).refuses("<stdin>:1: the line is longer than");
    run("# nothing\n").refuses("no cases");
    imf("eval --file absent.tsv").refuses("cannot read absent.tsv");
    imf("eval --file src").refuses("src");
    imf("eval --file - --ulp -1").refuses("--ulp");
}

#[test]
fn a_spreadsheet_gives_the_clean_results_and_names_its_header() {
    let saved = "\u{feff}Symbol;X;Y\r\nSQRTF;2,25;\r\n;;\r\n\"fadd_rn\";1,5f;1E0\r\n";
    let ran = imf_with_input("eval --file - --format bits", saved).exits(0);
    let ran = ran.warns("<stdin>:1: skipped as a title or header: `Symbol;X;Y`");
    assert_eq!(ran.stdout, "0x3fc00000\n0x40200000\n");
    imf_with_input("eval --file -", "sqrtff;4\nsqrtf;4").refuses("<stdin>:1: no function matches");
}

#[test]
fn a_numpy_array_holds_the_inputs_of_one_function() {
    let header = b"{'descr': '<f8', 'fortran_order': True, 'shape': (2, 2), }\n";
    let data = [1.0, 0.1, 2.0, 0.0].map(f64::to_le_bytes).concat();
    let array = [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header, &data].concat();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x.npy");
    std::fs::write(&path, array).unwrap();
    for file in ["x.npy", "-"] {
        let mut command = command(&format!("eval --file {file} --only fadd_rn --format bits"));
        let ran = Ran::of(command.current_dir(&folder).stdin(std::fs::File::open(&path).unwrap()));
        let ran = ran.exits(0).warns("float64 is rounded once, to the nearest f32");
        assert_eq!(ran.stdout, "0x40400000\n0x3dcccccd\n");
    }
    imf_in(&folder, "eval --file x.npy").refuses("--only SYMBOL");
    imf_in(&folder, "eval --file x.npy --only fmaf").refuses("last axis of 3");
    imf_with_input("eval --file - --only sqrtf", "sqrtf 4").refuses("for a NumPy array");
    std::fs::write(folder.path().join("x.npz"), b"PK\x03\x04\x14\0").unwrap();
    for command in ["eval --file x.npz --only sqrt", "eval --file x.npz"] {
        imf_in(&folder, command).refuses("x.npz: it is a zip archive");
    }
    std::fs::write(folder.path().join("x.pkl"), b"\x80\x04\x95").unwrap();
    imf_in(&folder, "eval --file x.pkl --only sqrt").refuses("x.pkl is not what numpy.save writes");
}

#[test]
fn each_row_may_be_judged_by_its_class() {
    let cases = "expf 0 0x3f800001\nsqrtf 1 0x3f800001\nnormf 2 3 4 0x40a00007\n";
    let ran = imf_with_input("eval --file - --class", cases).exits(1);
    let ran = ran.prints("(0x3f800000)\nline 2: ").prints("measured: 7.0 ULP from 5.0000033");
    ran.warns("1 matched, 1 differed").warns("1 measured but not judged");
    let rows = imf_with_input("eval --file - --class --format json", cases).json();
    assert_eq!([&rows[2]["matches"], &rows[2]["measured"]], [&json!(null), &json!("7")]);
    let ran = imf_with_input("eval --file - --class", "jnf 1 -0 0\rjnf 1 1 nan").exits(0);
    ran.prints("measured: 0.0 ULP from 0").prints("measured: too far to count from nan");
    imf("eval --file - --class --ulp 1").refuses("--ulp");
}

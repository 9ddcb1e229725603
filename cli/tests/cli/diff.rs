//! `imf diff`: what it prints, and its status. The crate of case files tests the counts.

use std::fs;

use imf_host_tests::Project;
use serde_json::json;

use crate::{Ran, imf_in};

fn folder() -> Project {
    let project = Project::new(&[]);
    let above = |x: f32, steps| f32::from_bits(x.to_bits() + steps);
    let files = [
        ("a", [1.0, 2.0, 0.0, f32::NAN, 3.0]),
        ("near", [1.0, above(2.0, 1), -0.0, -f32::NAN, above(3.0, 4)]),
        ("nan", [1.0, f32::NAN, 0.0, f32::NAN, 3.0]),
    ];
    for (name, values) in files {
        fs::write(project.path(name), values.map(f32::to_le_bytes).concat()).unwrap();
    }
    project
}

fn diff(project: &Project, line: &str) -> Ran {
    imf_in(project.path(""), &format!("diff {line}"))
}

#[test]
fn the_text_has_the_count_the_first_the_worst_and_the_histogram() {
    let folder = folder();
    let text = "\
3 of 5 f32 values differ (60.00%).

       in [5]  a               near
first  [1]     2 (0x40000000)  2.0000002 (0x40000001)  1 ULP apart
worst  [4]     3 (0x40400000)  3.000001 (0x40400004)   4 ULP apart

sign of zero  1  ##############
1 ULP         1  ##############
3 to 4 ULP    1  ##############
NaN in both, and so equal: 1.
";
    assert_eq!(diff(&folder, "a near --type f32").exits(1).stdout, text);
    diff(&folder, "a a --type float32").exits(0).prints("No value differs");
    diff(&folder, "a near --type f32 --ulp 3").exits(1).prints(", 1 by more than 3 ULP");
    diff(&folder, "a near --type f32 --ulp 4").exits(0).prints("none by more than 4 ULP");
    diff(&folder, "a nan --type f32 --ulp 18446744073709551615").exits(1).prints("NaN only in nan");
}

#[test]
fn the_json_has_the_same() {
    let report = diff(&folder(), "a near --type f32 --format json").exits(1).json();
    let [a, b] = [("3", "0x40400000"), ("3.000001", "0x40400004")]
        .map(|(value, bits)| json!({ "value": value, "bits": bits }));
    assert_eq!(report["worst"], json!({ "index": [4], "a": a, "b": b, "distance": 4 }));
    assert_eq!(report["histogram"][1], json!({ "from": 3, "to": 4, "count": 1 }));
    assert_eq!([&report["differing"], &report["zero_signs"], &report["nan_in_both"]], [3, 1, 1]);
}

#[test]
fn raw_files_of_no_type_are_compared_as_bytes() {
    let folder = folder();
    diff(&folder, "a a").exits(0).prints("all 20 bytes are equal");
    diff(&folder, "a near").exits(1).prints("4 of 20 bytes differ").prints("Give --type");
    diff(&folder, "a near --ulp 9").refuses("give --type");
    diff(&folder, "a near --type real").refuses("the types are f16, bf16");
}

#[test]
fn pipes_are_read() {
    let (folder, imf) = (folder(), env!("CARGO_BIN_EXE_imf"));
    let piped = |script: String| Ran::of(&mut folder.shell(&script));
    piped(format!("cat a | {imf} diff - a --type f32")).exits(0);
    piped(format!("head -c 16 a | {imf} diff - a --type f32"))
        .refuses("<stdin> ends after 16 bytes");
    diff(&folder, "a /dev/zero --type f32").refuses("a ends after 20 bytes");
    diff(&folder, "- -").refuses("only one");
}

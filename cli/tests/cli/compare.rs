//! `imf compare`, with the C library as the other side.

use std::fs;

use serde_json::{Value, json};

use crate::records::{folder_after, forge};
use crate::{imf, imf_in, imf_with_input};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The bits of some values, as `imf eval --format bits` prints them.
fn bits(values: &Value) -> String {
    Vec::from_iter(list(values).iter().map(|value| value["bits"].as_str().unwrap())).join("\t")
}

#[test]
fn a_record_gives_what_its_device_gives_and_each_example_reproduces() {
    let folder = folder_after(&["check lrintf sincosf tgamma sqrtf --on host/vendor --record c"]);
    let run =
        |line: &str| imf_in(&folder, &format!("compare {line} --format json")).exits(1).json();
    let (recorded, live) =
        (run("host c"), run("host host/vendor --only lrintf,sincosf --only tgamma --only sqrtf"));
    assert_eq!(
        recorded["pairs"],
        json!([{"sides": [0, 1], "compared": 4, "differing": 3, "fast": 0}])
    );
    assert_eq!(
        recorded["functions"].to_string().replace("\"c\"", "\"host/vendor\""),
        live["functions"].to_string()
    );

    for function in list(&live["functions"]).iter().filter(|it| it["state"] == "differs") {
        assert_eq!(function["right_from"].is_null(), function["symbol"] == "__imf_tgamma");
        let example = &function["examples"][0];
        assert_ne!(example["answers"][0]["results"], example["answers"][1]["results"]);
        for answer in list(&example["answers"]) {
            let line = answer["command"].as_str().unwrap().strip_prefix("imf ").unwrap();
            let again = imf(&format!("{line} --format bits")).exits(0).stdout;
            assert_eq!(again.trim_end(), bits(&answer["results"]));
        }
    }
}

#[test]
fn own_inputs_are_counted_row_by_row() {
    // C leaves the second and third to the processor: x86-64 gives the lowest integer.
    let cases = "symbol,x\nlrintf,2.5\nlrintf,1e30\nlrintf,inf\nsqrtf,2\nbrev,1\n";
    let line = "compare host host/vendor --file - --examples 5";
    let found = imf_with_input(&format!("{line} --format json"), cases).exits(1).json();
    let states = Vec::from_iter(list(&found["functions"]).iter().map(|it| &it["state"]));
    assert_eq!(states, ["not_compared", "differs", "identical"]);
    let lrintf = &found["functions"][1];
    assert_eq!(
        [&lrintf["counted"], &lrintf["differing"], &lrintf["kinds"]["saturation"]],
        [3, 2, 2]
    );
    assert_eq!([&lrintf["sides"][0]["not_right"], &lrintf["sides"][1]["not_right"]], [0, 2]);
    assert_eq!(bits(&lrintf["examples"][1]["right"]), "0x7fffffffffffffff");

    imf_with_input(line, cases).exits(1).prints("line 3: __imf_lrintf(1e30): saturation");
    imf_with_input(&format!("{line} --only sqrtf"), cases)
        .exits(0)
        .warns("4 rows are of functions");
    imf_with_input(&format!("{line} --only expf"), cases)
        .refuses("no case of the chosen functions");
    imf_with_input(line, "sqrtf 2\nsqrtf two\n").refuses("<stdin>:2: ");
    imf_with_input(line, "").refuses("no cases");
}

#[test]
fn own_inputs_in_an_array_are_recorded_for_another_machine() {
    let folder = folder_after(&["check ceilf16 --on host --record suite"]);
    let save = |name, last: f32| {
        // Several batches, of which the last holds the one difference.
        let header = "{'descr': '<f4', 'fortran_order': False, 'shape': (100000,), }\n";
        let mut file =
            [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes()].concat();
        file.extend((1..100_000).map(|x| x as f32).chain([last]).flat_map(f32::to_le_bytes));
        fs::write(folder.path().join(name), file).unwrap();
    };
    save("x.npy", 1e30);
    save("y.npy", 1.0);
    let run = |line: &str| imf_in(&folder, &format!("compare {line} --only lrintf"));
    run("host/vendor --file x.npy --record c").exits(0).warns("recorded host/vendor in c");
    run("c host --file x.npy").exits(1).prints("1 of 100000 inputs differ").prints("lrintf(1e30)");
    run("c host --file y.npy").exits(2).warns("different inputs for 1 function");
    run("c host").refuses("give that file with --file");
    run("suite host --file x.npy").refuses("suite holds results on the suite's inputs");
    imf_in(&folder, "compare host host/vendor --file x.npy").refuses("--only SYMBOL");
}

#[test]
fn a_fast_function_that_differs_is_a_difference_unless_it_is_left_out() {
    let folder = folder_after(&["check expf --on host/vendor --record c"]);
    imf_in(&folder, "check expf --on host --no-suite --record imf").exits(0);
    for name in ["c", "imf"] {
        forge(&folder, name, name, |it| it.entries[0].symbol = "__imf_fast_expf".into());
    }
    imf_in(&folder, "compare c imf").exits(1).prints("only in the fast class");
    imf_in(&folder, "compare c imf --no-fast").exits(2).warns("no chosen function in common");
}

#[test]
fn the_samples_show_every_difference_of_the_vendors_and_none_of_imf() {
    let run = |line: &str| imf_in("../examples/samples", &format!("compare {line} --format json"));
    let own = run("imf-h100.imf imf-intel-cpu.imf --no-fast").exits(0).json();
    assert!(list(&own["functions"]).iter().all(|function| function["state"] == "identical"));
    let vendors = run("cuda-h100.imf intel-cpu.imf --only trig,decompose").exits(1).json();
    for function in list(&vendors["functions"]).iter().filter(|it| it["state"] == "differs") {
        assert_ne!(function["counted"], 0, "{}", function["note"]);
    }
}

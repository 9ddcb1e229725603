//! What release 0.1.0 wrote, in format version 1. The `.json` files are its reports' `functions`.

use std::fs;

use imf_catalogue::NUMERICS_VERSION;
use serde_json::Value;
use tempfile::TempDir;

use crate::imf_in;
use crate::records::{bytes, forge};

const KEPT: &str = "../compare/tests/version-1";

fn copy_of_kept() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(KEPT).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

/// Leaves what a record stores, without what the program makes of it.
fn drop_judgements(report: &mut Value) {
    const JUDGEMENTS: [&str; 5] = ["right", "right_from", "is_right", "not_right", "largest_error"];
    match report {
        Value::Object(members) => {
            members.retain(|name, _| !JUDGEMENTS.contains(&name.as_str()));
            members.values_mut().for_each(drop_judgements);
        }
        Value::Array(elements) => elements.iter_mut().for_each(drop_judgements),
        _ => {}
    }
}

#[test]
fn they_give_the_reports_that_they_gave() {
    for (line, report) in
        [("merged.imf --examples 2", "merged.json"), ("file.imf --file cases.csv", "file.json")]
    {
        let found = imf_in(KEPT, &format!("compare {line} --format json")).exits(1).json();
        let expected = fs::read(format!("{KEPT}/{report}")).unwrap();
        let expected: Vec<Value> = serde_json::from_slice(&expected).unwrap();
        let found = found["functions"].as_array().unwrap().clone();
        assert_eq!(found.len(), expected.len());
        for (mut found, mut expected) in found.into_iter().zip(expected) {
            // That release had no correctly rounded form to judge these by.
            if let Some(name) =
                ["exp", "powf"].iter().find(|it| found["symbol"] == format!("__imf_{it}"))
            {
                assert_eq!(found["right_from"], format!("__imf_cr_{name}, correctly rounded"));
                [&mut found, &mut expected].into_iter().for_each(drop_judgements);
            }
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn a_vendors_record_of_every_input_opens() {
    let found = imf_in(KEPT, "compare small.imf --format json").exits(1).json();
    assert_eq!(found["sides"][1]["side"], "opencl:0/intel");
    let function = |name: &str| {
        found["functions"].as_array().unwrap().iter().find(|it| it["symbol"] == name).unwrap()
    };
    // Intel's library sets the top bit for each of the 2 * 1023 NaNs.
    let converted = function("__imf_half2uint_rz");
    assert_eq!([&converted["differing"], &converted["kinds"]["NaN"]], [2046, 2046]);
    assert_eq!(converted["examples"][0]["answers"][1]["results"][0]["bits"], "0x80000000");
    assert_eq!(function("__imf_logf16")["largest_ulp"], 1);
    assert_eq!(function("__imf_sqrtf16")["state"], "identical");
    assert_eq!(function("__imf_fsigmf16")["state"], "not_compared");
}

#[test]
fn shards_merge_and_a_journal_resumes() {
    let folder = copy_of_kept();
    imf_in(&folder, "merge shard-2.imf shard-1.imf --out again").exits(0);
    assert_eq!(bytes(&folder, "again"), bytes(&folder, "merged.imf"));

    // A run resumes only within its release and numerics version.
    let run = |program, numerics| format!(r#""{program}","numerics_version":{numerics}"#);
    let journal = String::from_utf8(bytes(&folder, "exhaustive.partial")).unwrap();
    let journal =
        journal.replace(&run("0.1.0", 2), &run(env!("CARGO_PKG_VERSION"), NUMERICS_VERSION));
    fs::write(folder.path().join("resumed.partial"), journal).unwrap();
    let line = "check half2short_r? --on host --exhaustive --record resumed";
    imf_in(&folder, line).exits(0).prints("resuming: 2 of 4");
    imf_in(&folder, "compare resumed exhaustive.imf host").exits(0).prints("the 4 functions");
}

#[test]
fn another_numerics_version_compares_and_explains_only_what_it_changes() {
    let folder = copy_of_kept();
    imf_in(&folder, "check tanf fmaxf --on host/vendor --record c").exits(0);
    // The C library stands in for an imf with other last bits, and a fault in an exact function.
    forge(&folder, "c", "other", |it| {
        (it.origin.side, it.plan.numerics_version) = ("host".parse().unwrap(), 0);
        for entry in &mut it.entries {
            let imf_compare::record::Content::Ran(results) = &mut entry.content else {
                continue;
            };
            results.all.baseline = results.results;
            results.stored.as_mut().unwrap().calls.baseline = results.results;
        }
    });
    let ran = imf_in(&folder, "compare other host").exits(1).prints(", numerics version 0");
    let versions = format!("explain it between other (0) and host ({NUMERICS_VERSION})");
    let ran = ran.prints(&versions).prints("of 1024 inputs differ");
    ran.prints("differ in 2 of 2 functions. Explained by the numerics versions: 1 function.");
}

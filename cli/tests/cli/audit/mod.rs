//! `imf audit`, on what real compilers make of right builds and of planted hazards.

mod cuda;
mod fuzz;
mod spirv;

use std::collections::BTreeSet;

use imf_host_tests::Project;
use serde_json::Value;

use crate::{Ran, imf_in};

const SOURCES: [(&str, &str); 3] = [
    ("hazards.cu", include_str!("hazards.cu")),
    ("hazards.cl", include_str!("hazards.cl")),
    ("hazards.cpp", include_str!("hazards.cpp")),
];

/// A folder with the sources, and a small library in `dist`.
fn project(tools: &[&str]) -> Project {
    let project = Project::new(tools).holding(&SOURCES);
    let functions = "logf log rsqrtf rsqrt fmaf fmaxf fast_expf nvvm_add_rn_ftz_f";
    imf_in(project.path(""), &format!("build {functions}")).exits(0);
    project
}

fn audit(project: &Project, arguments: &str) -> Ran {
    imf_in(project.path(""), &format!("audit {arguments}"))
}

/// Every finding of files that do not pass.
fn findings(project: &Project, arguments: &str) -> Vec<Value> {
    let report = audit(project, &format!("{arguments} --format json")).exits(1).json();
    let inside = |all: Vec<Value>, key: &str| {
        all.iter().flat_map(|it| it[key].as_array().unwrap().clone()).collect()
    };
    ["modules", "kernels", "findings"].into_iter().fold(vec![report], inside)
}

fn hazards(project: &Project, arguments: &str) -> String {
    let hazard = |finding: &Value| finding["hazard"].as_str().unwrap().to_owned();
    let all = BTreeSet::from_iter(findings(project, arguments).iter().map(hazard));
    Vec::from_iter(all).join(" ")
}

/// The findings are those that the comments of `source` name, on their lines.
#[track_caller]
fn assert_planted(project: &Project, arguments: &str, source: &str) {
    let text = SOURCES.iter().find(|it| it.0 == source).unwrap().1;
    let planted = text.lines().zip(1..).filter_map(|(line, number)| {
        Some(format!("{source}:{number} {}", line.split_once("; // ")?.1))
    });
    let found = findings(project, arguments).into_iter().map(|finding| {
        assert_ne!(finding["remedy"], "");
        let place = finding["source"].as_str().unwrap_or("nowhere").rsplit('/').next().unwrap();
        format!("{place} {}", finding["hazard"].as_str().unwrap())
    });
    assert_eq!(BTreeSet::from_iter(found), BTreeSet::from_iter(planted));
}

#[test]
fn only_the_fast_class_of_the_whole_library_has_findings() {
    let project = Project::new(&[]);
    imf_in(project.path(""), "build").exits(0);
    let list = imf_in(project.path(""), "list --format json").json();
    let fast = list.as_array().unwrap().iter().filter(|row| row["accuracy"] == "fast");
    let fast = BTreeSet::from_iter(fast.map(|row| row["symbol"].as_str().unwrap()));
    for file in ["imf.ptx", "imf-sycl.o"] {
        let report = audit(&project, &format!("dist/lib/{file} --format json")).exits(1).json();
        let functions = report["modules"][0]["kernels"].as_array().unwrap();
        assert!(functions.len() > 1000 && report["modules"][0]["state"] == "built_with_imf");
        for function in functions {
            let is_fast = fast.contains(function["symbol"].as_str().unwrap());
            assert_eq!(function["findings"][0].is_object(), is_fast, "{function}");
        }
    }
}

#[test]
fn a_file_without_kernels_is_refused() {
    let project = Project::new(&[]).holding(&SOURCES).holding(&[("empty", "")]);
    audit(&project, "hazards.cu").refuses("hazards.cu: it is not compiled code");
    audit(&project, "empty").refuses("empty: it is empty");
    audit(&project, "absent").refuses("absent: No such file");
    audit(&project, "/bin/sh").refuses("no compiled kernel is in /bin/sh");
}

//! Surveys the machine, and again whenever a tool may have come or gone.

#[allow(dead_code, reason = "the tests use the rest")]
mod survey;

fn main() {
    let needs = survey::survey();
    println!("cargo::rustc-env=IMF_PRESENT={}", survey::names(&needs, true));
    println!("cargo::rustc-env=IMF_ABSENT={}", survey::names(&needs, false));
    for variable in survey::VARIABLES {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    for path in survey::folders().into_iter().chain(["build.rs".into()]) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}

//! The conformance suite and real programs, on each device present.

use std::io::Write;

use imf_conformance::{DeviceName, Subject, present};

/// Every device that can run imf, the host first. What is absent is reported as skipped.
///
/// # Panics
///
/// If `IMF_REQUIRE_TOOLS` is 1 and Intel's OpenCL runtime is not among them.
pub fn subjects() -> Vec<Subject> {
    let mut subjects = Vec::new();
    for device in present() {
        let opened = device.map_err(|(api, why)| format!("{api}: {why}"));
        match opened.and_then(|name| Subject::open(name).map_err(|why| format!("{name}: {why}"))) {
            Ok(subject) => subjects.push(subject),
            Err(why) => skipped(&why),
        }
    }
    let is_intels = |subject: &Subject| {
        matches!(subject.name(), DeviceName::OpenCl(_))
            && subject.description().contains("Intel(R) OpenCL")
    };
    let required = std::env::var("IMF_REQUIRE_TOOLS").is_ok_and(|value| value == "1");
    assert!(!required || subjects.iter().any(is_intels), "Intel's OpenCL runtime is missing");
    subjects
}

/// Those of [`subjects`] that have a compiler, which the evaluator lacks.
///
/// # Panics
///
/// If there is none.
pub fn compiling_devices() -> Vec<Subject> {
    let mut devices = subjects();
    devices.retain(|subject| subject.name() != DeviceName::Host);
    assert!(!devices.is_empty(), "there is no CUDA or OpenCL device");
    devices
}

/// Says that a part of a test did not run, past the test harness's capture.
pub fn skipped(what: &str) {
    // Nothing is left to tell if standard error is closed.
    let _ = writeln!(std::io::stderr(), "skipped: {what}");
}

//! No test is ignored that could have run, or that had to.

#[allow(dead_code, reason = "the build script uses the rest")]
#[path = "../survey.rs"]
mod survey;

/// Cargo cannot watch everything: not a new GPU, nor a new Python module.
#[test]
fn the_survey_is_fresh_and_finds_all_that_is_required() {
    let mut needs = survey::survey();
    let remedy = "this machine has changed: run `touch needs/build.rs`";
    assert_eq!(survey::names(&needs, false), env!("IMF_ABSENT"), "{remedy}");
    let is_strict = std::env::var("IMF_REQUIRE_TOOLS").is_ok_and(|value| value == "1");
    needs.retain(|need| need.is_required && is_strict);
    assert_eq!(survey::names(&needs, false), "", "these are missing, and IMF_REQUIRE_TOOLS=1");
}

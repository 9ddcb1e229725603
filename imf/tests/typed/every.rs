//! Every typed function: `cargo test -p imf-gpu --test every`, also with `--no-default-features`.
#![allow(unused_parens, reason = "one result is no tuple")]

#[macro_use]
mod check;

#[test]
fn every_function_has_the_evaluators_bits() {
    let failures = include!(concat!(env!("OUT_DIR"), "/checks.rs")).concat();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

//! What is known of a function's error.

use imf_ir::build::Float;

/// The largest error that `scripts/measure-errors` found.
#[derive(Clone, Copy, Debug)]
pub struct WorstCase {
    /// The error, cut to three decimals.
    pub ulp: f64,
    /// The bits of the arguments, and then of an array's elements.
    pub input: &'static [u64],
}

/// What measures an f32 function that has no f64 form: a formula over one that has.
#[derive(Clone, Copy, Debug)]
pub struct StandIn {
    /// The stem of that function.
    pub stem: &'static str,
    /// The value at an f64 argument, given that function.
    pub formula: fn(Float, &dyn Fn(Float) -> Float) -> Float,
}

//! Statements that serve every format. `half` computes in f32, and rounds its result once more.
//!
//! Their arithmetic is imf's, since a compiler may fuse or reorder the language's operators.

use imf_abi::Kind::{self, F64};

/// The type in which `format` computes.
pub(super) fn working_type(format: Kind) -> &'static str {
    if format == F64 { "double" } else { "float" }
}

/// `statements`, with each `@stem(` as the function for `format`: `@sqrtf(`, or `@fadd_rn(`.
pub(super) fn in_format(statements: &str, format: Kind) -> String {
    let (letter, suffix) = if format == F64 { ("d", "") } else { ("f", "f") };
    let mut pieces = statements.split('@');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| match piece.split_once('(').expect("a call") {
        (stem @ ("add" | "sub" | "mul" | "div"), rest) => {
            format!("{text}@{letter}{stem}_rn({rest}")
        }
        (stem, rest) => format!("{text}@{stem}{suffix}({rest}"),
    })
}

/// The nearest number of the working type. `-cl-single-precision-constant` would make a float of a
/// literal, so a double is given by its bits.
pub(super) fn constant(value: f64, format: Kind) -> String {
    match format {
        F64 => format!("IMF_DROP_IN_DOUBLE({:#x}ul)", value.to_bits()),
        _ => format!("{:e}f", value as f32),
    }
}

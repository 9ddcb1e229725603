//! The pragmas by which a source allows fusing or reordering. No option overrides them.

use super::tokens::{edited, tokens};

/// `source` with each of them set to off, also inside `_Pragma` and macros.
pub fn switched_off(source: &str) -> String {
    let (mut last, mut is_in_clang_fp) = ([""; 2], false);
    let edits = tokens(source).filter_map(|token| {
        let before = last;
        last = [before[1], token.text];
        is_in_clang_fp = last == ["clang", "fp"] || is_in_clang_fp && token.text != "\n";
        let replacement = match before {
            ["OPENCL" | "STDC", "FP_CONTRACT"] if token.is_word() => "OFF".into(),
            ["contract" | "reassociate" | "reciprocal", "("] if is_in_clang_fp => "off".into(),
            _ => format!("\"{}", switched_off(token.text.strip_prefix('"')?)),
        };
        Some((token.range(), replacement))
    });
    edited(source, edits)
}

//! Tells a comment from a value that another program wrote with a `#`. Taken for a comment, such
//! a value would leave its row unchecked, or cut a number short.

use super::excerpt;

/// What Microsoft's C library long printed after `1.` for an infinity or a NaN.
const WINDOWS_SPECIALS: [&[u8]; 4] = [b"#INF", b"#IND", b"#QNAN", b"#SNAN"];

/// Refuses a `comment` that goes on from the last number of `content`.
pub(super) fn check_after_number(content: &str, comment: &[u8]) -> Result<(), String> {
    if content.ends_with("1.") && WINDOWS_SPECIALS.iter().any(|it| comment.starts_with(it)) {
        return Err(format!("`1.{}` is not a number; write inf or nan", first_cell(comment)));
    }
    Ok(())
}

/// Refuses a `comment` that a spreadsheet saves for a cell that it cannot compute or show, in any
/// language: `#NAME?`, which `-inf` becomes, `#ZAHL!`, `#N/A` or `#####`.
pub(super) fn check_in_place_of_value(comment: &[u8]) -> Result<(), String> {
    if comment.is_empty() {
        return Ok(());
    }
    let cell = first_cell(comment);
    let is_code = !cell.contains(|c: char| c.is_lowercase() || c == ' ')
        && (cell.ends_with(['!', '?']) || cell.contains('/') || cell == "#NV");
    let is_too_wide = cell.len() >= 3 && cell.bytes().all(|byte| byte == b'#');
    if is_code || is_too_wide {
        return Err(format!("`{cell}` is a spreadsheet's error, not a value"));
    }
    Ok(())
}

fn first_cell(comment: &[u8]) -> String {
    let cell = comment.split(|byte| b",;\t\"".contains(byte)).next().unwrap_or_default();
    excerpt(String::from_utf8_lossy(cell).trim_end())
}

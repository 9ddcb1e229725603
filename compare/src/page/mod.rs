//! The page of `--html`: one file, with its style, its script and the comparison as JSON.

use serde::Serialize;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(
    include_str!("dom.js"),
    include_str!("plot.js"),
    include_str!("detail.js"),
    include_str!("page.js")
);

/// The page of a comparison, which has the form that `imf compare --format json` prints.
pub fn render(comparison: &impl Serialize) -> serde_json::Result<String> {
    // With no `<`, no text can end the element that holds it. It goes in last, for the same reason.
    let data = serde_json::to_string(comparison)?.replace('<', "\\u003c");
    let page = TEMPLATE.replace("/* style */", STYLE).replace("/* script */", SCRIPT);
    Ok(page.replace("/* data */", &data))
}

//! The page of `imf compare --html`, in Chromium.

use std::fs;

use imf_compare::record::Content;
use imf_host_tests::tools;
use imf_needs::needs;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::imf_in;
use crate::records::{folder_after, forge};

const HOSTILE: &str = "</script><img src=x onerror=document.title=1><!--&amp;\u{1b}[2J /* data */";

/// A folder with `page.html`, of a record whose texts are hostile.
fn hostile_page() -> TempDir {
    let folder = folder_after(&["check sqrtf lrintf expf vadd2 --on host/vendor --record c"]);
    forge(&folder, "c", "<b>c", |it| {
        (it.origin.device, it.origin.driver) = (HOSTILE.into(), HOSTILE.into());
        let skipped = it.entries.iter_mut().find(|entry| entry.symbol == "__imf_vadd2").unwrap();
        (skipped.content, skipped.failures) =
            (Content::Skipped(HOSTILE.into()), vec![HOSTILE.into()]);
    });
    let ran = imf_in(&folder, "compare host <b>c --html page.html").exits(1).prints("<img");
    assert!(!ran.stdout.contains('\u{1b}'));
    folder
}

#[test]
fn no_markup_of_a_record_is_written_as_it_is() {
    let page = fs::read_to_string(hostile_page().path().join("page.html")).unwrap();
    assert!(page.contains("onerror") && !page.contains("</script><img"));
}

#[needs("chromium")]
#[test]
fn the_page_sorts_filters_plots_and_keeps_text_as_text() {
    let (folder, mut chromium) = (hostile_page(), tools::tool("chromium"));
    let path = folder.path().join("page.html");
    let (page, visit) = (fs::read_to_string(&path).unwrap(), include_str!("page_visit.js"));
    fs::write(&path, format!("{page}<script>{visit}</script>")).unwrap();
    chromium.args(["--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"]);
    chromium.arg("--host-resolver-rules=MAP * ~NOTFOUND");
    chromium.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    let dump = tools::run(chromium.arg(&path));
    let seen = dump.split_once("<body>").and_then(|(_, rest)| rest.split_once("</body>"));
    let seen: Value = serde_json::from_str(seen.unwrap().0).expect(&dump);

    assert_eq!([&seen["opening"], &seen["opened"]], ["expf lrintf sqrtf vadd2", "__imf_expf"]);
    assert_eq!(seen["byName"], "expf lrintf sqrtf vadd2");
    assert_eq!(seen["reversed"], "vadd2 sqrtf lrintf expf");
    assert_eq!([&seen["searched"], &seen["ofKind"], &seen["inState"]], ["expf", "lrintf", "sqrtf"]);
    assert_eq!(seen["plots"], json!([true, true]));
    assert!(seen["command"].as_str().unwrap().starts_with("imf eval __imf_expf 0x"));
    assert_eq!(seen["hostileTexts"], 4);
    assert_eq!([&seen["foreignElements"], &seen["requests"]], [0, 0]);
}

//! The options of a build, a compile or a link.

use super::pragmas::switched_off;

/// How those start that let a compiler change a result. Links spell `zeroes`.
const RELAXING: [&str; 10] = [
    "-cl-fast-relaxed-math",
    "-cl-unsafe-math-optimizations",
    "-cl-finite-math-only",
    "-cl-no-signed-zero",
    "-cl-mad-enable",
    "-cl-denorms-are-zero",
    "-ffast-math",
    "-funsafe-math-optimizations",
    "-ffinite-math-only",
    "-ffp-contract=",
];

/// A program's options, without the relaxing ones. A `-D` or `-I` is one item with its value.
pub struct Options(Vec<String>);

impl Options {
    pub fn strict(text: &str) -> Self {
        let mut items = Vec::<String>::new();
        for word in words(text) {
            match items.last_mut() {
                Some(last) if last == "-D" || last == "-I" => *last += &format!(" {word}"),
                _ if RELAXING.iter().any(|start| word.starts_with(start)) => {}
                // imf needs `static`, and 1.2 has all that these have.
                _ if ["-cl-std=CL1.0", "-cl-std=CL1.1"].contains(&word) => {
                    items.push("-cl-std=CL1.2".into())
                }
                _ => items.push(word.into()),
            }
        }
        Self(items.iter().map(|item| switched_off(item)).collect())
    }

    pub fn text(&self) -> String {
        self.0.join(" ")
    }

    pub(super) fn folders(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|item| Some(item.strip_prefix("-I")?.trim().trim_matches('"')))
    }

    pub(super) fn macro_values(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|item| Some(definition(item)?.1))
    }

    /// The text without the macros whose names are chosen, and the lines that define those.
    pub(super) fn without_macros(&self, is_chosen: impl Fn(&str) -> bool) -> (String, String) {
        let (mut kept, mut lines) = (Vec::new(), String::new());
        for item in &self.0 {
            let (head, value) = definition(item).unwrap_or_default();
            let name = head.split('(').next().unwrap_or(head);
            // The driver's own macros, such as cl_khr_fp64, are meant for imf too.
            if is_chosen(name) && !name.starts_with("cl_") && !name.starts_with("__") {
                lines += &format!("#undef {name}\n#define {head} {value}\n");
            } else {
                kept.push(item.as_str());
            }
        }
        (kept.join(" "), lines)
    }
}

/// The head and the value of a `-D`.
fn definition(item: &str) -> Option<(&str, &str)> {
    let text = unquoted(item.strip_prefix("-D")?.trim());
    Some(text.split_once('=').map_or((text, "1"), |(head, value)| (head, unquoted(value))))
}

fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

/// Blanks part them, but for those in quotes.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let parts = text.split(move |letter: char| {
        is_quoted ^= letter == '"';
        letter.is_ascii_whitespace() && !is_quoted
    });
    parts.filter(|word| !word.is_empty())
}

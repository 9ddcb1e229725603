//! The file that `imf run` has built for the layer.
//!
//! Its first line has a word that tells it from every other, and then the marks of code that was
//! compiled with the same math. Sections follow, each after a line `//@ NAME…` with the built-ins
//! that need it; with no name, every program does.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::{env, fs};

use super::decoded;

const VARIABLE: &str = "IMF_OPENCL_LIBRARY";

pub struct Library {
    pub identity: String,
    marks: Vec<String>,
    sections: Vec<(Vec<String>, String)>,
    names: BTreeSet<String>,
}

impl Library {
    /// This run's, or why it cannot be read.
    pub fn get() -> Result<&'static Self, &'static str> {
        static LIBRARY: LazyLock<Result<Library, String>> = LazyLock::new(|| {
            let path = env::var_os(VARIABLE).ok_or(format!("{VARIABLE} is not set"))?;
            let failure = |why| format!("cannot read {}: {why}", path.display());
            fs::read(&path).map(|bytes| Library::parse(&decoded(&bytes))).map_err(failure)
        });
        LIBRARY.as_ref().map_err(String::as_str)
    }

    pub(super) fn parse(text: &str) -> Self {
        let words = |line: &str| Vec::from_iter(line.split_whitespace().map(String::from));
        let mut parts = text.split("\n//@");
        let mut head = words(parts.next().unwrap_or_default()).into_iter();
        let sections = parts.filter_map(|part| part.split_once('\n'));
        let sections =
            Vec::from_iter(sections.map(|(names, text)| (words(names), format!("{text}\n"))));
        let names = sections.iter().flat_map(|section| section.0.clone()).collect();
        Self { identity: head.next().unwrap_or_default(), marks: head.collect(), sections, names }
    }

    /// Whether compiled code has a mark of this math.
    pub fn has_marked(&self, code: &[u8]) -> bool {
        let code = decoded(code);
        self.marks.iter().any(|mark| code.contains(mark))
    }

    /// Every built-in.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// How many parameters a built-in has, by the first overload in its own section.
    pub(super) fn arity(&self, name: &str) -> usize {
        let own = self.sections.iter().rfind(|section| section.0 == [name]);
        let head = own.and_then(|it| it.1.split_once(&format!(" {name}("))?.1.split_once(')'));
        head.map_or(0, |(parameters, _)| parameters.split(',').count())
    }

    /// What the chosen built-ins need.
    pub(super) fn text(&self, is_chosen: impl Fn(&str) -> bool) -> String {
        let is_needed = |names: &[String]| names.is_empty() || names.iter().any(|it| is_chosen(it));
        self.sections.iter().filter(|it| is_needed(&it.0)).map(|it| it.1.as_str()).collect()
    }
}

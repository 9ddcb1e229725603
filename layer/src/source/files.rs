//! A program's source and all that it includes.
//!
//! If a header allows fusing, the driver reads copies of the headers, which last for the build.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::pragmas::switched_off;
use super::scan::Scan;
use super::tokens::{edited, tokens};
use super::{Options, decoded, encoded};

/// A byte order mark, which a compiler takes only at the very start.
const MARK: &str = "\u{ef}\u{bb}\u{bf}";

pub struct Files {
    /// The source that the driver gets.
    pub main: String,
    pub scan: Scan,
    /// The headers that allow fusing, and whose `#include` cannot be led to a copy.
    pub out_of_reach: Vec<String>,
    _copies: Option<Folder>,
}

impl Files {
    pub fn read(source: &str, given: &[(String, String)], options: &Options) -> io::Result<Self> {
        let (texts, scan, has_macro_for_file) = Default::default();
        let mut reader = Reader { given, options, texts, scan, has_macro_for_file };
        reader.scan.add(&options.macro_values().collect::<Vec<_>>().join("\n"));
        reader.add(Origin::Main, source);
        let written_out = reader.texts.len();
        reader.guess_named_by_macros();

        let Reader { texts, scan, .. } = reader;
        let out_of_reach = texts[written_out..].iter().filter(|text| text.allows_fusing());
        let out_of_reach = out_of_reach.map(|text| text.origin.name()).collect();
        let needs_copies = texts[1..written_out].iter().any(Text::allows_fusing);
        let copies =
            needs_copies.then(|| Folder::with_copies(&texts[..written_out])).transpose()?;
        let main =
            switched_off(&copies.as_ref().map_or(texts[0].text.clone(), |it| it.led(&texts[0])));
        Ok(Self { main, scan, out_of_reach, _copies: copies })
    }
}

#[derive(PartialEq)]
enum Origin {
    Main,
    /// A header of `clCompileProgram`.
    Given(String),
    File(PathBuf),
}

impl Origin {
    fn name(&self) -> String {
        match self {
            Self::Main => String::new(),
            Self::Given(name) => name.clone(),
            Self::File(path) => decoded(path.as_os_str().as_bytes()),
        }
    }
}

struct Text {
    origin: Origin,
    text: String,
    /// Where it names another text, and that one's index.
    includes: Vec<(Range<usize>, usize)>,
}

impl Text {
    fn allows_fusing(&self) -> bool {
        switched_off(&self.text) != self.text
    }
}

struct Reader<'a> {
    given: &'a [(String, String)],
    options: &'a Options,
    texts: Vec<Text>,
    scan: Scan,
    has_macro_for_file: bool,
}

impl Reader<'_> {
    /// Reads a text and what it includes, and gives its index.
    fn add(&mut self, origin: Origin, text: &str) -> usize {
        let (index, text) = (self.texts.len(), text.strip_prefix(MARK).unwrap_or(text));
        let folder = match &origin {
            Origin::File(path) => path.parent().map(Path::to_owned),
            _ => None,
        };
        self.scan.add(text);
        self.texts.push(Text { origin, text: text.into(), includes: Vec::new() });
        for range in included(text) {
            let Some(range) = range else {
                self.has_macro_for_file = true;
                continue;
            };
            let beside = folder.as_deref().filter(|_| text[range.clone()].starts_with('"'));
            let found = self.find(&text[range.start + 1..range.end - 1], beside);
            self.texts[index].includes.extend(found.map(|found| (range, found)));
        }
        index
    }

    /// The index of a header, unless there is none of that name.
    fn find(&mut self, name: &str, beside: Option<&Path>) -> Option<usize> {
        let path = |text: &str| PathBuf::from(OsString::from_vec(encoded(text)));
        let given = self.given.iter().find(|header| header.0 == name);
        let origin = match given {
            Some(_) => Origin::Given(name.into()),
            None => {
                let folders = ["."].into_iter().chain(self.options.folders()).map(path);
                let mut folders = beside.map(Path::to_owned).into_iter().chain(folders);
                let file =
                    folders.find_map(|it| Some(it.join(path(name))).filter(|it| it.is_file()));
                Origin::File(file?.canonicalize().ok()?)
            }
        };
        if let Some(known) = self.texts.iter().position(|text| text.origin == origin) {
            return Some(known);
        }
        let text = match &origin {
            Origin::File(path) => decoded(&fs::read(path).ok()?),
            _ => given?.1.clone(),
        };
        Some(self.add(origin, &text))
    }

    /// For an `#include MACRO`, tries each string and each value of a `-D` as the file's name.
    fn guess_named_by_macros(&mut self) {
        if self.has_macro_for_file {
            let values =
                self.options.macro_values().map(|it| it.trim_matches(['"', '\\', '<', '>']));
            let names = Vec::from_iter(values.map(String::from).chain(self.scan.strings.clone()));
            let before = self.texts.len();
            names.iter().for_each(|name| _ = self.find(name, None));
            self.scan.is_partial = self.texts.len() == before;
        }
    }
}

/// For each `#include`, where its file is named, with the quotes or brackets; none if by a macro.
fn included(text: &str) -> Vec<Option<Range<usize>>> {
    let tokens = Vec::from_iter(tokens(text));
    let directives = tokens.windows(3).filter(|it| (it[0].text, it[1].text) == ("#", "include"));
    let operand = |start: usize| {
        let line = text[start..].lines().next()?;
        let closing = [('"', '"'), ('<', '>')].into_iter().find(|it| line.starts_with(it.0))?.1;
        Some(start..start + line[1..].find(closing)? + 2)
    };
    directives.map(|directive| operand(directive[2].range().start)).collect()
}

/// A temporary one.
struct Folder(PathBuf);

impl Folder {
    /// Each header under its index. Logs still give its own name and lines.
    fn with_copies(texts: &[Text]) -> io::Result<Self> {
        let path =
            env::temp_dir().join(format!("imf-run-{:016x}", RandomState::new().hash_one(())));
        fs::DirBuilder::new().mode(0o700).create(&path)?;
        let folder = Self(path);
        for (index, text) in texts.iter().enumerate().skip(1) {
            let copy =
                format!("#line 1 \"{}\"\n{}", text.origin.name(), switched_off(&folder.led(text)));
            fs::write(folder.0.join(index.to_string()), encoded(&copy))?;
        }
        Ok(folder)
    }

    /// `text`, including the copies.
    fn led(&self, Text { text, includes, .. }: &Text) -> String {
        let folder = decoded(self.0.as_os_str().as_bytes());
        edited(
            text,
            includes.iter().map(|(range, index)| (range.clone(), format!("\"{folder}/{index}\""))),
        )
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // What is left over harms nothing.
        let _ = fs::remove_dir_all(&self.0);
    }
}

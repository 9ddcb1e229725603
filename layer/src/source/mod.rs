//! What the driver compiles: the part of imf that a program can reach, and then the program.

mod files;
mod library;
mod options;
mod pragmas;
mod scan;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::BTreeSet;
use std::io;

use files::Files;
pub use library::Library;
pub use options::Options;
use tokens::tokens;

/// What a built-in's name becomes where the source does not seem to have it. A use that the scan
/// has missed then fails, and names itself in the log.
const UNSEEN: &str = "imf_run_unseen_";

/// How Clang's log starts a name that the program declares in another way than the driver does.
const CLASHES: [&str; 3] = ["declaration of '", "redefinition of '", "conflicting types for '"];

/// Sources and paths are in no known encoding, so each byte is held as one character.
pub fn decoded(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// The bytes that [`decoded`] took.
pub fn encoded(text: &str) -> Vec<u8> {
    text.chars().map(|byte| byte as u8).collect()
}

/// The log of a build whose source follows `added` lines of the layer's, with the source's own line
/// numbers. Only NVIDIA's compiler, which calls the source `<kernel>`, does not heed `#line`.
pub fn renumbered(log: &str, added: usize) -> String {
    let shifted = |line: &str| {
        let (start, rest) = line.split_once("<kernel>:")?;
        let (number, rest) = rest.split_once(':')?;
        let number = number.parse::<usize>().ok()?.checked_sub(added).filter(|&it| it > 0)?;
        Some(format!("{start}<kernel>:{number}:{rest}"))
    };
    log.split_inclusive('\n').map(|line| shifted(line).unwrap_or(line.into())).collect()
}

/// One build of one program.
pub struct Plan<'a> {
    library: &'a Library,
    options: Options,
    files: Files,
    /// The built-ins that go to imf.
    reached: BTreeSet<&'a str>,
    /// Those that are left alone, since the program has its own.
    own: BTreeSet<&'a str>,
}

impl<'a> Plan<'a> {
    /// `headers` are the names and texts that `clCompileProgram` was given.
    pub fn new(
        library: &'a Library,
        source: &str,
        headers: &[(String, String)],
        options: Options,
    ) -> io::Result<Self> {
        let files = Files::read(source, headers, &options)?;
        let own = library
            .names()
            .filter(|name| files.scan.overloads(name, library.arity(name)))
            .collect();
        let reached = library.names().filter(|name| files.scan.can_spell(name)).collect();
        Ok(Self { library, options, files, reached, own })
    }

    /// The source and the options for the driver.
    pub fn program(&self) -> (String, String) {
        let preface = self.preface();
        // A macro of the options would rewrite imf's text too, so it is defined after that.
        let words = BTreeSet::from_iter(tokens(&preface).map(|token| token.text));
        let (options, macros) = self.options.without_macros(|name| words.contains(name));
        (format!("{preface}{macros}#line 1\n{}", self.files.main), options)
    }

    /// How many lines of `program`'s text precede the source.
    pub fn added_lines(&self, text: &str) -> usize {
        text[..text.len() - self.files.main.len()].lines().count()
    }

    fn preface(&self) -> String {
        if self.files.scan.has_word("IMF_DROP_IN_OPENCL_H") {
            return "#pragma OPENCL FP_CONTRACT OFF\n".into();
        }
        let is_redirected = |name: &str| self.reached.contains(name) && !self.own.contains(name);
        let unseen = self.library.names().filter(|name| !self.reached.contains(name));
        let traps = unseen.map(|name| format!("#undef {name}\n#define {name} {UNSEEN}{name}\n"));
        self.library.text(is_redirected) + &String::from_iter(traps)
    }

    /// Heeds the log of a failed build, and tells whether another may do better.
    pub fn learn(&mut self, log: &str) -> bool {
        let before = (self.reached.len(), self.own.len());
        let words = BTreeSet::from_iter(log.split(|letter| !tokens::is_in_word(letter)));
        for name in self.library.names() {
            if words.contains(&*format!("{UNSEEN}{name}")) {
                self.reached.insert(name);
            } else if CLASHES.iter().any(|clash| log.contains(&format!("{clash}{name}'"))) {
                self.own.insert(name);
            }
        }
        before != (self.reached.len(), self.own.len())
    }

    /// What can still differ between devices.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let own = self.own.iter().map(|name| {
            format!("an OpenCL program has its own `{name}`, so no call of that name goes to imf")
        });
        let fused = self.files.out_of_reach.iter().map(|file| {
            format!("{file} allows fusing, and a macro names it in an #include; remove its pragma")
        });
        own.chain(fused)
    }
}

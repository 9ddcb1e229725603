//! What a program's texts mention. Conditions are not evaluated, so this errs towards too much.

use std::collections::BTreeSet;

use super::tokens::{Token, tokens};

/// The findings in all texts so far.
#[derive(Default)]
pub struct Scan {
    words: BTreeSet<String>,
    /// The contents of string literals.
    pub strings: BTreeSet<String>,
    /// The names that end the definition of a structure.
    structures: BTreeSet<String>,
    /// Each function that is defined and returns a value, with the tokens of its parameters.
    definitions: Vec<(String, Vec<String>)>,
    has_pasting: bool,
    /// Whether some text could not be found, and so may hold any name.
    pub is_partial: bool,
}

impl Scan {
    pub fn add(&mut self, text: &str) {
        let tokens = Vec::from_iter(tokens(text).filter(|token| token.text != "\n"));
        let words = BTreeSet::from_iter(tokens.iter().filter(|it| it.is_word()).map(|it| it.text));
        self.words.extend(words.into_iter().map(String::from));
        let strings = tokens.iter().filter_map(|it| it.text.strip_prefix('"')?.strip_suffix('"'));
        self.strings.extend(strings.map(String::from));
        for (at, three) in tokens.windows(3).enumerate() {
            match [0, 1, 2].map(|i| three[i].text) {
                ["#", "#", _] => self.has_pasting = true,
                ["}", name, ";"] => drop(self.structures.insert(name.into())),
                [returns, name, "("] if returns != "void" => {
                    let parameters = parameters_of_definition(&tokens[at + 3..]);
                    self.definitions.extend(parameters.map(|words| (name.into(), words)));
                }
                _ => {}
            }
        }
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// Whether `name` is written out, or can be pasted from two words.
    pub fn can_spell(&self, name: &str) -> bool {
        let is_joint = |at| self.has_word(&name[..at]) && self.has_word(&name[at..]);
        self.is_partial || self.has_word(name) || self.has_pasting && (1..name.len()).any(is_joint)
    }

    /// Whether the program may define one of the driver's own overloads of `name`. That is the only
    /// function over which imf's would win without an error.
    pub fn overloads(&self, name: &str, arity: usize) -> bool {
        let is_structure = |word: &String| word == "struct" || self.structures.contains(word);
        let mut named = self.definitions.iter().filter(|definition| definition.0 == name);
        self.has_word("overloadable")
            && named.any(|(_, words)| {
                words.split(|word| word == ",").count() == arity && !words.iter().any(is_structure)
            })
    }
}

/// The tokens of the parameters that `rest` starts with, if a body follows them.
fn parameters_of_definition(rest: &[Token]) -> Option<Vec<String>> {
    let end =
        rest.iter().position(|token| !token.is_word() && !["*", ","].contains(&token.text))?;
    let attribute = ["__attribute__", "overloadable", "(", ")"];
    let next = rest[end..].iter().find(|token| !attribute.contains(&token.text))?;
    let is_definition = rest[end].text == ")" && next.text == "{" && rest[end + 1].text != ")";
    is_definition.then(|| rest[..end].iter().map(|token| token.text.into()).collect())
}

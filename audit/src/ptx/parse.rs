//! PTX as functions and instructions.

use std::collections::HashMap;

use super::tokens::{Tokens, is_word};
use crate::function::{INLINING_LIMIT, Role, Source};

pub struct Instruction<'a> {
    /// With its modifiers and types.
    pub opcode: &'a str,
    /// The words of all operands, less a call's results.
    words: Vec<&'a str>,
    /// How many of them are the first operand's.
    first: usize,
    pub is_in_assembly: bool,
    /// Its place in [`Text::lines`].
    line: Option<usize>,
}

impl<'a> Instruction<'a> {
    pub fn name(&self) -> &'a str {
        self.opcode.split('.').next().unwrap_or_default()
    }

    pub fn has(&self, modifiers: &[&str]) -> bool {
        self.opcode.split('.').skip(1).any(|modifier| modifiers.contains(&modifier))
    }

    /// The first operand, which is what most instructions write.
    pub fn targets(&self) -> &[&'a str] {
        &self.words[..self.first]
    }

    pub fn sources(&self) -> &[&'a str] {
        &self.words[self.first..]
    }
}

pub struct Body<'a> {
    pub symbol: &'a str,
    pub role: Role,
    pub instructions: Vec<Instruction<'a>>,
}

/// A `.loc`.
struct Line {
    file: u32,
    number: u32,
    /// The place of the line that this one is inlined at.
    caller: Option<usize>,
}

#[derive(Default)]
pub struct Text<'a> {
    pub bodies: Vec<Body<'a>>,
    /// Other names of functions.
    pub aliases: Vec<(&'a str, &'a str)>,
    files: HashMap<u32, &'a str>,
    lines: Vec<Line>,
    /// The place of the last line with a file, number and column.
    latest: HashMap<[u32; 3], usize>,
}

impl<'a> Text<'a> {
    /// `None` if it ends within a function or a block.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (mut this, mut tokens) = (Self::default(), Tokens::new(text));
        let (mut previous, mut depth) = ("", 0_usize);
        while let Some(token) = tokens.next() {
            match token {
                ".entry" => this.function(&mut tokens, Role::Kernel)?,
                ".func" if matches!(previous, ".visible" | ".weak") => {
                    this.function(&mut tokens, Role::Exported)?;
                }
                ".func" => this.function(&mut tokens, Role::Internal)?,
                ".alias" => this.aliases.push((tokens.next()?, tokens.nth(1)?)),
                ".file" => {
                    _ = this.files.insert(tokens.number()?, tokens.next()?.trim_matches('"'))
                }
                "{" => depth += 1,
                "}" => depth = depth.checked_sub(1)?,
                _ => {}
            }
            previous = token;
        }
        (depth == 0).then_some(this)
    }

    pub fn source(&self, instruction: &Instruction) -> Option<Source> {
        let places = std::iter::successors(instruction.line, |&place| self.lines[place].caller);
        let lines = places.take(INLINING_LIMIT).map(|place| &self.lines[place]);
        Source::among(lines.filter_map(|line| Some((*self.files.get(&line.file)?, line.number))))
    }

    fn function(&mut self, tokens: &mut Tokens<'a>, role: Role) -> Option<()> {
        let mut symbol = None;
        loop {
            match tokens.next()? {
                "(" => tokens.pass(")")?,
                ".pragma" => tokens.pass(";")?,
                ";" => return Some(()),
                "{" => break,
                word if is_word(word) && !word.starts_with('.') => symbol = symbol.or(Some(word)),
                _ => {}
            }
        }
        let (mut instructions, mut line, mut depth) = (Vec::new(), None, 1);
        while depth > 0 {
            match tokens.next()? {
                "{" => depth += 1,
                "}" => depth -= 1,
                "@" => _ = (tokens.eat("!"), tokens.next()?),
                ".loc" => line = Some(self.line(tokens)?),
                directive if directive.starts_with('.') => tokens.pass(";")?,
                word if is_word(word) => {
                    let is_in_assembly = tokens.is_in_assembly;
                    if !tokens.eat(":") {
                        let (words, first) = operands(tokens, word.starts_with("call"))?;
                        let opcode = word;
                        instructions.push(Instruction {
                            opcode,
                            words,
                            first,
                            is_in_assembly,
                            line,
                        });
                    }
                }
                _ => {}
            }
        }
        self.bodies.push(Body { symbol: symbol?, role, instructions });
        Some(())
    }

    fn line(&mut self, tokens: &mut Tokens) -> Option<usize> {
        let position = |it: &mut Tokens| Some([it.number()?, it.number()?, it.number()?]);
        let (own, mut caller) = (position(tokens)?, None);
        if tokens.eat(",") {
            tokens.pass("inlined_at")?;
            let at = position(tokens)?;
            caller = Some(self.latest.get(&at).copied().unwrap_or_else(|| self.note(at, None)));
        }
        Some(self.note(own, caller))
    }

    fn note(&mut self, position: [u32; 3], caller: Option<usize>) -> usize {
        self.latest.insert(position, self.lines.len());
        self.lines.push(Line { file: position[0], number: position[1], caller });
        self.lines.len() - 1
    }
}

fn operands<'a>(tokens: &mut Tokens<'a>, is_call: bool) -> Option<(Vec<&'a str>, usize)> {
    if is_call && tokens.eat("(") {
        tokens.pass(",")?;
    }
    let (mut words, mut first, mut depth) = (Vec::new(), None, 0);
    loop {
        match tokens.next()? {
            ";" => break,
            "{" | "[" => depth += 1,
            "}" | "]" => depth -= 1,
            "," if depth == 0 => first = first.or(Some(words.len())),
            word if is_word(word) => words.push(word),
            _ => {}
        }
    }
    let first = first.unwrap_or(words.len());
    Some((words, first))
}

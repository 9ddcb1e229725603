//! Reads lines such as `(W&f0.0) add (16|M0) (lt)f1.0 r4.0<1>:d r2.0<1;1,0>:d 1:w {I@1} // note`.

use std::collections::HashMap;

use super::alu::Text;
use super::operand::integer;
use super::{Action, Alu, Channels, Code, Flag, Instruction, Machine, Message, Predicate};

/// The operation in the low bits of a message's descriptor that only orders accesses.
const FENCE: i64 = 0x1f;

impl Code {
    pub fn decode(text: &str, machine: Machine) -> Self {
        let (mut labels, mut lines) = (HashMap::new(), Vec::<Box<str>>::new());
        for line in text.lines().map(|line| line.split("//").next().unwrap_or(line).trim()) {
            if let Some(label) = line.strip_suffix(':') {
                labels.insert(label, lines.len());
            } else if !line.is_empty() {
                lines.push(Vec::from_iter(line.split_ascii_whitespace()).join(" ").into());
            }
        }
        // No thread runs past this.
        lines.push("the end of the code".into());
        let parser = Parser { machine, labels };
        let unknown = || Instruction { channels: Channels::default(), action: Action::Unknown };
        let instructions =
            lines.iter().map(|line| parser.instruction(line).unwrap_or_else(unknown));
        Self { machine, instructions: instructions.collect(), lines }
    }
}

/// Such as `f1.0`.
fn flag(text: &str) -> Option<Flag> {
    match *text.as_bytes() {
        [b'f', register @ b'0'..=b'3', b'.', half @ b'0'..=b'1'] => {
            Some((register - b'0') * 32 + (half - b'0') * 16)
        }
        _ => None,
    }
}

/// Such as `~f0.0.any16h`. Without a number, a group is all the lanes.
fn predicate(text: &str, lanes: u8) -> Option<Predicate> {
    let (inverted, text) = text.strip_prefix('~').map_or((false, text), |text| (true, text));
    let (name, control) = text.split_at_checked(4)?;
    let (needs_all, group) = match control.split_at_checked(4) {
        None if control.is_empty() => (false, 1),
        Some((kind @ (".any" | ".all"), "")) => (kind == ".all", lanes),
        Some((kind @ (".any" | ".all"), size)) => {
            (kind == ".all", size.strip_suffix('h')?.parse().ok()?)
        }
        _ => return None,
    };
    let predicate = Predicate { flag: flag(name)?, inverted, group, needs_all };
    (group.is_power_of_two() && group <= 32).then_some(predicate)
}

fn in_brackets(word: &str) -> Option<&str> {
    word.strip_prefix('(')?.strip_suffix(')')
}

struct Parser<'a> {
    machine: Machine,
    labels: HashMap<&'a str, usize>,
}

impl Parser<'_> {
    fn instruction(&self, line: &str) -> Option<Instruction> {
        let (line, options) = line.split_once(" {").unwrap_or((line, ""));
        let line = line.replace(", ", ",");
        let words = Vec::from_iter(line.split(' '));
        let guard = in_brackets(words[0]);
        let (&name, mut words) = words[usize::from(guard.is_some())..].split_first()?;
        let mut channels = Channels { count: 1, ..Channels::default() };
        if let Some((count, first)) = words.first().and_then(|it| in_brackets(it)?.split_once("|M"))
        {
            (channels.count, channels.first) = (count.parse().ok()?, first.parse().ok()?);
            words = &words[1..];
        }
        if !channels.count.is_power_of_two() || channels.count.checked_add(channels.first)? > 32 {
            return None;
        }
        for part in guard.into_iter().flat_map(|guard| guard.split('&')) {
            match part {
                "W" => channels.unmasked = true,
                _ => channels.predicate = Some(predicate(part, channels.count)?),
            }
        }
        let (mut ends, mut writes_accumulator) = (false, false);
        for option in options.trim_end_matches('}').split_terminator(',') {
            match option {
                "EOT" => ends = true,
                "AccWrEn" => writes_accumulator = true,
                // These concern only encoding and timing.
                "Compacted" | "Atomic" | "Switch" | "ExBSO" => {}
                _ if option.contains(['@', '$']) => {}
                _ => return None,
            }
        }
        let mut text = Text {
            name,
            lanes: channels.count,
            is_predicated: channels.predicate.is_some(),
            condition: None,
            operands: words,
            writes_accumulator,
        };
        let modifier = words.first().and_then(|word| word.strip_prefix('(')?.split_once(')'));
        if let Some((condition, Some(flag))) = modifier.map(|(it, name)| (it, flag(name))) {
            (text.condition, text.operands) = (Some((condition, flag)), &words[1..]);
        }
        let action = match ends {
            true => (name == "send.gtwy" && !text.is_predicated).then_some(Action::End)?,
            false => self.action(&text, &mut channels)?,
        };
        Some(Instruction { channels, action })
    }

    fn action(&self, text: &Text, channels: &mut Channels) -> Option<Action> {
        let (machine, label) = (self.machine, |name: &str| self.labels.get(name).copied());
        let link = |name: &str| {
            let (register, word) = name.split_once('.')?;
            let (start, end) = machine.register(register)?;
            Some(start + 4 * usize::from(word.parse::<u8>().ok()?)).filter(|at| at + 8 <= end)
        };
        // A branch concerns every channel, each by its own flag or all by one.
        let is_whole =
            channels.first == 0 && (text.lanes == 1 || text.lanes as usize >= machine.simd);
        Some(match (text.name, text.operands) {
            ("nop" | "sync.nop" | "sync.allrd" | "sync.allwr", _) => Action::Nothing,
            ("goto" | "goto.b", &[next, target]) if is_whole => {
                Action::Goto { next: label(next)?, target: label(target)? }
            }
            ("join", &[next]) if is_whole => Action::Join { next: label(next)? },
            ("jmpi", &[target]) => Action::Jump(label(target)?),
            ("call", &[register, target]) if is_whole => {
                Action::Call { link: link(register)?, target: label(target)? }
            }
            ("ret", &[register]) if is_whole && !text.is_predicated => {
                Action::Return { link: link(register)? }
            }
            ("send.ugm", &[.., descriptor]) if integer(descriptor)? & 0x3f == FENCE => {
                Action::Nothing
            }
            ("send.dc0", words) => {
                if channels.unmasked && !text.is_predicated {
                    channels.count = 1;
                }
                Action::Send(Message::parse_block(channels.count, words, machine)?)
            }
            (name, words) if name.contains(".ugm") => {
                Action::Send(Message::parse(name, text.lanes, words, machine)?)
            }
            _ => Action::Alu(Alu::parse(text, machine)?),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Gpu;

    fn is_known(line: &str) -> bool {
        let code = Code::decode(line, Machine { gpu: Gpu::Bmg, simd: 16, registers: 128 });
        !matches!(code.instructions[0].action, Action::Unknown)
    }

    #[test]
    fn one_unknown_part_makes_an_instruction_unknown() {
        let add = "(f0.0) add (16|M0) (lt)f1.0 r4.0<1>:d -r2.0<1;1,0>:d 1:w {I@1}";
        let load = "load.ugm.d32.a64.ca.ca (16|M0) r4:1 [r2:2+0x10] {$1}";
        for (line, part, other) in [
            (add, "add", "line"),
            (add, "f0.0", "f0.0.anyv"),
            (add, "(lt)", "(ov)"),
            (add, "r4.0<1>:d", "r4.0<1>:bf"),
            (add, "r4.0", "r127.1"),
            (add, "-r2.0", "~r2.0"),
            (add, "-r2.0", "tm0.0"),
            (add, " 1:w", ""),
            (add, "I@1", "Breakpoint"),
            (load, "ugm", "slm"),
            (load, "d32", "d16u32h"),
            (load, "[r2", "bti[3][r2"),
        ] {
            assert!(is_known(line) && !is_known(&line.replace(part, other)), "{other}");
        }
    }
}

//! A kernel as several short loops over one block of vectors.
//!
//! A polynomial is one chain, in which each operation waits for the last. A processor fills the
//! gaps from the next vectors only if it sees them soon enough, so no loop has a long chain.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use imf_ir::masked::Register;

use super::steps::name;

/// What a kernel does with a block, in order.
enum Part {
    Stage(Stage),
    /// What follows up to the next `End` is skipped if this mask is clear in the whole block.
    IfAny(Register),
    End,
}

/// One loop.
#[derive(Default)]
struct Stage {
    lines: Vec<String>,
    /// The registers that it takes from elsewhere.
    taken: BTreeSet<Register>,
    /// Those that it writes, each with the cycle from which it can be read.
    written: BTreeMap<Register, u32>,
}

#[derive(Default)]
pub(super) struct Stages {
    declarations: Vec<String>,
    done: Vec<Part>,
    current: Stage,
}

impl Stages {
    /// The cycle of the current stage in which all of `registers` are there.
    pub fn ready(&self, registers: &[Register]) -> u32 {
        registers.iter().filter_map(|it| self.current.written.get(it)).copied().max().unwrap_or(0)
    }

    /// A variable for the whole block.
    pub fn declare(&mut self, declaration: String) {
        self.declarations.push(declaration);
    }

    pub fn line(&mut self, line: String, reads: &[Register]) {
        let Stage { lines, taken, written } = &mut self.current;
        taken.extend(reads.iter().filter(|it| !written.contains_key(it)));
        lines.push(line);
    }

    pub fn assign(&mut self, register: Register, value: &str, reads: &[Register], cycles: u32) {
        let Stage { taken, written, .. } = &self.current;
        let ty =
            if written.contains_key(&register) || taken.contains(&register) { "" } else { "U " };
        let ready = self.ready(reads) + cycles;
        self.line(format!("{ty}{} = (U)({value});", name(register)), reads);
        self.current.written.entry(register).or_insert(ready);
    }

    /// Begins another stage.
    pub fn cut(&mut self) {
        let stage = std::mem::take(&mut self.current);
        self.done.extend((!stage.lines.is_empty()).then_some(Part::Stage(stage)));
    }

    pub fn begin_if_any(&mut self, mask: Register) {
        self.cut();
        self.done.push(Part::IfAny(mask));
    }

    pub fn end_if(&mut self) {
        self.cut();
        self.done.push(Part::End);
    }

    /// The lines of all. `fixed` has an expression for each register that no step writes, but for
    /// the constants. The others pass from stage to stage in the rows of an array.
    pub fn lines(mut self, fixed: &HashMap<Register, String>) -> Vec<String> {
        self.cut();
        let mut last_uses = HashMap::new();
        for (at, part) in self.done.iter().enumerate() {
            match part {
                Part::Stage(stage) => last_uses.extend(stage.taken.iter().map(|&it| (it, at))),
                Part::IfAny(mask) => last_uses.extend([(*mask, at)]),
                Part::End => {}
            }
        }
        let (mut rows, mut lines) = (Vec::<Register>::new(), Vec::new());
        for (at, part) in self.done.into_iter().enumerate() {
            let value = |register| {
                let row = rows.iter().position(|&it| it == register);
                row.map(|row| format!("kept[{row}][k]")).or_else(|| fixed.get(&register).cloned())
            };
            match part {
                Part::IfAny(mask) => {
                    let mask = value(mask).expect("a step gives a side its mask");
                    lines.push(format!("if (IMF_ANY(I, {mask})) {{"));
                }
                Part::End => lines.push("}".into()),
                Part::Stage(stage) => {
                    let declared = |&it| Some(format!("U {} = {};", name(it), value(it)?));
                    lines.push("IMF_STAGE {".into());
                    lines.extend(stage.taken.iter().filter_map(declared).chain(stage.lines));
                    let is_needed = |it: &Register| last_uses.get(it) > Some(&at);
                    for register in stage.written.into_keys().filter(is_needed) {
                        let own = rows.iter().position(|&it| it == register);
                        let free = || rows.iter().position(|it| !is_needed(it));
                        let row = own.or_else(free).unwrap_or(rows.len());
                        rows.resize(rows.len().max(row + 1), register);
                        rows[row] = register;
                        lines.push(format!("kept[{row}][k] = {};", name(register)));
                    }
                    lines.push("}".into());
                }
            }
        }
        let array = (!rows.is_empty()).then(|| format!("U kept[{}][IMF_BLOCK];", rows.len()));
        self.declarations.into_iter().chain(array).chain(lines).collect()
    }
}

//! SPIR-V as instructions. rspirv's parser refuses the opcodes that only Intel's compilers know, so
//! just its grammar is used.

use rspirv::grammar::{INSTRUCTION_TABLE, OperandKind};
use rspirv::spirv::Op;

use crate::find::until_zero;

pub const MAGIC: &[u8] = b"\x03\x02\x23\x07";

pub const HEADER_BYTES: usize = 20;

pub type Id = u32;

#[derive(Clone, Copy)]
pub struct Instruction<'a> {
    pub opcode: u16,
    /// What follows its first word.
    operands: &'a [u8],
}

impl<'a> Instruction<'a> {
    pub fn op(self) -> Option<Op> {
        Op::from_u32(self.opcode.into())
    }

    pub fn size(self) -> usize {
        4 + self.operands.len()
    }

    /// A word of the operands. One that is missing reads as 0, which is no id.
    pub fn at(self, index: usize) -> u32 {
        self.from(index).next().unwrap_or(0)
    }

    pub fn from(self, index: usize) -> impl Iterator<Item = u32> + use<'a> {
        self.operands.as_chunks().0.iter().skip(index).map(|&word| u32::from_le_bytes(word))
    }

    /// The string that starts at a word.
    pub fn text(self, index: usize) -> &'a str {
        let bytes = until_zero(self.operands.get(4 * index..).unwrap_or_default());
        bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
    }

    /// The id of its result, if that has a type.
    pub fn value(self) -> Option<Id> {
        let first = INSTRUCTION_TABLE.lookup_opcode(self.opcode.into())?.operands.first()?;
        (first.kind == OperandKind::IdResultType).then(|| self.at(1))
    }
}

/// The instructions of a module, up to the first that is not whole.
pub fn instructions(module: &[u8]) -> impl Iterator<Item = Instruction<'_>> {
    let mut rest = module.get(HEADER_BYTES..).unwrap_or_default();
    std::iter::from_fn(move || {
        let &[a, b, c, d] = rest.first_chunk()?;
        let (whole, after) = rest.split_at_checked(4 * usize::from(u16::from_le_bytes([c, d])))?;
        rest = after;
        Some(Instruction { opcode: u16::from_le_bytes([a, b]), operands: whole.get(4..)? })
    })
}

/// The length of the module that `bytes` start with, where other data may follow; 0 for none.
pub fn length(bytes: &[u8]) -> usize {
    let has_header = matches!(bytes.get(4..8), Some([0, _, 1, 0]))
        && instructions(bytes).next().and_then(Instruction::op) == Some(Op::Capability);
    let (mut end, mut length, mut is_between) = (HEADER_BYTES, 0, false);
    for instruction in instructions(bytes).take_while(|_| has_header) {
        end += instruction.size();
        match instruction.op() {
            Some(Op::FunctionEnd) => (length, is_between) = (end, true),
            Some(Op::Line | Op::NoLine | Op::ExtInst) if is_between => {}
            Some(Op::Function) => is_between = false,
            _ if is_between => break,
            _ => length = end,
        }
    }
    length
}

//! Instructions, decoded from the text that `iga64` prints.

mod alu;
mod forms;
mod message;
mod op;
mod operand;
mod parse;
mod types;

pub(crate) use alu::Alu;
pub(crate) use message::{Access, Message, Surface};
pub(crate) use op::{Condition, Estimate, FloatOp, IntegerOp, Op};
pub(crate) use operand::{Operand, Place, file};
pub(crate) use types::Type;

use crate::Gpu;

/// What a kernel was compiled for.
#[derive(Clone, Copy)]
pub(crate) struct Machine {
    pub gpu: Gpu,
    /// Work-items in a thread.
    pub simd: usize,
    pub registers: usize,
}

/// A kernel's instructions.
pub(crate) struct Code {
    pub machine: Machine,
    pub instructions: Vec<Instruction>,
    /// The text of each, for errors.
    pub lines: Vec<Box<str>>,
}

pub(crate) struct Instruction {
    pub channels: Channels,
    pub action: Action,
}

/// The channels on which an instruction works. Its lane `i` is channel `first + i`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Channels {
    pub count: u8,
    pub first: u8,
    /// Whether it also works on channels that have branched away.
    pub unmasked: bool,
    pub predicate: Option<Predicate>,
}

/// The number of a flag bit, which belongs to channel 0.
pub(crate) type Flag = u8;

#[derive(Clone, Copy)]
pub(crate) struct Predicate {
    pub flag: Flag,
    pub inverted: bool,
    /// How many neighbouring channels get one answer.
    pub group: u8,
    /// Whether that needs all their flags, or any.
    pub needs_all: bool,
}

/// Targets are indices of instructions.
pub(crate) enum Action {
    Alu(Alu),
    Send(Message),
    /// Channels that take it wait at `target`. If none is left, the thread goes on at `next`.
    Goto {
        next: usize,
        target: usize,
    },
    /// If no channel has arrived, the thread goes on at `next`.
    Join {
        next: usize,
    },
    /// The whole thread jumps.
    Jump(usize),
    /// Keeps the way back in the register at `link`.
    Call {
        link: usize,
        target: usize,
    },
    Return {
        link: usize,
    },
    /// It waits for results, or orders accesses, which here happen at once and in order.
    Nothing,
    End,
    /// An error, if a thread reaches it.
    Unknown,
}

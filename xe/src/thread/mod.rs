//! One hardware thread, which runs up to 32 work-items in step.

mod alu;
mod compare;
mod convert;
mod estimate;
mod exact;
mod float;
mod integer;
mod macros;
mod registers;
mod send;

use crate::isa::{Action, Channels, Code, file};
use crate::memory::Memory;
use crate::question::Answers;
use crate::{Fault, Question, Reading, Tally};
use alu::Unit;
use registers::Registers;

/// A thread that takes more steps is held to loop for ever.
const MOST_STEPS: u64 = 1 << 26;

/// The values of an operand. Integers are extended to 64 bits, and floats are their bits.
type Lanes = [u64; 32];

/// The numbers of the set bits.
#[inline(always)]
fn lanes_of(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// For each lane, all ones if the mask has it, and else 0. A table is quicker than the bits.
#[inline(always)]
fn spread(mask: u32, lanes: &mut [u64]) {
    const NIBBLES: [[u64; 4]; 16] = {
        let (mut all, mut i) = ([[0; 4]; 16], 0);
        while i < 64 {
            all[i / 4][i % 4] = ((i as u64 / 4) >> (i % 4) & 1).wrapping_neg();
            i += 1;
        }
        all
    };
    for (i, four) in lanes.chunks_exact_mut(4).enumerate() {
        four.copy_from_slice(&NIBBLES[mask as usize >> (4 * i) & 15]);
    }
}

/// A mask of the first lanes, of which there is at least one.
#[inline(always)]
fn first_lanes(count: usize) -> u32 {
    u32::MAX >> (32 - count)
}

/// What tells one thread from another.
pub(crate) struct Start<'a> {
    pub group: [u32; 3],
    /// Its number in the group.
    pub thread: usize,
    /// Its work-items.
    pub lanes: usize,
    /// The part of the payload that arrives in r1.
    pub inline: &'a [u8],
    pub reading: Reading,
}

pub(crate) struct Thread<'a> {
    code: &'a Code,
    memory: Memory<'a>,
    registers: Registers,
    unit: Unit,
    /// The channels that run.
    active: u32,
    /// For each instruction, the channels that have branched there and wait for the thread.
    waiting: Vec<u32>,
}

impl<'a> Thread<'a> {
    pub fn new(code: &'a Code, memory: Memory<'a>) -> Self {
        let (registers, waiting) = (Registers::new(code.machine), vec![0; code.instructions.len()]);
        Self { code, memory, registers, unit: Unit::new(), active: 0, waiting }
    }

    pub fn run(&mut self, start: &Start) -> Result<Tally, Fault> {
        self.active = first_lanes(start.lanes);
        self.unit.answers = Answers::new(start.reading);
        self.memory.scratch.iter().chain([&self.memory.private]).for_each(|block| block.spoil());
        self.registers.reset();
        // r0 holds the payload's offset, the group, the thread, and the first scratch surface.
        let [x, y, z] = start.group;
        for (word, value) in [(0, 0), (1, x), (2, start.thread as u32), (5, 0), (6, y), (7, z)] {
            self.registers.set_word(4 * word, value);
        }
        self.registers.set_bytes(self.code.machine.gpu.register_bytes(), start.inline);
        // Every thread takes itself for the GPU's first, and so finds its private memory at the base.
        self.registers.set_word(file::STATE, 0);
        self.registers.set_word(file::MESSAGE, 0);
        self.registers.set_word(file::STATE + 8, self.active);
        self.registers.set_word(file::CONTROL, 0);
        let mut at = 0;
        let instructions = self.dispatch(&mut at);
        let instructions =
            instructions.map_err(|why| format!("{why}, at `{}`", self.code.lines[at]))?;
        let asked = Question::ALL.into_iter().filter(|&it| self.unit.answers.asked[it as usize]);
        Ok(Tally { instructions, threads: 1, questions: asked.collect() })
    }

    fn dispatch(&mut self, at: &mut usize) -> Result<u64, Fault> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
            #[expect(unsafe_code, reason = "CPU dispatch")]
            // SAFETY: the processor has every feature that the function is compiled with.
            return unsafe { self.interpret_with_avx2(at) };
        }
        self.interpret(at)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,fma")]
    fn interpret_with_avx2(&mut self, at: &mut usize) -> Result<u64, Fault> {
        self.interpret(at)
    }

    /// Runs to the end of the thread, and counts the instructions.
    #[inline(always)]
    fn interpret(&mut self, at: &mut usize) -> Result<u64, Fault> {
        let (code, dispatched, mut idle) = (self.code, self.active, 0);
        // The channels in the current call. Others may wait in the same function, further out.
        let mut called = dispatched;
        for step in 1..MOST_STEPS {
            let (instruction, mut following) = (&code.instructions[*at], *at + 1);
            let channels = instruction.channels;
            self.active |= self.waiting[*at] & called;
            self.waiting[*at] &= !called;
            let predicate = self.registers.predicate(channels);
            // A branch of one lane decides for all.
            let taking = if channels.count == 1 { 0u32.wrapping_sub(predicate) } else { predicate };
            let taking = taking & self.active;
            match instruction.action {
                Action::Alu(ref alu) => {
                    self.registers.set_word(file::ENABLED, self.active);
                    let enabled = self.enabled(channels);
                    let (unit, registers) = (&mut self.unit, &mut self.registers);
                    match channels.count {
                        32 => unit.execute::<32>(alu, channels, enabled, predicate, registers),
                        16 => unit.execute::<16>(alu, channels, enabled, predicate, registers),
                        _ => unit.execute::<8>(alu, channels, enabled, predicate, registers),
                    }?;
                }
                Action::Send(ref message) => {
                    let enabled = self.enabled(channels) & predicate;
                    send::send(message, enabled, &mut self.registers, &self.memory)?;
                }
                Action::Goto { next, target } if target > *at => {
                    self.wait(taking, target);
                    following = if self.active == 0 { next } else { following };
                }
                Action::Goto { target, .. } if taking != 0 => {
                    self.wait(self.active & !taking, following);
                    following = target;
                }
                Action::Join { next } if self.active == 0 => following = next,
                Action::Jump(target) if predicate & 1 != 0 => following = target,
                Action::Call { link, target } if taking != 0 => {
                    self.registers.set_word(link, following as u32);
                    self.registers.set_word(link + 4, called);
                    self.wait(self.active & !taking, following);
                    (called, following) = (taking, target);
                }
                Action::Goto { .. }
                | Action::Join { .. }
                | Action::Jump(_)
                | Action::Call { .. } => {}
                Action::Return { link } => {
                    following = self.registers.word(link) as usize;
                    called = self.registers.word(link + 4);
                    if following >= code.instructions.len() {
                        return Err("the return address is lost".into());
                    }
                }
                Action::Nothing => idle += 1,
                Action::End if self.active == dispatched => return Ok(step - idle),
                Action::End => return Err("some work-items never reach the end".into()),
                Action::Unknown => return Err("the instruction is unknown".into()),
            }
            *at = following;
        }
        Err(format!("a thread has not ended after {MOST_STEPS} instructions"))
    }

    /// An instruction's lanes, before its predicate.
    #[inline(always)]
    fn enabled(&self, channels: Channels) -> u32 {
        let running = if channels.unmasked { u32::MAX } else { self.active >> channels.first };
        running & first_lanes(channels.count.into())
    }

    fn wait(&mut self, channels: u32, at: usize) {
        self.waiting[at] |= channels;
        self.active &= !channels;
    }
}

//! Loads, stores and atomic additions.

use super::lanes_of;
use super::registers::Registers;
use crate::Fault;
use crate::isa::{Access, Message, Surface};
use crate::memory::{Area, Memory};

pub(super) fn send(
    message: &Message,
    enabled: u32,
    registers: &mut Registers,
    memory: &Memory,
) -> Result<(), Fault> {
    if enabled == 0 {
        return Ok(());
    }
    let surface = match message.surface {
        Surface::Flat => None,
        Surface::Payload => Some(memory.payload),
        Surface::Spills => Some(&memory.scratch[0]),
        Surface::Bindless(at) => Some(memory.block(Area::of_handle(registers.word(at)))?),
        // The second surface's state lies 64 bytes after the first's.
        Surface::Scratch(at) => {
            let slot = registers.word(at) as usize / 64;
            Some(memory.scratch.get(slot).ok_or("there is no such scratch surface")?)
        }
    };
    // A result may overwrite the addresses.
    let mut addresses = [0; 32];
    for lane in lanes_of(enabled) {
        addresses[lane] = if surface.is_some() {
            let address = message.addresses.map_or(0, |at| registers.word(at + 4 * lane));
            address.wrapping_add_signed(message.offset).into()
        } else {
            let address = message.addresses.map_or(0, |at| registers.double_word(at + 8 * lane));
            address.wrapping_add_signed(message.offset.into())
        };
    }
    let (size, pitch) = (usize::from(message.size), usize::from(message.pitch));
    // An element of 64 bits moves as two words.
    let (slot, piece) = (size.max(4), size.min(4));
    for lane in lanes_of(enabled) {
        let (block, start) = match surface {
            Some(block) => (block, addresses[lane] as usize),
            None => {
                let (area, offset) = Area::of_address(addresses[lane]);
                (memory.block(area)?, offset)
            }
        };
        for element in 0..usize::from(message.elements) {
            for word in 0..slot / 4 {
                let at = element * pitch + lane * slot + 4 * word;
                let step = if message.addresses.is_some() { element * size + 4 * word } else { at };
                let offset = start + step;
                let data = message.data.map_or(0, |data| registers.word(data + at));
                let value = match message.access {
                    Access::Load => block.load(offset, piece)?,
                    Access::Add(constant) => block.add(offset, constant.unwrap_or(data))?,
                    Access::Store => {
                        block.store(offset, piece, data)?;
                        continue;
                    }
                };
                if let Some(result) = message.result {
                    registers.set_word(result + at, value);
                }
            }
        }
    }
    Ok(())
}

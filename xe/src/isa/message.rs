//! The messages that reach memory.

use super::Machine;
use super::operand::{file, integer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Load,
    Store,
    /// An atomic addition of the data, or of this constant.
    Add(Option<u32>),
}

/// What addresses count from.
#[derive(Clone, Copy)]
pub(crate) enum Surface {
    /// They are whole, and of 64 bits.
    Flat,
    Payload,
    /// The first scratch surface.
    Spills,
    /// The surface that the register at this byte names.
    Scratch(usize),
    Bindless(usize),
}

/// Registers are given by their first bytes.
pub(crate) struct Message {
    pub access: Access,
    pub surface: Surface,
    /// Without them, memory is laid out as the registers are.
    pub addresses: Option<usize>,
    /// Added to each address.
    pub offset: i32,
    /// What is stored or added.
    pub data: Option<usize>,
    pub result: Option<usize>,
    /// The bytes of an element in memory. In a register it has at least four.
    pub size: u8,
    /// The elements at each address.
    pub elements: u8,
    /// The bytes between two of them in the registers.
    pub pitch: u16,
}

/// A run of registers such as `r4:2` that holds `bytes`, or none for `null:0`.
fn registers(text: &str, bytes: usize, machine: Machine) -> Option<Option<usize>> {
    let name = text.split(':').next()?;
    if name == "null" {
        return Some(None);
    }
    let (start, end) = machine.register(name)?;
    (start + bytes <= end).then_some(Some(start))
}

impl Message {
    /// Such as `load.ugm.d32x2.a32.ca.ca r8:4 bss[a0.0][r4:2+0x10]`.
    pub(super) fn parse(name: &str, lanes: u8, words: &[&str], machine: Machine) -> Option<Self> {
        let parts = Vec::from_iter(name.split('.'));
        let [verb, "ugm", shape, width, ref caching @ ..] = parts[..] else { return None };
        let (access, result, address, data) = match (verb, words) {
            ("load", &[result, address]) => (Access::Load, result, address, "null"),
            ("store", &[address, data]) => (Access::Store, "null", address, data),
            ("atomic_iadd", &[result, address, data]) => (Access::Add(None), result, address, data),
            ("atomic_iinc", &[result, address, ..]) => {
                (Access::Add(Some(1)), result, address, "null")
            }
            ("atomic_idec", &[result, address, ..]) => {
                (Access::Add(Some(u32::MAX)), result, address, "null")
            }
            _ => return None,
        };
        let (shape, is_block) = shape.strip_suffix('t').map_or((shape, false), |it| (it, true));
        let (size, elements) = shape.split_once('x').unwrap_or((shape, "1"));
        let size = 1 << ["d8u32", "d16u32", "d32", "d64"].iter().position(|&it| it == size)?;
        let (elements, lanes) = (elements.parse::<u8>().ok()?, usize::from(lanes));
        let row = lanes * usize::from(size).max(4);
        let pitch = if is_block { row } else { row.next_multiple_of(machine.gpu.register_bytes()) };
        let bytes = pitch * usize::from(elements.checked_sub(1)?) + row;

        let (surface, address) = address.strip_suffix(']')?.rsplit_once('[')?;
        let handle = |number: &str| {
            let number = number.strip_suffix(']')?.parse::<usize>().ok().filter(|&it| it < 8)?;
            Some(file::ADDRESSES + 4 * number)
        };
        let surface = match (width, surface.split_once("[a0.")) {
            ("a64", None) if surface.is_empty() => Surface::Flat,
            ("a32", None) if surface == "bti[255]" => Surface::Payload,
            ("a32", Some(("ss", number))) => Surface::Scratch(handle(number)?),
            ("a32", Some(("bss", number))) => Surface::Bindless(handle(number)?),
            _ => return None,
        };
        let (address, offset) = address.split_at(address.find(['+', '-']).unwrap_or(address.len()));
        let offset = if offset.is_empty() { 0 } else { integer(offset.trim_start_matches('+'))? };
        let message = Self {
            access,
            surface,
            addresses: Some(registers(
                address,
                lanes * if width == "a64" { 8 } else { 4 },
                machine,
            )??),
            offset: offset.try_into().ok()?,
            data: registers(data, bytes, machine)?,
            result: registers(result, bytes, machine)?,
            size,
            elements,
            pitch: pitch as u16,
        };
        let is_caching = |it: &&str| ["df", "uc", "ca", "cc", "st", "wb", "wt", "ri"].contains(it);
        let has_data =
            message.data.is_some() || matches!(access, Access::Load | Access::Add(Some(_)));
        let shape_fits = !matches!(access, Access::Add(_)) || shape == "d32";
        (caching.iter().all(is_caching) && has_data && shape_fits && (lanes == 1 || !is_block))
            .then_some(message)
    }

    /// The older messages that move a block: dg2 reads its payload with one, and dg2 and pvc spill.
    /// The words of a block belong to the `lanes` in turn.
    pub(super) fn parse_block(lanes: u8, words: &[&str], machine: Machine) -> Option<Self> {
        let &[result, header, data, "0x0", descriptor] = words else { return None };
        let descriptor = integer(descriptor)?;
        let field = |first: u32, bits: u32| (descriptor >> first & ((1 << bits) - 1)) as usize;
        let spill = |access| (access, Surface::Spills, None, field(0, 12), 32 << field(12, 2));
        let (access, surface, addresses, offset, bytes) = match (field(14, 6), lanes) {
            // The header's third word is the offset.
            (0b10_0001, 1) if field(0, 8) == 0xfd && (2..=4).contains(&field(8, 3)) => {
                let offset = registers(header, 12, machine)?? + 8;
                (Access::Load, Surface::Payload, Some(offset), 0, 8 << field(8, 3))
            }
            (0b11_0000, 1) | (0b11_0100, _) => spill(Access::Load),
            (0b11_1100, _) => spill(Access::Store),
            _ => return None,
        };
        let pitch = 4 * usize::from(lanes);
        (pitch <= bytes).then_some(Self {
            access,
            surface,
            addresses,
            offset: 32 * offset as i32,
            data: registers(data, bytes, machine)?,
            result: registers(result, bytes, machine)?,
            size: 4,
            elements: (bytes / pitch) as u8,
            pitch: pitch as u16,
        })
    }
}

//! A thread's registers, as bytes.

use std::sync::LazyLock;

use rustc_apfloat::Round;

use super::{first_lanes, lanes_of, spread};
use crate::Fault;
use crate::isa::{Channels, Flag, Machine, Operand, Place, Type, file};
use crate::memory::junk;

static JUNK: LazyLock<Vec<u8>> =
    LazyLock::new(|| (0..file::END / 4).flat_map(|i| junk(i).to_le_bytes()).collect());

/// The bytes after the last register, which lanes that an instruction lacks may touch.
const SLACK: usize = 4096;

pub(super) struct Registers {
    bytes: Vec<u8>,
    /// Where the general registers end.
    general: usize,
}

#[inline(always)]
fn get<const N: usize>(bytes: &[u8]) -> u64 {
    let mut all = [0; 8];
    all[..N].copy_from_slice(&bytes[..N]);
    u64::from_le_bytes(all)
}

#[inline(always)]
fn put<const N: usize>(bytes: &mut [u8], value: u64) {
    bytes[..N].copy_from_slice(&value.to_le_bytes()[..N]);
}

impl Registers {
    pub fn new(machine: Machine) -> Self {
        Self {
            bytes: vec![0; file::END + SLACK],
            general: machine.registers * machine.gpu.register_bytes(),
        }
    }

    pub fn reset(&mut self) {
        self.set_bytes(0, &JUNK);
    }

    #[inline(always)]
    pub fn word(&self, at: usize) -> u32 {
        get::<4>(&self.bytes[at..]) as u32
    }

    #[inline(always)]
    pub fn double_word(&self, at: usize) -> u64 {
        get::<8>(&self.bytes[at..])
    }

    #[inline(always)]
    pub fn set_word(&mut self, at: usize, value: u32) {
        put::<4>(&mut self.bytes[at..], value.into());
    }

    pub fn set_bytes(&mut self, at: usize, bytes: &[u8]) {
        self.bytes[at..][..bytes.len()].copy_from_slice(bytes);
    }

    #[inline(always)]
    pub fn rounding(&self) -> Round {
        use Round::*;
        let mode = self.word(file::CONTROL) >> 4 & 3;
        const MODES: [Round; 4] = [NearestTiesToEven, TowardPositive, TowardNegative, TowardZero];
        MODES[mode as usize]
    }

    /// The compiler's default options keep subnormals, and never choose the mode without infinities.
    #[inline(always)]
    pub fn require_ieee(&self, ty: Type) -> Result<(), Fault> {
        let keeps = match ty {
            Type::F64 => 1 << 6,
            Type::F32 => 1 << 7,
            Type::F16 => 1 << 10,
            _ => return Ok(()),
        };
        let is_ieee = self.word(file::CONTROL) & (keeps | 1) == keeps;
        if is_ieee {
            Ok(())
        } else {
            Err("arithmetic that flushes subnormals is not modelled".into())
        }
    }

    /// The lanes for which an instruction's predicate holds.
    #[inline(always)]
    pub fn predicate(&self, channels: Channels) -> u32 {
        let all = first_lanes(channels.count.into());
        let Some(predicate) = channels.predicate else { return all };
        let mut flags = self.word(file::FLAGS + usize::from(predicate.flag / 8));
        if predicate.group > 1 {
            let starts = (0..32).step_by(predicate.group.into());
            let groups = starts.map(|start| first_lanes(predicate.group.into()) << start);
            let holds =
                |&it: &u32| if predicate.needs_all { flags & it == it } else { flags & it != 0 };
            flags = groups.filter(holds).sum();
        }
        (if predicate.inverted { !flags } else { flags }) >> channels.first & all
    }

    #[inline(always)]
    pub fn set_flags(&mut self, flag: Flag, channels: Channels, enabled: u32, answers: u32) {
        let (at, first) = (file::FLAGS + usize::from(flag / 8), channels.first);
        self.set_word(at, self.word(at) & !(enabled << first) | (answers & enabled) << first);
    }

    /// The byte at which a lane of an indirect operand lies.
    fn locate(&self, operand: &Operand, lane: usize) -> Result<usize, Fault> {
        let Place::Indirect { address, offset, each_row } = operand.place else {
            unreachable!("the operand is indirect")
        };
        let (row, size) = (lane / usize::from(operand.region.width), operand.ty.bytes());
        let base =
            get::<2>(&self.bytes[usize::from(address) + if each_row { 2 * row } else { 0 }..]);
        let at = usize::from((base as u16).wrapping_add_signed(offset));
        let at = at + operand.region.element(lane) * size;
        let is_inside = at + size <= self.general;
        if is_inside { Ok(at) } else { Err("an index is outside the registers".into()) }
    }

    /// Fills at least the enabled lanes.
    #[inline(always)]
    pub fn read(&self, operand: &Operand, enabled: u32, lanes: &mut [u64]) -> Result<(), Fault> {
        match operand.place {
            Place::Null => {}
            Place::Immediate(value) => lanes.fill(value),
            Place::Packed(nibbles) => {
                let sign = if operand.ty.is_signed() { 8 } else { 0 };
                for (i, lane) in lanes.iter_mut().enumerate() {
                    *lane = u64::from(nibbles >> (i % 8 * 4) & 15 ^ sign).wrapping_sub(sign.into());
                }
            }
            Place::Direct(at) => {
                let bytes = &self.bytes[at.into()..];
                match operand.ty.bytes() {
                    1 => gather::<1>(bytes, operand, lanes),
                    2 => gather::<2>(bytes, operand, lanes),
                    4 => gather::<4>(bytes, operand, lanes),
                    _ => gather::<8>(bytes, operand, lanes),
                }
            }
            Place::Indirect { .. } => {
                for lane in lanes_of(enabled) {
                    lanes[lane] =
                        operand.ty.wrapping()(self.double_word(self.locate(operand, lane)?));
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn write(&mut self, operand: &Operand, enabled: u32, lanes: &[u64]) -> Result<(), Fault> {
        match operand.place {
            Place::Direct(at) => {
                let bytes = &mut self.bytes[at.into()..];
                match operand.ty.bytes() {
                    1 => scatter::<1>(bytes, operand, enabled, lanes),
                    2 => scatter::<2>(bytes, operand, enabled, lanes),
                    4 => scatter::<4>(bytes, operand, enabled, lanes),
                    _ => scatter::<8>(bytes, operand, enabled, lanes),
                }
            }
            Place::Indirect { .. } => {
                for lane in lanes_of(enabled) {
                    let at = self.locate(operand, lane)?;
                    self.set_bytes(at, &lanes[lane].to_le_bytes()[..operand.ty.bytes()]);
                }
            }
            Place::Null | Place::Immediate(_) | Place::Packed(_) => {}
        }
        Ok(())
    }
}

#[inline(always)]
fn gather<const N: usize>(bytes: &[u8], operand: &Operand, lanes: &mut [u64]) {
    let (extend, region) = (operand.ty.wrapping(), operand.region);
    let mut line = |step: usize| {
        let bytes = &bytes[..step * lanes.len()];
        for (i, lane) in lanes.iter_mut().enumerate() {
            *lane = extend(get::<N>(&bytes[i * step..]));
        }
    };
    match (region.is_line(), region.stride) {
        (true, 1) => line(N),
        (true, 2) if N <= 4 => line(2 * N),
        (true, 0) => lanes.fill(extend(get::<N>(bytes))),
        _ => gather_any(bytes, operand, lanes),
    }
}

fn gather_any(bytes: &[u8], operand: &Operand, lanes: &mut [u64]) {
    for (i, lane) in lanes.iter_mut().enumerate() {
        let at = operand.region.element(i) * operand.ty.bytes();
        *lane = operand.ty.wrapping()(get::<8>(&bytes[at..]));
    }
}

#[inline(always)]
fn scatter<const N: usize>(bytes: &mut [u8], operand: &Operand, enabled: u32, lanes: &[u64]) {
    match usize::from(operand.region.stride) {
        1 if enabled == first_lanes(lanes.len()) => {
            for (element, &lane) in bytes[..N * lanes.len()].chunks_exact_mut(N).zip(lanes) {
                put::<N>(element, lane);
            }
        }
        1 if N >= 4 && enabled > 1 => merge::<N>(bytes, lanes, enabled, u64::MAX),
        // The low word of each pair.
        2 if N == 4 && enabled > 1 => merge::<8>(bytes, lanes, enabled, u32::MAX.into()),
        stride => lanes_of(enabled).for_each(|i| put::<N>(&mut bytes[i * stride * N..], lanes[i])),
    }
}

/// Takes some bits of each enabled lane.
#[inline(always)]
fn merge<const N: usize>(bytes: &mut [u8], lanes: &[u64], enabled: u32, bits: u64) {
    let mut masks = [0; 32];
    spread(enabled, &mut masks[..lanes.len()]);
    let elements = bytes[..N * lanes.len()].chunks_exact_mut(N);
    for ((element, &lane), mask) in elements.zip(lanes).zip(&masks) {
        put::<N>(element, get::<N>(element) & !(mask & bits) | lane & mask & bits);
    }
}

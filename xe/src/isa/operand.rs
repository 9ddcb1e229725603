//! Where an instruction reads and writes.

use super::{Machine, Type};

/// Where each kind of register lies among a thread's bytes. The general ones come first.
pub(crate) mod file {
    pub const ACCUMULATORS: usize = 256 * 64;
    pub const ADDRESSES: usize = ACCUMULATORS + 8 * 64;
    pub const FLAGS: usize = ADDRESSES + 32;
    pub const CONTROL: usize = FLAGS + 16;
    pub const STATE: usize = CONTROL + 16;
    pub const ENABLED: usize = STATE + 16;
    pub const MESSAGE: usize = ENABLED + 16;
    pub const END: usize = MESSAGE + 16;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Null,
    /// As a lane holds it.
    Immediate(u64),
    /// Eight integers of four bits.
    Packed(u32),
    /// At this byte.
    Direct(u16),
    /// At `offset` from the byte that the address register at `address` names. If `each_row`, every
    /// row has the next address register.
    Indirect {
        address: u16,
        offset: i16,
        each_row: bool,
    },
}

/// Lanes lie in rows of `width`. Both strides count elements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Region {
    pub row_stride: u8,
    pub width: u8,
    pub stride: u8,
}

impl Region {
    fn line(stride: u8) -> Self {
        Self { row_stride: 0, width: 32, stride }
    }

    #[inline]
    pub fn is_line(self) -> bool {
        self.width == 32
    }

    #[inline]
    pub fn element(self, lane: usize) -> usize {
        let (row, column) = (lane >> self.width.trailing_zeros(), lane & (self.width as usize - 1));
        row * self.row_stride as usize + column * self.stride as usize
    }

    /// `V;W,H`, `V;H` of three sources, `H`, or `W,H` with an address for each row.
    fn parse(text: &str, lanes: u8) -> Option<Self> {
        let (rows, rest) = text.split_once(';').map_or((None, text), |(v, rest)| (Some(v), rest));
        let (width, stride) = rest.split_once(',').map_or((None, rest), |(w, h)| (Some(w), h));
        let number = |text: Option<&str>| text.map(str::parse::<u8>).transpose().ok();
        let stride = stride.parse().ok()?;
        Some(match (number(rows)?, number(width)?) {
            (None, None) => Self::line(stride),
            (Some(rows), None) if stride == 0 => Self::line(rows),
            (Some(rows), None) => (rows >= stride).then_some(Self::line(stride))?,
            (_, Some(width)) if !width.is_power_of_two() => return None,
            (Some(rows), Some(1)) => Self::line(rows),
            (Some(rows), Some(w)) if w >= lanes || rows == w * stride => Self::line(stride),
            (rows, Some(width)) => Self { row_stride: rows.unwrap_or(0), width, stride },
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub place: Place,
    pub ty: Type,
    pub region: Region,
    pub absolute: bool,
    pub negated: bool,
    pub complemented: bool,
    /// The special accumulator that extends its exponent.
    pub extension: Option<u8>,
}

/// A decimal or hexadecimal integer.
pub(super) fn integer(text: &str) -> Option<i64> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let magnitude = match digits.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => digits.parse(),
    };
    Some((magnitude.ok()? as i64).wrapping_mul(sign))
}

impl Machine {
    /// The first byte of a register such as `r12`, and the end of its file.
    pub(super) fn register(self, name: &str) -> Option<(usize, usize)> {
        let (kind, number) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let (number, size) = (usize::from(number.parse::<u8>().ok()?), self.gpu.register_bytes());
        Some(match (kind, number) {
            ("r", _) => (number * size, self.registers.min(256) * size),
            ("acc", _) => (file::ACCUMULATORS + number * size, file::ADDRESSES),
            ("a", 0) => (file::ADDRESSES, file::FLAGS),
            ("f", _) => (file::FLAGS + number * 4, file::CONTROL),
            ("cr", 0) => (file::CONTROL, file::CONTROL + 4),
            ("sr", 0) => (file::STATE, file::ENABLED),
            ("msg", 0) => (file::MESSAGE, file::MESSAGE + 4),
            ("ce", 0) => (file::ENABLED, file::ENABLED + 4),
            _ => return None,
        })
    }
}

impl Operand {
    pub const NULL: Self = Self {
        place: Place::Null,
        ty: Type::U32,
        region: Region { row_stride: 0, width: 32, stride: 1 },
        absolute: false,
        negated: false,
        complemented: false,
        extension: None,
    };

    #[inline]
    pub fn has_sign_modifier(&self) -> bool {
        self.absolute || self.negated
    }

    /// Such as `-(abs)r4.1<0;1,0>:f`, `r[a0.2,16]<1,0>:d`, `r8.mme1:df` or `0x1F:uw`.
    pub(super) fn parse(text: &str, lanes: u8, machine: Machine) -> Option<Self> {
        let (mut body, ty) = text.rsplit_once(':')?;
        if let Some(value) = integer(body) {
            let (place, ty) = match ty {
                "v" => (Place::Packed(value as u32), Type::I16),
                "uv" => (Place::Packed(value as u32), Type::U16),
                _ => {
                    Type::parse(ty).map(|ty| (Place::Immediate(ty.wrapping()(value as u64)), ty))?
                }
            };
            let is_bits = !ty.is_float() || body.starts_with("0x");
            return is_bits.then_some(Self { place, ty, ..Self::NULL });
        }
        let mut has = |prefix| body.strip_prefix(prefix).map(|rest| body = rest).is_some();
        let (complemented, negated, absolute) = (has("~"), has("-"), has("(abs)"));
        let (name, shape) =
            body.strip_suffix('>').map_or(Some((body, "1")), |it| it.split_once('<'))?;
        let (ty, region) = (Type::parse(ty)?, Region::parse(shape, lanes)?);
        let mut operand = Self { ty, region, complemented, negated, absolute, ..Self::NULL };
        let each_row = shape.contains(',') && !shape.contains(';');
        if let Some(inner) = name.strip_prefix("r[a0.") {
            let inner = inner.strip_suffix(']')?;
            let (number, offset) = inner.split_once(',').unwrap_or((inner, "0"));
            let (number, offset) = (number.parse::<u8>().ok()?, integer(offset)?.try_into().ok()?);
            let address = file::ADDRESSES + 2 * usize::from(number);
            let rows = if each_row { lanes.div_ceil(region.width) } else { 1 };
            operand.place = Place::Indirect { address: address as u16, offset, each_row };
            return (address + 2 * usize::from(rows) <= file::FLAGS).then_some(operand);
        }
        if name == "null" {
            return Some(operand);
        }
        let (register, part) = name.split_once('.').unwrap_or((name, "0"));
        let element = match part.strip_prefix("mme") {
            Some(number) => {
                operand.extension = Some(number.parse().ok().filter(|&number| number < 8)?);
                0
            }
            None if part == "nomme" => 0,
            None => usize::from(part.parse::<u8>().ok()?),
        };
        let (start, end) = machine.register(register)?;
        let start = start + element * ty.bytes();
        operand.place = Place::Direct(start as u16);
        let reach = (region.element(usize::from(lanes) - 1) + 1) * ty.bytes();
        (!each_row && start + reach <= end).then_some(operand)
    }
}

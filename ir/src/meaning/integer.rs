//! Integer operations, in arithmetic too wide to overflow.

use crate::{Integer, Op, Tie};

pub(super) fn scalar(op: Op, ty: Integer, operands: [u64; 3]) -> u64 {
    let [a, b, _] = operands.map(|bits| ty.decode(bits));
    let [raw, second, third] = operands.map(|bits| bits & ty.mask());
    let clamp = |value: i128| value.clamp(ty.lowest(), ty.highest());
    let amount = second as u32 % ty.bits;
    let value: i128 = match op {
        Op::Compare(relation) | Op::LaneFlag(relation) => relation.holds(Some(a.cmp(&b))).into(),
        Op::LaneMask(relation) => -i128::from(relation.holds(Some(a.cmp(&b)))),
        Op::Neg => -a,
        Op::Abs => a.abs(),
        Op::Min => a.min(b),
        Op::Max => a.max(b),
        Op::ShiftLeft => a << amount,
        Op::ShiftRight => a >> amount,
        Op::CountOnes => raw.count_ones().into(),
        Op::LeadingZeros => (raw.leading_zeros() - (64 - ty.bits)).into(),
        Op::ReverseBits => (raw.reverse_bits() >> (64 - ty.bits)).into(),
        Op::Permute => permute(second << 32 | raw, third).into(),
        Op::NthSetBit => nth_set_bit(raw, second, third as i32).map_or(-1, i128::from),
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a.wrapping_mul(b),
        Op::MulHigh => a.wrapping_mul(b) >> ty.bits,
        Op::Mul24 => {
            let low = Integer { bits: 24, ..ty };
            low.decode(raw) * low.decode(second)
        }
        Op::SaturatingAdd => clamp(a + b),
        Op::SaturatingSub => clamp(a - b),
        Op::SaturatingNeg => clamp(-a),
        Op::SaturatingAbs => clamp(a.abs()),
        Op::Average(Tie::Down) => (a + b) >> 1,
        Op::Average(Tie::Up) => (a + b + 1) >> 1,
        Op::Average(Tie::Away) => (a + b + (a + b).signum()) / 2,
        Op::AbsDiff => (a - b).abs(),
        Op::SumAbsDiff => (a - b).abs() + i128::from(third),
        Op::Resize => a,
        _ => unreachable!("{op:?} takes no integer"),
    };
    value as u64
}

pub(super) fn packed(op: Op, lane: Integer, [a, b, c]: [u64; 3]) -> u64 {
    let shifts = (0..32).step_by(lane.bits as usize);
    let at = |shift: u32| scalar(op, lane, [a >> shift, b >> shift, 0]) & lane.mask();
    match op {
        Op::SumAbsDiff => shifts.map(at).fold(c, u64::wrapping_add),
        _ => shifts.map(|shift| at(shift) << shift).sum(),
    }
}

fn nth_set_bit(mask: u64, base: u64, n: i32) -> Option<u64> {
    let is_set = |place: &u64| mask >> place & 1 == 1;
    let skipped = n.unsigned_abs().saturating_sub(1) as usize;
    match n {
        _ if base > 31 => None,
        0 => Some(base).filter(is_set),
        1.. => (base..32).filter(is_set).nth(skipped),
        _ => (0..=base).rev().filter(is_set).nth(skipped),
    }
}

fn permute(bytes: u64, selector: u64) -> u32 {
    u32::from_le_bytes([0, 4, 8, 12].map(|shift| {
        let nibble = selector >> shift;
        let byte = bytes.to_le_bytes()[(nibble & 7) as usize];
        if nibble & 8 == 0 { byte } else { (byte.cast_signed() >> 7).cast_unsigned() }
    }))
}

//! The builtins on integers and on bits.

use crate::oracle::format::F32;
use crate::oracle::int::{I32, I64, Int, U32, U64};
use crate::oracle::names::look_up;
use crate::oracle::{Expected, Oracle};

/// The number of operands, and the bits of the result.
type Function = (usize, fn(&[u64]) -> u64);

const FUNCTIONS: &[(&str, Function)] = &[
    ("mul24_i", (2, |x| product(Int { width: 24, signed: true }, x, 0, U32))),
    ("mul24_ui", (2, |x| product(Int { width: 24, signed: false }, x, 0, U32))),
    ("mulhi_i", (2, |x| product(I32, x, 32, U32))),
    ("mulhi_ui", (2, |x| product(U32, x, 32, U32))),
    ("mulhi_ll", (2, |x| product(I64, x, 64, U64))),
    ("mulhi_ull", (2, |x| product(U64, x, 64, U64))),
    ("sad_i", (3, |x| distance_plus(I32, x))),
    ("sad_ui", (3, |x| distance_plus(U32, x))),
    ("prmt", (3, |x| permute(x[1] << 32 | x[0], x[2]))),
    ("fns", (3, |x| find_nth_set(x[0], x[1].into(), I32.decode(x[2])))),
    ("d2i_hi", (1, |x| x[0] >> 32)),
    ("d2i_lo", (1, |x| x[0] % (1 << 32))),
    ("lohi_i2d", (2, |x| x[1] << 32 | x[0])),
    ("f2tf32_rna", (1, |x| tf32(x[0]))),
    ("f2tf32_rna_satfinite", (1, |x| stepped_back(tf32(x[0])))),
];

pub fn oracle(name: &str) -> Option<Oracle> {
    let (arity, function) = look_up(FUNCTIONS, name)?;
    Some(Oracle::new(arity, move |arguments| Expected::Bits(function(arguments))))
}

fn product(operand: Int, x: &[u64], shift: u32, result: Int) -> u64 {
    result.wrap(operand.decode(x[0]).wrapping_mul(operand.decode(x[1])) >> shift)
}

fn distance_plus(int: Int, x: &[u64]) -> u64 {
    int.wrap((int.decode(x[0]) - int.decode(x[1])).abs() + int.decode(x[2]))
}

fn permute(bytes: u64, selector: u64) -> u64 {
    let byte = |place: u64| {
        let nibble = (selector >> (4 * place)) % 16;
        let chosen = (bytes >> (8 * (nibble % 8))) % 256;
        (if nibble < 8 { chosen } else { chosen / 128 * 255 }) << (8 * place)
    };
    (0..4).map(byte).sum()
}

/// Walks from `base` until it has met |`offset`| set bits, or leaves the word.
fn find_nth_set(mask: u64, base: i128, offset: i128) -> u64 {
    let (mut place, mut wanted) = (base, offset.abs().max(1));
    while (0..32).contains(&place) {
        wanted -= i128::from((mask >> place) % 2);
        if wanted == 0 {
            return place as u64;
        }
        place = if offset == 0 { -1 } else { place + offset.signum() };
    }
    U32.wrap(-1)
}

/// An H100 takes a step toward zero from a NaN, as from an infinity.
fn stepped_back(tf32: u64) -> u64 {
    if F32.decode(tf32).is_finite() { tf32 } else { tf32 - (1 << 13) }
}

/// The nearer of the two neighbours with 10 bits of fraction; at a tie the one further from zero.
fn tf32(bits: u64) -> u64 {
    const STEP: u64 = 1 << 13;
    let rest = bits % STEP;
    bits - rest + if 2 * rest >= STEP && !F32.is_nan(bits) { STEP } else { 0 }
}

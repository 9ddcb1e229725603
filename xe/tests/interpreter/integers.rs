//! Integers of every width.

use imf_needs::needs;
use imf_xe::Gpu;

use crate::harness::{Case, check, random};

macro_rules! integers {
    ($name:ident: $ty:ty, $unsigned:ty, $opencl:literal) => {
        #[needs("xe")]
        #[test]
        fn $name() {
            const BITS: u32 = <$ty>::BITS;
            let cases: &[Case<$ty>] = &[
                ("(T)((ulong)a + b)", |a, b, _| a.wrapping_add(b) as u64),
                ("(T)((ulong)a - b + c)", |a, b, c| a.wrapping_sub(b).wrapping_add(c) as u64),
                ("(T)((ulong)a * b + c)", |a, b, c| a.wrapping_mul(b).wrapping_add(c) as u64),
                ("mul_hi(a, b)", |a, b, _| ((a as i128).wrapping_mul(b as i128) >> BITS) as u64),
                ("b > 0 ? a / b : 0", |a, b, _| if b > 0 { (a / b) as u64 } else { 0 }),
                ("b > 0 ? a % b : 0", |a, b, _| if b > 0 { (a % b) as u64 } else { 0 }),
                ("a / 7", |a, _, _| (a / 7) as u64),
                ("(T)(a & b | ~a & c)", |a, b, c| (a & b | !a & c) as u64),
                ("(T)(a ^ ~b)", |a, b, _| (a ^ !b) as u64),
                ("(T)((ulong)a << (b & 8 * sizeof a - 1))", |a, b, _| {
                    a.wrapping_shl(b as u32) as u64
                }),
                ("a >> (b & 8 * sizeof a - 1)", |a, b, _| a.wrapping_shr(b as u32) as u64),
                ("rotate(a, b)", |a, b, _| a.rotate_left(b as u32 % BITS) as u64),
                ("min(a, max(b, c))", |a, b, c| a.min(b.max(c)) as u64),
                ("a < b ? c : 5", |a, b, c| if a < b { c as u64 } else { 5 }),
                ("(a >= c) + 2 * (a == b)", |a, b, c| u64::from(a >= c) + 2 * u64::from(a == b)),
                ("add_sat(a, b)", |a, b, _| a.saturating_add(b) as u64),
                // Intel's own code for these is wrong at 64 bits, for a = 0 and for the greatest a and b.
                ("sub_sat((T)(a | 1), b)", |a, b, _| (a | 1).saturating_sub(b) as u64),
                ("rhadd((T)(a & ~1), b)", |a, b, _| {
                    (((a & !1) as i128 + b as i128 + 1) >> 1) as u64
                }),
                ("abs_diff(a, b)", |a, b, _| a.abs_diff(b) as u64),
                ("clz(a)", |a, _, _| a.leading_zeros().into()),
                ("popcount(a)", |a, _, _| (a as $unsigned).count_ones().into()),
                ("convert_char_sat(a)", |a, _, _| (a as i128).clamp(-128, 127) as u64),
                ("convert_ushort_sat(a)", |a, _, _| (a as i128).clamp(0, 0xffff) as u64),
                ("as_uint((float)a)", |a, _, _| (a as f32).to_bits().into()),
                ("as_uint(convert_float_rtp(a))", |a, _, _| {
                    let near = a as f32;
                    (if (near as i128) < a as i128 { near.next_up() } else { near })
                        .to_bits()
                        .into()
                }),
            ];
            let top = 1u64 << (BITS - 1);
            let edges = [0, 1, 2, 7, 0xffff, 0x1_0000, 0xffff_ffff, top - 1, top, top + 1, !1, !0];
            let others = Vec::from_iter(random(900).into_iter().map(|x| x >> (x % 3 * (x % 29))));
            check(&Gpu::ALL, ($opencl, "x", |x| x as $ty), (&edges, &others), cases);
        }
    };
}

integers!(chars: i8, u8, "char");
integers!(unsigned_shorts: u16, u16, "ushort");
integers!(ints: i32, u32, "int");
integers!(unsigned_ints: u32, u32, "uint");
integers!(longs: i64, u64, "long");
integers!(unsigned_longs: u64, u64, "ulong");

//! Floats of every width, and conversions.

use half::f16;
use imf_needs::needs;
use imf_xe::Gpu;

use crate::harness::{Case, WITH_F64, check, line, random, rigs};

fn f32_bits(x: f32) -> u64 {
    if x.is_nan() { !0 } else { x.to_bits().into() }
}

fn f64_bits(x: f64) -> u64 {
    if x.is_nan() { !0 } else { x.to_bits() }
}

/// For a value that an f32 holds.
fn f16_bits(x: f32) -> u64 {
    if x.is_nan() { !0 } else { f16::from_f32(x).to_bits().into() }
}

/// Half are any bits, and half lie within a few binades of 1.
fn samples(one: u64, spread: u32) -> Vec<u64> {
    let sample = |x: u64| if x & 1 == 0 { x } else { one + (x >> (64 - spread)) };
    random(3000).into_iter().map(sample).collect()
}

#[needs("xe")]
#[test]
fn singles() {
    let cases: &[Case<f32>] = &[
        ("BITS(a + b, uint)", |a, b, _| f32_bits(a + b)),
        ("BITS(fabs(a) - c, uint)", |a, _, c| f32_bits(a.abs() - c)),
        ("BITS(a * b, uint)", |a, b, _| f32_bits(a * b)),
        ("BITS(fma(a, -b, c), uint)", |a, b, c| f32_bits(a.mul_add(-b, c))),
        ("BITS(fabs(fmin(a, b)), uint)", |a, b, _| f32_bits(a.min(b).abs())),
        ("BITS(fabs(fmax(a, c)), uint)", |a, _, c| f32_bits(a.max(c).abs())),
        ("BITS(a > b ? a : b, uint)", |a, b, _| f32_bits(if a > b { a } else { b })),
        ("BITS(a <= c ? a : c, uint)", |a, _, c| f32_bits(if a <= c { a } else { c })),
        ("BITS(floor(a), uint)", |a, _, _| f32_bits(a.floor())),
        ("BITS(ceil(a), uint)", |a, _, _| f32_bits(a.ceil())),
        ("BITS(rint(a), uint)", |a, _, _| f32_bits(a.round_ties_even())),
        ("BITS(trunc(a), uint)", |a, _, _| f32_bits(a.trunc())),
        ("BITS(c > 0 ? a : b, uint)", |a, b, c| f32_bits(if c > 0.0 { a } else { b })),
        ("(a <= b) + 2 * (a != c)", |a, b, c| u64::from(a <= b) + 2 * u64::from(a != c)),
        ("BITS(fabs(clamp(b * c, 0.f, 1.f)), uint)", |_, b, c| {
            f32_bits(if b * c > 0.0 { (b * c).min(1.0) } else { 0.0 })
        }),
        ("convert_int_sat(a)", |a, _, _| a as i32 as u64),
        ("convert_uchar_sat_rte(a)", |a, _, _| (a.round_ties_even() as u8).into()),
        ("convert_long_sat(a)", |a, _, _| a as i64 as u64),
        ("BITS((half)a, ushort)", |a, _, _| f16_bits(a)),
    ];
    let edges = [
        0.0,
        1e-45,
        f32::MIN_POSITIVE,
        0.25,
        1.0,
        2.5,
        65520.0,
        3e9,
        f32::MAX,
        f32::INFINITY,
        f32::NAN,
    ];
    let edges = edges.map(|x| [x, -x].map(|x| u64::from(x.to_bits())));
    let operand: (_, _, fn(u64) -> f32) =
        ("float", "as_float((uint)x)", |x| f32::from_bits(x as u32));
    check(&Gpu::ALL, operand, (edges.as_flattened(), &samples(0x3f00_0000, 26)), cases);
}

#[needs("xe")]
#[test]
fn doubles() {
    let cases: &[Case<f64>] = &[
        ("BITS(a + b, ulong)", |a, b, _| f64_bits(a + b)),
        ("BITS(a * b, ulong)", |a, b, _| f64_bits(a * b)),
        ("BITS(fma(a, b, -c), ulong)", |a, b, c| f64_bits(a.mul_add(b, -c))),
        ("BITS(a / b, ulong)", |a, b, _| f64_bits(a / b)),
        ("BITS(1 / c, ulong)", |_, _, c| f64_bits(1.0 / c)),
        ("BITS(sqrt(a), ulong)", |a, _, _| f64_bits(a.sqrt())),
        ("BITS(trunc(a), ulong)", |a, _, _| f64_bits(a.trunc())),
        ("(a > b) + 2 * (a == c)", |a, b, c| u64::from(a > b) + 2 * u64::from(a == c)),
        ("BITS((float)a, uint)", |a, _, _| f32_bits(a as f32)),
        ("BITS(convert_float_rtn(a), uint)", |a, _, _| {
            f32_bits(if f64::from(a as f32) > a { (a as f32).next_down() } else { a as f32 })
        }),
        ("BITS((double)as_float((uint)as_ulong(b)), ulong)", |_, b, _| {
            f64_bits(f32::from_bits(b.to_bits() as u32).into())
        }),
        ("as_ulong((double)as_long(a))", |a, _, _| (a.to_bits() as i64 as f64).to_bits()),
        ("as_ulong((double)as_ulong(a))", |a, _, _| (a.to_bits() as f64).to_bits()),
        ("convert_ulong_sat(a)", |a, _, _| a as u64),
        ("convert_int_sat(a)", |a, _, _| a as i32 as u64),
    ];
    let edges = [
        0.0,
        5e-324,
        1.5e-323,
        f64::MIN_POSITIVE,
        1f64.next_down(),
        1.0,
        2.0,
        3.0,
        1e19,
        f64::MAX,
        f64::INFINITY,
        f64::NAN,
    ];
    let edges = edges.map(|x| [x, -x].map(f64::to_bits));
    let inputs = (edges.as_flattened(), &samples(0x3fe << 52, 55)[..]);
    check(&WITH_F64, ("double", "as_double(x)", f64::from_bits), inputs, cases);
}

/// An f32 has the bits to round a sum or product of two halves twice, and to no harm.
#[needs("xe")]
#[test]
fn halves() {
    let cases: &[Case<f32>] = &[
        ("BITS(a + b, ushort)", |a, b, _| f16_bits(a + b)),
        ("BITS(a * c, ushort)", |a, _, c| f16_bits(a * c)),
        ("a < b", |a, b, _| (a < b).into()),
        ("BITS((float)a, uint)", |a, _, _| f32_bits(a)),
        ("BITS((half)as_short(a), ushort)", |a, _, _| {
            f16_bits((f16::from_f32(a).to_bits() as i16).into())
        }),
    ];
    let edges = [0, 0x8000, 1, 0x83ff, 0x3c00, 0xbc01, 0x7bff, 0x7c00, 0xfc00, 0x7e00];
    let quiet = |x: u64| if x & 0x7c00 == 0x7c00 { x | 0x200 } else { x };
    let others = Vec::from_iter(random(1500).into_iter().map(quiet));
    let operand: (_, _, fn(u64) -> f32) =
        ("half", "as_half((ushort)x)", |x| f16::from_bits(x as u16).into());
    check(&Gpu::ALL, operand, (&edges, &others), cases);
}

#[needs("xe")]
#[test]
fn estimates_move_within_their_error() {
    let source = "kernel void estimates(global ulong *in, global ulong *out) {
        uint i = get_global_id(0);
        float x = as_float((uint)in[i]);
        out[4 * i] = as_uint(native_recip(x));
        out[4 * i + 1] = as_uint(native_rsqrt(x));
        out[4 * i + 2] = as_uint(native_sqrt(x));
        out[4 * i + 3] = as_uint(native_exp2(x));
    }";
    let functions: [fn(f64) -> f64; 4] = [f64::recip, |x| x.sqrt().recip(), f64::sqrt, f64::exp2];
    let input = Vec::from_iter(random(1024).into_iter().map(|x| 0x3f00_0000 + (x >> 39)));
    for mut rig in rigs(&Gpu::ALL, source) {
        let output = rig.run("estimates", line(4, 256), &input, 4096);
        assert_eq!(output, rig.run("estimates", line(64, 16), &input, 4096));
        for (k, bound) in [1.0, 2.0, 3.0, 3.0].into_iter().enumerate() {
            let errors = input.iter().zip(output.chunks(4)).map(|(&x, results)| {
                let exact = functions[k](f32::from_bits(x as u32).into());
                (f64::from(f32::from_bits(results[k] as u32)) - exact)
                    / (exact.log2().floor() - 23.0).exp2()
            });
            let (least, greatest) = errors.fold((0.0, 0.0), |(a, b), it| (it.min(a), it.max(b)));
            for error in [-least, greatest] {
                assert!(bound - 0.4 < error && error <= bound, "{}, {k}: {error}", rig.gpu);
            }
        }
    }
}

//! Single calls that libraries are known to get wrong, and the documented corners.

use std::f64::consts::{FRAC_1_SQRT_2, SQRT_2};

use imf_abi::Kind;
use imf_cases::Value;
use imf_catalogue::{HostFunction, find};
use imf_host_tests::oracle;

/// A call, then its results.
const CASES: &str = "
    fdiv_rn 1 0 = inf
    frcp_rn 0 = inf
    fadd_rd 1 -1 = -0
    fadd_rn 0 -0 = 0
    fmul_rn inf 0 = nan
    fmul_rn -1 0 = -0
    fmaf_rn -0x1p-126 -0x1.fffffep-1 -0x1p-126 = -0
    fmaf_rz 0x7f7fffff 1.5 inf = inf
    fmaf_rn 0x7f7fffff 1.5 -inf = -inf
    sqrtf_rn -0 = -0
    float2bfloat16_rn 0x7f800001 = nan
    bfloat162int_rn -1 = -1
    double2bfloat16 0xb7901d7c345a10d9 = 0x8001
    umul24 0x01000001 3 = 3
    float2int_rn nan = 0
    float2ull_rz nan = 0x8000000000000000
    double2uint_rn nan = 0x80000000
    half2ll_rn nan = 0
    llrintf 1e30 = 0x7fffffffffffffff
    fmaxf 0x7f800001 2 = 2
    fminf 0 -0 = -0
    saturatef -0 = 0
    ilogbf nan = 0x80000000
    ilogb -inf = 0x7fffffff
    frexpf inf = inf 0
    remquof -29 3 = 1 -2
    remquo7f -1000 9 = -1 -111
    remquo7 2000 9 = 2 94
    byte_perm 0x33221180 0 0x8888 = 0x80808080
    nvvm_prmt 0x33221180 0 0x8888 = 0xffffffff
    nvvm_round_f 2.5 = 2
    nvvm_f2tf32_rna 0x7f800001 = 0x7f800000
    rcp64h 3 = 0x3fd5555500000000
";

#[test]
fn each_corner_gives_its_stated_result() {
    for line in CASES.trim().lines() {
        let (call, expected) = line.split_once('=').unwrap();
        let mut call = call.split_whitespace();
        let definition = find(call.next().unwrap()).unwrap().0;
        let signature = &definition.symbol.signature;
        let parse = |(kind, text)| Value::parse(kind, text).unwrap().bits;
        let arguments = Vec::from_iter(signature.arguments().into_iter().zip(call).map(parse));
        let found = HostFunction::new(definition).call(&arguments).unwrap();
        let found = Value::list(signature.results(), &found);
        let expected = Vec::from_iter(expected.split_whitespace());
        assert_eq!(found.len(), expected.len(), "{line}");
        for (found, text) in found.into_iter().zip(expected) {
            assert!(Value::parse(found.kind, text).unwrap().admits(found, 0), "{line}: {found}");
        }
    }
}

/// Logarithms split their argument at √2, where k and log(1 + f) cancel most.
#[test]
fn logarithms_hold_their_bound_where_the_reduction_switches() {
    for name in ["log", "log2", "log10", "logf", "log2f", "log10f"] {
        let definition = find(name).unwrap().0;
        let (function, oracle) = (HostFunction::new(definition), oracle(name).unwrap());
        let is_f32 = definition.symbol.format == Some(Kind::F32);
        for middle in [FRAC_1_SQRT_2, SQRT_2] {
            for step in -2000..2000 {
                let x = middle * (1.0 + f64::from(step) * 1e-9);
                let x = if is_f32 { (x as f32).to_bits().into() } else { x.to_bits() };
                let verdict = oracle.judge(&[x], &function.call(&[x]).unwrap());
                assert!(verdict.is_ok(), "{name}({x:#x}): {verdict:?}");
            }
        }
    }
}

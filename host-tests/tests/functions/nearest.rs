//! The `cr_` functions of f64 and of two f32: against MPFR where their paths meet, and their first
//! paths against their bounds.

use std::f64::consts::{FRAC_PI_2, PI};

use fastrand::Rng;
use imf_abi::Kind;
use imf_catalogue::{Definition, HostFunction, definitions, find};
use imf_host_tests::oracle;
use imf_ir::eval::{Column, ColumnMut, SeedError};
use rayon::prelude::*;

type Call = [f64; 2];

fn with_two_paths() -> Vec<&'static Definition> {
    definitions().iter().filter(|it| it.share_of_doubt().is_some()).collect()
}

fn is_f32(definition: &Definition) -> bool {
    definition.symbol.format == Some(Kind::F32)
}

/// A column of bits for each argument.
fn encoded(definition: &Definition, calls: &[Call]) -> Vec<Vec<u64>> {
    let bits = |x: f64| if is_f32(definition) { (x as f32).to_bits().into() } else { x.to_bits() };
    let column = |i: usize| calls.iter().map(|call| bits(call[i])).collect();
    (0..definition.symbol.signature.arguments().len()).map(column).collect()
}

fn evaluated(definition: &Definition, inputs: &[Vec<u64>], steps: i32) -> Vec<Vec<u64>> {
    let function = HostFunction::new(definition).with_seed_error(SeedError { steps, flush: true });
    let rows = inputs[0].len();
    let mut results = vec![vec![0; rows]; definition.symbol.signature.results().len()];
    let inputs = Vec::from_iter(inputs.iter().map(|it| Column::Bits64(it)));
    let mut outputs = Vec::from_iter(results.iter_mut().map(|it| ColumnMut::Bits64(it)));
    function.map(rows, &inputs, &mut outputs).unwrap();
    results
}

fn assert_nearest(name: &str, calls: &[Call]) {
    let (definition, oracle) = (find(name).unwrap().0, oracle(name).unwrap());
    let inputs = encoded(definition, calls);
    let results = evaluated(definition, &inputs, 0);
    for row in 0..calls.len() {
        let [inputs, results] =
            [&inputs, &results].map(|it| Vec::from_iter(it.iter().map(|it| it[row])));
        oracle.judge(&inputs, &results).unwrap_or_else(|why| panic!("{name}({inputs:#x?}): {why}"));
    }
}

/// Ordinary arguments, those of any size, those near ±1, and short ones.
fn drawn(definition: &Definition, count: usize) -> Vec<Call> {
    let mut random = Rng::with_seed(23);
    let widest = if is_f32(definition) { -149..128 } else { -1074..1024 };
    let mut draw = |argument: usize| {
        let range = &definition.ordinary[argument.min(definition.ordinary.len() - 1)];
        let [sign, side] = [(); 2].map(|()| if random.bool() { 1.0 } else { -1.0 });
        let significand = sign * f64::from_bits(1f64.to_bits() | random.u64(..1 << 52));
        match random.u8(..8) {
            0 => significand * f64::from(random.i32(widest.clone())).exp2(),
            1 => significand * 2f64.powi(random.i32(-60..60)),
            2 | 3 => significand * 2f64.powi(random.i32(-11..10)),
            4 => side + significand * 2f64.powi(random.i32(-53..0)),
            5 => sign * f64::from(random.u8(..)) * 2f64.powi(random.i32(-60..8)),
            _ => range.start + (range.end - range.start) * random.f64(),
        }
    };
    (0..count).map(|_| [draw(0), draw(1)]).collect()
}

#[test]
fn every_first_path_keeps_its_bound_with_any_seed() {
    assert_eq!(with_two_paths().len(), 33);
    with_two_paths().into_par_iter().for_each(|definition| {
        let (name, measure) = (&definition.symbol.name, definition.share_of_doubt().unwrap());
        let calls = drawn(definition, 1 << 14);
        for steps in [-8, 8] {
            let share = |bits| match is_f32(definition) {
                true => f32::from_bits(bits as u32).into(),
                false => f64::from_bits(bits),
            };
            let shares = evaluated(&measure, &encoded(definition, &calls), steps).concat();
            let (bits, call) =
                shares.into_iter().zip(calls.iter().cycle()).max_by_key(|it| it.0).unwrap();
            assert!(share(bits) > 0.0 && share(bits) <= 1.0, "{name}{call:?}: {}", share(bits));
        }
    });
}

#[test]
fn mpfr_confirms_arguments_of_every_kind() {
    with_two_paths()
        .into_par_iter()
        .for_each(|it| assert_nearest(&it.symbol.name, &drawn(it, 2000)));
}

/// Points across a range, and the floats around each end, with both signs.
fn across(low: f64, high: f64) -> Vec<Call> {
    let spread = (0..400).map(|i| low + (high - low) * f64::from(i) / 399.7);
    let around =
        |x: f64| (-20..=20).map(move |i| f64::from_bits(x.to_bits().saturating_add_signed(i)));
    spread.chain(around(low)).chain(around(high)).flat_map(|x| [[x, 0.0], [-x, 0.0]]).collect()
}

#[test]
fn subnormal_results_round_once_and_overflow_starts_where_it_should() {
    let (least, normal, max) = (f64::from_bits(1), f64::MIN_POSITIVE, f64::MAX);
    let ln_2 = 2f64.ln();
    for (name, low, high) in [
        ("cr_exp", -1075.0 * ln_2, normal.ln()),
        ("cr_exp", 707.0, max.ln()),
        ("cr_exp2", -1075.0, -1022.0),
        ("cr_exp2", 1020.0, 1024.0),
        ("cr_exp10", -1075.0 * 2f64.log10(), normal.log10()),
        ("cr_exp10", 306.0, max.log10()),
        ("cr_expm1", 709.0, max.ln()),
        ("cr_expm1", 36.0, 54.0 * ln_2),
        ("cr_sinh", 709.0, max.ln() + ln_2),
        ("cr_cosh", 709.0, max.ln() + ln_2),
        ("cr_tanh", 18.0, 27.5 * ln_2),
        ("cr_erf", 5.8, 5.9375),
        ("cr_erfc", 5.8, 5.9375),
        ("cr_erfc", 26.4, 27.3),
    ] {
        assert_nearest(name, &across(low, high));
    }
    let ends = [across(least, normal), across(least, 999.0 * least), across(1e306, max)].concat();
    let unary =
        with_two_paths().into_par_iter().filter(|it| it.symbol.signature.arguments().len() == 1);
    unary.for_each(|it| assert_nearest(&it.symbol.name, &ends));
}

#[test]
fn results_of_two_arguments_round_once_at_both_ends_of_the_range() {
    let mut random = Rng::with_seed(23);
    for (suffix, lowest, precision, highest) in
        [("", -1076.0, 56.0, 1024.0), ("f", -151.0, 27.0, 128.0)]
    {
        let (mut powers, mut points, mut slopes) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..1000 {
            let [a, b, c, d] = [(); 4].map(|()| random.f64());
            let (tiny, huge): (f64, f64) =
                (lowest + precision * a, highest + (a - 0.5) * b.powi(20));
            let base = 0.01 + 3.0 * c;
            powers.extend([tiny, huge].map(|log| [base, log / base.log2()]));
            let radii = [tiny.exp2(), (huge - 1.0).exp2()];
            points.extend([[radii[0] * c, radii[0] * d], [radii[1] * 1.2, radii[1] * 1.6]]);
            // The second slope is often a midpoint of the subnormals, and its angle just less.
            slopes.extend([[(tiny + 60.0).exp2(), d * 2f64.powi(60)], [tiny.exp2(), 2.0]]);
        }
        for (stem, calls) in [("pow", powers), ("hypot", points), ("atan2", slopes)] {
            assert_nearest(&format!("cr_{stem}{suffix}"), &calls);
        }
    }
}

#[test]
fn exact_results_and_midpoints_are_decided() {
    assert_nearest("cr_exp10", &Vec::from_iter((-30..30).map(|n| [n.into(), 0.0])));
    for (suffix, bits, lowest) in [("", 54, -1075), ("f", 25, -150)] {
        let (mut powers, mut points) = (Vec::new(), Vec::new());
        for n in 2..=35 {
            // The n-th powers of these odd numbers have about one bit too many.
            let largest = (f64::from(bits) / f64::from(n)).exp2() as i32 | 1;
            for odd in (largest - 40..=largest).step_by(2).filter(|&odd| odd > 0).map(f64::from) {
                let y = f64::from(n);
                powers.extend([1, 2, 4, 8, 16, 32].map(|k| [odd.powi(k), y / f64::from(k)]));
                powers.extend([[-odd, y], [odd.min(5.0) * f64::from(lowest / n).exp2(), y]]);
            }
        }
        powers.extend((1..1075).map(|n| [f64::from(-n).exp2(), f64::from(-lowest) / f64::from(n)]));
        // Pythagorean triples whose odd hypotenuse has one bit too many, and their neighbours.
        let first = (f64::from(bits - 1) / 2.0).exp2() as u64 * 19 / 20;
        for (p, q) in (first..first + 300).map(|p| (p, (p * 2 / 5) & !1 | !p & 1)) {
            points.extend([0, 2].map(|more| [(p * p - q * q) as f64, (2 * p * q + more) as f64]));
        }
        assert_nearest(&format!("cr_pow{suffix}"), &powers);
        assert_nearest(&format!("cr_hypot{suffix}"), &points);
    }
}

/// Next to 0 and 1 the first terms of a series often add up to a midpoint, and a later one decides.
#[test]
fn a_late_term_of_a_series_decides() {
    let short = (1..64).flat_map(|m| (-58..-22).map(move |n| f64::from(m) * 2f64.powi(n)));
    let near = |x: f64| [x, x.next_down(), -x, 1.0 + x, 1.0 - x].map(|x| [x, 0.5]);
    let calls = Vec::from_iter(short.step_by(5).flat_map(near));
    with_two_paths().into_par_iter().for_each(|it| assert_nearest(&it.symbol.name, &calls));
}

/// Next to a multiple of π/2 the reduced angle cancels, and between two steps of the table it is largest.
#[test]
fn angles_are_reduced_where_they_cancel_and_at_any_size() {
    let mut random = Rng::with_seed(23);
    let mut whole = |bits: u32| random.u64(1 << bits..2 << bits) as f64;
    let mut angles = Vec::from_iter((1..300).map(|k| f64::from(k) * FRAC_PI_2));
    angles.extend((0..1000).map(|i| whole(i % 50) * FRAC_PI_2));
    angles.extend((0..1000).map(|i| (whole(i % 50) + 0.5) * PI / 128.0));
    // The float nearest to a multiple of π/2 of all, by Kahan and McDonald.
    angles.push(6381956970095103.0 * 2f64.powi(797));
    let calls = Vec::from_iter(angles.into_iter().map(|x| [x, 0.0]));
    ["cr_sin", "cr_cos", "cr_tan", "cr_sincos"]
        .into_par_iter()
        .for_each(|it| assert_nearest(it, &calls));
}

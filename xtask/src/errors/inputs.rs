//! Where to look for large errors.

use std::f64::consts::{FRAC_PI_4, LN_2, LOG10_2, SQRT_2};

use fastrand::Rng;
use imf_catalogue::Definition;
use imf_conformance::Batch;
use imf_conformance::inputs::{ARRAY_LENGTH, Domain};
use imf_host_tests::aimed_complex;
use imf_ir::{Format, Type};

/// The most values that a norm is measured on.
const LONGEST_ARRAY: usize = 64;

/// At least `count` inputs: aimed ones, ordinary ones, and ones beside the seams of an algorithm,
/// or for a norm long arrays, or for a complex function its own aimed ones.
pub fn samples(definition: &Definition, count: usize) -> [Batch; 3] {
    let (domain, symbol) = (&Domain::of(definition), definition.symbol);
    let (ordinary, mut random) = (domain.ordinary_sample(count * 2 / 5), Rng::with_seed(0));
    let last = match ordinary.columns.len() > ARRAY_LENGTH {
        true => long_arrays(&ordinary, count / 5, &mut random),
        false if symbol.is_complex() => {
            let (width, rows) = (domain.types()[0].bits(), count / 2);
            Batch { rows, columns: aimed_complex(width, symbol.operands().len(), rows) }
        }
        false => beside_seams(domain, &ordinary, count / 5, &mut random),
    };
    [domain.sample(count * 2 / 5), ordinary, last]
}

fn long_arrays(ordinary: &Batch, rows: usize, random: &mut Rng) -> Batch {
    let counts = (0..rows).map(|_| random.usize(1..=LONGEST_ARRAY) as u64).collect();
    let values = &ordinary.columns[1];
    let column = |_| (0..rows).map(|_| values[random.usize(..values.len())]).collect();
    Batch { rows, columns: [counts].into_iter().chain((0..LONGEST_ARRAY).map(column)).collect() }
}

/// A reduced argument is largest, and a polynomial changes, at multiples of a few constants and at
/// short binary fractions. Other types keep their ordinary values.
fn beside_seams(domain: &Domain, ordinary: &Batch, rows: usize, random: &mut Rng) -> Batch {
    let column = |(ty, ordinary): (Type, &Vec<u64>)| match ty {
        Type::Float(Format::F64) => (0..rows).map(|_| beside_seam(53, random).to_bits()).collect(),
        Type::Float(Format::F32) => {
            (0..rows).map(|_| (beside_seam(24, random) as f32).to_bits().into()).collect()
        }
        _ => ordinary[..rows].to_vec(),
    };
    Batch { rows, columns: domain.types().into_iter().zip(&ordinary.columns).map(column).collect() }
}

fn beside_seam(digits: i32, random: &mut Rng) -> f64 {
    let limit = 2 << random.u32(..10);
    let multiple = f64::from(random.u32(1..limit));
    let seam = match random.u32(..8) {
        0 => multiple * LN_2 / 2.0,
        1 => multiple * FRAC_PI_4,
        2 => multiple * LOG10_2 / 2.0,
        3 => SQRT_2 * 2f64.powi(random.i32(-3..3)),
        4 => SQRT_2 * 2f64.powi(random.i32(-3..3)) - 1.0,
        5 => 1.0 - multiple / f64::from(limit) * 2f64.powi(-random.i32(0..12)),
        _ => multiple / f64::from(limit) * 2f64.powi(random.i32(-3..8)),
    };
    let distance = (random.f64() - 0.5) * 2f64.powi(-random.i32(3..digits));
    seam * (1.0 + distance) * if random.u32(..4) == 0 { -1.0 } else { 1.0 }
}

/// The starts with some of the low bits of each float redrawn.
pub fn around(starts: &[Vec<u64>], domain: &Domain, rows: usize) -> Batch {
    let (mut random, types) = (Rng::with_seed(1), domain.types());
    let column = |place: usize| {
        let free = match types[place.min(types.len() - 1)] {
            Type::Float(format) => format.fraction_bits() - 4,
            _ => 0,
        };
        let redrawn = |start: &Vec<u64>| {
            start[place] ^ random.u64(..) & ((1 << random.i32(free / 2..=free)) - 1)
        };
        starts.iter().cycle().take(rows).map(redrawn).collect::<Vec<u64>>()
    };
    Batch { rows, columns: (0..starts[0].len()).map(column).collect() }
}

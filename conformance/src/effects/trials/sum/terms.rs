//! Sums that are hard to get right.

use fastrand::Rng;

use crate::effects::launch::BLOCK;
use crate::effects::model::sum::{Exact, Layout, power};

/// The factors of each term of some sums, at most `BLOCK` terms each. Without `has_products`, the
/// second is 1.
pub(super) fn hard_sums(
    layout: Layout,
    has_products: bool,
    random: &mut Rng,
) -> Vec<Vec<[f64; 2]>> {
    let Layout { precision, least, limit, .. } = layout;
    let (tiny, infinity) = (power(least), f64::INFINITY);
    let (largest, top_ulp) =
        ((2.0 - power(1 - precision)) * power(limit - 1), power(limit - precision));
    let plain: [&[f64]; 16] = [
        &[],
        &[-0.0, -0.0],
        &[-0.0, 0.0],
        &[-0.0, 1.0, -1.0],
        &[-0.0, tiny, -tiny],
        &[1.0, f64::NAN],
        &[infinity, -largest, -largest],
        &[-infinity, -infinity, -0.0],
        &[infinity, -infinity],
        &[largest, largest, -largest],
        &[largest, top_ulp / 2.0],
        &[-largest, -top_ulp / 2.0, tiny],
        &[largest; BLOCK],
        &[-largest; BLOCK],
        &[power(least + precision - 1), -tiny],
        &[-power(22), -power(22)],
    ];
    let mut sums =
        Vec::from_iter(plain.map(|terms| Vec::from_iter(terms.iter().map(|&x| [x, 1.0]))));
    if has_products {
        sums.extend([
            vec![[tiny, -tiny]],
            vec![[tiny, 0.5]],
            vec![[tiny, 0.5], [tiny, tiny]],
            vec![[tiny, -1.5]],
            vec![[0.0, -1.0], [-0.0, 0.0]],
            vec![[0.0, infinity]],
            vec![[-tiny, infinity]],
            vec![[largest, largest], [1.0, 1.0], [largest, -largest]],
            vec![[largest, -largest]; BLOCK],
        ]);
    }
    for round in 0..48 {
        // A tie, or one that the least bit breaks, under terms that cancel.
        let exponent = random.i32(least + 1..=limit - precision);
        let sign = if random.bool() { 1.0 } else { -1.0 };
        let near = random.u64(1 << (precision - 1)..1 << precision) as f64 * power(exponent);
        let breaker = [0.0, tiny, -tiny][round % 3];
        let mut terms = Vec::from([near, power(exponent - 1), breaker].map(|x| [sign * x, 1.0]));
        for _ in 0..random.usize(..=BLOCK / 2 - 2) {
            let [x, y] = any_term(layout, has_products, random);
            terms.extend([[x, y], [if round % 8 == 0 { x } else { -x }, y]]);
        }
        random.shuffle(&mut terms);
        sums.push(terms);
    }
    sums
}

/// From the whole range, and often with all bits set.
pub(super) fn any_term(layout: Layout, has_products: bool, random: &mut Rng) -> [f64; 2] {
    let mut any = || {
        let all = (1 << layout.precision) - 1;
        let significand = [all, -all, random.i64(-all..all), random.i64(-9..9)][random.usize(..4)];
        significand as f64 * power(random.i32(layout.least..=layout.limit - layout.precision))
    };
    [any(), if has_products { any() } else { 1.0 }]
}

/// The words of a sum of `terms`, with carries of up to `bits` bits left to do.
pub(super) fn unsettled(
    layout: Layout,
    terms: &[[f64; 2]],
    bits: u32,
    random: &mut Rng,
) -> Vec<u64> {
    let mut sum = Exact::read(layout, &[]);
    terms.iter().for_each(|&term| sum.add(term));
    let mut words = sum.normal();
    if words[4] == 1 {
        // The sign's digits, all ones, become zeros after a negative word.
        while let Some(i) =
            (6..words.len()).rfind(|&i| words[i] == u64::MAX && words[i - 1] >> 21 == 1)
        {
            (words[i], words[i - 1]) = (0, words[i - 1].wrapping_sub(1 << 22));
        }
        let most = (1i64 << bits) - (1 << (bits - 10));
        for _ in 0..random.usize(..3) {
            let i = random.usize(5..words.len() - 1);
            let carry = if random.bool() { most } else { -most };
            if words[i].wrapping_add(1 << 23) < 1 << 24 {
                words[i] = words[i].wrapping_add_signed(carry << 22);
                words[i + 1] = words[i + 1].wrapping_add_signed(-carry);
            }
        }
    }
    words
}

//! Matrices whose products cancel, underflow, overflow and saturate.

use fastrand::Rng;

use crate::effects::model::matrix::{Matrices, bits, float_fields};

type Lines = Vec<Vec<u64>>;

/// The rows of a, the columns of b and the rows of c.
pub(super) fn aimed(matrices: &Matrices, random: &mut Rng) -> [Lines; 3] {
    let ([m, k], [_, n]) = (matrices.size('a'), matrices.size('b'));
    let [factors, addend, result] = matrices.types;
    if float_fields(factors).is_none() {
        let (half, are_extreme) = (1u64 << (bits(factors) - 1), random.bool());
        let mut factor = || match are_extreme {
            true => pick(random, &[half - 1, half, 2 * half - 1]),
            false => random.u64(..2 * half),
        };
        let [a, b] = [m, n].map(|count| lines(count, k, &mut factor));
        let (limit, reach) = (pick(random, &[0i64, 1 << 31, 1 << 31]), (32 * half * half) as i64);
        return [a, b, lines(m, n, || u64::from((limit + random.i64(-reach..reach)) as u32))];
    }
    let (e, f) = float_fields(result).expect("a float");
    let reach = if factors == "f16" { 30i32 } else { i32::MAX };
    let (highest, near) = (reach.min((1 << (e - 1)) - 1), random.i32(-3..3));
    let anywhere = random.i32(-highest - f..highest);
    let aim = pick(random, &[0, anywhere, anywhere, highest, -highest, -highest - f]) + near;
    let style = Style {
        centre: aim / 2,
        spread: pick(random, &[0, 1, 3, 8, 14]),
        zeros: pick(random, &[0.0, 0.0, 0.0, 0.5, 0.8, 0.95]),
        specials: pick(random, &[0.0, 0.0, 0.0, 0.0, 0.5]) / k as f64,
        negatives: pick(random, &[0.5, 0.5, 0.0]),
        fraction: pick(random, &[(0, u64::MAX), (0, u64::MAX), (0, 3 << 62), (u64::MAX, 0)]),
    };
    let [mut a, mut b] = [m, n].map(|count| lines(count, k, || style.float(factors, random)));
    if random.u32(..4) == 0 {
        // All but the last two products cancel in pairs.
        for i in (0..k - 2).step_by(2) {
            a.iter_mut().for_each(|row| row[i + 1] = row[i] ^ 1 << (bits(factors) - 1));
            b.iter_mut().for_each(|column| column[i + 1] = column[i]);
        }
    }
    let (centre, zeros) = (aim + pick(random, &[0, 0, 12, 24, -24]), pick(random, &[0.0, 0.5]));
    let style = Style { centre, zeros, negatives: 0.5, ..style };
    [a, b, lines(m, n, || style.float(addend, random))]
}

/// What the floats of one matrix are like.
struct Style {
    /// Of the exponents.
    centre: i32,
    spread: i32,
    /// How likely each of these is.
    zeros: f64,
    specials: f64,
    negatives: f64,
    /// The bits that are set and those that are random, from the top of a word down.
    fraction: (u64, u64),
}

impl Style {
    fn float(&self, ty: &str, random: &mut Rng) -> u64 {
        let (e, f) = float_fields(ty).expect("a float");
        let (all_ones, one) = ((1i32 << e) - 1, 1u64 << f);
        let fraction = (self.fraction.0 | self.fraction.1 & random.u64(..)) >> (64 - f);
        let field = all_ones / 2 + self.centre + random.i32(-self.spread..=self.spread);
        let magnitude = match random.f64() {
            x if x < self.specials => all_ones as u64 * one + pick(random, &[0, 0, 1, fraction]),
            x if x < self.zeros => 0,
            _ if field < 1 => (one + fraction) >> (1 - field).min(f),
            _ => field.min(all_ones - 1) as u64 * one + fraction,
        };
        magnitude | u64::from(random.f64() < self.negatives) << (e + f)
    }
}

fn lines(count: usize, length: usize, mut element: impl FnMut() -> u64) -> Lines {
    (0..count).map(|_| (0..length).map(|_| element()).collect()).collect()
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

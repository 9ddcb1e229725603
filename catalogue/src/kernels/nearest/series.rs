//! Power series in wide arithmetic, as loops over tables.

use imf_ir::Type;
use imf_ir::build::{Int, repeat};

use super::Wide;

impl<const N: usize> Wide<N> {
    /// x^`power`·(c₀ + c₁·x + …) within u^N of x^(power - 1), for |x| ≤ `radius`. Terms below u^(N-2)
    /// of that take two words.
    pub fn series(self, name: &str, power: usize, coefficients: &[&[f64]], radius: f64) -> Self {
        let above = |words: usize| {
            let size = |k: usize| coefficients[k][0].abs() * radius.powi(k as i32 + 1);
            let is_below = |&k: &usize| size(k) < 2f64.powi(-53 * words as i32);
            (0..coefficients.len()).find(is_below).expect("enough coefficients")
        };
        let (long, short) = coefficients[..above(N)].split_at(above(N - 2));
        let tail = Wide::<2>::of(&self.0).horner(&format!("{name}_{N}"), short, Wide::of(&[]));
        let zeros = vec![&[0.0; N][..]; power - 1];
        self.horner(name, &[&zeros, long].concat(), Self::of(&tail.0))
    }

    fn horner(self, name: &str, coefficients: &[&[f64]], tail: Self) -> Self {
        repeat(Int::new(Type::U32, coefficients.len() as u32), tail, |step, sum| {
            Self::read(name, coefficients.iter().rev().copied(), step).plus_smaller(sum) * self
        })
    }
}

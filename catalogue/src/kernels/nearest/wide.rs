//! The arithmetic of all accurate paths: numbers as sums of three or four f64.
//!
//! Word i is of the order of u^i of the first. An operation gathers its terms by that order, sums
//! each order exactly, hands the errors to the next, and rounds only in the last. So it is within a
//! few u^N of its larger operand, or of its product or quotient. Constant zeros cost nothing.

use std::array::from_fn;
use std::ops::{Add, Div, Mul, Neg, Sub};

use imf_ir::Format::F64;
use imf_ir::build::{Any, Bool, Float, Handle, Int, Values, lookup, repeat};
use imf_ir::{Op, Type};

use super::pairs::inverse;
use crate::kernels::Pair;
use crate::kernels::cr::accurate::table;

/// The unevaluated sum of its words, the largest first.
#[derive(Clone, Copy)]
pub(crate) struct Wide<const N: usize = 3>(pub [Float; N]);

/// Whether a word is anything but the constant 0.
pub(super) fn counts(word: Float) -> bool {
    word.any().as_constant().is_none_or(|bits| bits << 1 != 0)
}

impl<const N: usize> Wide<N> {
    /// The first of these words, and zeros after them.
    pub fn of(words: &[Float]) -> Self {
        Self(from_fn(|i| words.get(i).copied().unwrap_or(Float::new(F64, 0.0))))
    }

    pub fn constant(words: &[f64]) -> Self {
        Self::of(&Vec::from_iter(words.iter().map(|&word| Float::new(F64, word))))
    }

    /// Number `index` of a table.
    pub fn read<'a>(name: &str, numbers: impl Iterator<Item = &'a [f64]>, index: Int) -> Self {
        let words = Vec::from_iter(numbers.flat_map(|number| number[..N].iter().copied()));
        let table = table(&format!("{name}_{N}"), &words);
        Self(from_fn(|i| lookup(&table, index * N as u32 + i as u32).float()))
    }

    pub fn high(self) -> Float {
        self.0[0]
    }

    /// About the nearest float, with the right sign even if the leading words cancel.
    pub fn sum(self) -> Float {
        self.0[1..].iter().fold(self.high(), |sum, &word| sum + word)
    }

    /// The product with a power of two, of either sign.
    pub fn scaled(self, power: Float) -> Self {
        Self(self.0.map(|word| if counts(word) { word.exact_mul(power) } else { word }))
    }

    pub fn select(condition: Bool, then: Self, otherwise: Self) -> Self {
        Self(from_fn(|i| condition.select(then.0[i], otherwise.0[i])))
    }

    /// The same sum exactly, with its words in order again after a cancellation.
    pub fn normalized(self) -> Self {
        let mut words = self.0;
        for i in (0..N - 1).flat_map(|first| (first..N - 1).rev()) {
            if counts(words[i + 1]) {
                let Pair { high, low } = Pair::sum(words[i], words[i + 1]);
                (words[i], words[i + 1]) = (high, low);
            }
        }
        Self(words)
    }

    /// The sum, where at most a few bits cancel.
    pub fn plus(self, other: Self) -> Self {
        Self::gathered(from_fn(|i| vec![self.0[i], other.0[i]]))
    }

    fn gathered(mut orders: [Vec<Float>; N]) -> Self {
        Self(from_fn(|i| {
            let terms = std::mem::take(&mut orders[i]).into_iter().filter(|&term| counts(term));
            let sum = terms.reduce(|sum, term| match orders.get_mut(i + 1) {
                Some(next) => {
                    let exact = Pair::sum(sum, term);
                    next.push(exact.low);
                    exact.high
                }
                None => sum + term,
            });
            sum.unwrap_or(Float::new(F64, 0.0))
        }))
    }

    /// c₁·x + c₂·x² + … within u^N, for |x| ≤ `radius`. Terms below u^(N-1) take one word, and the
    /// others a loop over a table.
    pub fn series(self, name: &str, coefficients: &[&[f64]], radius: f64) -> Self {
        let above = |words: usize| {
            let size = |k: usize| coefficients[k][0].abs() * radius.powi(k as i32 + 1);
            let is_below = |&k: &usize| size(k) < 2f64.powi(-53 * words as i32);
            (0..coefficients.len()).find(is_below).expect("enough coefficients")
        };
        let (long, short) = coefficients[..above(N)].split_at(above(N - 1));
        let tail = self.high().polynomial(&Vec::from_iter(short.iter().map(|words| words[0])));
        repeat(Int::new(Type::U32, long.len() as u32), self * tail, |step, sum| {
            Self::read(name, long.iter().rev().copied(), step).plus(sum) * self
        })
    }
}

impl Wide {
    /// The square root of a positive number, a word at a time.
    pub fn sqrt(self) -> Self {
        let first = Pair::from(self.high()).sqrt().high;
        let slope = inverse(first + first);
        let rest = self - Self::from(first) * first;
        let second = (rest.sum() * slope).unary(Op::Fence);
        let rest = rest - Self::of(&[first + first, second]) * second;
        Self([first, second, (rest.sum() * slope).unary(Op::Fence)]).normalized()
    }
}

impl<const N: usize> From<Float> for Wide<N> {
    fn from(high: Float) -> Self {
        Self::of(&[high])
    }
}

impl<const N: usize> From<f64> for Wide<N> {
    fn from(high: f64) -> Self {
        Self::constant(&[high])
    }
}

impl<const N: usize> From<Pair> for Wide<N> {
    fn from(pair: Pair) -> Self {
        Self::of(&[pair.high, pair.low])
    }
}

impl<const N: usize> Neg for Wide<N> {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.map(|word| -word))
    }
}

impl<const N: usize, T: Into<Self>> Add<T> for Wide<N> {
    type Output = Self;

    fn add(self, other: T) -> Self {
        self.plus(other.into()).normalized()
    }
}

impl<const N: usize, T: Into<Self>> Sub<T> for Wide<N> {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.add(-other.into())
    }
}

impl<const N: usize, T: Into<Self>> Mul<T> for Wide<N> {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        let other = other.into();
        let factors = |order: usize| {
            let all = (0..=order).map(move |i| (self.0[i], other.0[order - i]));
            all.filter(|&(a, b)| counts(a) && counts(b))
        };
        let mut orders: [Vec<Float>; N] = from_fn(|_| Vec::new());
        for order in 0..N - 1 {
            for product in factors(order).map(|(a, b)| Pair::product(a, b)) {
                orders[order].push(product.high);
                orders[order + 1].push(product.low);
            }
        }
        let Self(mut words) = Self::gathered(orders);
        words[N - 1] = factors(N - 1).fold(words[N - 1], |sum, (a, b)| a.mul_add(b, sum));
        Self(words)
    }
}

/// Long division, which gains 51 bits with each word.
impl<const N: usize> Div for Wide<N> {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        let (inverse, start) = (inverse(divisor.sum()), (Self::of(&[]), self));
        let (quotient, _) = repeat(Int::new(Type::U32, N as u32), start, |_, (words, rest)| {
            let word = (rest.sum() * inverse).unary(Op::Fence);
            (Self::of(&[&words.0[1..], &[word]].concat()), rest - divisor * word)
        });
        quotient.normalized()
    }
}

impl<const N: usize> Values for Wide<N> {
    fn to_vec(&self) -> Vec<Any> {
        self.0.map(Float::any).into()
    }

    fn refill(&self, source: &mut dyn Iterator<Item = Any>) -> Self {
        Self(self.0.map(|word| word.refill(source)))
    }
}

//! The arithmetic of all accurate paths: numbers as sums of three or four f64.
//!
//! Word i is of the order of u^i of the first. An operation adds each term exactly to the word of its
//! order, hands the error to the next, and rounds only in the last. So it is within a few u^N of its
//! larger operand, or of its product or quotient. Constant zeros cost nothing.
//!
//! The least terms come first, so that an operand's low words are soon done with. A GPU's kernel
//! has as many registers as its longest path needs, however rare.

use std::array::from_fn;
use std::ops::{Add, Div, Mul, Neg, Sub};

use imf_ir::Format::F64;
use imf_ir::Op;
use imf_ir::build::{Any, Bool, Float, Handle, Int, Values, lookup};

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
        let words = self.0.into_iter().filter(|&word| counts(word));
        words.reduce(|sum, word| sum + word).unwrap_or(self.high())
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
        (0..N).rev().fold(self, |sum, order| sum.plus_word(order, other.0[order]))
    }

    /// The same, if this is 0 or not the smaller.
    pub fn plus_smaller(self, small: Self) -> Self {
        let mut sum = (1..N).rev().fold(self, |sum, order| sum.plus_word(order, small.0[order]));
        let Pair { high, low } = Pair::ordered_sum(self.high(), small.high());
        sum.0[0] = high;
        sum.plus_word(1, low)
    }

    /// self·other + addend, likewise.
    pub fn mul_add(self, other: Self, addend: Self) -> Self {
        let terms = (0..N).rev().flat_map(|order| (0..=order).rev().map(move |i| (order, i)));
        terms.fold(addend, |sum, (order, i)| sum.plus_product(order, self.0[i], other.0[order - i]))
    }

    fn plus_word(mut self, order: usize, term: Float) -> Self {
        let word = self.0[order];
        if !counts(term) {
            return self;
        }
        if !counts(word) || order == N - 1 {
            self.0[order] = if counts(word) { word + term } else { term };
            return self;
        }
        let Pair { high, low } = Pair::sum(word, term);
        self.0[order] = high;
        self.plus_word(order + 1, low)
    }

    fn plus_product(mut self, order: usize, a: Float, b: Float) -> Self {
        if order >= N || !counts(a) || !counts(b) {
            return self;
        }
        if order == N - 1 {
            self.0[order] = a.mul_add(b, self.0[order]);
            return self;
        }
        let Pair { high, low } = Pair::product(a, b);
        self.plus_word(order + 1, low).plus_word(order, high)
    }

    /// Long division, which gains 51 bits with each word. `taken(words, j)` is word j of what the
    /// newest of `words` multiplies, and `inverse` is about its reciprocal.
    fn divided(self, inverse: Float, taken: impl Fn(&[Float], usize) -> Float) -> Self {
        let (mut words, mut rest) = (Vec::new(), self);
        for i in 0..N {
            let word = (rest.sum() * inverse).unary(Op::Fence);
            words.push(word);
            if i < N - 1 {
                let take = |rest: Self, j| rest.plus_product(i + j, -word, taken(&words, j));
                rest = (0..N - i).rev().fold(rest, take);
                // That word has cancelled to the size of the next.
                let left = std::mem::replace(&mut rest.0[i], Float::new(F64, 0.0));
                rest = rest.plus_word(i + 1, left);
            }
        }
        Self::of(&words).normalized()
    }
}

impl Wide {
    /// The square root of a positive number in order. It is r + rest/(2r + that quotient).
    pub fn sqrt(self) -> Self {
        let first = Pair::from(self.high()).sqrt().high;
        let rest = self.plus_product(0, -first, first);
        let rest = Wide::<2>::of(&rest.0[1..]).plus_word(0, rest.high());
        let twice = first + first;
        let lower = rest.divided(inverse(twice), |words, j| [twice, words[0]][j]);
        Self::of(&[first, lower.0[0], lower.0[1]]).normalized()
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
        self.mul_add(other.into(), Self::of(&[]))
    }
}

impl<const N: usize> Div for Wide<N> {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        self.divided(inverse(divisor.sum()), |_, j| divisor.0[j])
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

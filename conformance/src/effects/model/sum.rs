//! An exact sum as one long binary number, and the layout of `docs/sums.md`.

/// The number's bit 0 is worth 2^-UNIT.
const UNIT: i32 = 2148;
const LENGTH: usize = 4400;

/// One of the two accumulators.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layout {
    pub words: usize,
    pub precision: i32,
    /// The least subnormal is 2^least.
    pub least: i32,
    /// All finite values are below 2^limit.
    pub limit: i32,
}

impl Layout {
    pub const F32: Self = Self { words: 32, precision: 24, least: -149, limit: 128 };
    pub const F64: Self = Self { words: 200, precision: 53, least: -1074, limit: 1024 };

    /// The bits of a value that the format holds.
    pub fn bits(self, x: f64) -> u64 {
        if self == Self::F32 { (x as f32).to_bits().into() } else { x.to_bits() }
    }

    /// The bit of the long number at which a digit's word starts.
    fn start(self, word: usize) -> usize {
        (UNIT + 2 * self.least) as usize + 22 * (word - 5)
    }
}

/// 2^exponent, down to the least subnormal.
pub(crate) fn power(exponent: i32) -> f64 {
    2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)
}

#[derive(Clone)]
pub(crate) struct Exact {
    layout: Layout,
    /// How many times each power of two is in it.
    counts: Vec<i128>,
    /// Whether a term was a NaN, +inf, -inf, -0, and anything but -0.
    seen: [bool; 5],
}

impl Exact {
    /// The sum that `words` stand for.
    pub fn read(layout: Layout, words: &[u64]) -> Self {
        let mut sum = Self { layout, counts: vec![0; LENGTH], seen: [false; 5] };
        sum.add_words(words);
        sum
    }

    pub fn add_words(&mut self, words: &[u64]) {
        for (i, &word) in words.iter().enumerate().take(self.layout.words) {
            self.seen[4] |= i != 3 && word != 0;
            match i {
                ..5 => self.seen[i] |= word != 0,
                _ => self.counts[self.layout.start(i)] += i128::from(word as i64),
            }
        }
    }

    pub fn add(&mut self, [x, y]: [f64; 2]) {
        let (rounded, is_finite) = (x * y, x.is_finite() && y.is_finite());
        let is_minus_zero = (x == 0.0 || y == 0.0) && is_finite && rounded.is_sign_negative();
        self.seen[if is_minus_zero { 3 } else { 4 }] = true;
        if !is_finite {
            self.seen[if rounded.is_nan() { 0 } else { 1 + usize::from(rounded < 0.0) }] = true;
            return;
        }
        let [(a, i), (b, j)] = [x, y].map(|x| match (x.to_bits() >> 52 & 0x7ff) as usize {
            0 => (x.to_bits() % (1 << 52), 0),
            field => (x.to_bits() % (1 << 52) + (1 << 52), field - 1),
        });
        let (product, sign) = (i128::from(a) * i128::from(b), rounded.signum() as i128);
        self.counts[i + j] += sign * (product % (1 << 64));
        self.counts[i + j + 64] += sign * (product >> 64);
    }

    /// The number times `sign`, in two's complement.
    fn bits(&self, sign: i128) -> Vec<bool> {
        let next = |carry: &mut i128, &count: &i128| {
            let total = *carry + sign * count;
            *carry = total >> 1;
            Some(total & 1 == 1)
        };
        self.counts.iter().scan(0, next).collect()
    }

    /// The words of its normal form.
    pub fn normal(&self) -> Vec<u64> {
        let (bits, words, mut seen) = (self.bits(1), self.layout.words, self.seen);
        seen[3] &= !seen[4];
        let digit =
            |i| integer(&bits[self.layout.start(i)..][..if i + 1 < words { 22 } else { 64 }]);
        seen.map(u64::from).into_iter().chain((5..words).map(digit)).collect()
    }

    pub fn rounded(&self) -> f64 {
        match self.seen {
            [true, ..] | [_, true, true, ..] => return f64::NAN,
            [_, true, ..] => return f64::INFINITY,
            [_, _, true, ..] => return f64::NEG_INFINITY,
            [.., true, false] => return -0.0,
            _ => {}
        }
        let sign = if self.bits(1)[LENGTH - 1] { -1 } else { 1 };
        let (bits, Layout { precision, least, limit, .. }) = (self.bits(sign), self.layout);
        let end = bits.iter().rposition(|&bit| bit).map_or(0, |top| top as i32 + 1);
        let last = (end - precision).max(UNIT + least) as usize;
        let kept = integer(&bits[last..][..precision as usize]);
        let is_up = bits[last - 1] && (kept % 2 == 1 || bits[..last - 1].contains(&true));
        let size = (kept + u64::from(is_up)) as f64 * power(last as i32 - UNIT);
        sign as f64 * if size < power(limit) { size } else { f64::INFINITY }
    }
}

fn integer(bits: &[bool]) -> u64 {
    bits.iter().rev().fold(0, |value, &bit| value << 1 | u64::from(bit))
}

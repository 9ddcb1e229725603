//! The words of a sum: five counters, then digits of 22 bits with 41 to spare, so that adding a
//! term never carries.

use imf_abi::Kind;
use imf_ir::build::{Bool, Handle, Int, Pointer, branch, repeat, unless_rare};
use imf_ir::{Format, Order, Parallel, Scope, Type, Update};

use super::term::Term;

pub(super) const DIGIT_BITS: u32 = 22;
pub(super) const DIGIT_MASK: u32 = (1 << DIGIT_BITS) - 1;
const COUNTERS: u32 = 5;

/// The first words, in order.
#[derive(Clone, Copy)]
pub(super) enum Counter {
    Nan,
    Infinity,
    MinusInfinity,
    MinusZero,
    /// Terms other than -0 that may have left no other trace.
    Other,
}

impl Counter {
    pub fn at(self) -> Int {
        index(self as u32)
    }
}

pub(super) fn index(value: u32) -> Int {
    Int::new(Type::U32, value)
}

pub(super) fn word(value: i64) -> Int {
    Int::new(Type::S64, value)
}

/// The digit of `words` plus `carry`, and the next carry. Their sum need not fit a word.
pub(super) fn carried(words: &[Int], carry: Int) -> (Int, Int) {
    let low = words.iter().fold(carry, |sum, &word| sum + (word & DIGIT_MASK));
    (
        low & DIGIT_MASK,
        words.iter().fold(low >> DIGIT_BITS, |sum, &word| sum + (word >> DIGIT_BITS)),
    )
}

/// An `imf_sumf` or an `imf_sum`.
#[derive(Clone, Copy)]
pub(super) struct Accumulator {
    pub words: Pointer,
    pub format: Format,
}

impl Accumulator {
    pub fn new(words: Pointer, format: Format) -> Self {
        Self { words, format }
    }

    /// How many words it has.
    pub fn length(self) -> u32 {
        Kind::Sum(if self.format == Format::F32 { &Kind::F32 } else { &Kind::F64 }).bits() / 64
    }

    /// How many of them are digits.
    pub fn digits(self) -> u32 {
        self.length() - COUNTERS
    }

    pub fn digit(self, i: Int) -> Pointer {
        self.words.offset(i + COUNTERS)
    }

    /// Whether the counter is above zero.
    pub fn has(self, counter: Counter) -> Bool {
        self.words.offset(counter.at()).load().int().ne(0)
    }

    /// Adds a term, atomically if there is a `scope`.
    pub fn add(self, term: &Term, scope: Option<Scope>) {
        let to_digits = || {
            let (first, amounts) = term.amounts();
            let first = self.digit(first);
            let amounts = Vec::from_iter(amounts.iter().map(|amount| amount.cast(Type::S64)));
            let add = |(&amount, i): (&Int, u32)| fetch_add(first.offset(i), amount, scope);
            let before = Vec::from_iter(amounts.iter().zip(0..).map(add));
            let overflows = before.into_iter().zip(amounts).map(|(old, new)| overflow(old, new));
            self.count_overflow(overflows.reduce(|a, b| a | b).expect("a digit"), scope);
        };
        let to_counter = || increase(self.words.offset(term.counter()), word(1), scope);
        unless_rare(term.is_finite & !term.is_zero(), to_digits, to_counter);
    }

    /// Counts a NaN if `overflow` is negative, so that too many terms give no wrong number.
    pub fn count_overflow(self, overflow: Int, scope: Option<Scope>) {
        let count = || increase(self.words.offset(Counter::Nan.at()), word(1), scope);
        unless_rare(overflow.ge(0), || (), count);
    }

    /// Adds `other`, which may be itself, and leaves the normal form.
    pub fn normalize(self, other: Option<Self>) {
        let sums = Vec::from_iter([self].into_iter().chain(other));
        let words = |i: Int| Vec::from_iter(sums.iter().map(|sum| sum.digit(i).load().int()));
        let union = |seen: Int, words: &[Int]| words.iter().fold(seen, |seen, &word| seen | word);
        let top = index(self.digits() - 1);
        let (carry, seen) = repeat(top, (word(0), word(0)), |i, (carry, seen)| {
            let words = words(i);
            let (digit, carry) = carried(&words, carry);
            self.digit(i).store(digit);
            (carry, union(seen, &words))
        });
        let highest = words(top);
        let add = |(sum, any): (Int, Int), &word: &Int| (sum + word, any | overflow(sum, word));
        let (sum, overflow) = highest.iter().fold((carry, word(0)), add);
        self.digit(top).store(sum);
        self.count_overflow(overflow, None);

        let any = |counter| sums.iter().fold(Bool::new(false), |any, sum| any | sum.has(counter));
        let set = |counter: Counter, holds: Bool| {
            self.words.offset(counter.at()).store(holds.to_int(Type::S64));
        };
        let mut has_other = union(seen, &highest).ne(0) | any(Counter::Other);
        for counter in [Counter::Nan, Counter::Infinity, Counter::MinusInfinity] {
            let holds = any(counter);
            set(counter, holds);
            has_other = has_other | holds;
        }
        set(Counter::MinusZero, any(Counter::MinusZero) & !has_other);
        set(Counter::Other, has_other);
    }
}

/// Negative if the sum of two words does not fit one.
pub(super) fn overflow(a: Int, b: Int) -> Int {
    let sum = a + b;
    (sum ^ a) & (sum ^ b)
}

/// Adds to a word, atomically if there is a `scope`.
pub(super) fn increase(word: Pointer, amount: Int, scope: Option<Scope>) {
    fetch_add(word, amount, scope);
}

/// The same, giving the word's old value unless the amount is zero.
pub(super) fn fetch_add(word: Pointer, amount: Int, scope: Option<Scope>) -> Int {
    let Some(scope) = scope else {
        let old = word.load().int();
        word.store(old + amount);
        return old;
    };
    let atomic = Parallel::Atomic(Update::Add, Order::Relaxed, scope);
    branch(amount.ne(0), || atomic.int(&[word.any(), amount.any()]), || amount)
}

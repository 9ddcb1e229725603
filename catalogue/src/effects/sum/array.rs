//! Arrays on the host. Each sign and position has a bin, so a term costs one addition, not one a
//! digit: the large superaccumulator of Neal's "Fast exact summation" (2015).

use imf_ir::build::{self, Any, Float, Int, Pointer, branch, repeat, unless_rare};
use imf_ir::{Format, Function, Linkage, Space, Type};

use super::accumulator::{Accumulator, Counter, increase, index, word};
use super::term::Term;
use super::{format_of, least_position};
use crate::definition::Effect;

/// The most bits of a term that go to one bin.
const PART: u32 = 53;

impl Effect {
    /// For a sum's `add` or `add_product`, a function `(s, n, x…)` that takes an array in place of
    /// each factor. Their length n has 32 bits.
    pub fn on_arrays(&self, name: &str) -> Function {
        let (format, factors) = (format_of(self.symbol), self.symbol.signature.arguments().len());
        let pointer = |ty: Type| Type::Pointer(Space::Generic, ty.element().expect("a number"));
        let types = [vec![pointer(Type::S64), Type::U32], vec![pointer(format.into()); factors]];
        build::function(name, Linkage::Internal, &types.concat(), |arguments| {
            let (s, n) = (Accumulator::new(arguments[0].pointer(), format), arguments[1].int());
            let term = |i: Int| {
                let element = |array: &Any| array.pointer().offset(i).load().float();
                Vec::from_iter(arguments[2..].iter().map(element))
            };
            let bins = Bins::new(s, factors > 1);
            let one_by_one = || repeat(n, (), |i, ()| s.add(&Term::product(&term(i)), None));
            branch(n.lt(bins.half), one_by_one, || bins.add_all(n, term));
        })
    }
}

/// Sums of magnitudes: `half` of positive terms, then as many of negative ones. A float's bin is
/// its exponent field, and a product's is its position.
struct Bins {
    s: Accumulator,
    values: Pointer,
    half: u32,
    holds_products: bool,
}

impl Bins {
    fn new(s: Accumulator, holds_products: bool) -> Self {
        let fields = 2 * (s.format.max_exponent() as u32 + 1);
        let half = match (holds_products, s.format) {
            (false, _) => fields,
            (true, Format::F32) => 2 * fields,
            (true, _) => 2 * fields + PART,
        };
        Self { s, values: Pointer::variable(Type::U64, 2 * half), half, holds_products }
    }

    fn add_all(&self, n: Int, term: impl Fn(Int) -> Vec<Float>) {
        let (count, format) = (index(2 * self.half), self.s.format);
        repeat(count, (), |i, ()| self.values.offset(i).store(word(0).unsigned()));
        let signs = repeat(n, Int::new(format.unsigned(), format.sign_mask()), |i, signs| {
            let factors = term(i);
            self.add(&factors);
            signs & factors[1..].iter().fold(factors[0].bits(), |sign, y| sign ^ y.bits())
        });
        // Negative terms are all -0, or leave a digit.
        let counter = signs.ne(0).select(Counter::MinusZero.at(), Counter::Other.at());
        increase(self.s.words.offset(counter), word(1), None);
        repeat(count, (), |i, ()| {
            let value = self.values.offset(i).load().int();
            branch(value.ne(0), || self.pass_on(i, value), || ());
        });
    }

    fn add(&self, factors: &[Float]) {
        let count =
            || increase(self.s.words.offset(Term::product(factors).counter()), word(1), None);
        if let [x] = factors {
            let (format, bits) = (x.format(), x.bits());
            let field = bits & format.infinity();
            let significand = bits & format.fraction_mask() | field.min(format.fraction_mask() + 1);
            let add = || self.add_to(bits >> format.fraction_bits(), significand);
            return unless_rare(field.ne(format.infinity()), add, count);
        }
        let term = Term::product(factors);
        let add = || {
            let bin = term.position + term.is_negative.to_int(Type::U32) * self.half;
            self.add_to(bin, term.low & ((1u64 << PART) - 1));
            if term.width > PART {
                self.add_to(bin + PART, term.low >> PART | term.high << (64 - PART));
            }
        };
        unless_rare(term.is_finite, add, count);
    }

    fn add_to(&self, bin: Int, part: Int) {
        let place = self.values.offset(bin);
        let value = place.load().int() + part.cast(Type::U64);
        let empty = || {
            self.pass_on(bin.cast(Type::U32), value);
            value.literal(0)
        };
        place.store(unless_rare(value.signed().ge(0), || value, empty));
    }

    fn pass_on(&self, bin: Int, value: Int) {
        let is_negative = bin.ge(self.half);
        let bin = is_negative.select(bin - self.half, bin);
        let position = match self.holds_products {
            true => bin,
            false => bin.max(1) + (least_position(self.s.format) - 1),
        };
        self.s.add(&Term::integer(is_negative, value, position), None);
    }
}

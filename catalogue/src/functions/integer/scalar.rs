//! Integer and bit functions. The signature gives each its width and signedness.

use imf_ir::build::{Handle, Int, repeat_while};
use imf_ir::{Op, Tie, Type};

use crate::definition::Library;

/// x & -x keeps only the lowest set bit.
fn first_set(x: Int) -> Int {
    Int::new(Type::U32, x.ty().bits()) - (x & -x).leading_zeros()
}

fn trailing_zeros(x: Int) -> Int {
    (!x & (x - 1)).count_ones()
}

/// By squaring. Only 1 and -1 have a whole reciprocal, and it is their own.
fn integer_power(x: Int, n: Int) -> Int {
    let is_negative = n.lt(0);
    let start = (is_negative.select(n & 1, n), x, x.literal(1));
    let step = |(count, base, product): (Int, Int, Int)| {
        (count >> 1, base * base, (count & 1).ne(0).select(product * base, product))
    };
    let (.., product) = repeat_while(start, |(count, ..)| count.ne(0), step);
    (is_negative & x.ne(1) & x.ne(-1)).select(x.literal(0), product)
}

pub(super) fn define(library: &mut Library) {
    library.define("abs", "abs(x), wrapping", Int::abs);
    library.define("brev", "the bits in reverse order", |x: Int| x.unary(Op::ReverseBits));
    library.define("clz", "the number of leading zero bits", Int::leading_zeros);
    library.define("ctz", "the number of trailing zero bits", trailing_zeros);
    library.define("ffs", "the place of the lowest set bit, from 1; 0 for 0", first_set);
    library.define("popc", "the number of set bits", Int::count_ones);
    for (stem, summary, op) in [
        ("max", "the higher of x and y", Op::Max),
        ("min", "the lower of x and y", Op::Min),
        ("hadd", "(x + y) >> 1, without overflow", Op::Average(Tie::Down)),
        ("rhadd", "(x + y + 1) >> 1, without overflow", Op::Average(Tie::Up)),
        ("mul24", "the product of the low 24 bits of x and y, wrapping", Op::Mul24),
        ("mulhi", "the high half of x*y", Op::MulHigh),
    ] {
        library.define(stem, summary, move |x: Int, y: Int| x.binary(op, y));
    }
    library.define("sad", "abs(x - y) + z, wrapping", Int::sum_abs_diff);
    library.define(
        "byte_perm",
        "the bytes of y:x that the low three bits of z's four low nibbles name",
        |x: Int, y: Int, selector: Int| x.permute(y, selector & 0x7777),
    );
    let summary = "x^y, wrapping; rounded toward zero for y < 0, and 0 for x = 0";
    library.define("ipow", summary, integer_power).small_integers(-8..9);
}

//! Arithmetic in a named rounding mode.

use imf_abi::Symbol;
use imf_ir::Format::F64;
use imf_ir::Op;
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle};

use crate::definition::{Library, rounding_of, rounding_words};

fn in_mode(library: &mut Library, symbol: &'static Symbol) {
    let (rounding, one) = (rounding_of(symbol), [symbol]);
    let summary = |value| format!("{value}, rounded {}", rounding_words(rounding));
    let unary = |op| move |x: Float| x.unary(op);
    let binary = |op| move |x: Float, y: Float| x.binary(op, y);
    let add = binary(Op::FloatAdd(rounding));
    let fma = move |x: Float, y: Float, z: Float| x.fma(y, z, rounding);
    match symbol.stem {
        "add" => library.define_symbols(one, &summary("x + y"), add),
        "sub" => library.define_symbols(one, &summary("x - y"), move |x, y: Float| add(x, -y)),
        "mul" => library.define_symbols(one, &summary("x*y"), binary(Op::FloatMul(rounding))),
        "div" => library.define_symbols(one, &summary("x/y"), binary(Op::Divide(rounding))),
        "rcp" => library.define_symbols(one, &summary("1/x"), unary(Op::Reciprocal(rounding))),
        "fma" => library.define_symbols(one, &summary("x*y + z"), fma),
        "sqrt" => library
            .define_symbols(one, &summary("sqrt(x)"), unary(Op::Sqrt(rounding)))
            .ordinary(0.01..100.0),
        stem => panic!("`{stem}` has no body"),
    };
}

fn flushed(x: Float) -> Float {
    (x.bits() & F64.infinity()).eq(0).select(x.sign_bits().as_float(F64), x)
}

pub(super) fn define(library: &mut Library) {
    let symbols = imf_abi::symbols().iter().filter(|symbol| symbol.family == "rounded-arith");
    symbols.for_each(|symbol| in_mode(library, symbol));

    let summary = "the upper 32 bits of 1/x; subnormals count as zeros, in and out";
    library.define("rcp64h", summary, |x: Float| {
        let reciprocal = flushed(flushed(x).unary(Op::Reciprocal(Nearest)));
        (reciprocal.bits() & u64::MAX << 32).as_float(F64)
    });
}

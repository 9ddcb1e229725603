//! Conversions and bit casts.

use imf_abi::{Symbol, Variant};
use imf_ir::Format::{BF16, F16};
use imf_ir::build::{Any, Float, Int};
use imf_ir::{NanTo, Type};

use crate::definition::Accuracy::MovesBits;
use crate::definition::{Library, rounding_of, rounding_words, type_of};

fn conversion(library: &mut Library, symbol: &'static Symbol) {
    let signature = &symbol.signature;
    let (from, to) = (type_of(signature.arguments()[0]), type_of(signature.results()[0]));
    let (rounding, symbol) = (rounding_of(symbol), [symbol]);
    let summary = format!("x, rounded {}", rounding_words(rounding));
    match (from, to) {
        (Type::Float(F16 | BF16), Type::Float(to)) => {
            library.define_symbols(symbol, "x", move |x: Float| x.widen(to))
        }
        (Type::Float(_), Type::Float(to)) => {
            library.define_symbols(symbol, &summary, move |x: Float| x.convert(to, rounding))
        }
        (_, Type::Float(to)) => {
            library.define_symbols(symbol, &summary, move |n: Int| n.to_float(to, rounding))
        }
        _ => {
            // As NVIDIA's hardware has it, but for f16 to 64 bits, where Intel's tests require 0.
            let (nan, of_nan) = if from != Type::F16 && (from.bits() == 64 || to.bits() == 64) {
                (NanTo::TopBit, "only the top bit")
            } else {
                (NanTo::Zero, "0")
            };
            let summary = format!("{summary} and saturated; {of_nan} for NaN");
            library.define_symbols(symbol, &summary, move |x: Float| x.to_int(to, rounding, nan))
        }
    };
}

pub(super) fn define(library: &mut Library) {
    let is_conversion = |it: &&Symbol| (it.stem, it.variant) == ("convert", Variant::Plain);
    imf_abi::symbols().iter().filter(is_conversion).for_each(|it| conversion(library, it));

    library.define("bitcast", "the same bits", |x: Any| x).accuracy(MovesBits);
    for (stem, which, shift) in [("upper_word", "upper", 32), ("lower_word", "lower", 0)] {
        let word = move |x: Float| (x.bits() >> shift).cast(Type::S32);
        library.define(stem, &format!("the {which} 32 bits of x"), word).accuracy(MovesBits);
    }
    let join = |high: Int, low: Int| high.cast(Type::U64) << 32 | low.unsigned().cast(Type::U64);
    library
        .define("hiloint2double", "the double whose upper 32 bits are x, and lower y", join)
        .accuracy(MovesBits);
}

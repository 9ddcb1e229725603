//! Functions on two 16-bit or four 8-bit lanes of a word.

use imf_abi::{Modifier, Symbol};
use imf_ir::build::{Handle, Int};
use imf_ir::{Comparison, Op, Tie, Type};

use super::lanes;
use crate::definition::Library;

/// The stems that give a relation as a mask and as a flag, with that relation and its sign.
const RELATIONS: [(&str, &str, Comparison, &str); 6] = [
    ("cmpeq", "seteq", Comparison::Eq, "="),
    ("cmpne", "setne", Comparison::Ne, "≠"),
    ("cmpge", "setge", Comparison::Ge, "≥"),
    ("cmpgt", "setgt", Comparison::Gt, ">"),
    ("cmple", "setle", Comparison::Le, "≤"),
    ("cmplt", "setlt", Comparison::Lt, "<"),
];

/// The operation, and what it gives in a lane.
fn operation(symbol: &Symbol) -> (Op, String) {
    for (mask, flag, relation, sign) in RELATIONS {
        if symbol.stem == mask {
            return (Op::LaneMask(relation), format!("all ones if a {sign} b, else 0"));
        } else if symbol.stem == flag {
            return (Op::LaneFlag(relation), format!("1 if a {sign} b, else 0"));
        }
    }
    let (op, text) = match (symbol.stem, symbol.has(Modifier::Sat)) {
        ("abs", false) => (Op::Abs, "|a|, wrapping"),
        ("abs", true) => (Op::SaturatingAbs, "|a|, saturating"),
        ("neg", false) => (Op::Neg, "-a, wrapping"),
        ("neg", true) => (Op::SaturatingNeg, "-a, saturating"),
        ("add", false) => (Op::Add, "a + b, wrapping"),
        ("add", true) => (Op::SaturatingAdd, "a + b, saturating"),
        ("sub", false) => (Op::Sub, "a - b, wrapping"),
        ("sub", true) => (Op::SaturatingSub, "a - b, saturating"),
        ("hadd", _) => (Op::Average(Tie::Down), "(a + b)/2, rounded down"),
        ("avg", _) => (Op::Average(Tie::Away), "(a + b)/2, rounded away from zero"),
        ("absdiff", _) => (Op::AbsDiff, "|a - b|"),
        ("max", _) => (Op::Max, "the higher of a and b"),
        ("min", _) => (Op::Min, "the lower of a and b"),
        (stem, _) => panic!("`{stem}` has no body"),
    };
    (op, text.into())
}

pub(super) fn define(library: &mut Library) {
    for (symbol, mut lane) in lanes::family("simd") {
        // A wrapping negation is the same for either sign, and is told of signed lanes.
        lane.signed |= symbol.stem == "neg";
        let (ty, one) = (Type::Packed(lane), [symbol]);
        if symbol.stem == "sad" {
            let summary = format!("the sum of |a - b| over the {} lanes", Type::Int(lane));
            let body = move |a: Int, b: Int| a.cast(ty).sum_abs_diff(b.cast(ty), a.literal(0));
            library.define_symbols(one, &summary, body);
            continue;
        }
        let (op, text) = operation(symbol);
        let summary = format!("in each {} lane, {text}", Type::Int(lane));
        let binary = move |a: Int, b: Int| a.cast(ty).binary(op, b.cast(ty));
        match symbol.signature.parameters.len() {
            1 => library.define_symbols(one, &summary, move |a: Int| a.cast(ty).unary(op)),
            _ => library.define_symbols(one, &summary, binary),
        };
    }
}

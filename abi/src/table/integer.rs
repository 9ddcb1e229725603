//! Functions of integers, alone and in the lanes of a word.

use super::row::Row;
use super::rows::Table;
use crate::Kind::*;
use crate::Lanes;
use crate::Modifier::{Relu, Sat};
use crate::Parameter::Out;

pub(super) fn rows(table: &mut Table) {
    scalar(table);
    simd(table);
    dpx(table);
}

fn scalar(table: &mut Table) {
    let of_two = "max min hadd rhadd mul24 mulhi";
    let of_two_long = "llmax=max llmin=min mul64hi=mulhi";
    let rows = [
        Row::new("abs clz ffs", I32, &[I32]),
        Row::new("llabs=abs", I64, &[I64]),
        Row::new("clzll=clz ffsll=ffs", I32, &[I64]),
        Row::new("popc", I32, &[U32]),
        Row::new("popcll=popc", I32, &[U64]),
        Row::new("brev", U32, &[U32]),
        Row::new("brevll=brev", U64, &[U64]),
        Row::new(of_two, I32, &[I32; 2]),
        Row::new(of_two, U32, &[U32; 2]).named("u$name"),
        Row::new(of_two_long, I64, &[I64; 2]),
        Row::new(of_two_long, U64, &[U64; 2]).named("u$name"),
        Row::new("sad", U32, &[I32, I32, U32]),
        Row::new("usad=sad byte_perm", U32, &[U32; 3]),
    ];
    let permuted =
        "as_uint(shuffle2(as_uchar4(a), as_uchar4(b), (uchar4)(c, c >> 4, c >> 8, c >> 12)))";
    let row = Row::joined(rows)
        .intrinsic()
        .of_stems("abs max min", |row| row.cuda("$name"))
        .of_stems("abs clz max min hadd rhadd mul24", Row::in_opencl)
        .of_stems("popc", |row| row.opencl("popcount"))
        .of_stems("mulhi", |row| row.opencl("mul_hi"))
        .of_stems("sad", |row| row.opencl_expression("abs_diff(a, b) + c"))
        .of_stems("byte_perm", |row| row.opencl_expression(permuted));
    table.add("integer", [row]);
}

/// The letters after a stem: themselves, whether lanes are then signed, and whether they saturate.
type Letters = (&'static str, bool, bool);

const NONE: Letters = ("", false, false);
const SIGNS: [Letters; 2] = [("s", true, false), ("u", false, false)];
const SATURATING: [Letters; 2] = [("ss", true, true), ("us", false, true)];

fn simd(table: &mut Table) {
    let packed = |stems, arity, letters: &[Letters]| {
        let choices = Vec::from_iter(letters.iter().flat_map(|&it| [(it, 16), (it, 8)]));
        let row = Row::new(stems, U32, &vec![U32; arity]);
        row.times(&choices, |symbol, ((letters, is_signed, saturates), bits)| {
            let lanes = Lanes { bits, is_signed };
            symbol.name = format!("v{}{letters}{}", symbol.name, lanes.count());
            symbol.lanes = Some(lanes);
            symbol.modifiers.extend(saturates.then_some(Sat));
        })
    };
    let rows = [
        packed("abs", 1, &[("", true, false), SATURATING[0]]),
        packed("neg", 1, &[NONE, SATURATING[0]]),
        packed("add sub", 2, &[NONE, SATURATING[0], SATURATING[1]]),
        packed("hadd", 2, &SIGNS[1..]),
        packed("absdiff avg max min sad", 2, &SIGNS),
        packed("cmpeq cmpne seteq setne", 2, &[NONE]),
        packed("cmpge cmpgt cmple cmplt setge setgt setle setlt", 2, &SIGNS),
    ];
    table.add("simd", [Row::joined(rows).cuda("__$name")]);
}

/// A type as PTX spells it: itself, its lanes, and whether `_relu` follows.
type Suffix = (&'static str, Lanes, bool);

const S32: Suffix = ("s32", Lanes { bits: 32, is_signed: true }, false);
const S32_RELU: Suffix = ("s32_relu", S32.1, true);
const UNSIGNED_32: Suffix = ("u32", Lanes { bits: 32, is_signed: false }, false);
const S16X2: Suffix = ("s16x2", Lanes { bits: 16, is_signed: true }, false);
const S16X2_RELU: Suffix = ("s16x2_relu", S16X2.1, true);
const U16X2: Suffix = ("u16x2", Lanes { bits: 16, is_signed: false }, false);

fn dpx(table: &mut Table) {
    let typed = |stems, word, arity, suffixes: &[Suffix]| {
        Row::new(stems, word, &vec![word; arity]).times(suffixes, |it, (suffix, lanes, relu)| {
            it.name = format!("vi{}_{suffix}", it.name);
            it.lanes = Some(lanes);
            it.modifiers.extend(relu.then_some(Relu));
        })
    };
    let of_three = "addmax addmin max3 min3";
    let rows = [
        typed(of_three, I32, 3, &[S32, S32_RELU]),
        typed(of_three, U32, 3, &[UNSIGNED_32, S16X2, S16X2_RELU, U16X2]),
        typed("max min", I32, 2, &[S32_RELU]),
        typed("max min", U32, 2, &[S16X2_RELU]),
        typed("bmax bmin", I32, 2, &[S32]).then(Out(Bool)),
        typed("bmax bmin", U32, 2, &[UNSIGNED_32]).then(Out(Bool)),
        typed("bmax bmin", U32, 2, &[S16X2, U16X2]).then(Out(Bool)).then(Out(Bool)),
    ];
    table.add("simd-dpx", [Row::joined(rows).cuda("__$name")]);
}

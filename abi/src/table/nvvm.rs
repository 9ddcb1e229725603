//! Clang's `__nvvm_*` builtins that map values to a value.

use super::row::{MODES, Row};
use super::rows::Table;
use crate::Kind::{self, *};
use crate::Modifier::{self, Ftz, Nan, Relu, Sat, Satfinite, XorsignAbs};
use crate::Rounding::{Nearest, Up, Zero};
use crate::Variant;

/// The 16-bit formats, alone and in pairs.
const HALVES: [Kind; 2] = [F16, F16x2];
const BFLOATS: [Kind; 2] = [BF16, BF16x2];

pub(super) fn rows(table: &mut Table) {
    arithmetic(table);
    extrema(table);
    conversions(table);
    low_precision(table);

    let integers = [
        builtin("mul24 mulhi", I32, &[I32; 2]).named("$name_i"),
        builtin("mul24 mulhi", U32, &[U32; 2]).named("$name_ui"),
        builtin("mulhi_ll=mulhi", I64, &[I64; 2]),
        builtin("mulhi_ull=mulhi", U64, &[U64; 2]),
        builtin("sad_i=sad", I32, &[I32; 3]),
        builtin("sad_ui=sad prmt", U32, &[U32; 3]),
        builtin("fns", U32, &[U32, U32, I32]),
        builtin("d2i_hi=upper_word d2i_lo=lower_word", I32, &[F64]),
        builtin("lohi_i2d", F64, &[I32; 2]),
    ];
    table.add("nvvm-integer", integers);

    let approximate = |stems, kind, arity| floats(stems, kind, arity).named("$name_approx");
    let approximations = [
        approximate("cos ex2=exp2 lg2=log2 rsqrt sin sqrt", F32, 1).maybe(Ftz),
        approximate("rcp", F32, 1).modified(&[&[Ftz]]),
        approximate("div", F32, 2).maybe(Ftz),
        approximate("ex2=exp2 lg2=log2 rsqrt", F64, 1),
        approximate("rcp", F64, 1).modified(&[&[Ftz]]),
        Row::joined(HALVES.map(|kind| approximate("ex2=exp2", kind, 1))),
    ];
    table.add("nvvm-approx", approximations.map(Row::typed));
}

fn arithmetic(table: &mut Table) {
    let mut rows = Vec::new();
    for kind in [F32, F64] {
        let row = Row::joined([
            floats("add div mul", kind, 2).rounded(MODES),
            floats("fma", kind, 3).rounded(MODES),
            floats("rcp sqrt", kind, 1).rounded(MODES),
            floats("ceil fabs floor round=rint saturate trunc", kind, 1),
        ]);
        let flushing = |row: Row| row.maybe(Ftz).of_stems("add fma", |row| row.maybe(Sat));
        rows.push(row.in_format(F32, flushing));
    }
    let fma = |kind| floats("fma", kind, 3).rounded(&[Nearest]);
    rows.extend(HALVES.map(|kind| fma(kind).maybe(Ftz).modified(&[&[], &[Relu], &[Sat]])));
    rows.extend(HALVES.map(|kind| floats("fabs", kind, 1).maybe(Ftz)));
    for kind in BFLOATS {
        rows.extend([fma(kind).maybe(Relu), floats("abs=fabs neg", kind, 1)]);
    }
    table.add("nvvm-arith", rows.into_iter().map(Row::typed));
}

fn extrema(table: &mut Table) {
    let extrema = |kind| floats("fmax fmin", kind, 2);
    let with_all = |kind| extrema(kind).maybe(Ftz).maybe(Nan).maybe(XorsignAbs);
    let with_some = |kind| {
        extrema(kind).modified(&[
            &[],
            &[Ftz],
            &[Nan],
            &[Ftz, Nan],
            &[XorsignAbs],
            &[Nan, XorsignAbs],
        ])
    };
    let rows = [extrema(F64), with_all(F32)].into_iter().chain(HALVES.map(with_all));
    table.add("nvvm-minmax", rows.chain(BFLOATS.map(with_some)).map(Row::typed));
}

fn conversions(table: &mut Table) {
    let mut rows = Vec::new();
    for (letters, integer) in [("i", I32), ("ui", U32), ("ll", I64), ("ull", U64)] {
        rows.extend([
            convert(&format!("f2{letters}"), integer, &[F32]).rounded(MODES).maybe(Ftz),
            convert(&format!("{letters}2f"), F32, &[integer]).rounded(MODES),
            convert(&format!("d2{letters}"), integer, &[F64]).rounded(MODES),
            convert(&format!("{letters}2d"), F64, &[integer]).rounded(MODES),
        ]);
    }
    rows.extend([
        convert("d2f", F32, &[F64]).rounded(MODES).maybe(Ftz),
        convert("f2h", U16, &[F32]).rounded(&[Nearest]).maybe(Ftz),
        builtin("f2tf32_rna", Tf32, &[F32]).maybe(Satfinite),
    ]);
    let pairs = [BF16x2, F16x2].map(|to| convert(&format!("ff2{to}"), to, &[F32; 2]));
    let singles = [BF16, F16, Tf32].map(|to| convert(&format!("f2{to}"), to, &[F32]));
    let narrowing = Row::joined([
        Row::joined(singles.into_iter().chain(pairs)).rounded(&[Nearest, Zero]),
        builtin("ff2bf16x2_rs=stochastic", BF16x2, &[F32, F32, U32]),
        builtin("ff2f16x2_rs=stochastic", F16x2, &[F32, F32, U32]),
    ]);
    rows.push(narrowing.maybe(Relu).maybe(Satfinite));
    for bytes in [E4m3x2, E5m2x2] {
        let ways = [
            convert(&format!("ff_to_{bytes}"), bytes, &[F32; 2]),
            convert(&format!("f16x2_to_{bytes}"), bytes, &[F16x2]),
            convert(&format!("{bytes}_to_f16x2"), F16x2, &[bytes]),
        ];
        rows.push(Row::joined(ways).rounded(&[Nearest]).maybe(Relu));
    }
    table.add("nvvm-convert", rows);
}

/// The elements and the scales of the microscaling formats.
fn low_precision(table: &mut Table) {
    let elements = [E2m1x2, E2m3x2, E3m2x2].into_iter().flat_map(|kind| {
        let narrowing = convert(&format!("ff_to_{kind}"), kind, &[F32; 2]).rounded(&[Nearest]);
        let widening = convert(&format!("{kind}_to_f16x2"), F16x2, &[kind]).rounded(&[Nearest]);
        [narrowing.maybe(Relu).modified(&[&[Satfinite]]), widening.maybe(Relu)]
    });
    let to_scales = Row::joined([
        convert("ff_to_ue8m0x2", Ue8m0x2, &[F32; 2]),
        convert("bf16x2_to_ue8m0x2", Ue8m0x2, &[BF16x2]),
    ]);
    let scales = [
        to_scales.rounded(&[Up, Zero]).maybe(Satfinite),
        convert("ue8m0x2_to_bf16x2", BF16x2, &[Ue8m0x2]),
    ];
    table.add("nvvm-convert", elements.chain(scales));
}

fn convert(name: &str, to: Kind, from: &[Kind]) -> Row {
    builtin("convert", to, from).named(&format!("nvvm_{name}"))
}

fn builtin(words: &'static str, returns: Kind, arguments: &[Kind]) -> Row {
    Row::new(words, returns, arguments).variant(Variant::Nvvm).twins(&[])
}

fn floats(words: &'static str, kind: Kind, arity: usize) -> Row {
    Row::unmarked(words, kind, arity).variant(Variant::Nvvm).twins(&[])
}

impl Row {
    /// One function for each list of modifiers.
    fn modified(self, choices: &[&[Modifier]]) -> Self {
        self.times(choices, |symbol, modifiers| {
            symbol.modifiers.extend(modifiers);
            symbol.name.extend(modifiers.iter().map(|modifier| match modifier {
                Ftz => "_ftz",
                Sat => "_sat",
                Relu => "_relu",
                Nan => "_nan",
                XorsignAbs => "_xorsign_abs",
                Satfinite => "_satfinite",
            }));
        })
    }

    /// One function without the modifier, and one with it.
    fn maybe(self, modifier: Modifier) -> Self {
        self.modified(&[&[], &[modifier]])
    }

    /// Ends the names with their format.
    fn typed(self) -> Self {
        self.each(|symbol| match symbol.format.expect("a format") {
            F32 => symbol.name += "_f",
            F64 => symbol.name += "_d",
            kind => symbol.name += &format!("_{kind}"),
        })
    }
}

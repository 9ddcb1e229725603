//! Conversions and bit casts.

use super::row::{MODES, Row};
use super::rows::Table;
use crate::Kind::{self, *};
use crate::Rounding::{Down, Nearest, Up, Zero};

const WORDS: [Kind; 4] = [I32, U32, I64, U64];
const SHORTS: [Kind; 2] = [I16, U16];

pub(super) fn rows(table: &mut Table) {
    let in_modes = |from, to| conversion(from, to).rounded(MODES).cuda("__$name");
    let both_ways = |float, integers: &[Kind]| {
        Row::joined(integers.iter().flat_map(|&n| [in_modes(float, n), in_modes(n, float)]))
    };
    let wide = [
        both_ways(F32, &WORDS),
        both_ways(F64, &[I64, U64]),
        Row::joined([F32, I32, U32].map(|to| in_modes(F64, to))),
        // These are exact, so CUDA has them in one mode.
        Row::joined([I32, U32].map(|from| conversion(from, F64).rounded(&[Nearest]))),
    ];
    table.add("convert", [Row::joined(wide).intrinsic()]);
    // Intel's headers declare these, and its library lacks them.
    let declared = conversion(U32, F64).rounded(&[Down, Up, Zero]).twins(&[]);
    table.add("convert", [declared.cuda("__uint2double_rn")]);

    for (family, float) in [("convert-f16", F16), ("convert-bf16", BF16)] {
        let in_libdevice = |row: Row| if float == F16 { row.libdevice("$name") } else { row };
        let rows = [
            in_modes(F32, float).only(|it| it.rounding == Some(Nearest), in_libdevice),
            conversion(F64, float).cuda("__$name"),
            in_libdevice(conversion(float, F32).cuda("__$name")),
            both_ways(float, &SHORTS),
            both_ways(float, &WORDS),
        ];
        table.add(family, rows);
    }
    table.add("convert-bf16", [conversion(F32, BF16).cuda("__$name")]);

    bit_casts(table);
}

fn bit_casts(table: &mut Table) {
    let words = [
        Row::new("double2hiint=upper_word", I32, &[F64]).opencl_expression("as_int2(a).hi"),
        Row::new("double2loint=lower_word", I32, &[F64]).opencl_expression("as_int2(a).lo"),
        Row::new("hiloint2double", F64, &[I32; 2]).opencl_expression("as_double((int2)(b, a))"),
    ];
    table.add("bitcast", words.map(Row::intrinsic));

    let word = |kind| if kind == I64 { "longlong" } else { word(kind) };
    let cast = |from, to| {
        Row::new("bitcast", to, &[from]).named(&format!("{}_as_{}", word(from), word(to)))
    };
    let both_ways = |float, integers: &[Kind]| {
        Row::joined(integers.iter().flat_map(|&n| [cast(float, n), cast(n, float)]))
    };
    let rows = [
        both_ways(F32, &[I32, U32]).intrinsic(),
        both_ways(F16, &SHORTS).cuda("__$name"),
        both_ways(BF16, &SHORTS).cuda("__$name"),
        both_ways(F64, &[I64]).intrinsic(),
    ];
    table.add("bitcast", rows);
}

fn conversion(from: Kind, to: Kind) -> Row {
    Row::new("convert", to, &[from]).named(&format!("{}2{}", word(from), word(to)))
}

/// What CUDA's conversions call a kind.
fn word(kind: Kind) -> &'static str {
    match kind {
        I16 => "short",
        U16 => "ushort",
        I32 => "int",
        U32 => "uint",
        I64 => "ll",
        U64 => "ull",
        F16 => "half",
        BF16 => "bfloat16",
        F32 => "float",
        F64 => "double",
        _ => unreachable!("CUDA converts no {kind}"),
    }
}

//! Atomics, loads, copies, and reductions into replicas.

use super::{COMMUTING, Table};
use crate::AddressSpace::{Global, Local, Private};
use crate::Kind::{self, *};
use crate::Parameter::{self, In, InOut, Read, Replicas};
use crate::Scope::{Block, Cluster, Device, System};
use crate::Variant;

const SIGNED: [Kind; 3] = [I32, Long, I64];

/// The types of Clang's builtins, each with the letters that end their names.
#[rustfmt::skip]
const SCALARS: &[(Kind, &str)] = &[
    (Char, "c"), (I8, "sc"), (U8, "uc"), (I16, "s"), (U16, "us"), (I32, "i"), (U32, "ui"),
    (Long, "l"), (ULong, "ul"), (I64, "ll"), (U64, "ull"),
    (F16, "h"), (F16x2, "h2"), (F32, "f"), (F64, "d"),
];

fn letters(kind: Kind) -> String {
    match kind {
        Vector(&element, length) => format!("{}{length}", letters(element)),
        _ => SCALARS.iter().find(|it| it.0 == kind).expect("a type of Clang's").1.into(),
    }
}

/// A scalar, and each vector of it that is at most 16 bytes long. Pairs of f16 are scalars.
fn with_vectors(scalar: &'static Kind) -> impl Iterator<Item = Kind> {
    let exists = move |vector: &Kind| !matches!(scalar, F16 | F16x2) && vector.bits() <= 128;
    let vectors = [2, 4].map(|length| Vector(scalar, length));
    [*scalar].into_iter().chain(vectors.into_iter().filter(exists))
}

pub(super) fn rows(table: &mut Table) {
    atomics(table);
    loads(table);
    table.family("multimem", &[]);
    reductions(table, "multimem", "", |kind| vec![("p", InOut(kind)), ("x", In(kind))]);
    table.family("multimem-each", &[Global, Private]);
    reductions(table, "multimem_each", "_each", |kind| {
        vec![("replicas", Replicas(kind)), ("count", In(I32)), ("x", In(kind))]
    });
}

fn atomics(table: &mut Table) {
    table.family("nvvm-atomic", &[Global, Local]);
    for mode in COMMUTING.into_iter().chain(["xchg", "cas", "inc", "dec", "sub"]) {
        let kinds = match mode {
            "inc" | "dec" => vec![U32],
            "add" => [&SIGNED[..], &[F32, F64]].concat(),
            "min" | "max" => [SIGNED, [U32, ULong, U64]].concat(),
            "cas" => [&SIGNED[..], &[U16]].concat(),
            _ => SIGNED.into(),
        };
        let scopes = [("", Device), ("cta_", Block), ("sys_", System)];
        for &(prefix, scope) in &scopes[..if mode == "sub" { 1 } else { 3 }] {
            for &kind in &kinds {
                let name = format!("nvvm_atom_{prefix}{mode}_gen_{}", letters(kind));
                let parameters = [("p", InOut(kind)), ("x", In(kind)), ("y", In(kind))];
                let parameters = &parameters[..if mode == "cas" { 3 } else { 2 }];
                table.add(name, ("atom", mode), Some(kind), parameters).scope = Some(scope);
            }
        }
    }
}

fn loads(table: &mut Table) {
    table.family("nvvm-load", &[Global]);
    for stem in ["ldg", "ldu"] {
        for kind in SCALARS.iter().flat_map(|(scalar, _)| with_vectors(scalar)) {
            let name = format!("nvvm_{stem}_{}", letters(kind));
            table.add(name, (stem, ""), Some(kind), &[("p", Read(kind))]);
        }
    }
    table.family("nvvm-load", &[Global, Local, Private]);
    let (bytes, size, alignment) = (InOut(U8), In(ULong), In(I32));
    for (stem, source) in [("memcpy", ("from", bytes)), ("memset", ("value", In(U8)))] {
        let parameters = [("to", bytes), source, ("size", size), ("alignment", alignment)];
        table.add(format!("nvvm_{stem}"), (stem, ""), None, &parameters);
    }
}

/// The types that PTX has for a reduction, by its names for them.
fn types(mode: &str) -> &'static [(&'static str, Kind)] {
    const NUMBERS: [(&str, Kind); 4] = [("s32", I32), ("u32", U32), ("u64", U64), ("s64", I64)];
    match mode {
        "add" => &NUMBERS[..3],
        "min" | "max" => &NUMBERS,
        _ => &[("b32", U32), ("b64", U64)],
    }
}

fn reductions(
    table: &mut Table,
    stem: &'static str,
    suffix: &str,
    parameters: fn(Kind) -> Vec<(&'static str, Parameter)>,
) {
    let scopes = [("cta", Block), ("cluster", Cluster), ("gpu", Device), ("sys", System)];
    for mode in COMMUTING {
        for (order, releases) in [("relaxed", false), ("release", true)] {
            for (reach, scope) in scopes {
                for &(ty, kind) in types(mode) {
                    let name = format!("multimem_red_{order}_{reach}_{mode}_{ty}{suffix}");
                    let symbol = table.add(name, (stem, mode), None, &parameters(kind));
                    (symbol.scope, symbol.variant) = (Some(scope), Variant::Plain);
                    symbol.releases = releases;
                }
            }
        }
    }
}

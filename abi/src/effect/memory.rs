//! Atomics, loads, copies, and reductions into replicas.

use super::Parameter::{self, Constant, Pointer, Replicas, Value};
use super::Scope::{Block, Cluster, Device, System};
use super::{COMMUTING, Kind, Table};
use crate::AddressSpace::{Global, Local, Private};

const SIGNED: [Kind; 3] = [Kind::INT, Kind::LONG, Kind::LLONG];
const INTEGERS: [Kind; 11] = [
    Kind::CHAR,
    Kind::SCHAR,
    Kind::UCHAR,
    Kind::SHORT,
    Kind::USHORT,
    Kind::INT,
    Kind::UINT,
    Kind::LONG,
    Kind::ULONG,
    Kind::LLONG,
    Kind::ULLONG,
];
const FLOATS: [Kind; 4] = [Kind::HALF, Kind::HALVES, Kind::FLOAT, Kind::DOUBLE];

pub(super) fn rows(table: &mut Table) {
    atomics(table);
    loads(table);
    table.family("multimem", &[]);
    reductions(table, "multimem", "", |kind| vec![("p", Pointer(kind)), ("x", Value(kind))]);
    table.family("multimem-each", &[Global, Private]);
    reductions(table, "multimem_each", "_each", |kind| {
        vec![("replicas", Replicas(kind)), ("count", Value(Kind::INT)), ("x", Value(kind))]
    });
}

fn atomics(table: &mut Table) {
    table.family("nvvm-atomic", &[Global, Local]);
    for mode in COMMUTING.into_iter().chain(["xchg", "cas", "inc", "dec", "sub"]) {
        let kinds = match mode {
            "inc" | "dec" => vec![Kind::UINT],
            "add" => [&SIGNED[..], &[Kind::FLOAT, Kind::DOUBLE]].concat(),
            "min" | "max" => [SIGNED, [Kind::UINT, Kind::ULONG, Kind::ULLONG]].concat(),
            "cas" => [&SIGNED[..], &[Kind::USHORT]].concat(),
            _ => SIGNED.into(),
        };
        let scopes = [("", Device), ("cta_", Block), ("sys_", System)];
        for &(prefix, scope) in &scopes[..if mode == "sub" { 1 } else { 3 }] {
            for &kind in &kinds {
                let name = format!("nvvm_atom_{prefix}{mode}_gen_{}", kind.letters);
                let parameters = [("p", Pointer(kind)), ("x", Value(kind)), ("y", Value(kind))];
                let parameters = &parameters[..if mode == "cas" { 3 } else { 2 }];
                table.add(name, ("atom", mode), Some(kind), parameters).scope = Some(scope);
            }
        }
    }
}

fn loads(table: &mut Table) {
    table.family("nvvm-load", &[Global]);
    for stem in ["ldg", "ldu"] {
        for kind in INTEGERS.into_iter().chain(FLOATS).flat_map(Kind::with_vectors) {
            let length = if kind.length == 1 { String::new() } else { kind.length.to_string() };
            let name = format!("nvvm_{stem}_{}{length}", kind.letters);
            table.add(name, (stem, ""), Some(kind), &[("p", Constant(kind))]);
        }
    }
    table.family("nvvm-load", &[Global, Local, Private]);
    let (bytes, size, alignment) = (Pointer(Kind::UCHAR), Value(Kind::ULONG), Value(Kind::INT));
    for (stem, source) in [("memcpy", ("from", bytes)), ("memset", ("value", Value(Kind::UCHAR)))] {
        let parameters = [("to", bytes), source, ("size", size), ("alignment", alignment)];
        table.add(format!("nvvm_{stem}"), (stem, ""), None, &parameters);
    }
}

/// The types that PTX has for a reduction, by its names for them.
fn types(mode: &str) -> &'static [(&'static str, Kind)] {
    const NUMBERS: [(&str, Kind); 4] =
        [("s32", Kind::INT), ("u32", Kind::UINT), ("u64", Kind::ULLONG), ("s64", Kind::LLONG)];
    match mode {
        "add" => &NUMBERS[..3],
        "min" | "max" => &NUMBERS,
        _ => &[("b32", Kind::UINT), ("b64", Kind::ULLONG)],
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
                    (symbol.scope, symbol.releases) = (Some(scope), releases);
                }
            }
        }
    }
}

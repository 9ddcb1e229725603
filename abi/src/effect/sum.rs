//! Exact sums.

use super::Table;
use crate::AddressSpace::{self, Global, Local, Private};
use crate::Kind::{self, F32, F64, Sum, U32};
use crate::Parameter::{In, InOut, Own, Read};
use crate::Variant;

const ANYWHERE: &[AddressSpace] = &[Global, Local, Private];
const SHARED: &[AddressSpace] = &[Global, Local];

pub(super) fn rows(table: &mut Table) {
    of_format(table, "sumf", &F32);
    of_format(table, "sum", &F64);
}

fn of_format(table: &mut Table, prefix: &str, format: &'static Kind) {
    let (s, own) = (("s", InOut(Sum(format))), ("own", Own(Sum(format))));
    let (x, y) = (("x", In(*format)), ("y", In(*format)));
    for (mode, spaces, parameters) in [
        ("add", ANYWHERE, vec![s, x]),
        ("add_product", ANYWHERE, vec![s, x, y]),
        ("merge", ANYWHERE, vec![s, ("other", Read(Sum(format)))]),
        ("normalize", ANYWHERE, vec![s]),
        ("result", ANYWHERE, vec![("s", Read(Sum(format)))]),
        ("atomic_add", SHARED, vec![s, x]),
        ("atomic_add_product", SHARED, vec![s, x, y]),
        ("atomic_merge", SHARED, vec![s, own]),
        ("block_merge", SHARED, vec![s, own]),
        ("warp_merge", &[Private], vec![s, ("mask", In(U32))]),
    ] {
        table.family("sums", spaces);
        let returns = (mode == "result").then_some(*format);
        let symbol = table.add(format!("{prefix}_{mode}"), ("sum", mode), returns, &parameters);
        (symbol.format, symbol.variant) = (Some(*format), Variant::Plain);
    }
}

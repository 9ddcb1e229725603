//! What the lanes of a warp and the threads of a block do together.

use super::{COMMUTING, Table};
use crate::AddressSpace::Private;
use crate::Kind::*;
use crate::Parameter::{self, In, Out};
use crate::Scope;

const MASK: (&str, Parameter) = ("mask", In(U32));

pub(super) fn rows(table: &mut Table) {
    warp(table);
    indices(table);
    block(table);
}

fn warp(table: &mut Table) {
    table.family("nvvm-warp", &[Private]);
    // The name with `_sync` takes a mask, and the other works among the active lanes.
    let masks = [("_sync", &[MASK][..]), ("", &[])];
    for mode in ["up", "down", "bfly", "idx"] {
        for kind in [I32, F32] {
            let rest = [("value", In(kind)), ("b", In(I32)), ("c", In(I32))];
            for (sync, mask) in masks {
                let name = format!("nvvm_shfl{sync}_{mode}_{kind}");
                table.add(name, ("shfl", mode), Some(kind), &[mask, &rest].concat());
            }
        }
    }
    for mode in ["all", "any", "uni", "ballot"] {
        let returns = Some(if mode == "ballot" { U32 } else { Bool });
        for (sync, mask) in masks {
            let parameters = [mask, &[("holds", In(Bool))]].concat();
            table.add(format!("nvvm_vote_{mode}{sync}"), ("vote", mode), returns, &parameters);
        }
    }
    for (bits, kind) in [(32, U32), (64, Long)] {
        let (all, lanes) = ([MASK, ("value", In(kind)), ("agree", Out(I32))], Some(U32));
        table.add(format!("nvvm_match_any_sync_i{bits}"), ("match", "any"), lanes, &all[..2]);
        table.add(format!("nvvm_match_all_sync_i{bits}p"), ("match", "all"), lanes, &all);
    }
    let signed = COMMUTING.map(|mode| ("", mode, I32));
    let unsigned = ["min", "max"].map(|mode| ("u", mode, U32));
    for (u, mode, kind) in signed.into_iter().chain(unsigned) {
        // Here alone, Clang has the mask last.
        let parameters = [("value", In(kind)), ("mask", In(I32))];
        table.add(format!("nvvm_redux_sync_{u}{mode}"), ("redux", mode), Some(kind), &parameters);
    }
    for mode in ["fmin", "fmax"] {
        for suffix in ["", "_abs", "_NaN", "_abs_NaN"] {
            let parameters = [("value", In(F32)), ("mask", In(I32))];
            let name = format!("nvvm_redux_sync_{mode}{suffix}");
            table.add(name, ("redux", mode), Some(F32), &parameters);
        }
    }
    table.add("nvvm_activemask", ("activemask", ""), Some(U32), &[]);
    table.add("nvvm_bar_warp_sync", ("bar_warp", ""), None, &[MASK]);
}

fn indices(table: &mut Table) {
    table.family("nvvm-index", &[]);
    let per_axis =
        ["tid", "ntid", "ctaid", "nctaid"].map(|stem| ["x", "y", "z"].map(|axis| (stem, axis)));
    let masks = ["eq", "lt", "le", "gt", "ge"].map(|relation| ("lanemask", relation));
    for (stem, mode) in
        [per_axis.as_flattened(), &[("laneid", ""), ("warpsize", "")], &masks].concat()
    {
        let link = if mode.is_empty() { "" } else { "_" };
        table.add(format!("nvvm_read_ptx_sreg_{stem}{link}{mode}"), (stem, mode), Some(I32), &[]);
    }
}

fn block(table: &mut Table) {
    table.family("nvvm-block", &[]);
    table.add("syncthreads", ("syncthreads", ""), None, &[]);
    for mode in ["and", "or", "popc"] {
        let parameters = [("holds", In(I32))];
        table.add(format!("nvvm_bar0_{mode}"), ("bar0", mode), Some(I32), &parameters);
    }
    for (word, scope) in [("cta", Scope::Block), ("gl", Scope::Device), ("sys", Scope::System)] {
        table.add(format!("nvvm_membar_{word}"), ("membar", ""), None, &[]).scope = Some(scope);
    }
}

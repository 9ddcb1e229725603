//! Clusters, asynchronous copies, barrier objects, and the other parts of NVIDIA's hardware.

use super::Table;
use crate::AddressSpace::Local;
use crate::Kind::{self, *};
use crate::Parameter::{self, In, InOut, Read, ReadGlobal};
use crate::{Scope, Symbol};

pub(super) fn rows(table: &mut Table) {
    clusters(table);
    copies(table);
    barrier_objects(table);
    hardware(table);
}

impl Table {
    /// A builtin whose name is its stem, its mode if it has one, and a suffix.
    fn spelt(
        &mut self,
        job @ (stem, mode): (&'static str, &'static str),
        suffix: &str,
        returns: Option<Kind>,
        parameters: &[(&'static str, Parameter)],
    ) -> &mut Symbol {
        let link = if mode.is_empty() { "" } else { "_" };
        self.add(format!("nvvm_{stem}{link}{mode}{suffix}"), job, returns, parameters)
    }

    fn registers(&mut self, kind: Kind, names: &'static str) {
        for name in names.split_whitespace() {
            self.spelt(("read_ptx_sreg", name), "", Some(kind), &[]);
        }
    }
}

fn clusters(table: &mut Table) {
    table.family("nvvm-cluster", &[Local]);
    table.registers(
        I32,
        "cluster_ctaid_x cluster_ctaid_y cluster_ctaid_z cluster_ctaid_w cluster_ctarank
         cluster_nctaid_x cluster_nctaid_y cluster_nctaid_z cluster_nctaid_w cluster_nctarank
         clusterid_x clusterid_y clusterid_z clusterid_w
         nclusterid_x nclusterid_y nclusterid_z nclusterid_w",
    );
    table.spelt(("is_explicit_cluster", ""), "", Some(Bool), &[]);
    for mode in ["arrive", "arrive_relaxed", "wait"] {
        table.spelt(("barrier_cluster", mode), "", None, &[]);
    }
    table.spelt(("fence_sc_cluster", ""), "", None, &[]).scope = Some(Scope::Cluster);
    for mode in ["", "shared_cluster"] {
        table.spelt(("mapa", mode), "", Some(Pointer), &[("p", InOut(Void)), ("rank", In(I32))]);
        table.spelt(("getctarank", mode), "", Some(I32), &[("p", InOut(Void))]);
    }
}

/// Clang's copies take a third argument or none. Here `_s` ends the name that takes it, as in LLVM.
fn copies(table: &mut Table) {
    table.family("nvvm-async", &[Local]);
    let parameters = [("to", InOut(Void)), ("from", ReadGlobal(Void)), ("size", In(I32))];
    let modes =
        ["ca_shared_global_4", "ca_shared_global_8", "ca_shared_global_16", "cg_shared_global_16"];
    for mode in modes {
        table.spelt(("cp_async", mode), "", None, &parameters[..2]);
        table.spelt(("cp_async", mode), "_s", None, &parameters);
    }
    table.spelt(("cp_async", "commit_group"), "", None, &[]);
    table.spelt(("cp_async", "wait_group"), "", None, &[("pending", In(I32))]);
    table.spelt(("cp_async", "wait_all"), "", None, &[]);
}

fn barrier_objects(table: &mut Table) {
    let (barrier, count, state) =
        (("barrier", InOut(Long)), ("count", In(I32)), ("state", In(Long)));
    for (job, returns, parameters) in [
        (("mbarrier", "init"), None, &[barrier, count][..]),
        (("mbarrier", "inval"), None, &[barrier]),
        (("mbarrier", "arrive"), Some(Long), &[barrier]),
        (("mbarrier", "arrive_noComplete"), Some(Long), &[barrier, count]),
        (("mbarrier", "arrive_drop"), Some(Long), &[barrier]),
        (("mbarrier", "arrive_drop_noComplete"), Some(Long), &[barrier, count]),
        (("mbarrier", "test_wait"), Some(Bool), &[barrier, state]),
        (("cp_async_mbarrier", "arrive"), None, &[barrier]),
        (("cp_async_mbarrier", "arrive_noinc"), None, &[barrier]),
    ] {
        for suffix in ["", "_shared"] {
            table.spelt(job, suffix, returns, parameters);
        }
    }
    table.spelt(("mbarrier", "pending_count"), "", Some(I32), &[state]);
}

fn hardware(table: &mut Table) {
    table.family("nvvm-machine", &[]);
    table.registers(
        I32,
        "tid_w ntid_w ctaid_w nctaid_w clock gridid smid nsmid warpid nwarpid pm0 pm1 pm2 pm3",
    );
    table.registers(I64, "clock64 globaltimer");
    for mode in ["const", "global", "local", "shared", "shared_cluster"] {
        table.spelt(("isspacep", mode), "", Some(Bool), &[("p", Read(Void))]);
    }
    table.spelt(("bar_sync", ""), "", None, &[("id", In(I32))]);
    table.spelt(("barrier_sync", ""), "", None, &[("id", In(U32))]);
    table.spelt(("barrier_sync", "cnt"), "", None, &[("id", In(U32)), ("count", In(U32))]);
    table.spelt(("nanosleep", ""), "", None, &[("nanoseconds", In(U32))]);
    table.spelt(("pm_event_mask", ""), "", None, &[("mask", In(U16))]);
    table.spelt(("exit", ""), "", None, &[]);
}

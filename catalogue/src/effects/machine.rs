//! Clusters, asynchronous copies, barrier objects and special registers. Each is one [`Machine`].

use imf_ir::Axis::{X, Y, Z};
use imf_ir::Machine::{self, *};
use imf_ir::Reading::{self, Clock, Constant, Hardware};
use imf_ir::build::{Any, Handle};
use imf_ir::{Index, Order, Parallel, Type, Window};

use crate::definition::Effects;

/// A stem, a mode, the part, and a summary.
type Part = (&'static str, &'static str, Machine, &'static str);

const MAP: &str = "the same place in the shared memory of that block of the cluster";
const RANK: &str = "the block of the cluster whose shared memory p points into";
const COPY: &str =
    "starts to copy from global to shared memory; with a size, zeros follow so many bytes";
const ARRIVE: &str = "arrives, once or `count` times, and gives the state before that";
const DROP: &str = "the same, and later phases take as many arrivals fewer";
const SPACE: &str = "whether p points into that memory; `local` is OpenCL's private";
const BARRIER: &str = "waits for the block at one of 16 barriers";

#[rustfmt::skip]
const PARTS: &[Part] = &[
    ("is_explicit_cluster", "", Register("is_explicit_cluster", Type::Bool, Constant(0)),
        "whether the launch gave clusters a size"),
    ("barrier_cluster", "arrive", ClusterArrive(Order::Release),
        "arrives at the cluster's barrier, and releases the thread's accesses"),
    ("barrier_cluster", "arrive_relaxed", ClusterArrive(Order::Relaxed), "only arrives there"),
    ("barrier_cluster", "wait", ClusterWait, "waits until the whole cluster has arrived"),
    ("fence_sc_cluster", "", ClusterFence, "orders this thread's accesses, as the cluster sees them"),
    ("mapa", "", MapTo(Window::Generic), MAP),
    ("mapa", "shared_cluster", MapTo(Window::Shared), MAP),
    ("getctarank", "", RankOf(Window::Generic), RANK),
    ("getctarank", "shared_cluster", RankOf(Window::Shared), RANK),

    ("cp_async", "ca_shared_global_4", Copy("ca", 4), COPY),
    ("cp_async", "ca_shared_global_8", Copy("ca", 8), COPY),
    ("cp_async", "ca_shared_global_16", Copy("ca", 16), COPY),
    ("cp_async", "cg_shared_global_16", Copy("cg", 16), COPY),
    ("cp_async", "commit_group", CommitCopies, "makes a group of the thread's latest copies"),
    ("cp_async", "wait_group", WaitForGroups, "waits for all its groups but the latest `pending`"),
    ("cp_async", "wait_all", WaitForCopies, "waits for all its copies"),
    ("cp_async_mbarrier", "arrive", HoldForCopies, "keeps the phase open until its copies are finished"),
    ("cp_async_mbarrier", "arrive_noinc", ArriveAfterCopies, "arrives once they are"),

    ("mbarrier", "init", InitBarrier, "makes a barrier object whose phases take `count` arrivals"),
    ("mbarrier", "inval", InvalidateBarrier, "frees its memory for other use"),
    ("mbarrier", "arrive", Arrive, ARRIVE),
    ("mbarrier", "arrive_noComplete", Arrive, ARRIVE),
    ("mbarrier", "arrive_drop", ArriveAndDrop, DROP),
    ("mbarrier", "arrive_drop_noComplete", ArriveAndDrop, DROP),
    ("mbarrier", "pending_count", PendingCount, "the arrivals that a `noComplete` state still lacked"),
    ("mbarrier", "test_wait", TestPhase, "whether the phase of a state is complete"),

    ("isspacep", "const", IsIn("const"), SPACE),
    ("isspacep", "global", IsIn("global"), SPACE),
    ("isspacep", "local", IsIn("local"), SPACE),
    ("isspacep", "shared", IsIn("shared"), SPACE),
    ("isspacep", "shared_cluster", IsIn("shared::cluster"), SPACE),
    ("bar_sync", "", AlignedBarrier, BARRIER),
    ("barrier_sync", "", NamedBarrier, BARRIER),
    ("barrier_sync", "cnt", PartialBarrier, "waits there for `count` of its threads"),
    ("nanosleep", "", Sleep, "sleeps for no time, or for up to twice as long"),
    ("pm_event_mask", "", Events, "signals a profiler's event for each bit"),
    ("exit", "", Exit, "ends the thread"),
];

/// PTX's names for some registers, what the one at each place holds, and a summary.
type Registers = (&'static str, fn(usize) -> Reading, &'static str);

#[rustfmt::skip]
const REGISTERS: &[Registers] = &[
    ("cluster_ctaid.x cluster_ctaid.y cluster_ctaid.z cluster_ctarank", |_| Constant(0),
        "the block's index in its cluster"),
    ("cluster_nctaid.x cluster_nctaid.y cluster_nctaid.z cluster_nctarank", |_| Constant(1),
        "the blocks in a cluster"),
    ("clusterid.x clusterid.y clusterid.z", |i| Reading::Index(Index::Block([X, Y, Z][i])),
        "the cluster's index in the grid"),
    ("nclusterid.x nclusterid.y nclusterid.z", |i| Reading::Index(Index::GridSize([X, Y, Z][i])),
        "the clusters in the grid"),
    ("cluster_ctaid.w cluster_nctaid.w clusterid.w nclusterid.w", |_| Constant(0), "0: clusters have three axes"),
    ("tid.w ntid.w ctaid.w nctaid.w", |_| Constant(0), "0: blocks and grids have three axes"),
    ("clock clock64", |_| Clock, "a count of cycles, which wraps"),
    ("globaltimer", |_| Hardware, "a count of nanoseconds"),
    ("gridid", |_| Hardware, "the number of the launch"),
    ("smid warpid", |_| Hardware, "the multiprocessor, or its warp slot, that runs the thread"),
    ("nsmid nwarpid", |_| Hardware, "a bound above those"),
    ("pm0 pm1 pm2 pm3", |_| Hardware, "a profiler's counter"),
];

pub(super) fn define(effects: &mut Effects) {
    for &(stem, mode, part, summary) in PARTS {
        effects.define((stem, mode), summary, move |_, arguments| run(part, arguments));
    }
    for &(names, reading, summary) in REGISTERS {
        for (place, name) in names.split(' ').enumerate() {
            effects.define(
                ("read_ptx_sreg", &name.replace('.', "_")),
                summary,
                move |symbol, _| {
                    let is_wide = symbol.signature.returns.is_some_and(|kind| kind.bits() == 64);
                    let ty = if is_wide { Type::U64 } else { Type::U32 };
                    run(Register(name, ty, reading(place)), &[])
                },
            );
        }
    }
}

/// Clang's counts and numbers are of several types, and its results signed.
fn run(part: Machine, arguments: &[Any]) -> Vec<Any> {
    let taken = |&x: &Any| match x.ty() {
        Type::S32 | Type::U16 => x.int().cast(Type::U32).any(),
        _ => x,
    };
    let given = |x: Any| if matches!(x.ty(), Type::Int(_)) { x.int().signed().any() } else { x };
    let arguments = Vec::from_iter(arguments.iter().map(taken));
    Parallel::Machine(part).run(&arguments).into_iter().map(given).collect()
}

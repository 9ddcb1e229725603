//! The instructions of clusters, asynchronous copies, barrier objects and special registers.

use imf_ir::{Machine, Order, Type, Window};

use crate::Ptx;
use crate::spelling::space;

/// No thread waits with more unfinished groups of copies than this. To leave fewer is always right.
const MOST_GROUPS: u32 = 15;

/// Whether [`instruction`] can print `part`.
pub(crate) fn is_native(part: Machine, target: Ptx) -> bool {
    use Machine::*;
    match part {
        _ if part.needs_clusters() => target.sm >= 90,
        Reduce(_) => false,
        Register(..) | IsIn(_) | Sleep | Events | Exit => true,
        AlignedBarrier | NamedBarrier | PartialBarrier => true,
        _ => target.sm >= 80,
    }
}

/// A native part as one line.
pub(crate) fn instruction(part: Machine, result: &str, inputs: &[(String, Type)]) -> String {
    use Machine::*;
    let from =
        |first: usize| String::from_iter(inputs.iter().skip(first).map(|it| format!(", {}", it.0)));
    let (first, rest) = (inputs.first().map_or("", |input| &input.0), from(1));
    // The first argument is `t` there.
    let within =
        |space: &str, text: String| format!("{{ {} {text} }}", address("t", space, &inputs[0]));
    let on_barrier = |mnemonic: &str| {
        let result = if result.is_empty() { String::new() } else { format!("{result}, ") };
        within("shared", format!("{mnemonic}.shared.b64 {result}[t]{rest};"))
    };
    let counted = if inputs.len() > 1 { ".noComplete" } else { "" };
    match part {
        Register(name, Type::Bool, _) => format!("mov.pred {result}, %{name};"),
        Register(name, ty, _) => format!("mov.{ty} {result}, %{name};"),
        IsIn(name) => format!("isspacep.{name} {result}, {first};"),
        Sleep => format!("nanosleep.u32 {first};"),
        Events => by_immediate((0..16).map(|bit| 1 << bit), "pmevent.mask", |n| {
            format!("and.b32 t, {first}, {n}; setp.ne.u32 p, t, 0;")
        }),
        Exit => "exit;".into(),
        AlignedBarrier => format!("bar.sync {first};"),
        NamedBarrier | PartialBarrier => format!("barrier.sync {first}{rest};"),
        ClusterArrive(Order::Release) => "barrier.cluster.arrive;".into(),
        ClusterArrive(_) => "barrier.cluster.arrive.relaxed;".into(),
        ClusterWait => "barrier.cluster.wait;".into(),
        ClusterFence => "fence.sc.cluster;".into(),
        MapTo(Window::Generic) => format!("mapa.u64 {result}, {first}{rest};"),
        MapTo(Window::Shared) => within(
            "shared::cluster",
            format!("mapa.shared::cluster.u64 t, t{rest}; cvta.shared::cluster.u64 {result}, t;"),
        ),
        RankOf(Window::Generic) => format!("getctarank.u64 {result}, {first};"),
        RankOf(Window::Shared) => {
            within("shared::cluster", format!("getctarank.shared::cluster.u64 {result}, t;"))
        }
        Copy(policy, bytes) => {
            let (source, size) = (address("u", "global", &inputs[1]), from(2));
            within(
                "shared",
                format!("{source} cp.async.{policy}.shared.global [t], [u], {bytes}{size};"),
            )
        }
        CommitCopies => "cp.async.commit_group;".into(),
        WaitForGroups => by_immediate(0..=MOST_GROUPS, "cp.async.wait_group", |n| {
            format!("min.u32 t, {first}, {MOST_GROUPS}; setp.eq.u32 p, t, {n};")
        }),
        WaitForCopies => "cp.async.wait_all;".into(),
        HoldForCopies => on_barrier("cp.async.mbarrier.arrive"),
        ArriveAfterCopies => on_barrier("cp.async.mbarrier.arrive.noinc"),
        InitBarrier => on_barrier("mbarrier.init"),
        InvalidateBarrier => on_barrier("mbarrier.inval"),
        Arrive => on_barrier(&format!("mbarrier.arrive{counted}")),
        ArriveAndDrop => on_barrier(&format!("mbarrier.arrive_drop{counted}")),
        PendingCount => format!("mbarrier.pending_count.b64 {result}, {first};"),
        TestPhase => on_barrier("mbarrier.test_wait"),
        Reduce(_) => unreachable!("{part:?} is not native"),
    }
}

/// Declares a register that holds a pointer's address within a state space.
fn address(register: &str, within: &str, (pointer, ty): &(String, Type)) -> String {
    let convert = if space(*ty).is_empty() { format!("cvta.to.{within}") } else { "mov".into() };
    format!(".reg .b64 {register}; {convert}.u64 {register}, {pointer};")
}

/// An instruction that takes only an immediate, once for each number that passes a `test`, which
/// sets `p`. Given a constant, ptxas leaves no other.
fn by_immediate(
    numbers: impl Iterator<Item = u32>,
    mnemonic: &str,
    test: impl Fn(u32) -> String,
) -> String {
    let cases = String::from_iter(numbers.map(|n| format!("{} @p {mnemonic} {n}; ", test(n))));
    format!("{{ .reg .pred p; .reg .b32 t; {cases}}}")
}

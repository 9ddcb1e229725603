//! Clusters of several blocks in CUDA, and of one elsewhere.

use imf_abi::Symbol;
use imf_catalogue::Effect;
use imf_runtime::Shape;

use super::{Kernel, Trial, machine, message, random};
use crate::effects::launch::{BLOCK, Fault, Session, expect};
use crate::effects::source::keep;

pub(super) const INDICES: Kernel =
    Kernel { attribute: "CLUSTERS(4, 2, 1) ", ..Kernel::plain("cluster_indices") };
const SIZE: [u32; 3] = [4, 2, 1];
const SHAPE: Shape = Shape { grid: [12, 10, 7], group: [8, 3, 1] };

pub(super) const KERNEL: Kernel =
    Kernel { attribute: "CLUSTERS(4, 1, 1) ", ..Kernel::plain("clusters") };

const ARRIVE: &str = "__imf_nvvm_barrier_cluster_arrive();";
const WAIT: &str = "__imf_nvvm_barrier_cluster_wait();";

fn blocks(session: &Session) -> usize {
    if session.is_cuda { 4 } else { 1 }
}

pub(super) fn trial(one: &'static Effect) -> Trial {
    let name = one.symbol.primary_name();
    let code = match one.symbol.stem {
        "fence_sc_cluster" => return message::by_fence(one),
        "barrier_cluster" => {
            let relaxed = format!("__imf_nvvm_fence_sc_cluster(); {name}();");
            let arrive = if name.ends_with("relaxed") { &relaxed } else { ARRIVE };
            let code = machine::exchange(&format!("{arrive} {WAIT}"));
            return Trial::new(one, &KERNEL, code, |session, symbol| {
                machine::exchanged(session, symbol, blocks(session) * BLOCK)
            });
        }
        // No block may end while another reads its memory.
        "mapa" => format!(
            "shared[l] = b; {ARRIVE} {WAIT} r = *(LOCAL u64 *){name}(shared + 255 - l, (int)a); {ARRIVE} {WAIT}"
        ),
        "getctarank" => format!("{ARRIVE} {WAIT} r = {name}(__imf_nvvm_mapa(shared + l, (int)a));"),
        _ => {
            let code = keep(one.symbol.signature.returns, &format!("{name}()"));
            return Trial::new(one, &INDICES, code, index);
        }
    };
    Trial::new(one, &KERNEL, code, neighbours)
}

/// Each thread names a block of its cluster.
fn neighbours(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let (mut random, blocks) = (random(&symbol.name), blocks(session));
    let inputs = Vec::from_iter(
        (0..32 * BLOCK).map(|_| [random.u64(..blocks as u64), random.u64(..), 0, 0]),
    );
    let found = session.launch(&inputs, &mut [0])?;
    found.into_iter().enumerate().try_for_each(|(thread, found)| {
        let (first, rank) = (thread - thread % (blocks * BLOCK), inputs[thread][0]);
        let mirror = first + rank as usize * BLOCK + (BLOCK - 1 - thread % BLOCK);
        let expected = if symbol.stem == "mapa" { inputs[mirror][1] } else { rank };
        expect(found, expected, || format!("thread {thread}"))
    })
}

fn index(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let (size, is_explicit) = (if session.is_cuda { SIZE } else { [1; 3] }, session.is_cuda);
    let [width, height, depth] = [0, 1, 2].map(|axis| SHAPE.grid[axis] * SHAPE.group[axis]);
    let inputs = vec![[0; 4]; (width * height * depth) as usize];
    let found = session.launch_shaped(SHAPE, &inputs, &mut [0])?;
    found.into_iter().zip(0..).try_for_each(|(found, thread)| {
        let position = [thread % width, thread / width % height, thread / width / height];
        let block = |axis: usize| position[axis] / SHAPE.group[axis];
        let inside = |axis: usize| block(axis) % size[axis];
        let words = Vec::from_iter(symbol.name.rsplit('_'));
        let axis = || "xyz".find(words[0]).expect("an axis");
        let expected = match (words[1], words[0]) {
            (_, "w") => 0,
            (_, "cluster") => is_explicit.into(),
            (_, "ctarank") => inside(0) + size[0] * (inside(1) + size[1] * inside(2)),
            (_, "nctarank") => size.iter().product(),
            ("ctaid", _) => inside(axis()),
            ("nctaid", _) => size[axis()],
            ("clusterid", _) => block(axis()) / size[axis()],
            _ => SHAPE.grid[axis()] / size[axis()],
        };
        expect(found, expected.into(), || format!("thread {thread}"))
    })
}

//! The threads of a block.

use imf_runtime::Shape;

/// What the register `name` holds in a thread. Threads are numbered with x changing fastest.
pub fn index(name: &str, shape: Shape, thread: usize) -> u32 {
    let (register, letter) =
        name.trim_start_matches("nvvm_read_ptx_sreg_").split_once('_').expect("an axis");
    let axis = "xyz".find(letter).expect("an axis");
    let extent = |axis: usize| shape.grid[axis] * shape.group[axis];
    let position = thread as u32 / (0..axis).map(extent).product::<u32>() % extent(axis);
    match register {
        "tid" => position % shape.group[axis],
        "ctaid" => position / shape.group[axis],
        "ntid" => shape.group[axis],
        _ => shape.grid[axis],
    }
}

/// What the barrier `name` gives, if the condition holds in `count` of `threads`.
pub fn vote(name: &str, count: usize, threads: usize) -> u64 {
    match name {
        "nvvm_bar0_and" => (count == threads).into(),
        "nvvm_bar0_or" => (count > 0).into(),
        "nvvm_bar0_popc" => count as u64,
        _ => 0,
    }
}

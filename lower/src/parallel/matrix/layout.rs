//! Which lane holds which elements on Hopper.
//!
//! A matrix consists of lines: the rows of a, the columns of b, and the rows of c, unless it is 32
//! wide. Eight lines are a group, which is cut across into blocks. In each block, lane 4i + j holds
//! the j-th of the four runs of line i. A run is a word of a factor, or two elements of c.

use imf_ir::matrix::{Fragment, Role};

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// Whether the lines are columns.
    pub is_transposed: bool,
    pub groups: u32,
    /// Of a group.
    pub blocks: u32,
    /// The elements of a run.
    pub run_length: u32,
    /// How many groups a lane's runs alternate between.
    interleaved: u32,
}

impl Layout {
    pub fn of(fragment: Fragment) -> Self {
        let ([rows, columns], role) = (fragment.size(), fragment.role);
        let is_transposed = role == Role::B || (role == Role::C && columns == 32);
        let (lines, length) = if is_transposed { (columns, rows) } else { (rows, columns) };
        let run_length = if role == Role::C { 2 } else { fragment.cell.per_word() };
        let interleaved = if lines == 8 || (role == Role::B && lines == 16) { 1 } else { 2 };
        let (groups, blocks) = (lines / 8, length / (4 * run_length));
        Self { is_transposed, groups, blocks, run_length, interleaved }
    }

    /// Which of a lane's runs lies in this group and block.
    pub fn run(self, group: u32, block: u32) -> usize {
        let Self { blocks, interleaved, .. } = self;
        ((group / interleaved * blocks + block) * interleaved + group % interleaved) as usize
    }

    /// The group and block of a lane's run.
    pub fn place(self, run: u32) -> (u32, u32) {
        let Self { blocks, interleaved, .. } = self;
        (run / interleaved / blocks * interleaved + run % interleaved, run / interleaved % blocks)
    }
}

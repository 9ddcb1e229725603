//! Functions for many lanes at once: branches and loops as masks.
//!
//! The evaluator interprets this form, and the backends for the CPU print it as vector code.

mod flatten;
mod straight;

use std::sync::Arc;

use crate::eval::Fault;
use crate::{Action, Block, Function, Instruction, Module, Table, Type, Validated};

/// One value in every lane, as bits. A cast between types of one width keeps the register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register {
    /// 64 bits a lane rather than 32.
    pub wide: bool,
    /// Its number among those of its width.
    pub index: usize,
}

impl Register {
    /// The next register of a width, given how many narrow and wide ones are taken.
    pub(crate) fn next(wide: bool, taken: &mut [usize; 2]) -> Self {
        taken[usize::from(wide)] += 1;
        Self { wide, index: taken[usize::from(wide)] - 1 }
    }
}

/// How often a call takes one side of a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chance {
    /// Almost always.
    Common,
    /// No hint says.
    Even,
    /// Almost never, or only from within such a side.
    Rare,
}

/// What a step does.
#[derive(Clone, Debug)]
pub enum Work {
    /// A pure operation.
    Compute(Instruction),
    /// Reads a table. Outside the mask, an index may be beyond it.
    Lookup(Arc<Table>),
    /// Gives each lane's number.
    ThreadIndex,
    /// The address of the private bytes at this offset.
    Variable(usize),
    /// Reads memory.
    Load(Type),
    /// Writes memory.
    Store(Type),
    /// Adds to memory.
    AtomicAdd,
    /// May go on at a later step, if the mask is clear in every lane.
    Skip {
        /// That step.
        to: usize,
        /// Of a lane being in the mask.
        chance: Chance,
        /// So many selects follow there, which then give their first choice.
        merges: usize,
    },
    /// Goes back to this step.
    RepeatFrom(usize),
    /// The lanes of the mask get no result here, and need a call of their own.
    Leave,
}

/// `result = work(operands)`.
#[derive(Clone, Debug)]
pub struct Step {
    /// What is done.
    pub work: Work,
    /// Outside loops, no other step writes it.
    pub result: Option<Register>,
    /// Unused places repeat the mask.
    pub operands: [Register; 3],
    /// The lanes that matter. Pure steps may leave anything in the others.
    pub mask: Register,
}

/// A function as steps over lanes, one lane a call, with its calls inlined.
#[derive(Clone, Debug, Default)]
pub struct Masked {
    /// In order.
    pub steps: Vec<Step>,
    /// Where the arguments are at the start.
    pub parameters: Vec<Register>,
    /// Where the results are at the end.
    pub results: Vec<Register>,
    /// The registers that hold the same bits in every lane.
    pub constants: Vec<(Register, u64)>,
    /// How many narrow and wide registers there are.
    pub(crate) registers: [usize; 2],
    /// The size of one lane's variables.
    pub(crate) private_bytes: usize,
}

/// Whether a block's own statements, apart from the branches among them, are worth having.
pub type Keeps<'a> = &'a dyn Fn(&Block, Chance) -> bool;

impl Masked {
    /// All of the function `entry`.
    pub(crate) fn whole(module: &Validated, entry: &str) -> Result<Self, Fault> {
        flatten::flatten(module, flatten::definition(module, entry)?, None)
    }

    /// The part of `function` that has only operations, lookups, branches and loops, and that the
    /// caller `keeps`. Lanes that reach any other block [leave](Work::Leave), unless nearly all would.
    pub fn part(function: &Function, keeps: Keeps) -> Option<Self> {
        let flattened = || flatten::flatten(&Module::default(), function, Some(keeps));
        let is_kept = is_kept(&function.body, Chance::Common, keeps);
        is_kept.then(|| flattened().expect("what is kept has no call and no effect"))
    }
}

impl Chance {
    /// Those of the two sides of a branch, in a block of this chance.
    pub fn of_sides(self, likely: bool) -> [Self; 2] {
        match (self, likely) {
            (Self::Rare, _) => [Self::Rare; 2],
            (_, true) => [self, Self::Rare],
            (_, false) => [Self::Even; 2],
        }
    }
}

impl Block {
    /// Whether one of its own statements is a loop.
    pub fn loops(&self) -> bool {
        self.statements.iter().any(|it| matches!(it.action, Action::While { .. }))
    }
}

fn is_kept(block: &Block, chance: Chance, keeps: Keeps) -> bool {
    let is_passable = |action: &Action| match action {
        Action::Compute(_) | Action::Lookup(_) => true,
        Action::If { then, otherwise, likely } => {
            let [first, second] = chance.of_sides(*likely);
            is_kept(then, first, keeps) || !likely && is_kept(otherwise, second, keeps)
        }
        Action::While { condition, body } => {
            is_kept(condition, chance, keeps) && is_kept(body, chance, keeps)
        }
        _ => false,
    };
    keeps(block, chance) && block.statements.iter().all(|it| is_passable(&it.action))
}

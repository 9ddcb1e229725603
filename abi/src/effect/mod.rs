//! The symbols of effects: warp operations, atomics and multimem reductions.
//!
//! They take pointers to shared memory and give vectors, which no function of values does, so
//! their signatures have types of their own.

mod kind;
mod memory;
mod signature;
mod threads;

use std::sync::LazyLock;

pub use kind::{Element, Kind};
pub use signature::{Parameter, Signature};

use crate::{AddressSpace, Export, PREFIX};

/// One effect's names and facts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The name, without `__imf_`.
    pub name: String,
    /// The family that it is listed and selected by.
    pub family: &'static str,
    /// The job that it does: `shfl`, `atom`.
    pub stem: &'static str,
    /// Which way it does it, if there are several: `up`, `add`.
    pub mode: &'static str,
    /// Which threads see it, if the job comes in several scopes.
    pub scope: Option<Scope>,
    /// Whether the thread's earlier accesses are seen before it.
    pub releases: bool,
    /// What it takes and gives.
    pub signature: Signature,
    /// The OpenCL address spaces that have an export of their own.
    pub spaces: &'static [AddressSpace],
}

/// A set of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Those of a block.
    Block,
    /// Those of a cluster of blocks.
    Cluster,
    /// Those of a device.
    Device,
    /// Those of every device and the host.
    System,
}

/// Every effect, family by family.
pub fn symbols() -> &'static [Symbol] {
    static SYMBOLS: LazyLock<Vec<Symbol>> = LazyLock::new(|| {
        let mut table = Table::default();
        threads::rows(&mut table);
        memory::rows(&mut table);
        table.symbols
    });
    &SYMBOLS
}

impl Symbol {
    /// `__imf_<name>`.
    pub fn primary_name(&self) -> String {
        format!("{PREFIX}{}", self.name)
    }

    /// Every name, the primary one first. CUDA and SYCL have only that, since all their pointers
    /// are generic.
    pub fn exports(&self) -> Vec<Export> {
        let named = self.spaces.iter().map(|&space| Export::in_space(&self.name, space));
        [Export::primary(&self.name)].into_iter().chain(named).collect()
    }

    /// Whether Clang has a builtin of this name.
    pub fn is_builtin(&self) -> bool {
        !matches!(self.stem, "multimem" | "multimem_each")
    }
}

/// The updates whose order makes no difference.
const COMMUTING: [&str; 6] = ["add", "and", "or", "xor", "min", "max"];

/// Collects the symbols.
#[derive(Default)]
struct Table {
    /// The family of the next ones.
    family: &'static str,
    /// The address spaces in which the next ones are exported, if they take a pointer.
    spaces: &'static [AddressSpace],
    symbols: Vec<Symbol>,
}

impl Table {
    fn family(&mut self, family: &'static str, spaces: &'static [AddressSpace]) {
        (self.family, self.spaces) = (family, spaces);
    }

    fn add(
        &mut self,
        name: impl Into<String>,
        (stem, mode): (&'static str, &'static str),
        returns: Option<Kind>,
        parameters: &[(&'static str, Parameter)],
    ) -> &mut Symbol {
        let by_value = parameters.iter().all(|it| matches!(it.1, Parameter::Value(_)));
        self.symbols.push(Symbol {
            name: name.into(),
            family: self.family,
            stem,
            mode,
            scope: None,
            releases: false,
            signature: Signature { returns, parameters: parameters.to_vec() },
            spaces: if by_value { &[] } else { self.spaces },
        });
        self.symbols.last_mut().expect("the one just added")
    }
}

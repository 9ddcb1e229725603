//! The trials: for each function, C that calls it, and Rust that judges the outcome.

mod asynchronous;
mod atomic;
mod block;
mod bytes;
mod cluster;
mod machine;
mod matrix;
mod message;
mod operands;
mod replicas;
mod sum;
mod warp;

use fastrand::Rng;
use imf_abi::Symbol;
use imf_catalogue::{Effect, Need};

use crate::effects::launch::{Fault, Session};
use crate::effects::source::{GENERIC, NAMED_SPACES};

/// What surrounds the trials of one kernel.
pub(crate) struct Kernel {
    pub name: &'static str,
    pub attribute: &'static str,
    pub before: &'static str,
    pub after: &'static str,
}

impl Kernel {
    const fn plain(name: &'static str) -> Self {
        Self { name, attribute: "", before: "", after: "" }
    }
}

pub(crate) const KERNELS: &[&Kernel] = &[
    &warp::KERNEL,
    &block::KERNEL,
    &block::INDICES,
    &atomic::KERNEL,
    &bytes::KERNEL,
    &replicas::KERNEL,
    &message::KERNEL,
    &cluster::INDICES,
    &cluster::KERNEL,
    &asynchronous::KERNEL,
    &asynchronous::TOGETHER,
    &machine::KERNEL,
    &sum::KERNEL,
    &sum::STAGING_KERNEL,
    &sum::WARP_KERNEL,
    &matrix::ACCESSES,
    &matrix::PRODUCTS,
];

/// Launches the code of a function, and holds the outcome to the model.
type Judge = Box<dyn Fn(&mut Session, &Symbol) -> Result<(), Fault>>;

/// One way of calling one function.
pub(crate) struct Trial {
    pub effect: &'static Effect,
    pub kernel: &'static Kernel,
    /// Statements, in the terms of `dialects.h`.
    pub code: String,
    /// The macro of the kind of pointer that the code uses.
    pointers: Option<&'static str>,
    pub judge: Judge,
}

impl Trial {
    fn new(
        effect: &'static Effect,
        kernel: &'static Kernel,
        code: String,
        judge: impl Fn(&mut Session, &Symbol) -> Result<(), Fault> + 'static,
    ) -> Self {
        Self { effect, kernel, code, pointers: None, judge: Box::new(judge) }
    }

    /// The same, only where pointers into `space` exist.
    fn in_space(self, space: &str) -> Self {
        Self { pointers: Some(if space == "GENERIC" { GENERIC } else { NAMED_SPACES }), ..self }
    }

    /// Each sum has kernels of its own: PoCL 7.1 crashes on a switch over several of them.
    pub fn kernel_name(&self) -> String {
        match self.effect.symbol.family {
            "sums" => format!("{}_{}", self.kernel.name, self.effect.symbol.name),
            _ => self.kernel.name.into(),
        }
    }

    /// The macros that must be 1 for the code to compile.
    pub fn flags(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.effect.needs().iter().copied().map(Need::flag).chain(self.pointers)
    }
}

pub(crate) fn of(effects: &[&'static Effect]) -> Vec<Trial> {
    let own = |&one: &&'static Effect| match one.symbol.family {
        "nvvm-matrix" => vec![matrix::trial(one)],
        "sums" => sum::trials(one),
        _ if one.needs().contains(&Need::Warps) => warp::trials(one),
        _ if one.symbol.stem == "membar" => vec![message::by_fence(one)],
        "nvvm-index" | "nvvm-block" => vec![block::trial(one)],
        "nvvm-cluster" => vec![cluster::trial(one)],
        "nvvm-async" => asynchronous::trials(one),
        "nvvm-machine" => vec![machine::trial(one)],
        "nvvm-atomic" => atomic::trials(one),
        "nvvm-load" => bytes::trials(one),
        "multimem-each" => {
            replicas::trials(one).into_iter().chain(message::by_release(one)).collect()
        }
        _ => Vec::new(),
    };
    effects.iter().flat_map(own).collect()
}

/// What the trials of `effects` call.
pub(crate) fn library(effects: &[&'static Effect]) -> Vec<&'static Effect> {
    // The trials of these families call others of their own.
    let is_kin = |it: &&Effect, one: &Effect| {
        ["nvvm-cluster", "nvvm-async"].contains(&one.symbol.family)
            && it.symbol.family == one.symbol.family
    };
    let is_called = |one: &&Effect| {
        message::HELPERS.contains(&one.symbol.name.as_str())
            || effects.iter().any(|it| it.symbol.name == one.symbol.name || is_kin(it, one))
    };
    let has_trials = |one: &&Effect| !one.needs().contains(&Need::Multimem);
    imf_catalogue::effects().iter().filter(is_called).filter(has_trials).collect()
}

/// The same numbers on every run, and others for each function.
fn random(name: &str) -> Rng {
    Rng::with_seed(name.bytes().fold(0, |seed: u64, byte| seed.wrapping_mul(131) ^ u64::from(byte)))
}

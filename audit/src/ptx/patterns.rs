//! Hazards that take several instructions to see.

use std::collections::{HashMap, HashSet};

use super::parse::{Body, Instruction};
use crate::flow::Flow;

/// The steps of Horner's rule that count as a polynomial.
const POLYNOMIAL: usize = 3;

fn is_constant(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
}

/// Each compare-and-swap that stores a rounded function of the old value.
pub fn float_updates<'a>(body: &'a Body) -> Vec<&'a Instruction<'a>> {
    let is_swap = |it: &&Instruction| it.name() == "atom" && it.has(&["cas"]);
    let mut swaps = Vec::from_iter(body.instructions.iter().filter(is_swap));
    let mut flow = Flow::default();
    for instruction in body.instructions.iter().filter(|_| !swaps.is_empty()) {
        let Some(step) = instruction.step() else { continue };
        // No instruction has more than four of either.
        for &target in instruction.targets().iter().take(4) {
            let sources = instruction.sources().iter().copied().filter(|it| !is_constant(it));
            flow.add(target, step, sources.take(4));
        }
    }
    swaps.retain(|it| matches!(it.sources(), &[.., old, new] if flow.is_float_update(old, new)));
    swaps
}

/// A step of each polynomial that is not imf's: what is left of a vendor's inlined function.
pub fn polynomials<'a>(body: &'a Body) -> Vec<&'a Instruction<'a>> {
    let (mut constants, mut steps) = (HashSet::new(), HashMap::<&str, usize>::new());
    let mut found = Vec::new();
    for instruction in body.instructions.iter().filter(|it| !it.is_imfs()) {
        match (instruction.targets(), instruction.sources()) {
            (&[target], &[a, b, c])
                if instruction.is_fma() && (is_constant(c) || constants.contains(c)) =>
            {
                let before = steps.get(a).max(steps.get(b)).copied().unwrap_or(0);
                steps.insert(target, before + 1);
                found.extend((before + 1 == POLYNOMIAL).then_some(instruction));
            }
            (&[target], &[a] | &[a, _, _])
                if matches!(instruction.name(), "mov" | "selp") && is_constant(a) =>
            {
                constants.insert(target);
            }
            _ => {}
        }
    }
    found
}

/// Each use of a table of libdevice's, with its name.
pub fn tables<'a>(body: &'a Body) -> impl Iterator<Item = (&'a str, &'a Instruction<'a>)> {
    body.instructions.iter().filter_map(|it| {
        Some((*it.sources().iter().find(|word| word.starts_with("__cudart_"))?, it))
    })
}

/// The sums and products that ptxas may fuse.
pub fn fusable<'a>(body: &'a Body) -> Vec<&'a Instruction<'a>> {
    let mut open = Vec::from_iter(body.instructions.iter().filter(|it| it.may_be_fused()));
    // CUDA's headers write 16-bit operations so under any flags, and one kind alone is harmless.
    let products = open.iter().filter(|it| it.name() == "mul").count();
    if products == 0 || products == open.len() {
        open.retain(|it| it.is_wide());
    }
    open
}

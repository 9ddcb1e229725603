//! Hazards that take several instructions to see.

use std::collections::{HashMap, HashSet};

use super::parse::{Body, Instruction};
use crate::flow::{Flow, Step};

/// The steps of Horner's rule that count as a polynomial.
const POLYNOMIAL: usize = 3;

fn is_constant(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
}

fn flow<'a>(body: &Body<'a>) -> Flow<&'a str> {
    let mut flow = Flow::default();
    for instruction in &body.instructions {
        let Some(step) = instruction.step() else { continue };
        // No instruction has more than four of either.
        for &target in instruction.targets().iter().take(4) {
            let sources = instruction.sources().iter().copied().filter(|it| !is_constant(it));
            flow.add(target, step, sources.take(4));
        }
    }
    flow
}

/// Each compare-and-swap that stores a rounded function of the old value.
pub fn float_updates<'a>(body: &'a Body) -> Vec<&'a Instruction<'a>> {
    let is_swap = |it: &&Instruction| it.name() == "atom" && it.has(&["cas"]);
    let mut swaps = Vec::from_iter(body.instructions.iter().filter(is_swap));
    let flow = if swaps.is_empty() { Flow::default() } else { flow(body) };
    swaps.retain(|it| matches!(it.sources(), &[.., old, new] if flow.is_float_update(old, new)));
    swaps
}

/// A step of each polynomial that is not imf's: what is left of a vendor's inlined function.
pub fn polynomials<'a>(body: &'a Body) -> Vec<&'a Instruction<'a>> {
    let (mut constants, mut steps) = (HashSet::new(), HashMap::<&str, usize>::new());
    let mut found = Vec::new();
    for instruction in compilers(body) {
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

/// Each squaring of what it gave the time before, as in libdevice's whole powers.
pub fn repeated_squares<'a>(body: &'a Body) -> Vec<&'a Instruction<'a>> {
    let is_square = |it: &&Instruction| {
        it.name() == "mul" && it.is_wide() && matches!(it.sources(), [a, b] if a == b)
    };
    let mut squares = Vec::from_iter(compilers(body).filter(is_square));
    let flow = if squares.is_empty() { Flow::default() } else { flow(body) };
    squares.retain(|it| {
        let origins = flow.origins(it.sources()[0], Step::Picked);
        it.targets().iter().any(|&target| origins.contains(&(target, false)))
    });
    squares
}

/// Each sign that is put on a choice of 1 or 0. So C's rules for complex products and quotients
/// replace an infinite part, and libcu++ follows them.
pub fn complex_rules<'a>(body: &'a Body) -> Vec<&'a Instruction<'a>> {
    let is_choice = |it: &&Instruction| {
        it.name() == "selp" && matches!(it.sources(), [a, b, _] if is_constant(a) && is_constant(b))
    };
    let choices: HashSet<_> =
        compilers(body).filter(is_choice).flat_map(|it| it.targets()).collect();
    let signs = compilers(body).filter(|it| it.name() == "copysign");
    signs.filter(|it| it.sources().last().is_some_and(|size| choices.contains(size))).collect()
}

/// The instructions that are neither imf's nor the program's own assembly.
pub fn compilers<'a>(body: &'a Body) -> impl Iterator<Item = &'a Instruction<'a>> {
    body.instructions.iter().filter(|it| !it.is_in_assembly && !it.is_imfs())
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

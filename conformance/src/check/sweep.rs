//! Sweeps of 2^32 inputs, and narrowing a wrong digest to its first input.

use std::ops::Range;

use imf_catalogue::Definition;

use super::reference::{Reference, is_fast};
use super::{Failure, callees};
use crate::inputs::Domain;
use crate::kernels::sweep::BLOCK;
use crate::observe::{Standard, combine};
use crate::subject::{Contrary, Form, Host};
use crate::{Error, Subject};

/// Short enough for a display's watchdog.
pub(super) const BLOCKS_A_LAUNCH: usize = 1 << 13;

/// What the evaluator recomputes at a time, looking for a difference.
const BLOCKS_A_SEARCH: usize = 1 << 6;

fn pieces(blocks: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..blocks).step_by(size).map(move |first| first..blocks.min(first + size))
}

/// One function's sweep in one form: a digest for each block.
pub(super) struct Sweep {
    form: Form,
    definition: &'static Definition,
    blocks: Vec<u64>,
    /// That of some launch, if only hardware can settle a digest.
    pub contrary: Option<Contrary>,
}

impl Sweep {
    pub fn run(
        subject: &mut Subject,
        form: Form,
        standard: Standard,
        definition: &'static Definition,
    ) -> Result<Self, Error> {
        let (mut blocks, mut contrary) = (Vec::new(), None);
        for piece in
            pieces((Domain::of(definition).sweep_size() / BLOCK as u64) as usize, BLOCKS_A_LAUNCH)
        {
            let (digests, open) = subject.sweep(form, standard, definition, piece)?;
            blocks.extend(digests);
            contrary = open.or(contrary);
        }
        Ok(Self { form, definition, blocks, contrary })
    }

    pub fn digest(&self) -> u64 {
        combine(self.blocks.iter().copied())
    }

    /// What is wrong with the sweep, if its digest should be `expected`. `sound` is another form's
    /// sweep that has that digest, and spares the evaluator the search.
    pub fn failure(
        &self,
        subject: &mut Subject,
        expected: u64,
        sound: Option<&Self>,
    ) -> Result<Option<Failure>, Error> {
        let differs_from = |others: &[u64], first: usize| {
            others.iter().zip(&self.blocks[first..]).position(|(a, b)| a != b).map(|at| first + at)
        };
        let mut block = None;
        if is_fast(self.definition) {
            block = self.blocks.iter().position(|&outside| outside != 0);
        }
        if block.is_none() && self.digest() == expected {
            return Ok(None);
        }
        block = block.or_else(|| differs_from(&sound?.blocks, 0));
        for piece in pieces(self.blocks.len(), BLOCKS_A_SEARCH) {
            if block.is_none() && self.form != Form::Evaluator {
                let right =
                    Host::default().sweep(self.definition, self.form.standard(), piece.clone())?;
                block = differs_from(&right, piece.start);
            }
        }
        let in_block = block.map(|block| self.failure_in(subject, block)).transpose()?.flatten();
        Ok(in_block.or(Some(Failure::Digest { committed: Some(expected), found: self.digest() })))
    }

    fn failure_in(&self, subject: &mut Subject, block: usize) -> Result<Option<Failure>, Error> {
        let inputs = Domain::of(self.definition).sweep(block * BLOCK..(block + 1) * BLOCK);
        let callee = &callees(subject, self.form, self.definition)[0];
        let found = subject.apply(self.form, callee, &inputs)?.results;
        let reference = Reference::new(self.definition, &inputs)?;
        Ok(reference.first_failure(&callee.name, self.form.standard(), &found))
    }
}

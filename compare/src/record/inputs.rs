//! The inputs of a record. Unlike the suite's, they never change, so that any two records compare.

use imf_catalogue::Definition;
use imf_conformance::inputs::Domain;
use imf_conformance::{Batch, SAMPLE_ROWS};
use imf_ir::build::{self, thread_index};
use imf_ir::{Function, Linkage};

use super::frozen;

/// What makes a function's inputs.
#[derive(Clone, PartialEq)]
pub(crate) struct Generator {
    frozen: Option<&'static str>,
    domain: Domain,
}

impl Generator {
    /// That of numerics version 2. A later function gets inputs that depend on none of its ranges.
    pub fn of(definition: &Definition) -> Self {
        Self { frozen: frozen::generator(definition), domain: Domain::of(definition).unranged() }
    }

    /// That of the suite's sample.
    pub(super) fn of_suite(domain: Domain) -> Self {
        Self { frozen: None, domain }
    }

    /// The first `rows` inputs, or all.
    pub fn first(&self, rows: u64) -> Batch {
        let function = self.frozen.map_or_else(|| in_record_order(&self.domain), frozen::parsed);
        Batch::generated(&function, rows.min(size(&self.domain)) as usize)
    }
}

fn size(domain: &Domain) -> u64 {
    if domain.is_small() { domain.sweep_size() } else { SAMPLE_ROWS as u64 }
}

/// Makes the sample of `domain`, in an order in which any beginning stands for the whole.
pub(super) fn in_record_order(domain: &Domain) -> Function {
    build::function("inputs", Linkage::Internal, &[], |_| {
        let (row, last) = (thread_index(), size(domain) as u32 - 1);
        if domain.is_small() {
            return domain.swept((row * 0x9e37_u32) & last);
        }
        // The corner values are at the front, so front and back take turns.
        domain.aimed((row >> 1) ^ ((row & 1) * last))
    })
}

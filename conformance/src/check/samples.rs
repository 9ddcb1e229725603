//! The inputs of a check, which functions of one domain share.

use std::collections::VecDeque;

use crate::Batch;
use crate::inputs::Domain;

/// How many aimed inputs each function gets.
pub const SAMPLE_ROWS: usize = 1 << 19;

/// Functions of one domain mostly come together, and all domains would take a gigabyte.
const KEPT_DOMAINS: usize = 12;

pub(super) struct Inputs {
    domain: Domain,
    pub aimed: Batch,
    pub large_orders: Option<Batch>,
}

/// The inputs of the latest domains, the last one first.
#[derive(Default)]
pub(super) struct Samples(VecDeque<Inputs>);

impl Samples {
    pub fn of(&mut self, domain: Domain) -> &Inputs {
        let place = self.0.iter().position(|inputs| inputs.domain == domain);
        let inputs = place.and_then(|place| self.0.remove(place)).unwrap_or_else(|| Inputs {
            aimed: domain.sample(SAMPLE_ROWS),
            large_orders: domain.large_orders(),
            domain,
        });
        self.0.truncate(KEPT_DOMAINS - 1);
        self.0.push_front(inputs);
        &self.0[0]
    }
}

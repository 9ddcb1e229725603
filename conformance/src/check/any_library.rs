//! Sweeps that judge nothing, so that any library can run them. All NaNs count as one value.

use imf_abi::AddressSpace;
use imf_catalogue::Definition;

use super::sweep::{BLOCKS_A_LAUNCH, Sweep};
use crate::inputs::Domain;
use crate::kernels::sweep::BLOCK;
use crate::observe::Standard;
use crate::subject::Purpose;
use crate::{Batch, Error, Subject};

const STANDARD: Standard = Standard::Cuda;

impl Subject {
    /// Compiles the sweeps of many functions at once.
    pub fn prepare_sweeps(&mut self, definitions: &[&'static Definition]) -> Result<(), Error> {
        let form = self.form();
        let callees = definitions.iter().map(|it| form.callee_for(it, AddressSpace::Private));
        self.prepare_for(form, Purpose::Sweep(STANDARD), &Vec::from_iter(callees))
    }

    /// The digest of a function's sweep. If all its NaNs are quiet, it is the suite's too.
    pub fn sweep_digest(&mut self, definition: &'static Definition) -> Result<u64, Error> {
        Ok(Sweep::run(self, self.form(), STANDARD, definition)?.digest())
    }

    /// The inputs of the first block of the sweep in which `other` has another digest. Each launch
    /// takes more blocks than the last.
    pub fn first_differing_block(
        &mut self,
        other: &mut Self,
        definition: &'static Definition,
    ) -> Result<Option<Batch>, Error> {
        let (domain, mut blocks) = (Domain::of(definition), 0..1);
        let all = (domain.sweep_size() / BLOCK as u64) as usize;
        while blocks.start < all {
            let own = self.sweep(self.form(), STANDARD, definition, blocks.clone())?.0;
            let others = other.sweep(other.form(), STANDARD, definition, blocks.clone())?.0;
            if let Some(place) = own.iter().zip(&others).position(|(a, b)| a != b) {
                let first = (blocks.start + place) * BLOCK;
                return Ok(Some(domain.sweep(first..first + BLOCK)));
            }
            blocks = blocks.end..blocks.end + blocks.end.min(BLOCKS_A_LAUNCH);
        }
        Ok(None)
    }
}

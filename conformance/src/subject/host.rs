//! The evaluator as a device.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use imf_catalogue::{Definition, HostFunction};
use imf_ir::eval::{self, Column, Evaluator};
use imf_ir::{Function, Plain, Space};
use imf_package::validated;
use rayon::prelude::*;

use super::Tamper;
use crate::batch::Routine;
use crate::inputs::Domain;
use crate::kernels::probe::{self, Probe};
use crate::kernels::sweep::BLOCK;
use crate::observe::{Observer, Standard};
use crate::{Batch, Error};

/// imf's results on `inputs`, from the evaluator.
pub fn baseline(definition: &'static Definition, inputs: &Batch) -> Result<Batch, Error> {
    Host::default().evaluate(definition, inputs)
}

/// The evaluator. The default one is the reference for every device.
#[derive(Clone, Copy, Default)]
pub(crate) struct Host {
    pub tamper: Option<Tamper>,
}

impl Host {
    fn lowered(self, function: &Function) -> Function {
        let lowered = imf_lower::lower(function, &Plain);
        self.tamper.map_or_else(|| lowered.clone(), |tamper| tamper(&lowered))
    }

    pub fn function(self, definition: &Definition) -> HostFunction {
        HostFunction::of(definition, self.lowered(&definition.by_value(Space::Global)))
    }

    /// A long case file asks for the same functions in every batch.
    fn kept(self, definition: &'static Definition) -> Arc<HostFunction> {
        static BY_ADDRESS: Mutex<BTreeMap<usize, Arc<HostFunction>>> = Mutex::new(BTreeMap::new());
        if self.tamper.is_some() {
            return self.function(definition).into();
        }
        let kept = || BY_ADDRESS.lock().expect("nothing panics under the lock");
        let address = std::ptr::from_ref(definition).addr();
        let known = kept().get(&address).cloned();
        known.unwrap_or_else(|| {
            let function = self.function(definition).into();
            kept().entry(address).or_insert(function).clone()
        })
    }

    pub fn evaluate(self, definition: &'static Definition, inputs: &Batch) -> Result<Batch, Error> {
        let results = definition.symbol.signature.results().len();
        Ok(inputs.through(&self.kept(definition), results)?)
    }

    /// The digest of each of some blocks of the sweep.
    pub fn sweep(
        self,
        definition: &Definition,
        standard: Standard,
        blocks: Range<usize>,
    ) -> Result<Vec<u64>, Error> {
        let generator =
            Routine::new(&[], |_| Domain::of(definition).swept(imf_ir::build::thread_index()));
        let (function, observer) = (self.function(definition), Observer::new(definition, standard));
        let digest = |block: usize| {
            let inputs = generator.run(block * BLOCK..(block + 1) * BLOCK, &[]);
            let results = inputs.through(&function, definition.symbol.signature.results().len())?;
            imf_runtime::pulse::beat();
            Ok(observer.digest(block * BLOCK, &inputs, &results))
        };
        blocks.into_par_iter().map(digest).collect()
    }

    pub fn probe(self) -> Result<Probe, Error> {
        let evaluator = Evaluator::new(&validated([self.lowered(&probe::kernel())]), probe::NAME)?;
        let mut values = probe::OPERANDS;
        let buffer = [Column::Same(eval::address(0, 0))];
        evaluator.run(0..1, &buffer, &mut [], &mut [bytemuck::cast_slice_mut(&mut values)])?;
        Ok(Probe::read(values))
    }
}

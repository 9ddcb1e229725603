//! Speed on arrays that stay on the device.

use imf_catalogue::{Definition, type_of};
use imf_runtime::Argument;

use super::side::Kernel;
use super::{Kernels, Speeds, best_speeds};
use crate::Error;
use crate::kernels::stream::{self, ELEMENTS_A_THREAD};
use crate::subject::{Driver, Form, Joining};

/// The size of the widest array: ten times the cache of an H100.
const ARRAY_BYTES: u32 = 1 << 29;

pub(super) struct Stream {
    /// One for each argument and result, made when first needed.
    arrays: Vec<Argument>,
    copied_bytes_a_second: f64,
}

impl Stream {
    pub fn new(driver: &mut Driver, form: Form) -> Result<Self, Error> {
        let mut this = Self { arrays: Vec::new(), copied_bytes_a_second: 0.0 };
        let program =
            driver.load(form, vec![stream::copy_kernel("copy")], &[], Joining::Inlined)?;
        let (arrays, threads) = (this.arrays(driver, 2)?, ARRAY_BYTES / 8 / ELEMENTS_A_THREAD);
        let copy = Ok(Kernel { program, name: "copy".into() });
        let [speed, _] = best_speeds([copy.clone(), copy], |_, Kernel { name, .. }| {
            let time = driver.device.launch(program, name, threads, arrays)?;
            Ok(2.0 * f64::from(ARRAY_BYTES) / time.as_secs_f64())
        })?;
        driver.unload(program);
        Ok(Self { copied_bytes_a_second: speed.map_err(Error::Unusable)?, ..this })
    }

    fn arrays(&mut self, driver: &mut Driver, count: usize) -> Result<&[Argument], Error> {
        while self.arrays.len() < count {
            let array = driver.device.upload(&vec![0; ARRAY_BYTES as usize])?;
            self.arrays.push(Argument::Buffer(array));
        }
        Ok(&self.arrays[..count])
    }

    /// The calls a second at which a function moves as many bytes as a copy does.
    pub fn copy_speed(&self, definition: &Definition) -> f64 {
        self.copied_bytes_a_second / f64::from(widths(definition).iter().sum::<u32>())
    }

    pub fn time(
        &mut self,
        driver: &mut Driver,
        kernels: Kernels,
        definition: &Definition,
    ) -> Result<Speeds, Error> {
        let widths = widths(definition);
        let elements = ARRAY_BYTES / widths.iter().max().unwrap_or(&1);
        let arrays = self.arrays(driver, widths.len())?;
        let mut launch = |Kernel { program, name }: &Kernel, fills: bool| {
            let arguments = [&[Argument::U32(fills.into())], arrays].concat();
            driver.device.launch(*program, name, elements / ELEMENTS_A_THREAD, &arguments)
        };
        if let Some(kernel) = kernels.iter().flatten().next() {
            launch(kernel, true)?;
        }
        best_speeds(kernels, |_, it| Ok(f64::from(elements) / launch(it, false)?.as_secs_f64()))
    }
}

/// The bytes of each argument and result.
fn widths(definition: &Definition) -> Vec<u32> {
    let signature = &definition.symbol.signature;
    let kinds = [signature.arguments(), signature.results()].concat();
    kinds.into_iter().map(|kind| type_of(kind).bits() / 8).collect()
}

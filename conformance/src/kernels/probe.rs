//! The kernel that tests what equal bits rest on: subnormals, and an fma that rounds once.

use imf_ir::build::{self, branch, thread_index};
use imf_ir::{Function, Linkage, Type};

use super::buffer;

pub(crate) const NAME: &str = "probe";

/// (1 + 2^-12)² - 1 has a last bit that the rounded square lacks.
const NEAR_ONE: f32 = 1.0 + 1.0 / 4096.0;

/// The kernel's buffer: three operands, which it replaces by results.
pub(crate) const OPERANDS: [f32; 3] = [f32::MIN_POSITIVE, f32::MIN_POSITIVE / 4.0, NEAR_ONE];

/// What a device does with the probe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Probe {
    /// Subnormal operands and results are kept.
    pub keeps_subnormals: bool,
    /// An fma rounds once.
    pub fuses_fma: bool,
}

impl Probe {
    pub(crate) fn read(results: [f32; 3]) -> Self {
        let [halved, enlarged, fused] = results.map(f32::to_bits);
        Self {
            keeps_subnormals: (halved, enlarged) == (0x0040_0000, 0x0080_0000),
            fuses_fma: fused == (1.0f32 / 2048.0 + 1.0 / 16_777_216.0).to_bits(),
        }
    }

    /// Why the device cannot give imf's results; nothing if it can.
    pub fn faults(&self) -> Vec<&'static str> {
        let faults = [
            (self.keeps_subnormals, "it flushes subnormals to zero"),
            (self.fuses_fma, "its fma rounds twice"),
        ];
        faults.into_iter().filter(|fault| !fault.0).map(|fault| fault.1).collect()
    }
}

pub(crate) fn kernel() -> Function {
    build::function(NAME, Linkage::Kernel, &[buffer(Type::F32)], |parameters| {
        let probe = || {
            let places = [0, 1, 2].map(|i| parameters[0].pointer().offset(i));
            let [normal, subnormal, near_one] = places.map(|place| place.load().float());
            let results = [normal * 0.5, subnormal * 4.0, near_one.mul_add(near_one, -1.0)];
            places.into_iter().zip(results).for_each(|(place, result)| place.store(result));
        };
        branch(thread_index().eq(0), probe, || ());
    })
}

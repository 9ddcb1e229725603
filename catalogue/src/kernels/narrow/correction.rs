//! Rounding an f32 result again goes wrong only where it is on or next to a midpoint of the narrow
//! format. Those few inputs are listed.

use imf_ir::Format::{self, F32};
use imf_ir::build::Float;

/// What makes one function correctly rounded. Steps count encodings, away from zero.
#[derive(Clone, Copy, Default)]
pub(crate) struct Correction {
    /// Steps for every f32 result. They settle whole runs of false ties, such as those of a series
    /// that starts with x/2 at subnormal x.
    pub(super) lean: i32,
    /// Whether each listed input stands for its negative too.
    pub(super) symmetric: bool,
    /// Steps for the narrow result, each with the inputs that need it.
    pub(super) steps: &'static [(i32, &'static [u32])],
}

impl Correction {
    /// `wide`, the f32 result for `x`, moved so that it rounds to the right value of `format`.
    pub fn applied(self, x: Float, format: Format, mut wide: Float) -> Float {
        if self.lean != 0 {
            wide = wide.is_finite_nonzero().select(stepped(wide, self.lean), wide);
        }
        let key = if self.symmetric { x.abs() } else { x };
        for &(step, inputs) in self.steps {
            let input = |&bits: &u32| Float::from_bits(format, bits.into()).widen(F32);
            let is_listed = inputs.iter().map(|bits| key.eq(input(bits))).reduce(|a, b| a | b);
            // Just short of the narrow step, so that a tie does not become the next tie.
            let steps = (step << (F32.fraction_bits() - format.fraction_bits())) - step.signum();
            wide = is_listed.expect("an input").select(stepped(wide, steps), wide);
        }
        wide
    }
}

fn stepped(x: Float, steps: i32) -> Float {
    (x.bits().signed() + steps).unsigned().as_float(x.format())
}

//! Roundings that add to the bits of an `F32` and drop the low ones, where a carry does the rest.

use imf_ir::Format::F32;
use imf_ir::build::{Float, Handle, Int, compute};
use imf_ir::{Core, Form, NanTo, Op, Rounding, Type};

use super::encoding::Encoding;

/// The last place of a tf32.
const TF32_STEP: u32 = 1 << 13;

/// Half a step is added to a finite magnitude.
pub(crate) fn round_to_tf32(x: Float) -> Int {
    x.is_finite().select(x.bits() + TF32_STEP / 2, x.bits()) & !(TF32_STEP - 1)
}

pub(super) fn tf32(Form { core, modifiers, .. }: Form, x: Float) -> Int {
    let finish = |bits: Int| match modifiers.satfinite {
        true => (bits & F32.infinity()).eq(F32.infinity()).select(bits - TF32_STEP, bits),
        false => bits,
    };
    let bits = match core {
        Core::ConvertAway => return finish(compute(Op::RoundToTf32, Type::U32, &[x.any()]).int()),
        Core::Convert(Rounding::Nearest) => x.bits() + ((x.bits() >> 13) & 1) + (TF32_STEP / 2 - 1),
        _ => x.bits(),
    };
    let nan = bits.literal(F32.magnitude_mask() & !u64::from(TF32_STEP - 1));
    x.is_nan().select(nan, finish(bits & !(TF32_STEP - 1)))
}

/// See [`Core::Stochastic`].
pub(super) fn stochastic(x: Float, random: Int, to: Encoding) -> Int {
    let dropped = F32.fraction_bits() - to.fraction_bits;
    let rounded = |bits: Int| (bits + (random & ((1 << dropped) - 1))) >> dropped;
    if to.bias() == F32.max_exponent() {
        return x.is_nan().select(random.literal(to.nan()), rounded(x.bits()));
    }
    let (magnitude, min_exponent) = (x.magnitude_bits(), 1 - to.bias());
    let subnormal = x.abs().exact_mul(2f64.powi(F32.fraction_bits() - min_exponent));
    let rebiased = magnitude.ge(F32.power_of_two(min_exponent)).select(
        magnitude - F32.power_of_two(-to.bias()),
        subnormal.to_int(Type::U32, Rounding::Zero, NanTo::Zero),
    );
    to.signed_as(x, rounded(rebiased).min(to.highest()))
}

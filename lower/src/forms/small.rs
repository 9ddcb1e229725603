//! Conversions to and from the floats of 4 and 6 bits, where every code is a number, and the scales
//! that go with them.

use imf_ir::Format::{BF16, F32};
use imf_ir::build::{Float, Handle, Int, compute};
use imf_ir::{Core, Form, Instruction, Layout, Modifiers, Narrow, Rounding, Target, Type};

use super::encoding::Encoding;

const HALVES: Layout = Layout::Pair(Narrow::F16);

/// Rounds by adding a power of two whose last place is the result's. The sum's low bits then count
/// the steps from zero, and the binades below are added to them beforehand.
pub(super) fn narrow(x: Float, to: Encoding) -> Int {
    let (dropped, min_normal) =
        (F32.fraction_bits() - to.fraction_bits, F32.power_of_two(1 - to.bias()));
    // As integers, NaNs are above the highest number too.
    let largest = (to.highest() << dropped) + F32.power_of_two(-to.bias());
    let magnitude = x.magnitude_bits().min(largest);
    let binade = (magnitude & F32.infinity()).max(min_normal);
    let offset = ((dropped as u64) << F32.fraction_bits()) - (min_normal >> dropped);
    let shifter = (binade + (binade >> dropped) + offset).as_float(F32);
    let code = (magnitude.as_float(F32) + shifter).bits() & to.highest();
    x.is_nan().select(code, code | (x.bits() >> (32 - to.bits)) & to.sign_mask())
}

/// A pair as two `F16`. With its fields moved into place, each is too small by the difference of the
/// biases.
pub(super) fn widen(form: Form, pair: Int, target: &dyn Target) -> Int {
    let (from, half) = (Encoding::of(form.from), Encoding::of(HALVES));
    let both = |bits: u64| bits << 16 | bits;
    let stride = form.from.lane_bits();
    let spread = pair & ((1 << stride) - 1) | (pair >> stride) << 16;
    let moved = (spread & both(from.highest())) << (half.fraction_bits - from.fraction_bits);
    let signs = (spread & both(from.sign_mask())) << (half.bits - from.bits);
    let gap = half.bias() - from.bias();
    let modifiers = Modifiers::default();
    let fma = Form { core: Core::Fma(Rounding::Nearest), modifiers, from: HALVES, to: HALVES }.op();
    let magnitudes = if target.has(Instruction::uniform(fma, Type::U32)) {
        let factors = both(((gap + half.bias()) as u64) << half.fraction_bits);
        compute(fma, Type::U32, &[moved, moved.literal(factors), moved.literal(0)].map(Int::any))
            .int()
    } else {
        // An `F32` with the same fields is scaled alike.
        let shift = F32.fraction_bits() - half.fraction_bits;
        let scaled = |lane: Int| (lane << shift).as_float(F32).exact_mul(2f64.powi(gap)).bits();
        scaled(moved & 0xffff) >> shift | scaled(moved >> 16) << (16 - shift)
    };
    if form.modifiers.relu { magnitudes & !(signs - (signs >> 15)) } else { magnitudes | signs }
}

/// The exponent field, after a carry if it rounds up. The least scale is a subnormal `F32`.
pub(super) fn to_scale(x: Float, rounding: Rounding, satfinite: bool) -> Int {
    let magnitude = x.magnitude_bits();
    let raised = match rounding {
        Rounding::Up => {
            magnitude.gt(F32.fraction_mask().div_ceil(2)).select(magnitude + F32.fraction_mask(), 0)
        }
        _ => magnitude,
    };
    let field = raised >> F32.fraction_bits();
    match (satfinite, rounding) {
        (true, _) => x.is_nan().select(field.literal(255), field.min(254)),
        (false, Rounding::Up) => field.min(255),
        (false, _) => field,
    }
}

/// A scale as a `BF16`, in which the least is subnormal.
pub(super) fn from_scale(code: Int) -> Int {
    let power = (code << BF16.fraction_bits()).max(1 << (BF16.fraction_bits() - 1));
    code.eq(255).select(code.literal(BF16.magnitude_mask()), power)
}

//! One or two 16-bit floats in a word, the first in the lower half.

use imf_ir::Format::{self, F16, F32};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle, Int, branch, compute, has_fine_seeds};
use imf_ir::{Core, Form, Layout, Modifiers, Narrow, Type};

/// Both lanes of a pair.
pub(crate) fn split(pair: Int, format: Format) -> [Float; 2] {
    [pair, pair >> 16].map(|bits| bits.as_float(format))
}

/// The `F32` values rounded to the format.
pub(crate) fn rounded(values: &[Float], format: Format) -> Int {
    let bits = |value: Float| value.convert(format, Nearest).bits();
    match *values {
        [first, second] => {
            let apart = || bits(first) | bits(second) << 16;
            branch(has_fine_seeds(), || rounded_together(values, format), apart)
        }
        _ => bits(values[0]),
    }
}

/// The same by one instruction of NVIDIA's. Unlike that for a single value, it does not occupy the
/// unit that makes seeds.
pub(super) fn rounded_together(values: &[Float], format: Format) -> Int {
    let to = Layout::Pair(if format == F16 { Narrow::F16 } else { Narrow::BF16 });
    let (core, modifiers) = (Core::Convert(Nearest), Modifiers::default());
    let convert = Form { core, modifiers, from: Layout::Float(F32), to };
    let upper = values.get(1).copied().unwrap_or(Float::new(F32, 0.0));
    compute(convert.op(), Type::U32, &[upper.any(), values[0].any()]).int()
}

//! The kernel that measures an f32 function against an f64 one, on the inputs of a sweep.

use std::f64::consts::FRAC_2_PI;

use imf_catalogue::{Accuracy, Definition, Envelope};
use imf_ir::Format::{F32, F64};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{self, Any, Bool, Float, Handle, Int, repeat, thread_index};
use imf_ir::{Function, Linkage, Op, Type};

use super::{Callee, buffer};
use crate::inputs::Domain;

/// The threads of a launch. Each takes every so-manyth input.
pub(crate) const THREADS: u32 = 1 << 18;

/// What a thread writes: the bits of its largest finite error as an f32, that input's index, how
/// many results were wrong in kind, and the index of the last of those.
pub(crate) type Finding = [u32; 4];

/// `(first index, rounds, a finding for each thread)`. `reference` takes and gives f64 values.
pub(crate) fn kernel(
    name: &str,
    callee: &Callee,
    reference: impl Fn(&[Any]) -> Vec<Any>,
) -> Function {
    let domain = Domain::of(callee.definition);
    let parameters = [Type::U32, Type::U32, buffer(Type::U32)];
    build::function(name, Linkage::Kernel, &parameters, |parameters| {
        let (first, rounds, thread) = (parameters[0].int(), parameters[1].int(), thread_index());
        let zero = Int::new(Type::U32, 0);
        let found = repeat(rounds, vec![zero; 4], |round, found| {
            let index = first + round * THREADS + thread;
            let inputs = domain.swept(index);
            let widened = Vec::from_iter(inputs.iter().map(|&input| match input.ty() {
                Type::Float(_) => input.float().widen(F64).any(),
                _ => input,
            }));
            let least = amplitude(callee.definition, &widened);
            let pairs = callee.call_on(&inputs).into_iter().zip(reference(&widened));
            let (error, is_wrong) = pairs
                .map(|(result, value)| error(result.float().widen(F64), value.float(), least))
                .reduce(|a, b| (a.0.max(b.0), a.1 | b.1))
                .expect("a result");
            // CUDA's norms read one value even of none.
            let counts = match callee.definition.symbol.signature.array() {
                Some(_) => inputs[0].int().gt(0),
                None => Bool::new(true),
            };
            let (is_worse, is_wrong) = (counts & !is_wrong & error.gt(found[0]), counts & is_wrong);
            vec![
                is_worse.select(error, found[0]),
                is_worse.select(index, found[1]),
                found[2] + is_wrong.to_int(Type::U32),
                is_wrong.select(index, found[3]),
            ]
        });
        let findings = parameters[2].pointer().offset(thread * 4);
        found.into_iter().zip(0u32..).for_each(|(word, place)| findings.offset(place).store(word));
    })
}

/// The least magnitude in whose ULP the error is counted.
fn amplitude(definition: &Definition, arguments: &[Any]) -> Float {
    let zero = Float::new(F64, 0.0);
    let x = || arguments[arguments.len() - 1].float();
    let decaying = || (zero.literal(FRAC_2_PI) / x().abs()).sqrt().min(0.5);
    match definition.accuracy {
        Accuracy::Envelope(Envelope { relative_up_to, .. }) => {
            x().abs().gt(relative_up_to).select(decaying(), zero)
        }
        _ if definition.has_order => {
            let order = arguments[0].int().to_float(F64, Nearest);
            x().abs().gt(order.abs()).select(decaying(), zero)
        }
        _ => zero,
    }
}

/// The bits of the distance in ULP of f32, with 2^128 for an overflow; and whether the result is
/// wrong in kind: a NaN or not, finite in place of an infinity, or a zero of the wrong sign.
fn error(result: Float, value: Float, amplitude: Float) -> (Int, Bool) {
    let value = value.unary(Op::Fence);
    let sign_counts = amplitude.eq(0.0) & (result.eq(0.0) | value.eq(0.0));
    let is_wrong = (result.is_nan() ^ value.is_nan())
        | (value.abs().eq(f64::INFINITY) & !result.eq(value))
        | (sign_counts & !value.is_nan() & (result.is_sign_negative() ^ value.is_sign_negative()));
    let top = 2f64.powi(128);
    // These also take every NaN to the same number.
    let limited = |x: Float| x.min(top).max(-top);
    let size = value.abs().max(amplitude).max(F32.min_normal()).min(top / 2.0);
    let inverse_ulp = Float::new(F64, 2f64.powi(F32.fraction_bits())).bits()
        + Float::new(F64, 1.0).bits()
        - (size.bits() & F64.infinity());
    let error = (limited(result) - limited(value)).abs() * inverse_ulp.as_float(F64);
    (error.convert(F32, Nearest).bits(), is_wrong)
}

//! Holds a whole call of a `fast` function to its bound.

use imf_abi::Kind;
use imf_catalogue::{Bound, Definition, type_of};
use imf_ir::build::{self, Any, Bool};
use imf_ir::eval::Evaluator;
use imf_ir::{Format, Linkage, Module, Plain, Type};

/// As IR: whether every lane of `results` is within `bound`, and none is a signalling NaN.
pub fn is_within_bound(
    definition: &Definition,
    bound: Bound,
    inputs: &[Any],
    results: &[Any],
) -> Bool {
    let is_pair = definition.symbol.signature.returns == Some(Kind::F16x2);
    let is_admitted = |shift: u32| {
        let lane = |x: &Any| {
            if is_pair { (x.int() >> shift).as_float(Format::F16) } else { x.float() }
        };
        let values = Vec::from_iter(inputs.iter().chain(results).map(lane));
        let (&last, earlier) = values.split_last().expect("a result");
        values[inputs.len()..].iter().fold((bound.admits)(earlier, last), |admitted, result| {
            let (magnitude, format) = (result.magnitude_bits(), result.format());
            admitted & (magnitude.le(format.infinity()) | magnitude.ge(format.quiet_nan()))
        })
    };
    if is_pair { is_admitted(0) & is_admitted(16) } else { is_admitted(0) }
}

/// The same on the CPU: 1 or 0, from the bits of the arguments and then of the results.
pub(crate) fn judge(definition: &Definition, bound: Bound) -> Evaluator {
    let signature = &definition.symbol.signature;
    let (arguments, results) = (signature.arguments(), signature.results());
    let types = Vec::from_iter(arguments.iter().chain(&results).copied().map(type_of));
    let function = build::function("judge", Linkage::Internal, &types, |values| {
        let (inputs, results) = values.split_at(arguments.len());
        is_within_bound(definition, bound, inputs, results).to_int(Type::U32)
    });
    let module = Module::from_iter([imf_lower::lower(&function, &Plain)]).validate();
    Evaluator::new(&module.expect("a bound is valid"), "judge").expect("a bound calls nothing")
}

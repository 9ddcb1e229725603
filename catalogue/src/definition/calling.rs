//! How a body meets its C signature.
//!
//! A body takes the inputs. It gives the return value, scalar by scalar, and then what is stored
//! through each output pointer.

use imf_abi::{Parameter, Signature};
use imf_ir::build::{self, Any, Pointer};
use imf_ir::{Function, Linkage, Space, Type};

use super::types::{passed_as, type_of};

/// The types of all parameters, with pointers into `space`.
pub(super) fn parameter_types(signature: &Signature, space: Space) -> Vec<Type> {
    signature.parameters.iter().map(|&parameter| passed_as(parameter, space)).collect()
}

/// The types of those that a body takes.
pub(super) fn input_types(signature: &Signature, space: Space) -> Vec<Type> {
    let types = |(parameter, _)| match parameter {
        Parameter::Fragment(kind, length) => vec![type_of(kind); length.into()],
        _ => vec![passed_as(parameter, space)],
    };
    signature.inputs().flat_map(types).collect()
}

/// Where each value behind a pointer lies.
fn places((parameter, pointer): (Parameter, Any)) -> impl Iterator<Item = Pointer> {
    (0..u32::from(parameter.length())).map(move |i| pointer.pointer().offset(i))
}

/// `body` as a function that C calls.
pub(super) fn exported(
    name: &str,
    signature: &Signature,
    space: Space,
    body: impl Fn(&[Any]) -> Vec<Any>,
) -> Function {
    build::function(name, Linkage::Export, &parameter_types(signature, space), |arguments| {
        let those = |is_meant: fn(Parameter) -> bool| {
            let all = signature.parameters.iter().copied().zip(arguments.iter().copied());
            all.filter(move |it| is_meant(it.0))
        };
        let inputs = those(Parameter::is_input).flat_map(|input| match input.0 {
            Parameter::Fragment(..) => places(input).map(Pointer::load).collect(),
            _ => vec![input.1],
        });
        let mut results = body(&Vec::from_iter(inputs));
        let outputs = Vec::from_iter(those(Parameter::is_output).flat_map(places));
        let stored = results.split_off(results.len() - outputs.len());
        outputs.iter().zip(stored).for_each(|(to, value)| to.store(value));
        results
    })
}

//! How a body meets its C signature.
//!
//! A body takes the inputs. It gives the return value, scalar by scalar, and then what is stored
//! through each output pointer.

use imf_abi::{Parameter, Signature};
use imf_ir::build::{self, Any};
use imf_ir::{Function, Linkage, Space, Type};

use super::types::passed_as;

/// The types of all parameters, with pointers into `space`.
pub(super) fn parameter_types(signature: &Signature, space: Space) -> Vec<Type> {
    signature.parameters.iter().map(|&parameter| passed_as(parameter, space)).collect()
}

/// The types of those that a body takes.
pub(super) fn input_types(signature: &Signature, space: Space) -> Vec<Type> {
    signature.inputs().map(|(parameter, _)| passed_as(parameter, space)).collect()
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
            let all = signature.parameters.iter().zip(arguments);
            Vec::from_iter(all.filter(|it| is_meant(*it.0)).map(|it| *it.1))
        };
        let outputs = those(|parameter| matches!(parameter, Parameter::Out(_)));
        let mut results = body(&those(Parameter::is_input));
        let stored = results.split_off(results.len() - outputs.len());
        outputs.iter().zip(stored).for_each(|(to, value)| to.pointer().store(value));
        results
    })
}

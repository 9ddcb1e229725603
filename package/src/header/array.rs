//! The array functions of `imf.c`, each of which makes many calls of one function.

use imf_abi::{Kind, Parameter};
use imf_c_backend::host::{ARRAY_PRELUDE, Kernel, Vectors};
use imf_catalogue::Definition;
use imf_ir::Space;
use rayon::prelude::*;

use super::spelling::{c_type, listed};
use crate::link::validated;

pub(super) fn declarations(definitions: &[&Definition]) -> String {
    definitions.iter().map(|definition| prototype(definition) + ";\n").collect()
}

pub(super) fn definitions(definitions: &[&Definition]) -> String {
    let one = |definition: &&Definition| match definition.symbol.signature.array() {
        Some(_) => of_arrays(definition),
        None => of_columns(definition),
    };
    ARRAY_PRELUDE.to_owned() + &definitions.par_iter().map(one).collect::<String>()
}

/// The type of each column's elements: the inputs, then the outputs.
fn columns(definition: &Definition) -> Vec<(&'static str, Kind)> {
    let signature = &definition.symbol.signature;
    let inputs = signature.array().map_or_else(|| signature.arguments(), |kind| vec![kind]);
    let outputs = signature.results().into_iter().map(|kind| ("", kind));
    inputs.into_iter().map(|kind| ("const ", kind)).chain(outputs).collect()
}

/// A function that takes an array has one count for all calls, and their arrays end to end.
fn prototype(definition: &Definition) -> String {
    let count = if definition.symbol.signature.array().is_some() { " int count," } else { "" };
    let pointer = |((qualifier, kind), name)| format!("{qualifier}{} *{name}", c_type(kind));
    let pointers = listed(columns(definition).into_iter().zip('a'..).map(pointer));
    format!("void {}_array(size_t n,{count} {pointers})", definition.symbol.primary_name())
}

fn of_arrays(definition: &Definition) -> String {
    format!(
        "\n{} {{\n  size_t step = count > 0 ? (size_t)count : 0;\n  \
         for (size_t i = 0; i < n; i++) b[i] = {}(count, a + i * step);\n}}\n",
        prototype(definition),
        definition.symbol.primary_name()
    )
}

/// Hands an `imf_array` and the columns to `imf_map`.
fn of_columns(definition: &Definition) -> String {
    let (name, columns) = (&definition.symbol.name, columns(definition));
    let mut lowered = imf_lower::lower(&definition.by_value(Space::Generic), &Vectors);
    lowered.name = format!("kernel_{name}");
    let (text, kernels, lane_bytes) = match Kernel::of(&validated([lowered]).functions[0]) {
        Some(it) => (it.text, format!("IMF_KERNELS_OF(kernel_{name})"), it.lane_bytes),
        None => (String::new(), "{0, 0}".into(), 0),
    };
    format!(
        "\n{text}static void imf_each_{name}(size_t i, size_t n, void *const *c) {{\n  \
         for (; i < n; i++) {};\n}}\n{} {{\n  \
         static const imf_array array = {{imf_each_{name}, {kernels}, {lane_bytes}, {}, {{{}}}}};\n  \
         void *const columns[] = {{{}}};\n  imf_map(&array, n, columns);\n}}\n",
        call(definition),
        prototype(definition),
        definition.symbol.signature.arguments().len(),
        listed(columns.iter().map(|(_, kind)| (kind.bits() / 8).to_string())),
        listed(('a'..).take(columns.len()).map(|name| format!("(void *){name}"))),
    )
}

/// Call `i` of the scalar function, on the columns `c`.
fn call(definition: &Definition) -> String {
    let (signature, columns) = (&definition.symbol.signature, columns(definition));
    let mut cells = (columns.iter().enumerate())
        .map(|(place, (_, kind))| format!("(({} *)c[{place}])[i]", c_type(*kind)));
    let inputs = Vec::from_iter(cells.by_ref().take(signature.arguments().len()));
    let result = signature.returns.and_then(|_| cells.next()).map(|cell| cell + " = ");
    let mut inputs = inputs.into_iter();
    let arguments = signature.parameters.iter().filter_map(|parameter| match parameter {
        Parameter::In(_) => inputs.next(),
        Parameter::Tag => Some("\"\"".into()),
        _ => cells.next().map(|cell| format!("&{cell}")),
    });
    let name = definition.symbol.primary_name();
    format!("{}{name}({})", result.unwrap_or_default(), listed(arguments))
}

//! Kernels that ask for a size of sub-group, for which a runtime may lack a built-in.

use std::collections::HashSet;

use imf_abi::Kind;
use imf_catalogue::{Accuracy, Definition, HostFunction, definitions};
use imf_conformance::inputs::Domain;
use imf_device_tests::Platform;
use imf_needs::needs;
use imf_package::{Language, declarations};
use imf_runtime::{Argument, GROUP, Unit, open};
use rayon::prelude::*;

use crate::compilers::{bytes, is_same, words};

const ROWS: usize = GROUP as usize;
/// The columns of one function: its arguments, and last its result.
const COLUMNS: usize = 5;

/// The shortest functions that between them have every instruction of `imf.spv` and its siblings.
fn covering() -> Vec<&'static Definition> {
    let instructions = |definition: &'static Definition| {
        let library = Language::Spirv.library(&[definition]);
        (Vec::from_iter(library.functions[0].instructions()), definition)
    };
    let takes_values = |it: &&Definition| {
        let signature = &it.symbol.signature;
        !signature.has_pointers() && (1..COLUMNS).contains(&signature.arguments().len())
    };
    let mut all: Vec<_> = definitions().par_iter().filter(takes_values).map(instructions).collect();
    all.sort_by_key(|(instructions, _)| instructions.len());
    let mut seen = HashSet::new();
    all.retain(|(instructions, _)| instructions.iter().filter(|&&it| seen.insert(it)).count() > 0);
    all.into_iter().map(|(_, definition)| definition).collect()
}

fn call(index: usize, Definition { symbol, .. }: &Definition) -> String {
    let cell = |column: usize, kind: Kind| {
        let ty = if kind == Kind::F16 { "half" } else { kind.c_type() };
        let ty = ty.replace("long long", "long").replace("bool", "uchar");
        format!("*(global {ty} *)(row + {})", (index * COLUMNS + column) * ROWS)
    };
    let arguments = symbol.signature.arguments().into_iter().enumerate();
    let arguments = Vec::from_iter(arguments.map(|(column, kind)| cell(column, kind))).join(", ");
    let result = cell(COLUMNS - 1, symbol.signature.returns.unwrap());
    format!("{result} = {}({arguments});\n", symbol.primary_name())
}

#[needs("intel-opencl")]
#[test]
fn every_instruction_runs_in_sub_groups_of_every_size() {
    let functions = covering();
    let (mut table, mut expected) = (vec![0; functions.len() * COLUMNS * ROWS], Vec::new());
    for (definition, columns) in functions.iter().zip(table.chunks_mut(COLUMNS * ROWS)) {
        let inputs = Domain::of(definition).sample(ROWS).head(ROWS);
        let flat = inputs.columns.concat();
        columns[..flat.len()].copy_from_slice(&flat);
        expected.push(inputs.through(&HostFunction::new(definition), 1).unwrap().columns.remove(0));
    }
    let library = Unit::Spirv(Language::Spirv.bytes(&Language::Spirv.library(&functions)));
    let calls = String::from_iter(functions.iter().enumerate().map(|(i, it)| call(i, it)));
    let mut device = open(&Platform::IntelCpu.info()).unwrap();
    for size in [4, 8, 16, 32, 64] {
        let kernel = format!(
            "{}__attribute__((intel_reqd_sub_group_size({size})))
             kernel void k(global ulong *all) {{ global ulong *row = all + get_global_id(0); {calls} }}",
            declarations(&functions)
        );
        let program = device.load(&[Unit::OpenClC(kernel), library.clone()]).unwrap();
        let mut bytes = bytes(&table);
        let buffer = device.upload(&bytes).unwrap();
        device.launch(program, "k", GROUP, &[Argument::Buffer(buffer)]).unwrap();
        device.download(buffer, &mut bytes).unwrap();
        let results = bytes.chunks(8 * ROWS).skip(COLUMNS - 1).step_by(COLUMNS);
        for ((definition, expected), results) in functions.iter().zip(&expected).zip(results) {
            let kind = definition.symbol.signature.returns.unwrap();
            let is_free = matches!(definition.accuracy, Accuracy::Fast(_));
            let agrees = |(&a, b): (&u64, u64)| is_free || is_same(kind, a, b);
            let name = &definition.symbol.name;
            assert!(
                expected.iter().zip(words(results)).all(agrees),
                "{name} in sub-groups of {size}"
            );
        }
    }
}

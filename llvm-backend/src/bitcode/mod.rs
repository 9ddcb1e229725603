//! The printer of LLVM 7's bitcode.
//!
//! Below sm_100 nvcc reads no later format: it aborts on a newer attribute, and silently drops
//! newer inline assembly. The codes are those of LLVM's "Bitcode File Format" and `LLVMBitCodes.h`.

mod function;
mod numbering;
mod stream;

use numbering::Numbering;
use stream::{Stream, characters, sign_last};

use crate::syntax::{Datum, Keyword, Operand, Ty, Value, signed};
use crate::{Facts, Module};

/// The ids of blocks.
mod block {
    pub const MODULE: u64 = 8;
    pub const ATTRIBUTE_LISTS: u64 = 9;
    pub const ATTRIBUTE_GROUPS: u64 = 10;
    pub const CONSTANTS: u64 = 11;
    pub const FUNCTION: u64 = 12;
    pub const IDENTIFICATION: u64 = 13;
    pub const METADATA: u64 = 15;
    pub const ATTACHMENTS: u64 = 16;
    pub const TYPES: u64 = 17;
    pub const METADATA_KINDS: u64 = 22;
    pub const NAMES: u64 = 23;
}

/// This file's number for `!prof`.
const PROFILE: u64 = 0;

pub(crate) fn write(module: &Module) -> Vec<u8> {
    const PRODUCER: u64 = 1;
    const EPOCH: u64 = 2;
    const VERSION: u64 = 1;
    const KIND: u64 = 6;
    const BLOB: u64 = 1;

    let (mut out, numbers, mut names) = (Stream::new(), &Numbering::of(module), String::new());
    out.block(block::IDENTIFICATION, |out| {
        out.record(PRODUCER, &characters("imf"));
        out.record(EPOCH, &[0]);
    });
    out.block(block::MODULE, |out| {
        // Operands are relative, and names are in a block of their own.
        out.record(VERSION, &[2]);
        attributes(out, numbers);
        out.block(block::TYPES, |out| types(out, numbers));
        globals(out, module, numbers, &mut names);
        out.block(block::CONSTANTS, |out| constants(out, numbers));
        out.block(block::METADATA_KINDS, |out| {
            out.record(KIND, &[vec![PROFILE], characters("prof")].concat());
        });
        out.block(block::METADATA, |out| metadata(out, module, numbers));
        for defined in module.functions.iter().filter(|function| !function.blocks.is_empty()) {
            out.block(block::FUNCTION, |out| function::write(out, defined, numbers));
        }
    });
    out.block(block::NAMES, |out| out.blob(BLOB, names.as_bytes()));
    out.finish()
}

/// Both groups and lists count from 1.
fn attributes(out: &mut Stream, Numbering { groups, lists, .. }: &Numbering) {
    const LIST: u64 = 2;
    const GROUP: u64 = 3;
    const WITHOUT_VALUE: u64 = 0;
    out.block(block::ATTRIBUTE_GROUPS, |out| {
        for (number, (place, attributes)) in (1..).zip(&groups.items) {
            let attributes = attributes.iter().flat_map(|&Keyword(_, code)| [WITHOUT_VALUE, code]);
            out.record(GROUP, &Vec::from_iter([number, *place].into_iter().chain(attributes)));
        }
    });
    out.block(block::ATTRIBUTE_LISTS, |out| {
        for list in &lists.items[1..] {
            out.record(LIST, &Vec::from_iter(list.iter().map(|group| groups.number(group) + 1)));
        }
    });
}

fn types(out: &mut Stream, numbers: &Numbering) {
    const COUNT: u64 = 1;
    const NOT_VARIADIC: u64 = 0;
    out.record(COUNT, &[numbers.types.items.len() as u64]);
    for ty in &numbers.types.items {
        match ty {
            Ty::Void => out.record(2, &[]),
            Ty::Float => out.record(3, &[]),
            Ty::Double => out.record(4, &[]),
            Ty::Int(bits) => out.record(7, &[(*bits).into()]),
            Ty::Pointer(pointee, space) => out.record(8, &[numbers.ty(pointee), (*space).into()]),
            Ty::Half => out.record(10, &[]),
            Ty::Array(length, element) => out.record(11, &[*length as u64, numbers.ty(element)]),
            Ty::Function(signature) => {
                let slots = signature.slots().map(|slot| numbers.ty(&slot.ty));
                out.record(21, &Vec::from_iter([NOT_VARIADIC].into_iter().chain(slots)));
            }
        }
    }
}

/// Appends each global's name to `names`.
fn globals(out: &mut Stream, module: &Module, numbers: &Numbering, names: &mut String) {
    const TRIPLE: u64 = 2;
    const LAYOUT: u64 = 3;
    const SECTION: u64 = 5;
    const VARIABLE: u64 = 7;
    const FUNCTION: u64 = 8;
    const TYPE_IS_OF_VALUE: u64 = 2;

    let Facts { layout, triple, .. } = module.flavour.facts();
    out.record(TRIPLE, &characters(triple));
    out.record(LAYOUT, &characters(layout));
    let mut place = |name: &str| {
        *names += name;
        [names.len() - name.len(), name.len()].map(|number| number as u64)
    };
    let mut sections = 0;
    for variable in &module.variables {
        let section = variable.section.map_or(0, |name| {
            out.record(SECTION, &characters(name));
            sections += 1;
            sections
        });
        let fields = [
            numbers.ty(&variable.value.ty),
            u64::from(variable.space) << 2 | TYPE_IS_OF_VALUE | u64::from(variable.is_constant),
            numbers.values.number(&variable.value) + 1,
            variable.linkage.1,
            variable.alignment.map_or(0, alignment),
            section,
        ];
        out.record(VARIABLE, &[&place(&variable.name)[..], &fields].concat());
    }
    for function in &module.functions {
        let fields = [
            numbers.ty(function.address().ty.pointee()),
            code(function.signature.convention),
            function.blocks.is_empty().into(),
            code(function.linkage),
            numbers.attributes(&function.signature, function.promise),
        ];
        // No alignment, section or visibility.
        out.record(FUNCTION, &[&place(&function.name)[..], &fields, &[0; 3]].concat());
    }
}

fn constants(out: &mut Stream, numbers: &Numbering) {
    const SET_TYPE: u64 = 1;
    const INTEGER: u64 = 4;
    const FLOAT: u64 = 6;
    const AGGREGATE: u64 = 7;
    const CAST: u64 = 11;
    const ASSEMBLY: u64 = 23;
    const NO_SIDE_EFFECTS: u64 = 0;

    let number = |operand| numbers.values.number(operand);
    let counted = |text: &str| [vec![text.len() as u64], characters(text)].concat();
    for Operand { ty, value } in &numbers.values.items {
        let (code, fields) = match (value, ty) {
            (Value::Global(_) | Value::Local(_), _) => continue,
            (Value::Bits(bits), Ty::Int(_)) => (INTEGER, vec![sign_last(signed(ty, *bits))]),
            (Value::Bits(bits), _) => (FLOAT, vec![*bits]),
            (Value::Array(elements), _) => (AGGREGATE, elements.iter().map(number).collect()),
            (Value::Cast(cast, from), _) => {
                (CAST, vec![cast.1, numbers.ty(&from.ty), number(from)])
            }
            (Value::Assembly(text, constraints), _) => {
                (ASSEMBLY, [vec![NO_SIDE_EFFECTS], counted(text), counted(constraints)].concat())
            }
        };
        out.record(SET_TYPE, &[numbers.ty(ty)]);
        out.record(code, &fields);
    }
}

/// The nodes come first, and so keep the numbers that they have in text. Their items follow.
fn metadata(out: &mut Stream, Module { metadata, .. }: &Module, numbers: &Numbering) {
    const TEXT: u64 = 1;
    const VALUE: u64 = 2;
    const NODE: u64 = 3;
    const NAME: u64 = 4;
    const NAMED_NODE: u64 = 10;

    // A node counts its items from 1.
    let mut items = metadata.len() as u64 + 1..;
    for (_, node) in metadata {
        out.record(NODE, &Vec::from_iter(items.by_ref().take(node.len())));
    }
    for datum in metadata.iter().flat_map(|(_, node)| node) {
        match datum {
            Datum::Text(text) => out.record(TEXT, &characters(text)),
            Datum::Constant(it) => {
                out.record(VALUE, &[numbers.ty(&it.ty), numbers.values.number(it)]);
            }
        }
    }
    for (number, (name, _)) in (0..).zip(metadata) {
        if let Some(name) = name {
            out.record(NAME, &characters(name));
            out.record(NAMED_NODE, &[number]);
        }
    }
}

/// The default has the code 0.
fn code(keyword: Option<Keyword>) -> u64 {
    keyword.map_or(0, |keyword| keyword.1)
}

fn alignment(bytes: u32) -> u64 {
    (bytes.ilog2() + 1).into()
}

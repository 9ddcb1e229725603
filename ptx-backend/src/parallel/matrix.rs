//! The `wmma` instructions. PTX has their layout in the mnemonic, so each variant stands under a
//! predicate, and `ptxas` keeps only one where the choice is a constant.

use imf_abi::SEED_REGISTER;
use imf_ir::Type;
use imf_ir::matrix::{Cell, Fragment, Matrix, Product};

use crate::spelling::{register_type, space};

type Operands<'a> = &'a [(String, Type)];

pub(super) fn instruction(matrix: Matrix, outputs: Operands, inputs: Operands) -> String {
    let (job, fragment, operands) = match matrix {
        Matrix::Multiply(product) => return multiply(product, outputs, inputs),
        Matrix::Load(it) => {
            let job = format!("load.{:?}", it.role).to_lowercase();
            (job, it, format!("{}, [{}]", vector(outputs), inputs[0].0))
        }
        Matrix::Store(it) => {
            ("store.d".into(), it, format!("[{}], {}", inputs[0].0, vector(&inputs[3..])))
        }
    };
    let Fragment { shape: [m, n, k], cell, .. } = fragment;
    let (space, stride, by_columns) = (space(inputs[0].1), &inputs[1].0, &inputs[2].0);
    let access = |by_columns| {
        let layout = layout(by_columns);
        format!("wmma.{job}.sync.aligned.{layout}.m{m}n{n}k{k}{space}.{cell} {operands}, {stride};")
    };
    match fragment.only_layout() {
        Some(only) => access(only),
        None => format!("@{by_columns} {} @!{by_columns} {}", access(true), access(false)),
    }
}

/// The first word of the result passes through the register that tells an audit whose product it is.
fn multiply(product: Product, outputs: Operands, inputs: Operands) -> String {
    let Product { shape: [m, n, k], factors, addend, result, xors } = product;
    let (layouts, saturates) = (inputs[0].0.as_str(), &inputs[1].0);
    let (first, ty) = &outputs[0];
    let d = vector(&[&[(SEED_REGISTER.to_owned(), *ty)][..], &outputs[1..]].concat());
    let [a, b, c] = product.split(&inputs[2..]).map(vector);
    let job = match factors {
        Cell::B1 if xors => "mma.xor.popc",
        Cell::B1 => "mma.and.popc",
        _ => "mma",
    };
    let types = match factors {
        Cell::F16 => format!("{result}.{addend}"),
        _ => format!("{result}.{factors}.{factors}.{addend}"),
    };
    let variant = |choice: u32| {
        let (left, right) = (layout(choice & 2 != 0), layout(choice & 1 != 0));
        let limit = if choice & 4 != 0 { ".satfinite" } else { "" };
        format!(
            " setp.eq.u32 chosen, choice, {choice}; @chosen \
             wmma.{job}.sync.aligned.{left}.{right}.m{m}n{n}k{k}.{types}{limit} {d}, {a}, {b}, {c};"
        )
    };
    let (layouts, choices) = match factors {
        Cell::B1 => ("1", vec![1]),
        Cell::S4 | Cell::U4 => ("1", vec![1, 5]),
        Cell::S8 | Cell::U8 => (layouts, Vec::from_iter(0..8)),
        _ => (layouts, Vec::from_iter(0..4)),
    };
    let mut text = format!("mov.b32 choice, {layouts};");
    if choices.contains(&5) {
        text += &format!(" @{saturates} or.b32 choice, choice, 4;");
    }
    text.extend(choices.into_iter().map(variant));
    let class = register_type(*ty);
    format!(
        "{{ .reg .pred chosen; .reg .b32 choice; .reg .{class} {SEED_REGISTER}; {text} \
         mov.{class} {first}, {SEED_REGISTER}; }}"
    )
}

fn layout(by_columns: bool) -> &'static str {
    if by_columns { "col" } else { "row" }
}

fn vector(words: Operands) -> String {
    format!("{{{}}}", Vec::from_iter(words.iter().map(|word| word.0.as_str())).join(", "))
}

//! The `wmma` instructions.
//!
//! PTX has the layout and `satf` in the mnemonic. A *choice* names one variant: it is the layout as
//! the IR counts it, plus 4 if the sum saturates.

use imf_abi::SEED_REGISTER;
use imf_ir::matrix::{Cell, Fragment, Matrix, Product};
use imf_ir::{Space, Type};

use crate::Inline;
use crate::spelling::{register_type, space};

type Operands<'a> = &'a [(String, Type)];

/// Every variant under a predicate. `ptxas` keeps only one where the choice is a constant.
pub(super) fn instruction(matrix: Matrix, outputs: Operands, inputs: Operands) -> String {
    let choices = choices(matrix);
    let (choose, operands) = match (matrix, inputs) {
        (Matrix::Multiply(product), [(layouts, _), (saturates, _), words @ ..]) => {
            let layouts = if product.factors.bits() < 8 { "1" } else { layouts };
            let mut choose = format!("mov.b32 choice, {layouts};");
            if choices.contains(&5) {
                choose += &format!(" @{saturates} or.b32 choice, choice, 4;");
            }
            (choose, words.to_vec())
        }
        (_, [pointer, stride, (by_columns, _), words @ ..]) => {
            let operands = [pointer].into_iter().chain(words).chain([stride]);
            (format!("selp.b32 choice, 1, 0, {by_columns};"), operands.cloned().collect())
        }
        _ => unreachable!("the validator checks the operands of {matrix}"),
    };
    let text = marked(matrix, outputs, |outputs| {
        let variant = |choice| variant(matrix, choice, outputs, &operands);
        let guarded =
            |&it: &u32| format!(" setp.eq.u32 chosen, choice, {it}; @chosen {}", variant(it));
        if let [only] = choices[..] { variant(only) } else { choices.iter().map(guarded).collect() }
    });
    format!("{{ .reg .pred chosen; .reg .b32 choice; {choose} {text} }}")
}

impl Inline {
    /// Each choice as an `asm` statement of that instruction alone, since nvcc unrolls a loop by the
    /// length of its statements. An access takes a pointer into `space`, any words and the stride; a
    /// product takes the words.
    pub fn variants(matrix: Matrix, space: Space) -> Vec<(u32, Self)> {
        let pointer =
            |it: Fragment| vec![Type::Pointer(space, it.cell.word().element().expect("a word"))];
        let (gives, takes) = match matrix {
            Matrix::Load(it) => (it.types(), [pointer(it), vec![Type::U32]].concat()),
            Matrix::Store(it) => (vec![], [pointer(it), it.types(), vec![Type::U32]].concat()),
            Matrix::Multiply(product) => {
                let [a, b, c, d] = product.fragments().map(Fragment::types);
                (d, [a, b, c].concat())
            }
        };
        let named = Vec::from_iter(
            gives.iter().chain(&takes).enumerate().map(|(i, &ty)| (format!("%{i}"), ty)),
        );
        let (outputs, operands) = named.split_at(gives.len());
        let letter = |ty: &Type| match *ty {
            Type::F32 => 'f',
            Type::F64 => 'd',
            Type::Pointer(..) => 'l',
            _ => 'r',
        };
        let inline = |choice| Self {
            lines: vec![marked(matrix, outputs, |outputs| {
                variant(matrix, choice, outputs, operands)
            })],
            outputs: gives.iter().map(letter).collect(),
            inputs: takes.iter().map(letter).collect(),
            tables: Vec::new(),
            touches_memory: !matches!(matrix, Matrix::Multiply(_)),
        };
        choices(matrix).into_iter().map(|choice| (choice, inline(choice))).collect()
    }
}

fn choices(matrix: Matrix) -> Vec<u32> {
    match matrix {
        Matrix::Load(it) | Matrix::Store(it) => {
            it.only_layout().map_or(vec![0, 1], |only| vec![only.into()])
        }
        Matrix::Multiply(product) => match product.factors {
            Cell::B1 => vec![1],
            Cell::S4 | Cell::U4 => vec![1, 5],
            Cell::S8 | Cell::U8 => (0..8).collect(),
            _ => (0..4).collect(),
        },
    }
}

/// The first word of a product passes through the register that tells an audit whose it is.
fn marked(matrix: Matrix, outputs: Operands, text: impl Fn(Operands) -> String) -> String {
    let (Matrix::Multiply(_), [(first, ty), rest @ ..]) = (matrix, outputs) else {
        return text(outputs);
    };
    let text = text(&[&[(SEED_REGISTER.to_owned(), *ty)][..], rest].concat());
    let class = register_type(*ty);
    format!("{{ .reg .{class} {SEED_REGISTER}; {text} mov.{class} {first}, {SEED_REGISTER}; }}")
}

fn variant(matrix: Matrix, choice: u32, outputs: Operands, operands: Operands) -> String {
    let ((first, ty), last) = (&operands[0], operands.len() - 1);
    let (job, Fragment { shape: [m, n, k], cell, .. }, moved) = match matrix {
        Matrix::Multiply(product) => return multiply(product, choice, outputs, operands),
        Matrix::Load(it) => {
            let job = format!("load.{:?}", it.role).to_lowercase();
            (job, it, format!("{}, [{first}]", vector(outputs)))
        }
        Matrix::Store(it) => {
            ("store.d".into(), it, format!("[{first}], {}", vector(&operands[1..last])))
        }
    };
    let (layout, space, stride) = (layout(choice), space(*ty), &operands[last].0);
    format!("wmma.{job}.sync.aligned.{layout}.m{m}n{n}k{k}{space}.{cell} {moved}, {stride};")
}

fn multiply(product: Product, choice: u32, outputs: Operands, words: Operands) -> String {
    let Product { shape: [m, n, k], factors, addend, result, xors } = product;
    let ([a, b, c], d) = (product.split(words).map(vector), vector(outputs));
    let job = match factors {
        Cell::B1 if xors => "mma.xor.popc",
        Cell::B1 => "mma.and.popc",
        _ => "mma",
    };
    let types = match factors {
        Cell::F16 => format!("{result}.{addend}"),
        _ => format!("{result}.{factors}.{factors}.{addend}"),
    };
    let (left, right) = (layout(choice >> 1), layout(choice));
    let limit = if choice & 4 != 0 { ".satfinite" } else { "" };
    format!(
        "wmma.{job}.sync.aligned.{left}.{right}.m{m}n{n}k{k}.{types}{limit} {d}, {a}, {b}, {c};"
    )
}

/// That of the lowest bit.
fn layout(choice: u32) -> &'static str {
    if choice & 1 == 1 { "col" } else { "row" }
}

fn vector(words: Operands) -> String {
    format!("{{{}}}", Vec::from_iter(words.iter().map(|word| word.0.as_str())).join(", "))
}

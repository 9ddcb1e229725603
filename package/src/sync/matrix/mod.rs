//! What the files of the matrix functions have beyond those of every group.

use imf_abi::Parameter;
use imf_catalogue::{Effect, Need};
use imf_ir::matrix::Matrix;
use imf_ir::{Parallel, Space};
use imf_ptx_backend::{Inline, Ptx};
use minijinja::{Value, context};

use super::spelling::spelling;
use crate::asm;
use crate::template::render;

/// The instructions where `imf-matrix.cuh` chooses them, and else the portable form.
pub(super) fn either_form(statements: impl Fn(Ptx) -> String) -> String {
    let [native, portable] = [Ptx::HOPPER, Ptx::OLDEST].map(statements);
    format!("#if IMF_MATRIX_INSTRUCTIONS\n{native}#else\n{portable}#endif\n")
}

/// A switch among the variants of the instruction, of which nvcc keeps one. `operands` are
/// the values of all parameters, of which the last only choose.
pub(super) fn instructions(one: &Effect, space: Space, operands: &[String]) -> String {
    let matrix = one.primary().parallel_effects().find_map(|(effect, _)| match effect {
        Parallel::Matrix(matrix) => Some(matrix),
        _ => None,
    });
    let matrix = matrix.expect("a matrix function");
    let variants = Inline::variants(matrix, space);
    let choice = match matrix {
        Matrix::Multiply(it) if matches!(it.factors.bits(), 4 | 8) => {
            "(layout & 3) + (satf ? 4 : 0)"
        }
        Matrix::Multiply(_) => "layout & 3",
        _ => "layout ? 1 : 0",
    };
    let cases = variants.iter().map(|(number, inline)| {
        let label =
            if *number == variants[0].0 { "default".into() } else { format!("case {number}") };
        let template = format!("\"{}\"", inline.lines[0]);
        let statement = asm::statement(inline, &template, operands.iter().cloned(), true);
        format!("  {label}:\n{statement}  break;\n")
    });
    format!("  switch ({choice}) {{\n{}  }}\n", String::from_iter(cases))
}

/// The part of `imf-matrix.h` that refuses what the instructions forbid.
pub(super) fn refusals(effects: &[&Effect]) -> String {
    filled(include_str!("refusals.h.in"), effects)
}

/// The text of `imf-wmma.h`.
pub(super) fn wmma(effects: &[&Effect]) -> String {
    filled(include_str!("imf-wmma.h.in"), effects)
}

fn filled(template: &str, effects: &[&Effect]) -> String {
    render(template, context! { functions => Vec::from_iter(effects.iter().map(|one| facts(one))) })
}

fn facts(one: &Effect) -> Value {
    let (symbol, signature) = (one.symbol, &one.symbol.signature);
    let tile = symbol.tile.expect("a matrix function");
    let is_fragment =
        |it: &&Parameter| matches!(it, Parameter::Fragment(..) | Parameter::OutFragment(..));
    let fragments = Vec::from_iter(signature.parameters.iter().filter(is_fragment));
    // Rows and columns start at multiples of 16 bytes, but some of 8-bit matrices are shorter.
    let alignment: u32 = if tile.bits == 8 && fragments[0].length() == 1 { 8 } else { 16 };
    let (first_layout, last_layout) = match (symbol.stem, symbol.mode, tile.bits) {
        (_, "a", ..8) => (0, 0),
        (_, _, ..8) => (1, 1),
        ("matrix_product", ..) => (0, 3),
        _ => (0, 1),
    };
    context! {
        name => symbol.primary_name(),
        job => symbol.stem,
        mode => symbol.mode,
        prototype => spelling(None).prototype(&symbol.primary_name(), signature),
        parameters => signature.names.join(", "),
        condition => Vec::from_iter(one.needs().iter().copied().map(Need::flag)).join(" && "),
        shape => tile.shape.map(|side| side.to_string()).join(", "),
        element => tile.element,
        words => Vec::from_iter(fragments.iter().map(|it| it.kind().c_type())),
        length => fragments[0].length(),
        alignment,
        multiple => alignment * 8 / u32::from(tile.bits),
        first_layout,
        last_layout,
    }
}

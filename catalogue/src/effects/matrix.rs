//! Loads, stores and products of the matrices that a warp holds.

use imf_abi::{Kind, Symbol, Tile};
use imf_ir::Parallel;
use imf_ir::build::{Any, Bool, Handle};
use imf_ir::matrix::{Cell, Fragment, Matrix, Product, Role};

use super::warp::in_warp;
use crate::definition::Effects;

pub(super) fn define(effects: &mut Effects) {
    for (mode, role, summary) in [
        ("a", Role::A, "loads the left factor, m × k"),
        ("b", Role::B, "loads the right factor, k × n"),
        ("c", Role::C, "loads an accumulator, m × n"),
    ] {
        effects.define(("matrix_load", mode), summary, move |symbol, arguments| {
            let by_columns = arguments[2].int().ne(0).any();
            run(Matrix::Load(fragment(symbol, role)), &[arguments[0], arguments[1], by_columns])
        });
    }
    effects.define(("matrix_store", "c"), "stores an accumulator", |symbol, arguments| {
        let [memory, ref words @ .., stride, layout] = *arguments else { unreachable!() };
        let place = [memory, stride, layout.int().ne(0).any()];
        run(Matrix::Store(fragment(symbol, Role::C)), &[&place[..], words].concat())
    });
    for (mode, summary) in [
        ("", "a·b + c, with the bits of Hopper's tensor cores"),
        ("and", "c plus the bits that a row of a and a column of b both have"),
        ("xor", "c plus the bits in which a row of a and a column of b differ"),
    ] {
        effects.define(("matrix_product", mode), summary, multiply);
    }
}

fn multiply(symbol: &Symbol, arguments: &[Any]) -> Vec<Any> {
    let Fragment { shape, cell: factors, .. } = fragment(symbol, Role::A);
    let accumulator = |parameter: usize| match symbol.signature.parameters[parameter].kind() {
        Kind::F32 => Cell::F32,
        _ if matches!(factors, Cell::F16 | Cell::F64) => factors,
        _ => Cell::S32,
    };
    let (result, addend, xors) = (accumulator(0), accumulator(3), symbol.mode == "xor");
    let (words, layout, saturates) = match *arguments {
        [ref words @ .., layout] if factors == Cell::B1 => (words, layout, Bool::new(false)),
        [ref words @ .., layout, satf] => (words, layout, satf.int().ne(0)),
        _ => unreachable!(),
    };
    let choices = [(layout.int().unsigned() & 3).any(), saturates.any()];
    let product = Product { shape, factors, addend, result, xors };
    run(Matrix::Multiply(product), &[&choices[..], words].concat())
}

fn fragment(symbol: &Symbol, role: Role) -> Fragment {
    let Tile { shape, element, .. } = symbol.tile.expect("a matrix function");
    Fragment { shape, role, cell: Cell::named(element).expect("a type of PTX") }
}

fn run(matrix: Matrix, arguments: &[Any]) -> Vec<Any> {
    in_warp(Parallel::Matrix(matrix), arguments)
}

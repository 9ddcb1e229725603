//! Loads, stores and products of the matrices that a warp holds.

use super::Table;
use crate::Kind::{self, F32, F64, I32, U32};
use crate::Parameter::{self, Fragment, In, InOut, OutFragment, Read};
use crate::Tile;

const STRIDE: (&str, Parameter) = ("stride", In(U32));
const LAYOUT: (&str, Parameter) = ("layout", In(I32));

pub(super) fn rows(table: &mut Table) {
    table.family("nvvm-matrix", &[]);
    for shape in [[16, 16, 16], [32, 8, 16], [8, 32, 16]] {
        let mut rows = Rows { table, prefix: "hmma", shape };
        rows.factors("f16", "");
        for result in ["f16", "f32"] {
            rows.load("c", result, &format!("_{result}"));
            rows.store(result);
            for addend in ["f16", "f32"] {
                rows.product(&format!("{result}{addend}"), "", ["f16", addend, result]);
            }
        }
        rows.prefix = "mma_bf16";
        rows.factors("bf16", "");
        rows.product("f32", "", ["bf16", "f32", "f32"]);
        rows.integers(["s8", "u8"]);
    }

    let mut rows = Rows { table, prefix: "mma_tf32", shape: [16, 16, 8] };
    rows.factors("tf32", "");
    rows.load("c", "f32", "");
    rows.product("f32", "", ["tf32", "f32", "f32"]);
    Rows { prefix: "mma", ..rows }.store("f32");

    let mut rows = Rows { table, prefix: "dmma", shape: [8, 8, 4] };
    rows.factors("f64", "");
    rows.load("c", "f64", "");
    rows.store("f64");
    rows.product("f64", "", ["f64"; 3]);

    Rows { table, prefix: "imma", shape: [8, 8, 32] }.integers(["s4", "u4"]);

    let mut rows = Rows { table, prefix: "bmma", shape: [8, 8, 128] };
    rows.factors("b1", "_b1");
    rows.load("c", "s32", "");
    rows.store("s32");
    for mode in ["and", "xor"] {
        rows.product(&format!("{mode}_popc_b1"), mode, ["b1", "s32", "s32"]);
    }
}

/// Adds the functions of one shape.
struct Rows<'a> {
    table: &'a mut Table,
    prefix: &'static str,
    shape: [u8; 3],
}

impl Rows<'_> {
    fn integers(&mut self, elements: [&'static str; 2]) {
        self.prefix = "imma";
        self.load("c", "s32", "");
        self.store("s32");
        for element in elements {
            self.factors(element, &format!("_{element}"));
            self.product(element, "", [element, "s32", "s32"]);
        }
    }

    fn factors(&mut self, element: &'static str, suffix: &str) {
        self.load("a", element, suffix);
        self.load("b", element, suffix);
    }

    fn load(&mut self, role: &'static str, element: &'static str, suffix: &str) {
        let (word, length) = self.words(role, element);
        let parameters =
            [("fragment", OutFragment(word, length)), ("memory", Read(word)), STRIDE, LAYOUT];
        self.add(&format!("ld_{role}{suffix}"), ("matrix_load", role), element, &parameters);
    }

    fn store(&mut self, element: &'static str) {
        let (word, length) = self.words("c", element);
        let parameters =
            [("memory", InOut(word)), ("fragment", Fragment(word, length)), STRIDE, LAYOUT];
        let ending = format!("st_c_{}", element.replace('s', "i"));
        self.add(&ending, ("matrix_store", "c"), element, &parameters);
    }

    /// `types` are those of the factors, the addend and the result.
    fn product(&mut self, suffix: &str, mode: &'static str, types: [&'static str; 3]) {
        let [factors, addend, result] = types;
        let (word, length) = self.words("c", result);
        let mut parameters = vec![("d", OutFragment(word, length))];
        for (role, element) in [("a", factors), ("b", factors), ("c", addend)] {
            let (word, length) = self.words(role, element);
            parameters.push((role, Fragment(word, length)));
        }
        parameters.push(LAYOUT);
        parameters.extend((factors != "b1").then_some(("satf", In(I32))));
        self.add(&format!("mma_{suffix}"), ("matrix_product", mode), factors, &parameters);
    }

    /// What a lane holds. A factor of f16 is repeated until it has eight words.
    fn words(&self, role: &str, element: &str) -> (Kind, u8) {
        let [m, n, k] = self.shape.map(u32::from);
        let word = match element {
            "f32" => F32,
            "f64" => F64,
            _ => I32,
        };
        let count = match role {
            "c" => m * n,
            _ if element == "f16" => return (word, 8),
            "a" => m * k,
            _ => k * n,
        };
        (word, (count * u32::from(bits(element)) / 32 / word.bits()) as u8)
    }

    fn add(
        &mut self,
        ending: &str,
        job: (&'static str, &'static str),
        element: &'static str,
        parameters: &[(&'static str, Parameter)],
    ) {
        let (prefix, shape @ [m, n, k]) = (self.prefix, self.shape);
        let symbol =
            self.table.add(format!("{prefix}_m{m}n{n}k{k}_{ending}"), job, None, parameters);
        symbol.tile = Some(Tile { shape, element, bits: bits(element) });
    }
}

fn bits(element: &str) -> u8 {
    element.trim_start_matches(char::is_alphabetic).parse().expect("a type ends in its width")
}

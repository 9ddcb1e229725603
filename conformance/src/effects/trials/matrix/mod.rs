//! Matrices in each layout, in global and in local memory, and products at their corners.
//!
//! A warp has an area of four quarters. A product has a fragment in each. A load or a store has its
//! matrix in the first two, and its fragment in the last.

mod inputs;

use imf_abi::{Parameter, Symbol};
use imf_catalogue::Effect;

use super::{Kernel, Trial, random};
use crate::effects::launch::{Fault, Session, expect};
use crate::effects::model::matrix::{Matrices, bits};

const WARPS: usize = 128;
/// In `u64`. A lane has four of them.
const QUARTER: usize = 128;
const AREA: usize = 4 * QUARTER;

pub(super) const PRODUCTS: Kernel = Kernel {
    name: "products",
    attribute: "IMF_WARP_KERNEL ",
    before: "GLOBAL u64 *area = memory + t / 32 * 512;",
    after: "",
};

/// With c set, the function gets a copy of the matrix in local memory.
pub(super) const ACCESSES: Kernel = Kernel {
    name: "tiles",
    before: "GLOBAL u64 *area = memory + t / 32 * 512;
  SHARED u64 copies[8 * 256] __attribute__((aligned(32)));
  LOCAL u64 *copy = copies + l / 32 * 256;
  for (unsigned i = l % 32; i < 256; i += 32) copy[i] = area[i];
  BARRIER;",
    after: "BARRIER;
  for (unsigned i = l % 32; c && i < 256; i += 32) area[i] = copy[i];",
    ..PRODUCTS
};

pub(super) fn trial(one: &'static Effect) -> Trial {
    let argument = |(parameter, name): (Parameter, &str)| {
        let ty = parameter.kind().c_type();
        match name {
            "layout" => "(int)a".into(),
            "stride" | "satf" => format!("({ty})b"),
            "memory" => format!("c ? ({ty} *)copy : ({ty} *)area"),
            _ => {
                format!("({ty} *)(area + {} + l % 32 * 4)", QUARTER * "abc".find(name).unwrap_or(3))
            }
        }
    };
    let arguments = Vec::from_iter(one.symbol.signature.named().map(argument)).join(", ");
    let code = format!("{}({arguments});", one.symbol.primary_name());
    let trial = match one.symbol.stem {
        "matrix_product" => Trial::new(one, &PRODUCTS, code, judge_product),
        _ => Trial::new(one, &ACCESSES, code, judge_access),
    };
    trial.in_space("GENERIC")
}

/// Elements of one width, from the low bits of each word up.
#[derive(Clone, Copy)]
struct Cells(usize);

impl Cells {
    fn get(self, words: &[u64], index: usize) -> u64 {
        (words[index * self.0 / 64] >> (index * self.0 % 64)) & (u64::MAX >> (64 - self.0))
    }

    fn set(self, words: &mut [u64], index: usize, value: u64) {
        let change = self.get(words, index) ^ value;
        words[index * self.0 / 64] ^= change << (index * self.0 % 64);
    }

    /// The index in the area, and the row and column, of each element of the fragments in a quarter.
    fn fragments(self, places: &[Vec<[usize; 2]>], quarter: usize) -> Vec<(usize, [usize; 2])> {
        let first = |lane: usize| (quarter * QUARTER + 4 * lane) * 64 / self.0;
        let lanes = places.iter().enumerate();
        lanes.flat_map(|(lane, own)| (first(lane)..).zip(own.iter().copied())).collect()
    }
}

/// Runs a warp on each area, and holds every word of them to `expected`.
fn run(
    session: &mut Session,
    choices: &[[u64; 4]],
    mut memory: Vec<u64>,
    expected: &[u64],
) -> Result<(), Fault> {
    session.launch(&Vec::from_iter(choices.iter().flat_map(|&it| [it; 32])), &mut memory)?;
    memory.iter().zip(expected).enumerate().try_for_each(|(i, (&found, &expected))| {
        let (warp, word) = (i / AREA, i % AREA);
        expect(found, expected, || format!("word {word} of warp {warp}, with {:?},", choices[warp]))
    })
}

fn judge_access(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let (matrices, mut random) = (Matrices::of(&symbol.name), random(&symbol.name));
    let role = symbol.mode.parse().expect("a letter");
    let cells = Cells(bits(matrices.type_of(role)));
    let fragments = cells.fragments(&matrices.places(role), 3);
    let memory = Vec::from_iter((0..WARPS * AREA).map(|_| random.u64(..)));
    let (mut expected, mut choices) = (memory.clone(), Vec::new());
    for area in expected.chunks_mut(AREA) {
        let layout = if cells.0 < 8 { usize::from(role == 'b') } else { random.usize(..2) };
        let stride = matrices.size(role)[1 - layout] + random.usize(..3) * 128 / cells.0;
        choices.push([layout as u64, stride as u64, random.u64(..2), 0]);
        for &(held, place) in &fragments {
            let stored = place[layout] * stride + place[1 - layout];
            let (from, to) =
                if symbol.stem == "matrix_load" { (stored, held) } else { (held, stored) };
            let value = cells.get(area, from);
            cells.set(area, to, value);
        }
    }
    run(session, &choices, memory, &expected)
}

/// The repeated words of an f16 factor stay random, since the H100 ignores them.
fn judge_product(session: &mut Session, symbol: &Symbol) -> Result<(), Fault> {
    let (matrices, mut random) = (Matrices::of(&symbol.name), random(&symbol.name));
    let [a, b, c, d] = [('a', 0), ('b', 1), ('c', 2), ('d', 3)].map(|(role, quarter)| {
        let (cells, mut places) = (Cells(bits(matrices.type_of(role))), matrices.places(role));
        let [rows, columns] = matrices.size(role);
        places.iter_mut().for_each(|own| own.truncate(rows * columns / 32));
        (cells, cells.fragments(&places, quarter))
    });
    let mut memory = Vec::from_iter((0..WARPS * AREA).map(|_| random.u64(..)));
    let (mut expected, mut choices) = (Vec::new(), Vec::new());
    for area in memory.chunks_mut(AREA) {
        let (layout, satf) = (if a.0.0 < 8 { 1 } else { random.u64(..4) }, random.bool());
        choices.push([layout, satf.into(), 0, 0]);
        let [rows, columns, addends] = inputs::aimed(&matrices, &mut random);
        a.1.iter().for_each(|&(at, [i, k])| a.0.set(area, at, rows[i][k]));
        b.1.iter().for_each(|&(at, [k, j])| b.0.set(area, at, columns[j][k]));
        c.1.iter().for_each(|&(at, [i, j])| c.0.set(area, at, addends[i][j]));
        let mut after = area.to_vec();
        for &(at, [i, j]) in &d.1 {
            let satf = satf && symbol.signature.names.contains(&"satf");
            d.0.set(&mut after, at, matrices.element(&rows[i], &columns[j], addends[i][j], satf));
        }
        expected.extend(after);
    }
    run(session, &choices, memory, &expected)
}

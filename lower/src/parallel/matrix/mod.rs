//! Hopper's matrix instructions, in terms of shuffles and plain arithmetic.

mod access;
mod exact;
mod float;
mod half;
mod layout;

use imf_ir::build::{Any, Bool, Handle, Int, repeat};
use imf_ir::matrix::{Cell, Matrix, Product};
use imf_ir::{Index, Integer, Parallel, Shuffle, Target, Type};
use layout::Layout;

use super::warp::{read, word};

pub(super) fn expand(matrix: Matrix, arguments: &[Any], target: &dyn Target) -> Vec<Any> {
    match matrix {
        Matrix::Load(fragment) => access::load(fragment, arguments),
        Matrix::Store(fragment) => access::store(fragment, arguments),
        Matrix::Multiply(product) => {
            let saturates = Bool::from_any(arguments[1]);
            multiply(product, product.split(&arguments[2..]), |a, b, c| match product.factors {
                Cell::F16 | Cell::BF16 | Cell::Tf32 => float::dot(product, a, b, c, target),
                Cell::F64 => exact::fused(a, b, c),
                Cell::B1 => exact::counted(a, b, c, product.xors),
                cell => exact::integers(cell, a, b, c, saturates),
            })
        }
    }
}

/// A lane's results are the crossings of some lines of one factor, which it gathers once, with two
/// or four lines of the other, which it gathers in turn.
fn multiply(
    product: Product,
    words: [&[Any]; 3],
    dot: impl Fn(&[Int], &[Int], Int) -> Int,
) -> Vec<Any> {
    let [a, b, c, _] = product.fragments().map(Layout::of);
    let mut factors = [(a, words[0]), (b, words[1])].map(|(layout, words)| {
        let parts = |run: usize| parts(product.factors, bits(words[run]));
        // By group of lines, and then along k.
        Vec::from_iter((0..layout.groups).map(|group| {
            Vec::from_iter((0..layout.blocks).map(|block| parts(layout.run(group, block))))
        }))
    });
    if c.is_transposed {
        factors.reverse();
    }
    let ([kept, passing], (line, place)) = (factors, quad());
    let kept = Vec::from_iter(kept.iter().map(|group| gather(product.factors, group, line)));

    let addends = words[2].iter().flat_map(|&word| cells(product.addend, bits(word)));
    let addends = Vec::from_iter(addends);
    let index = |turn: u32, group: u32| 2 * c.run(group, turn / 2) + turn as usize % 2;
    let (turns, groups) = (0..2 * c.blocks, 0..c.groups);
    let of_turn = |turn| Vec::from_iter(groups.clone().map(|group| addends[index(turn, group)]));
    let by_turn = Vec::from_iter(turns.clone().map(of_turn));
    // Results replace their addends in place. Without optimisation, Intel's CPU runtime would
    // miscompile a loop that hands one of its variables on to another.
    let by_turn = repeat(word(turns.end), by_turn, |turn, by_turn| {
        let blocks = passing[0].iter().zip(&passing[passing.len() - 1]);
        let group = Vec::from_iter(blocks.map(|(first, last)| either(turn.lt(2), first, last)));
        let crossing = gather(product.factors, &group, place * 2 + (turn & 1));
        let numbered = || by_turn.iter().zip(0u32..);
        let addends = numbered()
            .skip(1)
            .fold(by_turn[0].clone(), |others, (own, i)| either(turn.eq(i), own, &others));
        let sums =
            Vec::from_iter(kept.iter().zip(addends).map(|(line, c)| dot(line, &crossing, c)));
        Vec::from_iter(numbered().map(|(own, i)| either(turn.eq(i), &sums, own)))
    });

    let mut results = addends.clone();
    for (turn, group) in turns.flat_map(|turn| groups.clone().map(move |group| (turn, group))) {
        results[index(turn, group)] = by_turn[turn as usize][group as usize];
    }
    let cell = product.result;
    results.chunks(cell.per_word() as usize).map(|cells| packed(cell, cells)).collect()
}

fn either(holds: Bool, then: &[Int], otherwise: &[Int]) -> Vec<Int> {
    then.iter().zip(otherwise).map(|(&x, &y)| holds.select(x, y)).collect()
}

/// What other lanes need of a factor's word.
fn parts(cell: Cell, word: Int) -> Vec<Int> {
    match cell {
        Cell::F16 | Cell::BF16 | Cell::Tf32 => {
            cells(cell, word).into_iter().map(|bits| float::prepared(cell, bits)).collect()
        }
        _ => vec![word],
    }
}

/// A whole line in the order of k, given this lane's part of each block of its group.
fn gather(cell: Cell, group: &[Vec<Int>], line: Int) -> Vec<Int> {
    let of_lane = |parts: &[Int], place: u32| {
        let lane = line * 4 + place;
        Vec::from_iter(parts.iter().map(|&part| read(Shuffle::Index, word(u32::MAX), part, lane)))
    };
    let parts = group.iter().flat_map(|parts| (0..4).flat_map(move |place| of_lane(parts, place)));
    match cell {
        Cell::F16 | Cell::BF16 | Cell::Tf32 => {
            parts.flat_map(|it| float::opened(cell, it)).collect()
        }
        _ => parts.collect(),
    }
}

/// Which of a group's eight lines this lane has a part of, and which of the four parts.
fn quad() -> (Int, Int) {
    let lane = Parallel::Index(Index::Lane).int(&[]);
    (lane >> 2, lane & 3)
}

fn bits(word: Any) -> Int {
    word.bitcast(Type::Int(Integer { bits: word.ty().bits(), signed: false })).int()
}

/// The bits of each element of a word.
fn cells(cell: Cell, word: Int) -> Vec<Int> {
    (0..cell.per_word()).map(|i| lowest(cell, word >> (i * cell.bits()))).collect()
}

fn lowest(cell: Cell, word: Int) -> Int {
    word & (u64::MAX >> (64 - cell.bits()))
}

/// The word of those elements.
fn packed(cell: Cell, cells: &[Int]) -> Any {
    let placed = cells.iter().zip(0u32..).map(|(&bits, i)| bits << (i * cell.bits()));
    placed.reduce(|low, high| low | high).expect("an element").bitcast(cell.word())
}

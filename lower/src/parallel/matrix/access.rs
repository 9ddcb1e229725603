//! Loads and stores of fragments. They touch whole words only, and wait for the warp.

use imf_ir::build::{Any, Bool, Handle, Int, Pointer, branch};
use imf_ir::matrix::Fragment;
use imf_ir::{Parallel, Shuffle};

use super::layout::Layout;
use super::{bits, cells, lowest, packed, quad};
use crate::parallel::warp::{read, word};

/// A matrix in memory, and this lane's share of it.
struct Stored {
    first: Pointer,
    stride: Int,
    per_word: u32,
    /// Whether a line's elements follow each other.
    is_by_lines: Bool,
    /// For each word of the fragment: its line, and the place in it of the word's first element.
    places: Vec<(Int, Int)>,
}

impl Stored {
    fn new(fragment: Fragment, arguments: &[Any]) -> Self {
        let (layout, per_word, (line, part)) =
            (Layout::of(fragment), fragment.cell.per_word(), quad());
        let place = |index: u32| {
            let element = index * per_word;
            let (group, block) = layout.place(element / layout.run_length);
            (line + 8 * group, (part + 4 * block) * layout.run_length + element % layout.run_length)
        };
        let by_columns = fragment.only_layout().map_or(Bool::from_any(arguments[2]), Bool::new);
        Self {
            first: arguments[0].pointer(),
            stride: arguments[1].int(),
            per_word,
            is_by_lines: if layout.is_transposed { by_columns } else { !by_columns },
            places: (0..fragment.distinct_words()).map(place).collect(),
        }
    }

    /// The word that holds the element `minor` places after stride number `major`.
    fn at(&self, major: Int, minor: Int) -> Pointer {
        let shift = self.per_word.ilog2();
        self.first.offset(major * (self.stride >> shift) + (minor >> shift))
    }
}

pub(super) fn load(fragment: Fragment, arguments: &[Any]) -> Vec<Any> {
    let (stored, cell) = (Stored::new(fragment, arguments), fragment.cell);
    let along = |&(line, place): &(Int, Int)| stored.at(line, place).load();
    let across = |&(line, place): &(Int, Int)| {
        let shift = (line & (stored.per_word - 1)) * cell.bits();
        let element = |i| lowest(cell, bits(stored.at(place + i, line).load()) >> shift);
        packed(cell, &Vec::from_iter((0..stored.per_word).map(element)))
    };
    Parallel::WholeWarpBarrier.run(&[]);
    let words = branch(
        stored.is_by_lines,
        || Vec::from_iter(stored.places.iter().map(along)),
        || Vec::from_iter(stored.places.iter().map(across)),
    );
    words.into_iter().cycle().take(fragment.types().len()).collect()
}

pub(super) fn store(fragment: Fragment, arguments: &[Any]) -> Vec<Any> {
    let (stored, cell) = (Stored::new(fragment, arguments), fragment.cell);
    let words = || stored.places.iter().copied().zip(arguments[3..].iter().copied());
    let along = |((line, place), own): ((Int, Int), Any)| stored.at(line, place).store(own);
    let across = |((line, place), own): ((Int, Int), Any)| {
        if stored.per_word == 1 {
            return stored.at(place, line).store(own);
        }
        // A word of memory has halves of two lines, whose lanes transpose their four elements.
        let other = read(Shuffle::Butterfly, word(u32::MAX), bits(own), word(4));
        let (own, other, parity) = (cells(cell, bits(own)), cells(cell, other), line & 1);
        let pair = parity
            .eq(0)
            .select(packed(cell, &[own[0], other[0]]), packed(cell, &[other[1], own[1]]));
        stored.at(place + parity, line).store(pair);
    };
    Parallel::WholeWarpBarrier.run(&[]);
    branch(stored.is_by_lines, || words().for_each(along), || words().for_each(across));
    Parallel::WholeWarpBarrier.run(&[])
}

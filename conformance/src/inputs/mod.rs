//! Test inputs, as a function of an index, written in the IR so that any device can make them.
//!
//! Changing what they are changes the committed digests; for records, see `docs/records.md`.

mod float;
mod hard;
mod integer;
mod mixed;
mod orders;
mod packing;
mod random;
mod related;

use std::ops::Range;

use imf_catalogue::{Definition, type_of};
use imf_ir::Type;
use imf_ir::build::{Any, Handle, Int, thread_index};

use crate::Batch;
use crate::batch::Routine;
use packing::Packing;
use random::Random;
pub(crate) use random::mix;

/// How many elements a generated array has. Its count goes from -1 to this.
pub const ARRAY_LENGTH: usize = 8;

/// The count of an array in a benchmark.
pub(crate) const ARRAY_COUNT: u32 = 4;

/// The first indices cross 32 corner values in each of up to three arguments.
const CORNER_BITS: u32 = 5;
const CROSSED_ARGUMENTS: u32 = 3;

/// All that a function's inputs depend on. Functions of one domain get the same inputs.
#[derive(Clone, Debug, PartialEq)]
pub struct Domain {
    arguments: Vec<Type>,
    /// The floats that each integer argument holds, if it holds any.
    packings: Vec<Option<Packing>>,
    array: Option<Type>,
    has_order: bool,
    ordinary: Vec<Range<f64>>,
    small_integers: Option<Range<i32>>,
}

impl Domain {
    /// The domain of a function.
    pub fn of(definition: &Definition) -> Self {
        let signature = &definition.symbol.signature;
        Self {
            arguments: signature.arguments().into_iter().map(type_of).collect(),
            packings: signature.arguments().into_iter().map(Packing::of).collect(),
            array: signature.array().map(type_of),
            has_order: definition.has_order,
            ordinary: definition.ordinary.clone(),
            small_integers: definition.small_integers.clone(),
        }
    }

    /// The same with ordinary ranges that are not the function's.
    pub fn unranged(self) -> Self {
        Self { ordinary: Vec::from([-4.0..4.0]), small_integers: None, ..self }
    }

    /// The type of each column of inputs.
    pub fn types(&self) -> Vec<Type> {
        let elements = self.array.into_iter().flat_map(|element| [element; ARRAY_LENGTH]);
        self.arguments.iter().copied().chain(elements).collect()
    }

    fn bits(&self) -> u32 {
        self.types().iter().map(|ty| ty.bits()).sum()
    }

    /// How many inputs a sweep has: all there are, or else 2^32.
    pub fn sweep_size(&self) -> u64 {
        1 << self.bits().min(32)
    }

    /// Whether a sweep has every input, and so depends on no range.
    pub fn is_swept_whole(&self) -> bool {
        self.bits() <= 32
    }

    /// Whether there are so few inputs that any sample holds them all.
    pub fn is_small(&self) -> bool {
        self.bits() <= 16
    }

    /// The first `rows` aimed inputs, or every input of a small domain.
    pub fn sample(&self, rows: usize) -> Batch {
        if self.is_small() {
            return self.sweep(0..self.sweep_size() as usize);
        }
        Routine::new(&[], |_| self.aimed(thread_index())).run(0..rows, &[])
    }

    /// Some of the inputs of a sweep.
    pub fn sweep(&self, indices: Range<usize>) -> Batch {
        Routine::new(&[], |_| self.swept(thread_index())).run(indices, &[])
    }

    /// The inputs of a sweep that have these indices.
    pub(crate) fn sweep_at(&self, indices: impl IntoIterator<Item = u32>) -> Batch {
        let column = Vec::from_iter(indices.into_iter().map(u64::from));
        let indices = Batch { rows: column.len(), columns: vec![column] };
        Routine::new(&[Type::U32], |index| self.swept(index[0].int()))
            .run(0..indices.rows, &[&indices])
    }

    /// Inputs such as programs usually pass.
    pub fn ordinary_sample(&self, rows: usize) -> Batch {
        Routine::new(&[], |_| self.ordinary(thread_index())).run(0..rows, &[])
    }

    /// Input `index` of a sweep.
    pub fn swept(&self, index: Int) -> Vec<Any> {
        if !self.is_swept_whole() {
            return self.aimed(index);
        }
        let mut rest = index;
        let take = |&ty: &Type| {
            let bits = from_bits(rest, ty);
            rest = rest >> ty.bits();
            bits
        };
        self.arguments.iter().map(take).collect()
    }

    /// Corner values crossed, then a seeded mix of special, patterned, related and random values.
    pub fn aimed(&self, index: Int) -> Vec<Any> {
        let mut random = Random::new(index);
        self.packed(|lane| {
            let mut inputs = self.aimed_lane(&mut random);
            let free = &mut inputs[self.first_free()..];
            let crossed = CROSSED_ARGUMENTS.min(free.len() as u32);
            let is_corner = index.lt(1u32 << (CORNER_BITS * crossed));
            // An odd factor takes each lane through all crossings, in an order of its own.
            let crossing = index * (1 + 0x2a6 * lane);
            for (input, place) in free.iter_mut().zip(0..crossed) {
                let choice = (crossing >> (CORNER_BITS * place)) & ((1 << CORNER_BITS) - 1);
                let corner = match input.ty() {
                    Type::Float(format) => float::corner(format, choice).any(),
                    ty => integer::corner(ty, choice).any(),
                };
                *input = is_corner.select(corner, *input);
            }
            if self.has_order {
                // From -128 to 127. The larger ones have a sample of their own.
                inputs[0] = (inputs[0].int() << 24 >> 24).any();
            }
            inputs
        })
    }

    fn aimed_lane(&self, random: &mut Random) -> Vec<Any> {
        let input = |(place, ty)| match ty {
            _ if self.is_count(place) => (random.below(ARRAY_LENGTH as u32 + 2) - 1).cast(ty).any(),
            Type::Float(format) => float::aimed(format, self.range(place), random).any(),
            _ => integer::aimed(ty, random).any(),
        };
        let mut inputs: Vec<Any> = self.lane_types().into_iter().enumerate().map(input).collect();
        match &mut inputs[self.first_free()..] {
            [only] if only.ty().bits() >= 32 => {
                *only = match only.ty() {
                    Type::Float(_) => float::or_hard_to_round(only.float(), random).any(),
                    _ => integer::or_hard_to_round(only.int(), random).any(),
                }
            }
            free => related::relate(free, random),
        }
        inputs
    }

    /// Numbers from the ordinary ranges, other integers at random, and arrays of four.
    pub(crate) fn ordinary(&self, index: Int) -> Vec<Any> {
        let mut random = Random::new(index);
        self.packed(|_| {
            let input = |(place, ty)| match ty {
                _ if self.is_count(place) => Int::new(ty, ARRAY_COUNT).any(),
                Type::Float(format) => float::uniform(format, self.range(place), &mut random).any(),
                _ => match &self.small_integers {
                    Some(range) => (random.below(range.len() as u32).cast(ty) + range.start).any(),
                    None => from_bits(random.bits(ty.bits()), ty),
                },
            };
            self.lane_types().into_iter().enumerate().map(input).collect()
        })
    }

    /// The inputs, from those of each lane. An argument that is not packed takes the first lane's.
    fn packed(&self, inputs_of_lane: impl FnMut(u32) -> Vec<Any>) -> Vec<Any> {
        let count = self.packings.iter().flatten().map(|packing| packing.lanes()).max();
        let lanes: Vec<Vec<Any>> = (0..count.unwrap_or(1)).map(inputs_of_lane).collect();
        let input = |place: usize| match self.packing(place) {
            Some(packing) => packing.pack(lanes.iter().map(|lane| lane[place].float())),
            None => lanes[0][place],
        };
        (0..lanes[0].len()).map(input).collect()
    }

    /// The types of the inputs, with that of one lane for each packed one.
    fn lane_types(&self) -> Vec<Type> {
        let lane_type = |(place, ty)| self.packing(place).map_or(ty, |it| it.format.into());
        self.types().into_iter().enumerate().map(lane_type).collect()
    }

    /// The first input that may take any value: with an array, its first element.
    fn first_free(&self) -> usize {
        if self.array.is_some() { self.arguments.len() } else { 0 }
    }

    /// Whether the input at `place` counts the array.
    pub(crate) fn is_count(&self, place: usize) -> bool {
        self.array.is_some() && place + 1 == self.arguments.len()
    }

    /// Whether the ordinary integers are so few that a step would leave them.
    pub(crate) fn has_small_integers(&self) -> bool {
        self.small_integers.is_some()
    }

    fn packing(&self, place: usize) -> Option<Packing> {
        self.packings.get(place).copied().flatten()
    }

    fn range(&self, place: usize) -> &Range<f64> {
        let floats_before =
            self.lane_types()[..place].iter().filter(|ty| matches!(ty, Type::Float(_))).count();
        &self.ordinary[floats_before.min(self.ordinary.len() - 1)]
    }
}

/// The value of type `ty` that the low bits encode.
pub(crate) fn from_bits(bits: Int, ty: Type) -> Any {
    bits.cast(imf_ir::Integer { bits: ty.bits(), signed: false }).bitcast(ty)
}

/// The encoding of a value, as an unsigned integer of at least 32 bits.
pub(crate) fn to_bits(value: Any) -> Int {
    value.bitcast(imf_ir::Integer { bits: value.ty().bits(), signed: false }).int().promoted()
}

//! Where two files of values differ: NumPy arrays or raw binary, of any size.

mod input;
mod tally;
mod tiles;
mod value_type;

pub use input::Input;
use input::Side;
use tally::Tally;
pub use tally::{Counts, Pair};
pub use value_type::ValueType;

use crate::ReadError;

/// How much of each file is compared at once. Both parts fit in a core's cache.
const CHUNK_BYTES: usize = 1 << 17;

/// What a comparison found.
#[derive(Debug, PartialEq, Eq)]
pub struct Diff {
    /// `None` for raw files of no stated type, whose bytes were compared.
    pub value_type: Option<ValueType>,
    /// The arrays'; raw files have one axis.
    pub shape: Vec<u64>,
    /// How many values differ, and how.
    pub counts: Counts,
    /// The first, in C order, of those beyond the tolerance; or else of those that differ.
    pub first: Option<Pair>,
    /// The first of the farthest apart. A NaN is farthest from a number.
    pub worst: Option<Pair>,
}

/// Compares two files. Floats up to `ulp` steps apart differ, but are within the tolerance.
pub fn diff(inputs: [Input; 2], stated: Option<ValueType>, ulp: u64) -> Result<Diff, ReadError> {
    let [a, b] = inputs.map(|input| Side::new(input, stated));
    let mut sides = [a?, b?];
    let both = format!("{} and {}", sides[0].name, sides[1].name);
    let refused = |cause: String| ReadError::new(&both, 0, cause);
    let value_type = common_type(&sides, ulp).map_err(refused)?;
    let compared_as = value_type.unwrap_or(ValueType::BYTE);
    let shape = common_shape(&sides).map_err(refused)?;
    let check_lengths = |[a, b]: [Option<u64>; 2]| match (a, b, compared_as.size() as u64) {
        (Some(a), Some(b), _) if a != b => Err(format!("their lengths differ: {a} and {b} bytes")),
        (Some(length), _, size) if length % size != 0 => Err(format!(
            "{length} bytes are no whole number of {compared_as}: they are cut short, or of another type"
        )),
        _ => Ok(()),
    };
    check_lengths(sides.each_ref().map(|side| side.length)).map_err(refused)?;

    let mut tally = Tally::new(compared_as, ulp);
    match (&shape, sides.each_ref().map(Side::is_fortran)) {
        (Some(shape), [true, false] | [false, true]) => tiles::compare(sides, shape, &mut tally)?,
        (Some(shape), [true, true]) => {
            let index = |place| tiles::index_in_c_order(place, shape);
            stream(&mut sides, &mut tally, index)?.map(drop).map_err(refused)?;
        }
        _ => {
            let length = stream(&mut sides, &mut tally, |place| place)?.map_err(refused)?;
            check_lengths([Some(length); 2]).map_err(refused)?;
        }
    }
    let shape = shape.unwrap_or(vec![tally.counts.values]);
    let (first, worst) = tally.examples(&shape);
    Ok(Diff { value_type, shape, counts: tally.counts, first, worst })
}

fn common_type(sides: &[Side; 2], ulp: u64) -> Result<Option<ValueType>, String> {
    match sides.each_ref().map(|side| side.value_type) {
        [Some(a), Some(b)] if a != b => Err(format!("their types differ: {a} and {b}")),
        [Some(one), None] | [None, Some(one)] => Err(format!(
            "one is an array of {one}, and the other is raw; if that has this type too, say --type {one}"
        )),
        [None, None] if ulp > 0 => {
            Err("raw files have no type, and --ulp needs one: give --type".into())
        }
        [common, _] => Ok(common),
    }
}

fn common_shape(sides: &[Side; 2]) -> Result<Option<Vec<u64>>, String> {
    match sides.each_ref().map(Side::shape) {
        [Some(a), Some(b)] if a != b => Err(format!("their shapes differ: {a:?} and {b:?}")),
        [a, b] => Ok(a.or(b).map(Vec::from)),
    }
}

/// Compares files in the order that they share. Gives their length, or says that it differs.
fn stream(
    sides: &mut [Side; 2],
    tally: &mut Tally,
    index: impl Fn(u64) -> u64,
) -> Result<Result<u64, String>, ReadError> {
    let (mut chunks, mut length) = ([0, 1].map(|_| vec![0; CHUNK_BYTES]), 0);
    loop {
        let counts = [sides[0].fill(&mut chunks[0])?, sides[1].fill(&mut chunks[1])?];
        length += counts[0].min(counts[1]) as u64;
        if counts[0] != counts[1] {
            let shorter = &sides[usize::from(counts[1] < counts[0])].name;
            return Ok(Err(format!("their lengths differ: {shorter} ends after {length} bytes")));
        }
        let (start, count) = (tally.counts.values, counts[0]);
        tally.add(&chunks[0][..count], &chunks[1][..count], |place| index(start + place));
        if count < CHUNK_BYTES {
            return Ok(Ok(length));
        }
    }
}

//! An array in Fortran order against one in C order, a tile at a time.

use super::input::Side;
use super::tally::Tally;
use crate::ReadError;

/// The most bytes in a tile. Three are in memory.
const TILE_BYTES: u64 = 1 << 23;

/// Those of the element that is `index`th in C order.
pub(super) fn coordinates(mut index: u64, shape: &[u64]) -> Vec<u64> {
    let mut coordinates = vec![0; shape.len()];
    for (coordinate, &axis) in coordinates.iter_mut().zip(shape).rev() {
        (*coordinate, index) = (index % axis, index / axis);
    }
    coordinates
}

/// Of the element that is at `place` in Fortran order.
pub(super) fn index_in_c_order(mut place: u64, shape: &[u64]) -> u64 {
    shape.iter().fold(0, |index, &axis| {
        let coordinate = place % axis;
        place /= axis;
        index * axis + coordinate
    })
}

/// A box in an array, with the axis along which elements are neighbours last.
struct Tile {
    shape: Vec<u64>,
    corner: Vec<u64>,
    extents: Vec<u64>,
}

impl Tile {
    /// The same box as the other order has it.
    fn transposed(&self) -> Self {
        let [shape, corner, extents] = [&self.shape, &self.corner, &self.extents]
            .map(|axes| Vec::from_iter(axes.iter().rev().copied()));
        Self { shape, corner, extents }
    }

    /// Where the array has the tile's element that is at `place`.
    fn in_array(&self, mut place: u64) -> u64 {
        let (mut index, mut stride) = (0, 1);
        for axis in (0..self.shape.len()).rev() {
            index += (self.corner[axis] + place % self.extents[axis]) * stride;
            (place, stride) = (place / self.extents[axis], stride * self.shape[axis]);
        }
        index
    }

    fn read(&self, side: &mut Side, size: usize) -> Result<Vec<u8>, ReadError> {
        // A run of neighbours ends with the last axis that the tile does not span.
        let cut = (0..self.shape.len()).rfind(|&axis| self.extents[axis] < self.shape[axis]);
        let run: u64 = self.extents[cut.unwrap_or(0)..].iter().product();
        let mut values = vec![0; self.extents.iter().product::<u64>() as usize * size];
        for (values, number) in values.chunks_mut(run as usize * size).zip(0..) {
            side.read_at(self.in_array(number * run) * size as u64, values)?;
        }
        Ok(values)
    }
}

/// Grows from both ends in turn, so that each file is read in long runs.
fn extents(shape: &[u64], most: u64) -> Vec<u64> {
    let mut extents = vec![1; shape.len()];
    for turn in 0..most.ilog2() {
        let mut open = (0..shape.len()).filter(|&axis| extents[axis] < shape[axis]);
        if let Some(axis) = if turn % 2 == 0 { open.next() } else { open.next_back() } {
            extents[axis] = shape[axis].min(2 * extents[axis]);
        }
    }
    extents
}

fn in_c_order(fortran: &[u8], extents: &[u64], size: usize) -> Vec<u8> {
    let mut values = vec![0; fortran.len()];
    let (run, stride) = (extents[0] as usize * size, fortran.len() / extents[0] as usize);
    for (column, number) in fortran.chunks(run).zip(0..) {
        let start = index_in_c_order(number, &extents[1..]) as usize * size;
        for (value, row) in column.chunks(size).zip(values[start..].chunks_mut(stride)) {
            row[..size].copy_from_slice(value);
        }
    }
    values
}

pub(super) fn compare(
    mut sides: [Side; 2],
    shape: &[u64],
    tally: &mut Tally,
) -> Result<(), ReadError> {
    let size = tally.value_type.size();
    let length = shape.iter().product::<u64>() * size as u64;
    sides.iter_mut().try_for_each(|side| side.make_seekable(length))?;
    let whole = extents(shape, TILE_BYTES / size as u64);
    let grid = Vec::from_iter(shape.iter().zip(&whole).map(|(axis, &tile)| axis.div_ceil(tile)));
    for number in 0..grid.iter().product() {
        let corner =
            Vec::from_iter(coordinates(number, &grid).iter().zip(&whole).map(|(a, b)| a * b));
        let extents = (0..shape.len()).map(|axis| whole[axis].min(shape[axis] - corner[axis]));
        let tile = Tile { shape: shape.into(), extents: extents.collect(), corner };
        let [a, b] = sides.each_mut().map(|side| match side.is_fortran() {
            true => Ok(in_c_order(&tile.transposed().read(side, size)?, &tile.extents, size)),
            false => tile.read(side, size),
        });
        tally.add(&a?, &b?, |place| tile.in_array(place));
    }
    Ok(())
}

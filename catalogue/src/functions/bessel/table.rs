//! J and Y from tables, as (x - z)·P(t) with z the zero next to the piece, so that the error is
//! relative there too. A piece with no zero nearby has a z so remote that x - z is a power of two.

use imf_ir::build::Float;

use crate::kernels::pieces::{Fit, Piece};

pub(super) fn tabulated(x: Float, piece: Piece, fit: &Fit) -> Float {
    let ([high, low, constant], slope) = piece.evaluate(fit);
    let distance = x - high;
    let correction = -low * piece.t.mul_add(slope, constant);
    distance.mul_add(constant, distance.mul_add(piece.t * slope, correction))
}

//! The inverses of the error function, of its complement and of the normal distribution.

use imf_ir::Rounding::Nearest;
use imf_ir::build::{Float, Handle, unless_rare};
use imf_ir::{Format, Grade, Op, Seed};

use crate::fitted::erf::HALF_ROOT_2;
use crate::fitted::erfinv::{CENTRAL_F32, CENTRAL_F64, OUTER_F32, OUTER_F64};
use crate::functions::pieces::{Fit, Piece};
use crate::math::log::Reduced;
use crate::math::{ByFormat, Pair};

const CENTRAL: Fit = Fit("erfinv", CENTRAL_F32, CENTRAL_F64);

pub(super) fn erfinv(x: Float) -> Float {
    let gap = (-x).mul_add(x, 1.0);
    let times_x = |ratio: Pair| x.mul_add(ratio.high, x * ratio.low);
    let value = if x.format() == Format::F32 {
        // The table reaches the last float below 1. From 1 on, every seed is ∞ and then a NaN.
        let piece = Piece::in_binades(gap, 1.0, &CENTRAL).0.clamped(&CENTRAL);
        gap.gt(0.0).select(times_x(ratio(piece)), gap.unary(Op::Seed(Seed::Rsqrt, Grade::Coarse)))
    } else {
        inverse(gap, 1.0, times_x, || outer(-x.abs() + 1.0, |z| z))
    };
    value.with_sign_of(x)
}

/// erfinv(1 - y).
pub(super) fn erfcinv(y: Float) -> Float {
    let x = Pair::ordered_sum(y.literal(1.0), -y);
    let outer = || outer(y.min(-y + 2.0), |z| z).with_sign_of(x.high);
    inverse((y * -0.5).mul_add(y, y), 0.5, |ratio| x.rounded_product(ratio), outer)
}

/// √2·erfinv(2p - 1).
pub(super) fn cdfnorminv(p: Float) -> Float {
    let root_2 = Pair::constant(p.format(), HALF_ROOT_2.map(|word| 2.0 * word));
    let x = Pair::ordered_mul_add(p, 2.0, -1.0);
    let outer = || outer(p.min(-p + 1.0) * 2.0, |z| z * root_2).with_sign_of(x.high);
    inverse((-p).mul_add(p, p), 0.25, |ratio| (x * root_2).rounded_product(ratio), outer)
}

/// `central` of erfinv(x)/x, given (1 - x²)·`top`; or `outer`, beyond the table.
fn inverse(
    gap: Float,
    top: f64,
    central: impl FnOnce(Pair) -> Float,
    outer: impl FnOnce() -> Float,
) -> Float {
    let (piece, is_central) = Piece::in_binades(gap, top, &CENTRAL);
    unless_rare(is_central, || central(ratio(piece)), outer)
}

/// erfinv(x)/x. In `F32` the constant has no low word, which saves a load.
fn ratio(piece: Piece) -> Pair {
    let Pair { high, low } = piece.value(&CENTRAL);
    Pair::new(high, if high.format() == Format::F32 { low * piece.t } else { low })
}

/// erfcinv y times the constant that `stretch` applies, for a y that is small, negative or a NaN.
fn outer(y: Float, stretch: impl FnOnce(Pair) -> Pair) -> Float {
    let limit = y.eq(0.0).select(y.literal(f64::INFINITY), f64::NAN);
    y.gt(0.0).select(stretch(of_tail(y)).round(), limit)
}

/// erfcinv y for a positive y up to about 2^-13, where it is a little less than √(-log y).
fn of_tail(y: Float) -> Pair {
    let t = -Reduced::of_any(y).fine_log();
    let root = t.high.sqrt();
    let v = root.sqrt().unary(Op::Reciprocal(Nearest));
    let rest = (v - 0.375).polynomial(y.pick_list(&OUTER_F32, &OUTER_F64));
    let Pair { high, low } = Pair::ordered_sum(root, rest);
    let residual = (-root).mul_add(root, t.high) + t.low;
    Pair::new(high, residual.mul_add(v * v * 0.5, low))
}

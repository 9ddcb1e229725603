//! The inputs next to the zeros of a function, where a relative error is hardest to keep.

use rug::Float;

/// The encodings of the float nearest each zero, and of others at all distances from it; or none, if
/// the function is not `lgamma`, or a Bessel function J or Y of order 0 or 1, in f32 or f64.
pub fn beside_zeros(name: &str) -> Vec<u64> {
    let (stem, is_single) = name.strip_suffix('f').map_or((name, false), |stem| (stem, true));
    let zeros = match stem {
        "j0" => of_wave(Float::j0),
        "j1" => of_wave(Float::j1),
        "y0" => of_wave(Float::y0),
        "y1" => of_wave(Float::y1),
        // One in each half unit from -2 on. Far out it rounds to the pole, whose neighbours count.
        "lgamma" => (4..48).map(|k| of_log_gamma(f64::from(k) / -2.0)).collect(),
        _ => Vec::new(),
    };
    let furthest = 1 << if is_single { 20 } else { 49 };
    let distances = std::iter::successors(Some(0i64), |d| Some(d + d / 3 + 1));
    let distances = Vec::from_iter(distances.take_while(|&d| d < furthest).flat_map(|d| [d, -d]));
    let around = |zero: f64| {
        let bits = if is_single { (zero as f32).to_bits().into() } else { zero.to_bits() };
        distances.iter().map(move |&distance| bits.wrapping_add_signed(distance))
    };
    zeros.into_iter().flat_map(around).collect()
}

/// The zeros up to 66, of which no unit has two.
fn of_wave(function: fn(Float) -> Float) -> Vec<f64> {
    let is_negative = |x: f64| function(Float::with_val(53, x)) < 0;
    let starts = (0..66).map(|k| f64::from(k) + 0.5);
    let crossed = starts.filter(|&start| is_negative(start) != is_negative(start + 1.0));
    crossed.map(|start| bisected(start, start + 1.0, is_negative)).collect()
}

fn of_log_gamma(start: f64) -> f64 {
    bisected(start, start - 0.5, |x| Float::with_val(53, x).ln_abs_gamma().0 < 0)
}

/// A float next to where the sign changes.
fn bisected(mut from: f64, mut to: f64, is_negative: impl Fn(f64) -> bool) -> f64 {
    let at_from = is_negative(from);
    while from.to_bits().abs_diff(to.to_bits()) > 1 {
        let middle = from.midpoint(to);
        *(if is_negative(middle) == at_from { &mut from } else { &mut to }) = middle;
    }
    from
}

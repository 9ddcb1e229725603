//! What MLIR's `math` dialect needs beyond the vendors' functions.

mod midpoint;
mod whole;

use imf_ir::Format::{self, BF16, F16, F32, F64};
use imf_ir::Rounding::Nearest;
use imf_ir::build::{Any, Float, Handle, Int};
use imf_ir::{Op, Type};

use super::suffix;
use crate::catalogue::{Accuracy, Definition, Library};

/// It builds on the other families, and so comes after them.
pub(super) fn define(library: &mut Library) {
    for name in ["ctz", "ctzll"] {
        library.define(name, "the number of trailing zero bits", whole::trailing_zeros);
    }
    for name in ["ipow", "llipow"] {
        let summary = "x^y, wrapping; rounded toward zero for y < 0, and 0 for x = 0";
        library.define(name, summary, whole::integer_power).small_integers(-8..9);
    }
    let pow = existing(library, "pow");
    let pow = move |x: Float, y: Float| pow.emit(&[x.any(), y.any()])[0].float();
    library
        .define("llpown", "x^n", move |x: Float, n: Int| whole::long_power(x, n, &pow))
        .accuracy(Accuracy::Ulp(2))
        .ordinary(0.01..100.0)
        .small_integers(-8..9);

    for format in [F32, F64, F16, BF16] {
        let name = |stem: &str| format!("{stem}{}", suffix(format));
        library.define(name("clamp"), "max(min(x, z), y); NaN if any of them is", clamp);
        library.define(name("isnormal"), "1 if x is a normal number, else 0", is_normal);
    }
    for format in [F16, BF16] {
        through_f32(library, format);
    }
}

fn existing(library: &Library, name: &str) -> Definition {
    library.defined(name).expect("its family comes earlier").clone()
}

/// The 16-bit functions that start from the f32 result.
fn through_f32(library: &mut Library, format: Format) {
    let name = |stem: &str| format!("{stem}{}", suffix(format));
    let wide = |stem: &str| {
        let wide = existing(library, &format!("{stem}f"));
        (wide.summary.clone(), move |arguments: &[Any]| wide.emit(arguments)[0])
    };
    let tests = ["isfinite", "isinf", "isnan"].map(|stem| (stem, wide(stem)));
    let [round, atan2, pow, pown] = ["round", "atan2", "pow", "pown"].map(wide);

    for (stem, (summary, test)) in tests {
        library.define(name(stem), summary, move |x: Float| test(&[x.widen(F32).any()]));
    }
    library.define(name("round"), round.0, move |x: Float| {
        round.1(&[x.widen(F32).any()]).float().convert(format, Nearest)
    });
    let angle = move |y: Float, x: Float| {
        let (y, x) = (y.widen(F32), x.widen(F32));
        let wide = atan2.1(&[y.any(), x.any()]).float();
        midpoint::rounded(wide, format, |near| midpoint::side_of_angle(y, x, near))
    };
    library.define(name("atan2"), atan2.0, angle).accuracy(Accuracy::CorrectlyRounded);
    let power = move |x: Float, y: Float| {
        let (x, y) = (x.widen(F32), y.widen(F32));
        let wide = pow.1(&[x.any(), y.any()]).float();
        midpoint::rounded(wide, format, |near| midpoint::side_of_power(x, y, near))
    };
    library
        .define(name("pow"), pow.0, power)
        .accuracy(Accuracy::CorrectlyRounded)
        .ordinary(0.1..10.0)
        .then(-4.0..4.0);
    // An n that f32 does not hold gives 0, 1 or infinity in magnitude, which is no midpoint.
    let whole_power = move |x: Float, n: Int| {
        let (x, y) = (x.widen(F32), n.to_float(F32, Nearest));
        let wide = pown.1(&[x.any(), n.any()]).float();
        midpoint::rounded(wide, format, |near| midpoint::side_of_power(x, y, near))
    };
    library
        .define(name("pown"), pown.0, whole_power)
        .accuracy(Accuracy::CorrectlyRounded)
        .ordinary(0.1..10.0)
        .small_integers(-4..5);
}

fn clamp(x: Float, low: Float, high: Float) -> Float {
    let is_nan = x.is_nan() | low.is_nan() | high.is_nan();
    let nan = Float::from_bits(x.format(), x.format().quiet_nan());
    is_nan.select(nan, x.binary(Op::Min, high).binary(Op::Max, low))
}

fn is_normal(x: Float) -> Int {
    let least = x.format().fraction_mask() + 1;
    (x.magnitude_bits() - least).lt(x.format().infinity() - least).to_int(Type::S32)
}

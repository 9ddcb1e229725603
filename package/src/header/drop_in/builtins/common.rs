//! The built-ins that the specifications define by a formula for each lane.

use std::f64::consts::PI;

use imf_abi::Kind::{self, F16, F32};

use super::formula::{constant, in_format, working_type};
use super::{Builtin, Function, Type};

/// Each name, the number of its arguments, and its result.
const FORMULAS: [(&str, usize, &str); 8] = [
    ("clamp", 3, "@fmin(@fmax(a, b), c)"),
    // The specifications leave a NaN open. It is ignored, as in CUDA.
    ("max", 2, "a < b || a != a ? b : a"),
    ("min", 2, "b < a || a != a ? b : a"),
    ("maxmag", 2, "@fabs(a) > @fabs(b) ? a : @fabs(b) > @fabs(a) ? b : @fmax(a, b)"),
    ("minmag", 2, "@fabs(a) < @fabs(b) ? a : @fabs(b) < @fabs(a) ? b : @fmin(a, b)"),
    ("mix", 3, "@add(a, @mul(@sub(b, a), c))"),
    ("sign", 1, "@isnan(a) ? 0 : @copysign(a != 0, a)"),
    ("step", 2, "b < a ? 0 : 1"),
];

pub(super) fn all() -> Vec<Builtin> {
    let formulas = FORMULAS.map(|(name, arity, result)| {
        Builtin::new(name, |format| {
            scalar(format, arity, format!("return {result};")).in_every_width()
        })
    });
    let scaled = [("degrees", 180.0 / PI), ("radians", PI / 180.0)].map(|(name, factor)| {
        Builtin::new(name, |format| {
            scalar(format, 1, format!("return @mul(a, {});", constant(factor, format)))
                .in_every_width()
        })
    });
    let others = [
        Builtin::new("smoothstep", |format| smoothstep(format).in_every_width()),
        Builtin::new("fract", |format| fract(format).in_every_width()),
    ];
    formulas.into_iter().chain(scaled).chain(others).collect()
}

fn scalar(format: Kind, arity: usize, statements: String) -> Function {
    Function::uniform(Type::scalar(format), arity, in_format(&statements, format))
}

/// t·t·(3 - 2t), where t is (c - a)/(b - a) clamped to [0, 1].
fn smoothstep(format: Kind) -> Function {
    let statements = format!(
        "{} t = @fmin(@fmax(@div(@sub(c, a), @sub(b, a)), 0), 1); \
         return @mul(@mul(t, t), @fma(-2, t, 3));",
        working_type(format)
    );
    scalar(format, 3, statements)
}

/// a - floor(a), kept below 1. A zero or an infinity gives a zero of its sign.
fn fract(format: Kind) -> Function {
    let precision = match format {
        F16 => 11,
        F32 => 24,
        _ => 53,
    };
    let (ty, last) = (working_type(format), constant(1.0 - 0.5f64.powi(precision), format));
    let statements = format!(
        "{ty} whole = @floor(a), rest = @sub(a, whole); *b = whole; \
         return a == 0 || @isinf(a) ? @copysign(0, a) : rest > {last} ? {last} : rest;"
    );
    Function { output: Some(Type::scalar(format)), ..scalar(format, 1, statements) }
}

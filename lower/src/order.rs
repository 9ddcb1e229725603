//! Signs, NaNs and order, without relying on a target's own minimum and maximum.

use imf_ir::build::{Float, Handle};
use imf_ir::{Core, Form, Instruction, Layout, Modifiers, Op, Target};

pub(crate) fn copy_sign(magnitude: Float, sign: Float) -> Float {
    (magnitude.magnitude_bits() | sign.sign_bits()).as_float(sign.format())
}

pub(crate) fn quiet(x: Float) -> Float {
    x.is_nan().select(x.literal(f64::NAN), x)
}

/// Equal operands differ at most in the sign of zero, which `and` and `or` of the bits settle.
pub(crate) fn extremum(op: Op, a: Float, b: Float) -> Float {
    let (a_wins, of_equals) = match op {
        Op::Max => (a.gt(b), a.bits() & b.bits()),
        _ => (a.lt(b), a.bits() | b.bits()),
    };
    let of_unequals = (a_wins | b.is_nan()).select(a, b);
    a.eq(b).select(of_equals.as_float(a.format()), of_unequals).unary(Op::Quiet)
}

pub(crate) fn saturate(x: Float) -> Float {
    x.gt(0.0).select(x.lt(1.0).select(x, 1.0), 0.0)
}

pub(crate) fn clamp(x: Float, limit: f64, target: &dyn Target) -> Float {
    let (single, modifiers) =
        (Layout::Float(x.format()), Modifiers { nan: true, ..Modifiers::default() });
    let [least, most] =
        [Core::Min, Core::Max].map(|core| Form { core, modifiers, from: single, to: single }.op());
    if target.has(Instruction::uniform(least, x.format())) {
        return x.binary(least, limit).binary(most, -limit);
    }
    x.abs().gt(limit).select(x.literal(limit).with_sign_of(x), x)
}

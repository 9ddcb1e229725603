//! The words of an archive. Stored texts use them, so none may go or change its meaning.

use crate::Comparison::{Eq, Ge, Gt, Le, Lt, Ne};
use crate::Rounding::{Down, Nearest, Up, Zero};
use crate::{Approximation, Effect, Element, Format, Grade, NanTo, Op, Seed, Space, Type};

pub(super) const TYPES: &[(&str, Type)] = &[
    ("bool", Type::Bool),
    ("s8", Type::S8),
    ("u8", Type::U8),
    ("s16", Type::S16),
    ("u16", Type::U16),
    ("s32", Type::S32),
    ("u32", Type::U32),
    ("s64", Type::S64),
    ("u64", Type::U64),
    ("f16", Type::F16),
    ("bf16", Type::BF16),
    ("f32", Type::F32),
    ("f64", Type::F64),
    ("*f32", Type::Pointer(Space::Global, Element::Float(Format::F32))),
    ("*f64", Type::Pointer(Space::Global, Element::Float(Format::F64))),
];

pub(super) const EFFECTS: &[(&str, Effect)] =
    &[("thread", Effect::ThreadIndex), ("load", Effect::Load)];

pub(super) const OPS: &[(&str, Op)] = &[
    ("select", Op::Select),
    ("bitcast", Op::Bitcast),
    ("resize", Op::Resize),
    ("offset", Op::Offset),
    ("eq", Op::Compare(Eq)),
    ("ne", Op::Compare(Ne)),
    ("lt", Op::Compare(Lt)),
    ("le", Op::Compare(Le)),
    ("gt", Op::Compare(Gt)),
    ("ge", Op::Compare(Ge)),
    ("neg", Op::Neg),
    ("abs", Op::Abs),
    ("min", Op::Min),
    ("max", Op::Max),
    ("and", Op::And),
    ("or", Op::Or),
    ("xor", Op::Xor),
    ("not", Op::Not),
    ("shl", Op::ShiftLeft),
    ("shr", Op::ShiftRight),
    ("popc", Op::CountOnes),
    ("clz", Op::LeadingZeros),
    ("add", Op::Add),
    ("sub", Op::Sub),
    ("mul", Op::Mul),
    ("fadd", Op::FloatAdd(Nearest)),
    ("fmul", Op::FloatMul(Nearest)),
    ("exact_mul", Op::ExactMul),
    ("fma", Op::Fma(Nearest)),
    ("fdiv", Op::Divide(Nearest)),
    ("sqrt", Op::Sqrt(Nearest)),
    ("rint", Op::RoundToIntegral(Nearest)),
    ("trunc", Op::RoundToIntegral(Zero)),
    ("floor", Op::RoundToIntegral(Down)),
    ("ceil", Op::RoundToIntegral(Up)),
    ("to_float", Op::Convert(Nearest)),
    ("to_integer", Op::ToInteger(Zero, NanTo::Zero)),
    ("seed_rcp", Op::Seed(Seed::Reciprocal, Grade::Coarse)),
    ("seed_sqrt", Op::Seed(Seed::Sqrt, Grade::Coarse)),
    ("seed_rsqrt", Op::Seed(Seed::Rsqrt, Grade::Coarse)),
    ("approximate_exp2", Op::Approximate(Approximation::Exp2)),
    ("approximate_log2", Op::Approximate(Approximation::Log2)),
];

pub(super) fn word<T: PartialEq>(table: &[(&'static str, T)], item: T) -> Option<&'static str> {
    table.iter().find(|entry| entry.1 == item).map(|entry| entry.0)
}

pub(super) fn meaning<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|entry| entry.0 == word).map(|entry| entry.1)
}

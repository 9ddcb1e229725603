//! From a builtin's facts to its form, and from a form to words.

use imf_abi::{Kind, Modifier, Symbol};
use imf_ir::Rounding::{Down, Nearest, Up, Zero};
use imf_ir::{Core, Estimate, Form, Layout, Modifiers, Narrow, Type};

use crate::definition::{rounding_of, rounding_words, type_of};

const ESTIMATES: [(&str, Estimate, &str); 8] = [
    ("sin", Estimate::Sin, "sin(x)"),
    ("cos", Estimate::Cos, "cos(x)"),
    ("exp2", Estimate::Exp2, "2^x"),
    ("log2", Estimate::Log2, "log2(x)"),
    ("div", Estimate::Divide, "x/y"),
    ("rcp", Estimate::Reciprocal, "1/x"),
    ("sqrt", Estimate::Sqrt, "sqrt(x)"),
    ("rsqrt", Estimate::Rsqrt, "1/sqrt(x)"),
];

pub(super) fn of(symbol: &Symbol) -> Form {
    let (from, to) =
        (layout(symbol.signature.arguments()[0]), layout(symbol.signature.results()[0]));
    let rounding = rounding_of(symbol);
    let core = match symbol.stem {
        "convert" if matches!(to, Layout::Int(_)) => Core::ToInteger(rounding),
        "convert" => Core::Convert(rounding),
        "f2tf32_rna" => Core::ConvertAway,
        "stochastic" => Core::Stochastic,
        stem if symbol.family == "nvvm-approx" => {
            Core::Estimate(ESTIMATES.iter().find(|entry| entry.0 == stem).expect("an estimate").1)
        }
        "neg" => Core::Neg,
        "fabs" => Core::Abs,
        "fmin" => Core::Min,
        "fmax" => Core::Max,
        "add" => Core::Add(rounding),
        "mul" => Core::Mul(rounding),
        "fma" => Core::Fma(rounding),
        "div" => Core::Divide(rounding),
        "rcp" => Core::Reciprocal(rounding),
        "sqrt" => Core::Sqrt(rounding),
        "saturate" => Core::Saturate,
        "floor" => Core::RoundToIntegral(Down),
        "rint" => Core::RoundToIntegral(Nearest),
        "ceil" => Core::RoundToIntegral(Up),
        "trunc" => Core::RoundToIntegral(Zero),
        _ => panic!("`{}` is no form", symbol.name),
    };
    let [ftz, sat, relu, nan, xorsign_abs] =
        [Modifier::Ftz, Modifier::Sat, Modifier::Relu, Modifier::Nan, Modifier::XorsignAbs]
            .map(|modifier| symbol.has(modifier));
    let satfinite = symbol.has(Modifier::Satfinite) || to.needs_satfinite();
    Form { core, modifiers: Modifiers { ftz, sat, relu, nan, xorsign_abs, satfinite }, from, to }
}

fn layout(kind: Kind) -> Layout {
    match (kind, type_of(kind)) {
        (Kind::U16, _) => Layout::HalfBits,
        (Kind::F16x2, _) => Layout::Pair(Narrow::F16),
        (Kind::BF16x2, _) => Layout::Pair(Narrow::BF16),
        (Kind::E4m3x2, _) => Layout::Pair(Narrow::E4m3),
        (Kind::E5m2x2, _) => Layout::Pair(Narrow::E5m2),
        (Kind::E2m3x2, _) => Layout::Pair(Narrow::E2m3),
        (Kind::E3m2x2, _) => Layout::Pair(Narrow::E3m2),
        (Kind::E2m1x2, _) => Layout::Pair(Narrow::E2m1),
        (Kind::Ue8m0x2, _) => Layout::Pair(Narrow::Ue8m0),
        (Kind::Tf32, _) => Layout::Tf32,
        (_, Type::Float(format)) => Layout::Float(format),
        (_, Type::Int(integer)) => Layout::Int(integer),
        _ => unreachable!("a kind is a number"),
    }
}

pub(super) fn summary(Form { core, modifiers, from, to }: Form) -> String {
    let rounded = |value: &str, rounding| format!("{value}, rounded {}", rounding_words(rounding));
    let value = match core {
        Core::Neg => "-x".into(),
        Core::Abs => "abs(x)".into(),
        Core::Min => "the lower of x and y".into(),
        Core::Max => "the higher of x and y".into(),
        Core::Add(rounding) => rounded("x + y", rounding),
        Core::Mul(rounding) => rounded("x*y", rounding),
        Core::Fma(rounding) => rounded("x*y + z", rounding),
        Core::Divide(rounding) => rounded("x/y", rounding),
        Core::Reciprocal(rounding) => rounded("1/x", rounding),
        Core::Sqrt(rounding) => rounded("sqrt(x)", rounding),
        Core::Saturate => "x clamped to [0, 1]".into(),
        Core::RoundToIntegral(Nearest) => "the nearest whole number, ties to even".into(),
        Core::RoundToIntegral(rounding) => rounded("x as a whole number", rounding),
        Core::Convert(rounding) if from.lanes() < to.lanes() => {
            rounded(&format!("x (upper lane) and y as {to}"), rounding)
        }
        Core::Convert(rounding) | Core::ToInteger(rounding) => {
            rounded(&format!("x as {to}"), rounding)
        }
        Core::ConvertAway if modifiers.satfinite => "x rounded to tf32, ties away from zero".into(),
        Core::ConvertAway => {
            "x rounded to tf32, ties away from zero; a NaN only loses its low 13 bits".into()
        }
        Core::Stochastic => format!("x (upper lane) and y as {to}, rounded by the random bits z"),
        Core::Estimate(function) => {
            ESTIMATES.iter().find(|entry| entry.1 == function).expect("an estimate").2.into()
        }
    };
    let notes = [
        (from.lanes() == 2, ", lane by lane"),
        (modifiers.xorsign_abs, ", in magnitude, with the sign of x*y"),
        (modifiers.nan, "; NaN if either is"),
        (to == Layout::HalfBits, "; gives the bits"),
        (modifiers.satfinite, "; clamped to the finite range"),
        (modifiers.sat, "; clamped to [0, 1]"),
        (modifiers.relu, "; 0 if negative"),
        (modifiers.ftz, "; flushes subnormals"),
    ];
    notes.iter().filter(|note| note.0).fold(value, |text, note| text + note.1)
}

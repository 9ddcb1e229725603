//! Which forms PTX has, and since when.

use imf_abi::SEED_REGISTER;
use imf_ir::Format::{BF16, F16, F32, F64};
use imf_ir::Rounding::{Nearest, Zero};
use imf_ir::{Core, Estimate, Form, Layout, Modifiers, Narrow};

use crate::Ptx;
use crate::table::Template;

pub(crate) fn template(form: Form) -> Option<Template> {
    let (sm, version) = introduced(form)?;
    let operands = || 1..=form.arity();
    // This register tells a flush that the function asks for from one that a flag has added.
    let is_marked = form.modifiers.ftz && !matches!(form.core, Core::Estimate(_));
    let result = if is_marked { SEED_REGISTER } else { "$0" };
    let mut text = if let Layout::Pair(_) = form.from {
        // A pair cannot be an immediate.
        let bits = form.from.ty().bits();
        let moves = String::from_iter(operands().map(|i| format!("mov.b{bits} t{i}, ${i}; ")));
        let names = Vec::from_iter(operands().map(|i| format!("t{i}"))).join(", ");
        format!("{{ .reg .b{bits} {names}; {moves}{form} {result}, {names}; }}")
    } else {
        format!("{form} {result}{};", String::from_iter(operands().map(|i| format!(", ${i}"))))
    };
    if is_marked {
        let bits = form.to.ty().bits();
        text = format!("{{ .reg .b{bits} {result}; {text} mov.b{bits} $0, {result}; }}");
    }
    Some(Template::new(text).since(sm).in_version(version))
}

/// The oldest architecture, and ten times the version of the ISA if that one's is not enough.
fn introduced(Form { core, modifiers, from, to }: Form) -> Option<(u32, u32)> {
    const ALWAYS: (u32, u32) = (Ptx::OLDEST.sm, 0);
    const BYTES: (u32, u32) = (89, 81);
    let Modifiers { ftz, sat, relu, nan, xorsign_abs, satfinite } = modifiers;
    if let Core::Convert(rounding) = core {
        let is_byte = |layout| matches!(layout, Layout::Pair(Narrow::E4m3 | Narrow::E5m2));
        let (single, halves) = (Layout::Float(F32), Layout::Pair(Narrow::F16));
        return match (from, to, rounding) {
            _ if sat => None,
            (Layout::Float(F64), Layout::Float(F32), _) if !relu && !satfinite => Some(ALWAYS),
            (Layout::Float(F32), Layout::HalfBits, _) if !relu && !satfinite => Some(ALWAYS),
            _ if ftz => None,
            (_, _, Nearest) if is_byte(to) && (from == single || from == halves) => Some(BYTES),
            (_, _, Nearest) if is_byte(from) && to == halves && !satfinite => Some(BYTES),
            (_, _, Nearest | Zero) if from == single && to.lane_bits() == 16 => {
                Some((80, if satfinite { 81 } else { 0 }))
            }
            (_, Layout::Tf32, Nearest | Zero) if from == single && !satfinite => Some((90, 0)),
            _ => None,
        };
    }
    match (core, from.format()?) {
        (Core::ConvertAway, _) if satfinite && !(ftz || sat || relu) => Some((80, 81)),
        (Core::ConvertAway | Core::Stochastic, _) => None,
        (Core::Add(_) | Core::Fma(_), F32) if !relu => Some(ALWAYS),
        (_, BF16) if ftz || sat => None,
        (Core::Fma(Nearest), F16) if !relu => Some(ALWAYS),
        (Core::Fma(Nearest), F16 | BF16) if !sat => Some((80, 0)),
        _ if sat || relu => None,
        (Core::Min | Core::Max, F16 | BF16 | F32) if xorsign_abs => Some((86, 72)),
        (Core::Min | Core::Max, F32) if nan => Some((80, 0)),
        (Core::Min | Core::Max, F16 | BF16) | (Core::Neg | Core::Abs, BF16) => Some((80, 0)),
        (Core::Abs, F16) => Some((Ptx::OLDEST.sm, 65)),
        (Core::Estimate(Estimate::Exp2), F16) if !ftz => Some((75, 70)),
        (Core::Estimate(Estimate::Reciprocal), F64) if ftz => Some(ALWAYS),
        (Core::Estimate(Estimate::Rsqrt), F64) if !ftz => Some(ALWAYS),
        (Core::Estimate(Estimate::Tanh), F32) => (!ftz).then_some((75, 70)),
        (_, F32) => Some(ALWAYS),
        _ => None,
    }
}

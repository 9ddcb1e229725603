//! NVIDIA's builtins. Most are one [`Form`], which their facts and signature spell out.

mod bounds;
mod form;
mod others;

use imf_abi::{Symbol, Variant};
use imf_ir::build::{Any, compute};
use imf_ir::{Core, Estimate, Form, Layout};

use crate::definition::Accuracy::Fast;
use crate::definition::Library;

fn define_form(library: &mut Library, symbol: &'static Symbol, form: Form) {
    let (one, summary) = ([symbol], form::summary(form));
    let apply = move |operands: &[Any]| compute(form.op(), form.to.ty(), operands);
    let definition = match form.arity() {
        1 => library.define_symbols(one, &summary, move |x| apply(&[x])),
        2 => library.define_symbols(one, &summary, move |x, y| apply(&[x, y])),
        _ => library.define_symbols(one, &summary, move |x, y, z| apply(&[x, y, z])),
    };
    let definition = definition.ordinary(match form.core {
        Core::Sqrt(_) | Core::Estimate(Estimate::Log2 | Estimate::Sqrt | Estimate::Rsqrt) => {
            0.01..100.0
        }
        core if core == Core::Saturate || form.modifiers.sat => -2.0..2.0,
        Core::Estimate(Estimate::Exp2 | Estimate::Sin | Estimate::Cos) => -10.0..10.0,
        _ if matches!(form.to, Layout::Pair(narrow) if narrow.is_all_finite()) => -8.0..8.0,
        _ => -100.0..100.0,
    });
    if let Core::Estimate(function) = form.core {
        definition.accuracy(Fast(bounds::of(function, form)));
    }
}

pub(super) fn define(library: &mut Library) {
    others::define(library);
    for symbol in imf_abi::symbols().iter().filter(|symbol| symbol.variant == Variant::Nvvm) {
        if !library.has(symbol) {
            define_form(library, symbol, form::of(symbol));
        }
    }
}

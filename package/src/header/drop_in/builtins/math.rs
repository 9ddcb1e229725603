//! The built-ins that are functions of the catalogue.

use imf_abi::Kind::{self, F16, F32, F64, I32};
use imf_abi::{OpenCl, Parameter, Signature, Symbol};

use super::super::{cmath, known, retyped, signature_of, spellings, spelt};
use super::formula::in_format;
use super::{Builtin, Function, Type};
use crate::header::spelling::forwarded;

/// What follows `native_` and `half_`. They get the full accuracy, since SYCLomatic writes
/// `sycl::native::exp` for `expf`.
const APPROXIMATE: &str = "cos=cosf divide=fdiv_rn exp=expf exp10=exp10f exp2=exp2f log=logf \
    log10=log10f log2=log2f powr=powrf recip=invf rsqrt=rsqrtf sin=sinf sqrt=sqrtf tan=tanf";

/// The name of a math function that OpenCL has under its stem.
fn builtin(Symbol { stem, family, elsewhere, .. }: &'static Symbol) -> Option<&'static str> {
    let is_same = matches!(&elsewhere.opencl, Some(OpenCl::Builtin(name)) if name == stem);
    (is_same && *family != "classify").then_some(stem)
}

pub(super) fn all() -> Vec<Builtin> {
    let names = spelt(builtin)
        .into_iter()
        .map(|(name, stem)| cmath().find(|in_c| in_c.0 == name).unwrap_or((name, stem)));
    let accurate = names
        .chain([("mad", "fma")])
        .map(|(name, stem)| Builtin::new(name, |format| of_stem(stem, format).in_every_width()));
    let storing = [
        Builtin::new("sincos", |format| sincos(format).in_every_width()),
        Builtin::new("lgamma_r", |format| lgamma_r(format).in_every_width()),
    ];
    let approximate = ["native", "half"].into_iter().flat_map(|prefix| {
        spellings(APPROXIMATE).map(move |(name, target)| {
            let function = calling(target, signature_of(target));
            Builtin::approximate(&format!("{prefix}_{name}"), function.in_every_width())
        })
    });
    accurate.chain(storing).chain(approximate).collect()
}

fn of_stem(stem: &str, format: Kind) -> Function {
    let float = format!("{stem}f");
    let target = match format {
        F32 => float.clone(),
        F64 => stem.into(),
        _ => format!("{stem}{format}"),
    };
    let signature = retyped(signature_of(&float), F32, format);
    // The name alone would take `log` of bf16 for `logb` of f16.
    if known(&target).is_some_and(|symbol| symbol.signature == signature) {
        return calling(&target, &signature);
    }
    // imf has it only for f32, whose results are rounded once more.
    let function = calling(&float, &signature);
    if !signature.parameters.contains(&Parameter::Out(F16)) {
        return function;
    }
    Function { body: format!("float b0, r = @{float}(a, &b0); *b = b0; return r;"), ..function }
}

/// A function with `signature` that hands its parameters to `target`.
fn calling(target: &str, signature: &Signature) -> Function {
    Function {
        returns: Type::scalar(signature.returns.expect("a built-in returns a value")),
        inputs: signature.arguments().into_iter().map(Type::scalar).collect(),
        output: signature.results().get(1).copied().map(Type::scalar),
        body: format!("return @{};", forwarded(target, signature)),
    }
}

/// It returns the sine, and stores the cosine.
fn sincos(format: Kind) -> Function {
    let ty = Type::scalar(format);
    let body = match format {
        F16 => "*b = @cosf16(a); return @sinf16(a);".into(),
        _ => in_format(&format!("{ty} r; @sincos(a, &r, b); return r;"), format),
    };
    Function { output: Some(ty), ..Function::uniform(ty, 1, body) }
}

fn lgamma_r(format: Kind) -> Function {
    let lgamma = of_stem("lgamma", format);
    let body = in_format("*b = @gammasign(a); ", format) + &lgamma.body;
    Function { output: Some(Type::scalar(I32)), body, ..lgamma }
}

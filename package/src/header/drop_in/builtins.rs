//! The math built-ins of OpenCL, which are also those of SYCL, as overloads that call imf.

use imf_abi::Kind::{self, F16, F32, F64};
use imf_abi::{Parameter, Signature};

use super::super::spelling::{c_type, forwarded, listed, named};
use super::{Library, STANDARD, head, known, retyped, signature_of, spellings};

const WIDTHS: [u32; 5] = [2, 3, 4, 8, 16];
/// The built-ins are [`STANDARD`], less the first of these and with the second.
const ONLY_IN_C: [&str; 6] = ["llrint", "llround", "lrint", "lround", "nearbyint", "scalbn"];
const NOT_IN_C: &str = "cospi exp10 pown rsqrt sincos sinpi";
/// What follows `native_` and `half_`. They get the full accuracy, since SYCLomatic writes
/// `sycl::native::exp` for `expf`.
const APPROXIMATE: &str = "cos=cosf divide=fdiv_rn exp=expf exp10=exp10f exp2=exp2f log=logf \
    log10=log10f log2=log2f powr=powf recip=invf rsqrt=rsqrtf sin=sinf sqrt=sqrtf tan=tanf";

/// One name.
pub(super) struct Builtin {
    pub name: String,
    pub overloads: Vec<Overload>,
}

/// A built-in for one format.
pub(super) struct Overload {
    pub format: Kind,
    pub signature: Signature,
    /// The statements that call imf, if the library has what they need.
    body: Option<String>,
}

/// The built-ins for which `library` has something.
pub(super) fn all(library: Library) -> Vec<Builtin> {
    let in_c = STANDARD.split_whitespace().filter(|name| !ONLY_IN_C.contains(name));
    let mut builtins = Vec::from_iter(in_c.chain(NOT_IN_C.split(' ')).map(|name| Builtin {
        name: name.into(),
        overloads: [F32, F64, F16].map(|format| overload(name, format, library)).into(),
    }));
    for prefix in ["native", "half"] {
        builtins.extend(spellings(APPROXIMATE).map(|(name, target)| Builtin {
            name: format!("{prefix}_{name}"),
            overloads: vec![Overload {
                format: F32,
                signature: signature_of(target).clone(),
                body: direct(target, library),
            }],
        }));
    }
    builtins.retain(|builtin| builtin.overloads.iter().any(|overload| overload.body.is_some()));
    builtins
}

fn overload(name: &str, format: Kind, library: Library) -> Overload {
    let float = format!("{name}f");
    let target = match format {
        F32 => float.clone(),
        F64 => name.into(),
        _ => format!("{name}{format}"),
    };
    let mut signature = retyped(signature_of(&float), F32, format);
    let body = if name == "sincos" {
        signature.returns = Some(format);
        signature.parameters.pop();
        sincos(&target, format, library)
    } else if known(&target).is_some_and(|symbol| symbol.signature == signature) {
        // The name alone would take `log` of bf16 for `logb` of f16.
        direct(&target, library)
    } else {
        // The next f32 is not the next f16.
        let wide = library.get(&float).filter(|_| name != "nextafter");
        wide.map(|symbol| through_f32(&symbol.primary_name(), &signature))
    };
    Overload { format, signature, body }
}

fn direct(target: &str, library: Library) -> Option<String> {
    let symbol = library.get(target)?;
    Some(format!("return {};", forwarded(&symbol.primary_name(), &symbol.signature)))
}

/// OpenCL's returns the sine.
fn sincos(target: &str, format: Kind, library: Library) -> Option<String> {
    let name = |target| Some(library.get(target)?.primary_name());
    Some(match format {
        F16 => format!("*b = {}(a); return {}(a);", name("cosf16")?, name("sinf16")?),
        _ => format!("{} r; {}(a, &r, b); return r;", scalar(format), name(target)?),
    })
}

/// An f16 function that imf has only for f32, whose results are rounded once more.
fn through_f32(callee: &str, signature: &Signature) -> String {
    if signature.parameters.contains(&Parameter::Out(F16)) {
        return format!("float b0, r = {callee}(a, &b0); *b = (half)b0; return (half)r;");
    }
    let returns = signature.returns.map_or("void", scalar);
    format!("return ({returns}){};", forwarded(callee, signature))
}

fn scalar(kind: Kind) -> &'static str {
    if kind == F16 { "half" } else { c_type(kind) }
}

/// Spells types as vectors of `width`, or as scalars.
pub(super) fn types(width: Option<u32>) -> impl Fn(Kind) -> String + Copy {
    move |kind| scalar(kind).to_owned() + &width.map_or(String::new(), |width| width.to_string())
}

/// No width, for scalars, and then each that vectors have.
pub(super) fn widths() -> impl Iterator<Item = Option<u32>> {
    [None].into_iter().chain(WIDTHS.map(Some))
}

impl Overload {
    /// Defines `name` for scalars and vectors, with outputs in `space`. Where imf has nothing, it
    /// calls `vendor`.
    pub fn definitions(&self, name: &str, vendor: &str, space: &str) -> String {
        let signature = &self.signature;
        let define = |width| {
            let body = match (width, &self.body) {
                (Some(width), _) => self.lane_by_lane(name, width),
                (None, Some(body)) => body.clone(),
                (None, None) => format!("return {};", forwarded(vendor, signature)),
            };
            format!("IMF_DROP_IN {} {{ {body} }}\n", head(name, signature, space, types(width)))
        };
        widths().map(define).collect()
    }

    /// The parameter through which a second result is stored.
    pub fn output(&self) -> Option<(Kind, char)> {
        named(&self.signature).find_map(|(parameter, name)| match parameter {
            Parameter::Out(kind) => Some((kind, name)),
            _ => None,
        })
    }

    /// The arguments of a call whose output goes to the variable `out`.
    pub fn arguments(&self, subscript: &str) -> String {
        listed(named(&self.signature).map(|(parameter, name)| match parameter {
            Parameter::Out(_) => "&out".into(),
            _ => format!("{name}{subscript}"),
        }))
    }

    fn lane_by_lane(&self, name: &str, width: u32) -> String {
        let mut lane = format!("r[i] = {name}({});", self.arguments("[i]"));
        if let Some((kind, pointer)) = self.output() {
            lane = format!("{{ {} out; {lane} (*{pointer})[i] = out; }}", scalar(kind));
        }
        let returns = self.signature.returns.map(types(Some(width))).unwrap_or_default();
        format!("{returns} r = 0; IMF_DROP_IN_LANES({width}) {lane} return r;")
    }
}

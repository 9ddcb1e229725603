//! The math built-ins of OpenCL, which are also those of SYCL, as overloads that call imf.

use imf_abi::Kind::{self, F16, F32, F64};
use imf_abi::{OpenCl, Parameter, Signature, Symbol};

use super::super::spelling::{c_type, forwarded, listed, named};
use super::{cmath, head, known, retyped, signature_of, spellings, spelt, unless_fast};

const WIDTHS: [u32; 5] = [2, 3, 4, 8, 16];
/// What follows `native_` and `half_`. They get the full accuracy, since SYCLomatic writes
/// `sycl::native::exp` for `expf`.
const APPROXIMATE: &str = "cos=cosf divide=fdiv_rn exp=expf exp10=exp10f exp2=exp2f log=logf \
    log10=log10f log2=log2f powr=powf recip=invf rsqrt=rsqrtf sin=sinf sqrt=sqrtf tan=tanf";

/// `powr` is e^(y·log x), so unlike `pow` it is a NaN for x < 0, 0^0, ∞^0, 1^±∞ and every NaN, and
/// takes -0 for +0. The tests are on bits, which no option of the compiler changes.
const POWR: &str = "union { float f; unsigned u; } x = {a}, y = {b}; \
    const unsigned sign = 0x80000000u, one = 0x3f800000u, inf = 0x7f800000u, size = y.u & ~sign; \
    if (x.u == sign) x.u = 0; \
    if (x.u > inf || size > inf || (size == 0 ? x.u == 0 || x.u == inf : size == inf && x.u == one)) \
    x.u = y.u = 0x7fc00000u; \
    return @powf(x.f, y.f);";

/// One name.
pub(super) struct Builtin {
    pub name: String,
    pub overloads: Vec<Overload>,
    is_approximate: bool,
}

/// A built-in for one format.
pub(super) struct Overload {
    pub format: Kind,
    pub signature: Signature,
    /// Its statements, with `@` before each function of imf. `None` leaves it to the vendor.
    body: Option<String>,
}

/// A function's head, and its statements.
pub(super) type Text = (String, String);

/// The name of a math function that OpenCL has under its stem. Its `sincos` only returns otherwise.
fn builtin(Symbol { stem, family, elsewhere, .. }: &'static Symbol) -> Option<&'static str> {
    let is_same = matches!(&elsewhere.opencl, Some(OpenCl::Builtin(name)) if name == stem);
    (is_same && *family != "classify" || *stem == "sincos").then_some(stem)
}

pub(super) fn all() -> Vec<Builtin> {
    let names = spelt(builtin);
    let in_c = cmath().filter(|(name, _)| names.iter().any(|it| it.0 == *name));
    let not_in_c = spelt(|symbol| builtin(symbol).filter(|_| !symbol.elsewhere.is_in_cmath));
    let mut builtins = Vec::from_iter(in_c.chain(not_in_c).map(|(name, stem)| Builtin {
        name: name.into(),
        overloads: [F32, F64, F16].map(|format| overload(stem, format)).into(),
        is_approximate: false,
    }));
    for prefix in ["native", "half"] {
        builtins.extend(spellings(APPROXIMATE).map(|(name, target)| Builtin {
            name: format!("{prefix}_{name}"),
            overloads: vec![Overload {
                format: F32,
                signature: signature_of(target).clone(),
                body: Some(if name == "powr" { POWR.into() } else { direct(target) }),
            }],
            is_approximate: true,
        }));
    }
    builtins
}

/// What `redirect` gives for each name, to put it in the vendor's place.
pub(super) fn redirections(builtins: &[Builtin], redirect: impl Fn(&str) -> String) -> String {
    let [accurate, approximate] = [false, true].map(|is_approximate| {
        let chosen = builtins.iter().filter(|builtin| builtin.is_approximate == is_approximate);
        String::from_iter(chosen.map(|builtin| redirect(&builtin.name)))
    });
    accurate + &unless_fast(&approximate)
}

fn overload(stem: &str, format: Kind) -> Overload {
    let float = format!("{stem}f");
    let target = match format {
        F32 => float.clone(),
        F64 => stem.into(),
        _ => format!("{stem}{format}"),
    };
    let mut signature = retyped(signature_of(&float), F32, format);
    let body = if stem == "sincos" {
        signature.returns = Some(format);
        signature.parameters.pop();
        Some(sincos(&target, format))
    } else if known(&target).is_some_and(|symbol| symbol.signature == signature) {
        // The name alone would take `log` of bf16 for `logb` of f16.
        Some(direct(&target))
    } else {
        // The next f32 is not the next f16.
        (stem != "nextafter").then(|| through_f32(&format!("@{float}"), &signature))
    };
    Overload { format, signature, body }
}

fn direct(target: &str) -> String {
    format!("return @{};", forwarded(target, signature_of(target)))
}

/// OpenCL's returns the sine.
fn sincos(target: &str, format: Kind) -> String {
    match format {
        F16 => "*b = @cosf16(a); return @sinf16(a);".into(),
        _ => format!("{} r; @{target}(a, &r, b); return r;", scalar(format)),
    }
}

/// An f16 function that imf has only for f32, whose results are rounded once more.
fn through_f32(callee: &str, signature: &Signature) -> String {
    if signature.parameters.contains(&Parameter::Out(F16)) {
        return format!("float b0, r = {callee}(a, &b0); *b = (half)b0; return (half)r;");
    }
    let returns = signature.returns.map_or("void", scalar);
    format!("return ({returns}){};", forwarded(callee, signature))
}

/// A function that every call inlines.
pub(super) fn inlined((head, body): Text) -> String {
    format!("IMF_DROP_IN {head} {{ {body} }}\n")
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
    /// The functions of imf that it calls.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        let calls = self.body.iter().flat_map(|body| body.split('@').skip(1));
        calls.filter_map(|call| call.split('(').next())
    }

    /// `name` for scalars and vectors, with outputs in `space`. It calls imf's functions by their
    /// names after `prefix`, or `vendor` where imf has nothing.
    pub fn definitions(&self, name: &str, prefix: &str, vendor: &str, space: &str) -> Vec<Text> {
        let signature = &self.signature;
        let define = |width| {
            let body = match (width, &self.body) {
                (Some(width), _) => self.lane_by_lane(name, width),
                (None, Some(body)) => body.replace('@', prefix),
                (None, None) => format!("return {};", forwarded(vendor, signature)),
            };
            (head(name, signature, space, types(width)), body)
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

//! A call as a program spells it, with the function of imf whose bits it must give.

use imf_abi::{Kind, Parameter};
use imf_catalogue::{Definition, find};

/// `<cmath>`'s names, which both C++ headers redirect.
pub const STANDARD: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf \
    erfc exp exp2 expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint \
    llround log log10 log1p log2 logb lrint lround modf nearbyint nextafter pow remainder remquo \
    rint round scalbn sin sinh sqrt tan tanh tgamma trunc";

/// Whether a call takes scalars or vectors, and how those are spelled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Scalar,
    /// `float4` of OpenCL C.
    Vector(usize),
    /// `sycl::vec` or `sycl::marray`.
    Template(&'static str, usize),
    /// `__half2` and `__nv_bfloat162`.
    Pair,
}

impl Shape {
    pub fn lanes(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Pair => 2,
            Self::Vector(lanes) | Self::Template(_, lanes) => lanes,
        }
    }

    pub fn of(self, element: &str) -> String {
        match self {
            Self::Scalar => element.into(),
            Self::Pair | Self::Vector(_) => format!("{element}{}", self.lanes()),
            Self::Template(name, lanes) => format!("sycl::{name}<{element}, {lanes}>"),
        }
    }

    pub fn lane(self, lane: usize) -> String {
        match self {
            Self::Scalar => String::new(),
            Self::Pair => [".x", ".y"][lane].into(),
            Self::Vector(_) => format!(".s{lane:x}"),
            Self::Template(..) => format!("[{lane}]"),
        }
    }
}

#[derive(Clone)]
pub struct Case {
    pub definition: &'static Definition,
    /// An expression in the parameters `a`, `b`, …, and `spare`, a variable like `a`.
    pub call: String,
    pub shape: Shape,
    /// The types of the first arguments in the call, where they are narrower than imf's.
    pub arguments: Vec<Kind>,
    /// The 16-bit type to which f32 results are rounded, if they are.
    pub rounded: Option<Kind>,
    /// The macro that declares the pointer to the last output.
    pub output: &'static str,
}

impl Case {
    /// `callee` with the parameters of imf's `target`. Every language's `remquo` has seven bits.
    pub fn new(callee: &str, target: &str) -> Self {
        let target = target.replace("remquo", "remquo7");
        let (definition, _) = find(&target).unwrap_or_else(|error| panic!("{error}"));
        let names = ('a'..).take(definition.symbol.signature.parameters.len()).map(String::from);
        let call = format!("{callee}({})", Vec::from_iter(names).join(", "));
        let (shape, output) = (Shape::Scalar, "PRIVATE");
        Self { definition, call, shape, arguments: Vec::new(), rounded: None, output }
    }

    pub fn spelled(call: &str, target: &str) -> Self {
        Self { call: call.into(), ..Self::new("", target) }
    }

    /// `callee` of a 16-bit type, which computes with the f32 function `target`.
    pub fn through_f32(callee: &str, target: &str, narrow: Kind) -> Self {
        let case = Self::new(callee, target);
        let arguments = case.definition.symbol.signature.arguments().into_iter();
        let arguments = arguments.map(|kind| if kind == Kind::F32 { narrow } else { kind });
        Self { arguments: arguments.collect(), rounded: Some(narrow), ..case }
    }

    pub fn shaped(&self, shape: Shape) -> Self {
        Self { shape, ..self.clone() }
    }

    /// The type that the call gives where imf gives `kind`.
    pub fn result(&self, kind: Kind) -> Kind {
        self.rounded.filter(|_| kind == Kind::F32).unwrap_or(kind)
    }

    /// The result for these inputs, where the language prescribes another than imf's function's.
    pub fn prescribed(&self, inputs: &[u64]) -> Option<u64> {
        let is_long = self.call.starts_with("__half2ll") || self.call.starts_with("__half2ull");
        (is_long && inputs[0] & 0x7fff > 0x7c00).then_some(1 << 63)
    }

    pub fn has_output(&self) -> bool {
        let parameters = &self.definition.symbol.signature.parameters;
        parameters.iter().any(|parameter| matches!(parameter, Parameter::Out(_)))
    }

    pub fn uses(&self, kind: Kind) -> bool {
        [self.definition.symbol.signature.arguments(), self.arguments.clone()]
            .concat()
            .contains(&kind)
    }
}

/// Reads words `spelling=target`. A word alone is both.
pub fn pairs(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split_whitespace().map(|word| word.split_once('=').unwrap_or((word, word)))
}

/// The scalar built-ins of OpenCL and SYCL, after `prefixes`: that of the accurate ones, and those
/// of the two approximate sets.
pub fn builtins(prefixes: [&str; 3]) -> Vec<Case> {
    const IN_F16: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh cospi \
        erf erfc exp exp10 exp2 expm1 fabs floor fma fmax fmin lgamma log log10 log1p log2 pow \
        pown rint round rsqrt sin sinh sinpi sqrt tan tanh tgamma trunc \
        acospi asinpi atanpi nextafter tanpi";
    const THROUGH_F32: &str =
        "atan2pi fdim fmod frexp hypot ilogb ldexp logb modf powr remainder remquo rootn";
    const APPROXIMATE: &str = "cos=cosf divide=fdiv_rn exp=expf exp10=exp10f exp2=exp2f log=logf \
        log10=log10f log2=log2f powr=powrf recip=invf rsqrt=rsqrtf sin=sinf sqrt=sqrtf tan=tanf";
    let [accurate, approximate @ ..] = prefixes;
    let named =
        |name: &str, suffix| Case::new(&[accurate, name].concat(), &[name, suffix].concat());
    let mut cases =
        Vec::from(["fmaf", "fma", "fmaf16"].map(|to| Case::new(&[accurate, "mad"].concat(), to)));
    for name in IN_F16.split_whitespace() {
        cases.extend(["f", "", "f16"].map(|suffix| named(name, suffix)));
    }
    for name in THROUGH_F32.split_whitespace() {
        let half = Case::through_f32(&[accurate, name].concat(), &format!("{name}f"), Kind::F16);
        cases.extend([named(name, "f"), named(name, ""), half]);
    }
    cases.extend([
        Case::spelled(&format!("*b = {accurate}sincos(a, c)"), "sincosf"),
        Case::spelled(&format!("*b = {accurate}sincos(a, c)"), "sincos"),
        Case::spelled(&format!("{accurate}sincos(a, &spare)"), "sinf16"),
        Case::spelled(&format!("({accurate}sincos(a, &spare), spare)"), "cosf16"),
    ]);
    for prefix in approximate {
        cases.extend(pairs(APPROXIMATE).map(|(name, to)| Case::new(&[prefix, name].concat(), to)));
    }
    cases
}

/// Adds a vector for every `step` of `cases`. One rule makes all widths, so they take turns.
pub fn add_vectors(cases: &mut Vec<Case>, shapes: &[Shape], step: usize) {
    let shaped = cases.iter().step_by(step).zip(shapes.iter().cycle());
    cases.extend(Vec::from_iter(shaped.map(|(case, &shape)| case.shaped(shape))));
}

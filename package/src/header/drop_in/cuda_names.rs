//! What CUDA calls imf's functions.

use imf_abi::Symbol;

use super::{cmath, spellings, spelt};

/// The functions whose name without an `f` takes only `double`.
const NOT_OVERLOADED: [&str; 7] =
    ["norm", "norm3d", "norm4d", "rhypot", "rnorm", "rnorm3d", "rnorm4d"];

/// Families whose intrinsics are imf's names after `__`, but for [`NO_INTRINSIC`].
const SAME_NAMES: [&str; 7] =
    ["rounded-arith", "convert", "convert-f16", "convert-bf16", "bitcast", "simd", "simd-dpx"];
const NO_INTRINSIC: &str = "sqrt_rd sqrt_rn sqrt_ru sqrt_rz sqrtf_rd sqrtf_rn sqrtf_ru sqrtf_rz \
    uint2double_rd uint2double_ru uint2double_rz";
/// The other intrinsics, without their `__`.
const INTRINSICS: &str = "brev brevll byte_perm clz clzll ffs ffsll hadd mul24 mul64hi mulhi popc \
    popcll rhadd sad uhadd umul24 umul64hi umulhi urhadd usad saturatef frsqrt_rn=rsqrtf \
    float2half=float2half_rn";
/// The fast intrinsics, without their `__`, and the full functions that take their places.
const APPROXIMATE: &str =
    "cosf exp10f expf fdividef=fdiv_rn log10f log2f logf powf sincosf sinf tanf tanhf";
/// These take the suffix of a rounding mode on both sides.
const ROUNDED: &str = "dsqrt=sqrt fsqrt=sqrtf";
/// The functions of `__half` and `__nv_bfloat16`, without their `h` or `h2`.
const NARROW: &str = "ceil cos exp exp10 exp2 floor log log10 log2 rcp=inv rint rsqrt sin sqrt \
    tanh tanh_approx=tanh trunc";

/// How a name is overloaded, beside its functions in imf.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// Not at all.
    Plain,
    /// It is in `std` too.
    StandardFloat,
    /// It is in `std`, and takes integers, `long double` and mixed arguments.
    Standard,
    /// For both 16-bit floats, and as `h2…` for pairs of them.
    Narrow,
}

pub(super) struct Name {
    pub spelling: String,
    pub class: Class,
    /// imf's name for each overload. The last is the C function.
    pub targets: Vec<String>,
}

impl Name {
    /// Whether CUDA's own function is the hardware's approximation, by the program's choice.
    pub fn is_approximate(&self) -> bool {
        let stem = self.spelling.strip_prefix("__");
        self.spelling.ends_with("_approx") || spellings(APPROXIMATE).any(|it| Some(it.0) == stem)
    }
}

/// The name of a function that CUDA adds to `<cmath>`. It is libdevice's name too, unlike that of
/// an intrinsic or of another function that only does the job.
fn addition(Symbol { stem, elsewhere, .. }: &'static Symbol) -> Option<&'static str> {
    let name = elsewhere.cuda.as_ref()?;
    (elsewhere.libdevice.contains(name) && !elsewhere.is_in_cmath && *stem != "nan").then_some(name)
}

pub(super) fn all() -> Vec<Name> {
    let mut names = Vec::new();
    let mut add = |spelling, class, targets| names.push(Name { spelling, class, targets });
    let (single, overloaded) =
        spelt(addition).into_iter().partition(|it| NOT_OVERLOADED.contains(&it.0));
    for (list, is_overloaded, float_class, class) in [
        (Vec::from_iter(cmath()), true, Class::StandardFloat, Class::Standard),
        (overloaded, true, Class::Plain, Class::Plain),
        (single, false, Class::Plain, Class::Plain),
    ] {
        for (spelling, target) in list {
            let float = format!("{target}f");
            add(format!("{spelling}f"), float_class, vec![float.clone()]);
            let overload = is_overloaded.then_some(float);
            add(spelling.into(), class, overload.into_iter().chain([target.into()]).collect());
        }
    }
    add("fdividef".into(), Class::Plain, vec!["fdiv_rn".into()]);

    let is_intrinsic = |symbol: &&Symbol| {
        SAME_NAMES.contains(&symbol.family)
            && NO_INTRINSIC.split_whitespace().all(|name| name != symbol.name)
    };
    let same = imf_abi::symbols().iter().filter(is_intrinsic).map(|one| (&*one.name, &*one.name));
    for (spelling, target) in same.chain(spellings(INTRINSICS)).chain(spellings(APPROXIMATE)) {
        add(format!("__{spelling}"), Class::Plain, vec![target.into()]);
    }
    for (spelling, target) in spellings(ROUNDED) {
        for mode in ["rd", "rn", "ru", "rz"] {
            add(format!("__{spelling}_{mode}"), Class::Plain, vec![format!("{target}_{mode}")]);
        }
    }
    for (spelling, target) in spellings(NARROW) {
        let targets = vec![format!("{target}f16"), format!("{target}bf16")];
        add(format!("h{spelling}"), Class::Narrow, targets);
    }
    names
}

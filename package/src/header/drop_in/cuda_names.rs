//! What CUDA calls imf's functions.

use imf_abi::Symbol;

use super::{STANDARD, spellings};

/// CUDA's additions to `<cmath>` that are overloaded for `float`.
const OVERLOADED: &str = "cospi cyl_bessel_i0=i0 cyl_bessel_i1=i1 erfcinv erfcx erfinv exp10 j0 j1 \
    jn normcdf=cdfnorm normcdfinv=cdfnorminv rcbrt rsqrt sincos sincospi sinpi y0 y1 yn";
/// Those whose name without an `f` takes only `double`.
const NOT_OVERLOADED: &str = "norm norm3d norm4d rhypot rnorm rnorm3d rnorm4d";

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

pub(super) fn all() -> Vec<Name> {
    let mut names = Vec::new();
    let mut add = |spelling, class, targets| names.push(Name { spelling, class, targets });
    for (list, float_class, class) in [
        (STANDARD, Class::StandardFloat, Class::Standard),
        (OVERLOADED, Class::Plain, Class::Plain),
        (NOT_OVERLOADED, Class::Plain, Class::Plain),
    ] {
        for (spelling, target) in spellings(list) {
            let float = format!("{target}f");
            add(format!("{spelling}f"), float_class, vec![float.clone()]);
            let overload = (list != NOT_OVERLOADED).then_some(float);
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

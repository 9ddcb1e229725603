//! The names of NVIDIA's libdevice, each of which is another name for a function of imf.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::pattern::expand;

/// What every name of libdevice starts with.
pub const LIBDEVICE_PREFIX: &str = "__nv_";

/// The functions that libdevice calls as imf does.
const SAME: &str = "\
    {fabs,sqrt,rsqrt,copysign,fmax,fmin,fma,fdim,nextafter,nan,fmod,remainder,remquo}{f,} \
    {ceil,floor,trunc,rint,nearbyint,round,llrint,llround}{f,} \
    {frexp,ilogb,logb,ldexp,scalbn,modf}{f,} {saturate,isinf,isnan,signbit}f rcp64h \
    {exp,exp2,exp10,expm1,log,log2,log10,log1p,pow}{f,} {,a}{sin,cos,tan}{,h}{f,} \
    {atan2,sinpi,cospi,sincos,sincospi}{f,} {,r}{cbrt,hypot,norm,norm3d,norm4d}{f,} \
    {erf,erfc,erfcx,erfinv,erfcinv,tgamma,lgamma}{f,} {j,y}{0,1,n}{f,} \
    fast_{exp,exp10,log,log2,log10,pow,fdivide,sin,cos,sincos,tan,tanh}f \
    {f,d}{add,sub,mul,div,rcp}_{rd,rn,ru,rz} fma{f,}_{rd,rn,ru,rz} \
    {float,double}2{int,uint,ll,ull}_{rd,rn,ru,rz} {int,uint,ll,ull,double}2float_{rd,rn,ru,rz} \
    {ll,ull}2double_{rd,rn,ru,rz} {int,uint}2double_rn float2half_rn half2float \
    float_as_{int,uint} {int,uint}_as_float double_as_longlong longlong_as_double \
    double2{hi,lo}int hiloint2double {,ll}abs {brev,clz,ffs,popc}{,ll} byte_perm \
    {,u}{max,min,llmax,llmin,hadd,rhadd,mul24,mulhi,mul64hi,sad}";

/// imf's names, and libdevice's for the same functions.
const RENAMED: [(&str, &str); 9] = [
    ("i{0,1}{f,}", "cyl_bessel_i{0,1}{f,}"),
    ("cdfnorm{,inv}{f,}", "normcdf{,inv}{f,}"),
    ("pown{f,}", "powi{f,}"),
    ("sqrtf_{rd,rn,ru,rz}", "fsqrt_{rd,rn,ru,rz}"),
    ("sqrt_{rd,rn,ru,rz}", "dsqrt_{rd,rn,ru,rz}"),
    ("fmaf_{rd,rn,ru,rz}", "fmaf_ieee_{rd,rn,ru,rz}"),
    ("rsqrtf", "frsqrt_rn"),
    ("isfinitef", "finitef"),
    ("{isfinite,isinf,isnan,signbit}", "{isfinite,isinf,isnan,signbit}d"),
];

/// libdevice's names for imf's function `name`, in full.
pub(crate) fn names(name: &str) -> &'static [String] {
    static NAMES: LazyLock<HashMap<String, Vec<String>>> = LazyLock::new(|| {
        let mut names = HashMap::<_, Vec<_>>::new();
        for (ours, theirs) in [(SAME, SAME)].into_iter().chain(RENAMED) {
            for (ours, theirs) in expand(ours).into_iter().zip(expand(theirs)) {
                names.entry(ours).or_default().push(format!("{LIBDEVICE_PREFIX}{theirs}"));
            }
        }
        names
    });
    NAMES.get(name).map_or(&[], Vec::as_slice)
}

#[test]
fn each_of_the_349_names_has_one_function() {
    let found = crate::symbols().iter().flat_map(|symbol| names(&symbol.name));
    let found = Vec::from_iter(found);
    assert_eq!((found.len(), std::collections::HashSet::<_>::from_iter(found).len()), (349, 349));
}

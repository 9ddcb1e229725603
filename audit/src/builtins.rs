//! The built-ins of OpenCL and SYCL, by name.

use std::collections::HashMap;
use std::sync::LazyLock;

use rspirv::spirv::OpenclStd100Op;

use crate::Hazard;

/// The math that OpenCL gives one result. It leaves a choice in `fmax`, `fmin`, `ilogb` and `remquo`.
const EXACT: &str = "ceil copysign fabs fclamp fdim floor fma fmax_common fmin_common fmod fract \
    frexp ldexp logb maxmag minmag modf nan nextafter remainder rint round sign step trunc";

/// How the names of built-ins start.
const RESERVED: &str = "__ atom_ atomic_ barrier convert_ get_enqueued_ get_global_ get_group_id \
    get_image_ get_local_ get_max_sub_ get_num_ get_sub_group_ get_work_dim intel_ llvm mem_fence \
    printf spirv. sub_group_ vload vstore work_group_";

/// Parts of the names of built-ins that only move or choose floats.
const MOVING: &str = "broadcast convert exchange load max min read region select shuffle xchg";

fn is_among(words: &str, test: impl Fn(&str) -> bool) -> bool {
    words.split_whitespace().any(test)
}

/// For a math function of `OpenCL.std`, its hazard, if any.
pub fn of_math(name: &str) -> Option<Option<Hazard>> {
    static HAZARDS: LazyLock<HashMap<String, Option<Hazard>>> = LazyLock::new(|| {
        let numbers = 0..=OpenclStd100Op::fast_normalize as u32;
        let names = numbers.filter_map(OpenclStd100Op::from_u32).map(|op| format!("{op:?}"));
        names.map(|name| (name.clone(), math_hazard(&name))).collect()
    });
    HAZARDS.get(name.trim_start_matches("__spirv_ocl_")).copied()
}

fn math_hazard(name: &str) -> Option<Hazard> {
    Some(match name {
        _ if is_among(EXACT, |it| it == name) => return None,
        "mad" => Hazard::Fusing,
        "sqrt" => Hazard::ApproximateDivision,
        _ if is_among("native_ half_ fast_", |it| name.starts_with(it)) => Hazard::Estimate,
        _ => Hazard::VendorMath,
    })
}

/// For any other built-in, its hazard, if any.
pub fn of_other(name: &str, gives_float: bool) -> Option<Option<Hazard>> {
    let lower = name.to_lowercase();
    let has = |words| is_among(words, |it| lower.contains(it));
    is_among(RESERVED, |it| name.starts_with(it)).then(|| match gives_float {
        true if has("atom") && has("add sub") => Some(Hazard::FloatAtomic),
        true if has("group") && has("add mul") => Some(Hazard::GroupReduction),
        true if has("matrix_mad matrixmad matrixmul dpas") => Some(Hazard::TensorCore),
        true if !has(MOVING) => Some(Hazard::VendorMath),
        _ => None,
    })
}

//! The ways in which a kernel can differ between devices, and what to do about each.

use serde::Serialize;

use crate::function::Language;

/// Something whose result is up to the device or its compiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Hazard {
    /// A function of the vendor's library.
    VendorMath,
    /// An approximation by the hardware that nothing corrects.
    Estimate,
    /// A quotient or a root that need not be correctly rounded.
    ApproximateDivision,
    /// A product and a sum that are, or may be, rounded as one.
    Fusing,
    /// Subnormals taken as zeros.
    Flushing,
    /// Leave to reorder, or to ignore NaNs, infinities and the sign of zero.
    FastMath,
    /// A sum in the order in which threads arrive.
    FloatAtomic,
    /// A sum or product over a group, in the device's own order.
    GroupReduction,
    /// A matrix product with the hardware's own rounding.
    TensorCore,
    /// Code that the audit has not seen.
    Unread,
}

impl Hazard {
    /// What it is called in text.
    pub fn title(self) -> &'static str {
        match self {
            Self::VendorMath => "vendor math",
            Self::Estimate => "hardware estimate",
            Self::ApproximateDivision => "approximate division or root",
            Self::Fusing => "permitted fusing",
            Self::Flushing => "flushing",
            Self::FastMath => "fast-math flag",
            Self::FloatAtomic => "float atomic",
            Self::GroupReduction => "unordered reduction",
            Self::TensorCore => "tensor-core product",
            Self::Unread => "unread call",
        }
    }

    pub(crate) fn remedy(self, language: Language) -> &'static str {
        use Language::{Ptx, Spirv};
        match (self, language) {
            (Self::VendorMath, Ptx) => "Build under `imf run`, or call the `__imf_*` function.",
            (Self::VendorMath, Spirv) => {
                "Build under `imf run`, or with a drop-in header and, for SYCL, imf-sycl.o."
            }
            (Self::Estimate, _) => {
                "Build under `imf run` without --fast. In inline assembly, and for imf's `fast` \
                 class, call the full function. Interpolate textures in the kernel."
            }
            (Self::ApproximateDivision, Ptx) => {
                "Build under `imf run`, or with -prec-div=true -prec-sqrt=true. Divide 16-bit \
                 floats as `float`."
            }
            (Self::ApproximateDivision, Spirv) => {
                "Build under `imf run`, or with icpx's -foffload-fp32-prec-div \
                 -foffload-fp32-prec-sqrt. In OpenCL pass -cl-fp32-correctly-rounded-divide-sqrt to \
                 the driver, and tell the audit so with --build-options."
            }
            (Self::Fusing, Ptx) => "Build under `imf run`, or with -fmad=false.",
            (Self::Fusing, Spirv) => {
                "Build under `imf run`, or with -ffp-contract=off or `#pragma OPENCL FP_CONTRACT \
                 OFF`. Where that is not enough, multiply with `__imf_fmul_rn`."
            }
            (Self::Flushing, Ptx) => "Build under `imf run`, or with -ftz=false.",
            (Self::Flushing, Spirv) => "Build without -cl-denorms-are-zero or its like.",
            (Self::FastMath, _) => {
                "Build under `imf run`, or with -fp-model=precise and no fast-math option."
            }
            (Self::FloatAtomic, _) => {
                "Add into an exact sum: `__imf_sumf_atomic_add` on an `imf_sumf`, or \
                 `__imf_sum_atomic_add` on an `imf_sum`."
            }
            (Self::GroupReduction, _) => {
                "Combine the values in a fixed order, or add them into an exact `imf_sumf`."
            }
            (Self::TensorCore, _) => {
                "Use imf-wmma.h or the functions of imf-matrix.h, without IMF_MATRIX_NATIVE. They \
                 give Hopper's bits on every device."
            }
            (Self::Unread, _) => "Audit the linked program, or also name the file with that code.",
        }
    }
}

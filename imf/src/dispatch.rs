//! Runs a body with the best instructions that this processor has.

pub(crate) use chosen::{scalar, vectors};

use crate::cpu::Cpu;

/// For a body that gains nothing by any extension.
#[inline(always)]
pub(crate) fn as_built<R>(body: impl FnOnce(Cpu) -> R) -> R {
    body(Cpu::BUILT_FOR)
}

#[cfg(not(all(feature = "std", target_arch = "x86_64")))]
mod chosen {
    pub(crate) use super::{as_built as scalar, as_built as vectors};
}

/// A body is `#[inline(always)]`, and so takes on the features of the function that calls it.
#[cfg(all(feature = "std", target_arch = "x86_64"))]
#[expect(unsafe_code, reason = "CPU dispatch")]
mod chosen {
    use super::{Cpu, as_built};

    const WITH_FMA: Cpu = Cpu { has_fma: true };

    #[inline(always)]
    pub(crate) fn scalar<R>(body: impl FnOnce(Cpu) -> R) -> R {
        if Cpu::BUILT_FOR.has_fma {
            as_built(body)
        } else if is_x86_feature_detected!("fma") {
            // SAFETY: the processor has the feature.
            unsafe { with_fma(body) }
        } else {
            portably(body)
        }
    }

    #[rustversion::since(1.89)]
    #[inline(always)]
    pub(crate) fn vectors(body: impl FnOnce(Cpu)) {
        #[target_feature(enable = "avx512bw,avx512dq,avx512vl")]
        fn with_avx512(body: impl FnOnce(Cpu)) {
            body(WITH_FMA)
        }
        if is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
        {
            // SAFETY: the processor has the features.
            return unsafe { with_avx512(body) };
        }
        up_to_avx2(body)
    }

    #[rustversion::before(1.89)]
    #[inline(always)]
    pub(crate) fn vectors(body: impl FnOnce(Cpu)) {
        up_to_avx2(body)
    }

    #[inline(always)]
    fn up_to_avx2(body: impl FnOnce(Cpu)) {
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
            // SAFETY: the processor has the features.
            return unsafe { with_avx2(body) };
        }
        portably(body)
    }

    #[target_feature(enable = "avx2,fma")]
    fn with_avx2(body: impl FnOnce(Cpu)) {
        body(WITH_FMA)
    }

    #[target_feature(enable = "fma")]
    fn with_fma<R>(body: impl FnOnce(Cpu) -> R) -> R {
        body(WITH_FMA)
    }

    #[cold]
    #[inline(never)]
    fn portably<R>(body: impl FnOnce(Cpu) -> R) -> R {
        as_built(body)
    }
}

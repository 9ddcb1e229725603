//! The options of GCC, Clang and icx that let them change a result.

/// Each stands for itself, or for every value if it ends in `=`. The other models of Clang's are
/// here because they switch fusing back on, and each `-fimf` because it calls Intel's functions by
/// other names.
pub(crate) const OPTIONS: &str = "-ffast-math -funsafe-math-optimizations -fassociative-math \
    -freciprocal-math -fapprox-func -ffinite-math-only -fno-signed-zeros -fno-honor-nans \
    -fno-honor-infinities -fno-math-errno -fcx-limited-range -fcx-fortran-rules \
    -fcomplex-arithmetic= -ffp-contract= -fdenormal-fp-math= -fveclib= -mveclibabi= -mdaz-ftz -ftz \
    -fma -no-prec-div -fno-offload-fp32-prec-div -fno-offload-fp32-prec-sqrt \
    -fgpu-flush-denormals-to-zero -ffp-model=precise -ffp-model=fast -ffp-model=aggressive \
    -fp-model=precise -fp-model=consistent -fp-model=fast -fp-model=fast= \
    -fimf-use-svml -fimf-use-svml= -fimf-precision= -fimf-max-error= -fimf-accuracy-bits= \
    -fimf-absolute-error= -fimf-domain-exclusion= -fimf-arch-consistency= -ffp-accuracy= \
    -menable-no-nans -menable-no-infs -menable-unsafe-fp-math -mreassociate -mfpmath=387";

/// What takes the place of each. Every driver and compiler proper knows it.
pub(crate) const NO_FUSING: &str = "-ffp-contract=off";

/// `argument`, or its strict counterpart.
pub(crate) fn strict(argument: &str) -> &str {
    let matches = |it: &str| argument == it || it.ends_with('=') && argument.starts_with(it);
    match argument {
        "-Ofast" => "-O3",
        _ if OPTIONS.split_whitespace().any(matches) => NO_FUSING,
        _ => argument,
    }
}

//! The operations that `core` lacks.

/// Whether the code around is compiled with an fma instruction. Inlining makes it a constant.
#[derive(Clone, Copy)]
pub(crate) struct Cpu {
    #[cfg_attr(
        not(feature = "std"),
        expect(dead_code, reason = "only std reaches the instruction")
    )]
    pub has_fma: bool,
}

/// Each is the method of `std` where there is an fma, and else a portable function.
macro_rules! operations {
    ($($name:ident($x:ident $(, $other:ident)*): $T:ty = $method:ident or $portable:path;)+) => {$(
        #[inline(always)]
        pub fn $name(self, $x: $T $(, $other: $T)*) -> $T {
            #[cfg(feature = "std")]
            if self.has_fma {
                return $x.$method($($other),*);
            }
            $portable($x $(, $other)*)
        }
    )+};
}

impl Cpu {
    /// What the build's flags promise.
    pub const BUILT_FOR: Self =
        Self { has_fma: cfg!(any(target_feature = "fma", target_arch = "aarch64")) };

    operations! {
        fma32(a, b, c): f32 = mul_add or fma_in_f64;
        fma64(a, b, c): f64 = mul_add or libm::fma;
        sqrt32(x): f32 = sqrt or libm::sqrtf;
        sqrt64(x): f64 = sqrt or libm::sqrt;
        nearest32(x): f32 = round_ties_even or libm::rintf;
        nearest64(x): f64 = round_ties_even or libm::rint;
        zero32(x): f32 = trunc or libm::truncf;
        zero64(x): f64 = trunc or libm::trunc;
        down32(x): f32 = floor or libm::floorf;
        down64(x): f64 = floor or libm::floor;
        up32(x): f32 = ceil or libm::ceilf;
        up64(x): f64 = ceil or libm::ceil;
    }
}

/// Marks the side of a branch that calls it.
#[cold]
#[inline(always)]
pub(crate) fn rarely() {}

/// `if first { a } else { b }`, with a mask that the optimiser cannot turn into a branch.
macro_rules! choose {
    ($name:ident, $T:ty, $Bits:ty) => {
        #[inline(always)]
        pub(crate) fn $name(first: bool, a: $T, b: $T) -> $T {
            let mask = core::hint::black_box(<$Bits>::from(first).wrapping_neg());
            <$T>::from_bits(b.to_bits() ^ ((a.to_bits() ^ b.to_bits()) & mask))
        }
    };
}

choose!(choose32, f32, u32);
choose!(choose64, f64, u64);

/// The product is exact in f64. The sum is rounded to odd there, so that rounding it again is right,
/// also for a subnormal.
#[inline]
fn fma_in_f64(a: f32, b: f32, c: f32) -> f32 {
    let (product, addend) = (f64::from(a) * f64::from(b), f64::from(c));
    let sum = product + addend;
    let part = sum - product;
    let error = (product - (sum - part)) + (addend - part);
    let is_inexact = error.abs() > 0.0;
    let is_beyond = is_inexact && (error < 0.0) != (sum < 0.0);
    f64::from_bits((sum.to_bits() - u64::from(is_beyond)) | u64::from(is_inexact)) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_fma_rounds_once() {
        // (1 + ε)(1 - ε) of half a unit falls just short of a tie, by less than f64 keeps.
        let (above, below) = (1.0 + f32::EPSILON, 1.0 - f32::EPSILON);
        let half = |exponent: i32| 2f64.powi(exponent) as f32;
        for (odd, scale) in [(1f32.next_up(), half(-12)), (f32::from_bits(0x7f_fffd), half(-75))] {
            assert_eq!(fma_in_f64(above * scale, below * scale, odd), odd);
            assert_eq!(fma_in_f64(-above * scale, below * scale, odd), odd);
        }
        assert_eq!(fma_in_f64(-0.0, 1.0, -0.0).to_bits(), (-0f32).to_bits());
        assert_eq!(fma_in_f64(f32::INFINITY, 1.0, 1.0), f32::INFINITY);
    }
}

//! Seeds and approximations as a less accurate device would give them.

use crate::{Grade, Seed};

/// How the evaluator spoils seeds.
#[derive(Clone, Copy, Debug, Default)]
pub struct SeedError {
    /// Floats to move away from zero (toward it if negative), as far as the seed's grade allows.
    pub steps: i32,
    /// Whether subnormal operands and results become zeros.
    pub flush: bool,
}

fn real(seed: Seed, x: f64) -> f64 {
    match seed {
        Seed::Reciprocal => x.recip(),
        Seed::Sqrt => x.sqrt(),
        Seed::Rsqrt => x.sqrt().recip(),
        Seed::Exp2 => x.exp2(),
        Seed::Log2 => x.log2(),
    }
}

impl SeedError {
    /// The bits of the spoiled seed of the float with these bits.
    pub(super) fn seed(self, seed: Seed, grade: Grade, bits: u64) -> u64 {
        match grade {
            Grade::HighWord => self.of_high_word(seed, bits),
            _ => self.of_f32(seed, grade, f32::from_bits(bits as u32)).to_bits().into(),
        }
    }

    /// The bits of an `F32` `exp2` or `log2`, moved as far as OpenCL's 3 ULP allow. Its results
    /// for zeros and infinities, and log2(1), are exact.
    pub(super) fn built_in(self, function: fn(f64) -> f64, bits: u64) -> u64 {
        let x = f64::from(f32::from_bits(bits as u32));
        let real = function(x);
        let nearest = real as f32;
        let is_exact = !x.is_normal() || !nearest.is_finite() || x == 1.0 && real == 0.0;
        // At a power of two, the ULP is that of the binade below.
        let binade = f64::from_bits(real.abs().next_down().to_bits() & f64::INFINITY.to_bits());
        let ulp = binade.max(f32::MIN_POSITIVE.into()) * f64::from(f32::EPSILON);
        let allows = |next: f32| !is_exact && (f64::from(next) - real).abs() <= 3.0 * ulp;
        self.moved(nearest, allows).to_bits().into()
    }

    fn moved(self, start: f32, allows: impl Fn(f32) -> bool) -> f32 {
        (0..self.steps.abs()).fold(start, |estimate, _| {
            let next = f32::from_bits(estimate.to_bits().wrapping_add_signed(self.steps.signum()));
            if allows(next) { next } else { estimate }
        })
    }

    /// A step is one of the upper word, 2^-20 at most; cutting x and the result costs two more.
    fn of_high_word(self, seed: Seed, bits: u64) -> u64 {
        let flushed = |x: f64| if x.is_subnormal() { 0f64.copysign(x) } else { x };
        let upper = |bits: u64| flushed(f64::from_bits(bits >> 32 << 32));
        let error = f64::from(self.steps.clamp(-2, 2)) * (-20f64).exp2();
        upper((real(seed, upper(bits)) * (1.0 + error)).to_bits()).to_bits()
    }

    /// Next to 0 its grade spans many floats, so a step is half of that.
    fn of_logarithm(self, real: f64) -> f32 {
        let error = real.abs().max(1.0) * (-23f64).exp2() * f64::from(self.steps.clamp(-2, 2));
        let magnitude = (real.abs() + error).abs() as f32;
        let is_beyond = (f64::from(magnitude) - real.abs()).abs() > error.abs();
        let back = if is_beyond { -self.steps.signum() } else { 0 };
        f32::from_bits(magnitude.to_bits().saturating_add_signed(back)).copysign(real as f32)
    }

    fn of_f32(self, seed: Seed, grade: Grade, x: f32) -> f32 {
        let flushed = |x: f32| if self.flush && x.is_subnormal() { 0f32.copysign(x) } else { x };
        let real = real(seed, flushed(x).into());
        let estimate = real as f32;
        if !estimate.is_finite() || estimate == 0.0 {
            return estimate;
        }
        if (grade, seed) == (Grade::Fine, Seed::Log2) {
            return self.of_logarithm(real);
        }
        let allows = |next: f32| {
            let error = f64::from(next) / real - 1.0;
            match (grade, seed) {
                (Grade::Fine, Seed::Reciprocal) => {
                    let binade = f64::from_bits(real.to_bits() & f64::INFINITY.to_bits());
                    let ulps = (f64::from(next) - real).abs() / binade * 23f64.exp2();
                    ulps < 0.999 && ((f64::from(x).to_bits() >> 29) + 1) & 0x7f_ffff > 1
                }
                (Grade::Fine, Seed::Exp2) => {
                    x != 0.0 && next.is_finite() && next.to_bits().abs_diff(estimate.to_bits()) <= 2
                }
                (Grade::Fine, Seed::Sqrt) => error.abs() <= (-23f64).exp2(),
                (Grade::Fine, Seed::Rsqrt) => error.abs() <= (-22.9f64).exp2(),
                _ => error.abs() <= (-21f64).exp2(),
            }
        };
        flushed(self.moved(estimate, allows))
    }
}

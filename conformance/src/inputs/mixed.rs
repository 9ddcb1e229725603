//! The inputs of a [`Mix`]. They are drawn in f64, so only the host makes them.

use imf_catalogue::mix::{Draw, Mix, Spread};
use imf_ir::Format::F64;
use imf_ir::Rounding::{Down, Nearest};
use imf_ir::build::{Any, Float, Handle, Int, thread_index};
use imf_ir::{NanTo, Type};

use super::float::uniform;
use super::random::Random;
use super::{ARRAY_COUNT, Domain};
use crate::Batch;
use crate::batch::Routine;

impl Domain {
    /// The first `rows` inputs of a mix.
    pub fn mixed_sample(&self, mix: &Mix, rows: usize) -> Batch {
        Routine::new(&[], |_| self.mixed(mix, thread_index())).run(0..rows, &[])
    }

    fn mixed(&self, mix: &Mix, index: Int) -> Vec<Any> {
        let mut random = Random::new(index);
        self.packed(|_| {
            let input = |(place, ty)| {
                let value = drawn(mix.argument(place), &mut random);
                match ty {
                    _ if self.is_count(place) => Int::new(ty, ARRAY_COUNT).any(),
                    Type::Float(F64) => value.any(),
                    Type::Float(format) => value.convert(format, Nearest).any(),
                    _ => value.to_int(ty, Down, NanTo::Zero).any(),
                }
            };
            self.lane_types().into_iter().enumerate().map(input).collect()
        })
    }
}

fn drawn(draw: &Draw, random: &mut Random) -> Float {
    let choice = uniform(F64, &(0.0..1.0), random);
    let (mut value, mut shares) = (spread(&draw.parts[0].1, random), 0.0);
    for (share, part) in &draw.parts[1..] {
        let is_chosen = choice.ge(shares) & choice.lt(shares + share);
        value = is_chosen.select(spread(part, random), value);
        shares += share;
    }
    if draw.is_signed { random.coin().select(-value, value) } else { value }
}

fn spread(spread: &Spread, random: &mut Random) -> Float {
    let whole = |x: Float| x.to_int(Type::S64, Down, NanTo::Zero);
    match spread {
        Spread::Uniform(range) => uniform(F64, range, random),
        // Each binade has as many encodings as any other.
        Spread::Magnitudes(range) => {
            let encodings = range.start.to_bits() as f64..range.end.to_bits() as f64;
            whole(uniform(F64, &encodings, random)).unsigned().as_float(F64)
        }
        Spread::Integers(range) => whole(uniform(F64, range, random)).to_float(F64, Nearest),
        Spread::Value(value) => Float::new(F64, *value),
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use imf_catalogue::find;
    use imf_catalogue::mix::{integers, magnitudes};

    use super::*;

    #[test]
    fn a_mix_has_its_shares_signs_and_binades() {
        let bases = magnitudes(2f64.powi(-30)..1024.0).with(0.1, 0.0).signed();
        let mix = Mix { name: "", arguments: vec![bases, integers(-3.0..4.0)] };
        let batch = Domain::of(find("powf").unwrap().0).mixed_sample(&mix, 1 << 14);
        let share = |column: usize, holds: fn(f32) -> bool| {
            let values = batch.columns[column].iter().map(|&bits| f32::from_bits(bits as u32));
            values.filter(|&x| holds(x)).count() as f64 / batch.rows as f64
        };
        assert_abs_diff_eq!(share(0, |x| x == 0.0), 0.1, epsilon = 0.01);
        assert_abs_diff_eq!(share(0, f32::is_sign_negative), 0.5, epsilon = 0.02);
        assert_abs_diff_eq!(share(0, |x| x.abs() >= 1.0), 0.9 / 4.0, epsilon = 0.02);
        assert_abs_diff_eq!(share(1, |y| y == -3.0), 1.0 / 7.0, epsilon = 0.02);
        assert_eq!(share(1, |y| y.fract() == 0.0 && y.abs() <= 3.0), 1.0);
    }
}

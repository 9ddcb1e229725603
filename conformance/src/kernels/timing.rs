//! The compute-bound timing kernel: many calls a thread, on values in registers.

use imf_ir::build::{self, Any, Handle, Int, repeat, thread_index};
use imf_ir::{Function, Linkage, Type};

use super::{Callee, buffer};
use crate::inputs::{ARRAY_COUNT, Domain, from_bits, to_bits};

/// The calls in each round of the loop.
pub(crate) const CALLS_A_ROUND: u32 = 8;

/// The inputs that threads share. Each takes those of its index, modulo this.
pub(crate) const ROWS: u32 = 1 << 15;

/// `(rounds, step, inputs, a word for each thread)`. Inputs lie column after column as 64-bit
/// words, and `literals` has the place and bits of those that are constants instead.
///
/// Each call costs the kernel one add for each argument, of a step of 0 or 1 that the compiler cannot
/// know, and one for each word of result. Floats start afresh each round, so they stay in their range.
pub(crate) fn kernel(name: &str, callee: &Callee, literals: &[(usize, u64)]) -> Function {
    let domain = Domain::of(callee.definition);
    let literal = |place| literals.iter().find(|it| it.0 == place).map(|it| it.1);
    let parameters = [Type::U32, Type::U32, buffer(Type::U64), buffer(Type::U32)];
    build::function(name, Linkage::Kernel, &parameters, |parameters| {
        let (rounds, unit, thread) = (parameters[0].int(), parameters[1].int(), thread_index());
        let row = parameters[2].pointer().offset(thread & (ROWS - 1));
        let input = |(place, ty)| match literal(place) {
            _ if domain.is_count(place) => Int::new(ty, ARRAY_COUNT).any(),
            Some(bits) => from_bits(Int::new(Type::U64, bits), ty),
            None => from_bits(row.offset(place as u32 * ROWS).load().int(), ty),
        };
        let start: Vec<Any> = domain.types().into_iter().enumerate().map(input).collect();
        let first_steps = unit * 15;
        let total = repeat(rounds, Int::new(Type::U32, 0), |round, mut total| {
            let mut words: Vec<Vec<Int>> = start.iter().map(|&input| split(input)).collect();
            for call in 0..CALLS_A_ROUND {
                let step = if call == 0 { round & first_steps } else { unit };
                let inputs: Vec<Any> = (start.iter().zip(&mut words).enumerate())
                    .map(|(place, (input, words))| {
                        let stride = match input.ty() {
                            _ if domain.is_count(place) || literal(place).is_some() => {
                                return *input;
                            }
                            Type::Float(_) => step,
                            _ if domain.has_small_integers() => return *input,
                            _ => step * (0x9e37_79b9_u32 >> place),
                        };
                        words.iter_mut().for_each(|word| *word = *word + stride);
                        join(words, input.ty())
                    })
                    .collect();
                total = callee
                    .call_on(&inputs)
                    .into_iter()
                    .flat_map(split)
                    .fold(total, |t, word| t + word);
            }
            total
        });
        parameters[3].pointer().offset(thread).store(total);
    })
}

fn split(value: Any) -> Vec<Int> {
    let bits = to_bits(value);
    (0..bits.ty().bits()).step_by(32).map(|shift| (bits >> shift).cast(Type::U32)).collect()
}

fn join(words: &[Int], ty: Type) -> Any {
    match *words {
        [low, high] => from_bits(high.cast(Type::U64) << 32 | low.cast(Type::U64), ty),
        _ => from_bits(words[0], ty),
    }
}

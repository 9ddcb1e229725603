//! Holds a typed function and its slice form to the evaluator, on the suite's inputs.

use imf_catalogue::find;
use imf_conformance::inputs::Domain;
use imf_conformance::{Batch, first_failure};
use imf_gpu::half::{bf16, f16};

/// The corner values, and as many more.
const ROWS: usize = 1 << 16;

/// A value, to and from zero-extended bits.
pub trait Bits: Copy {
    fn of(bits: u64) -> Self;
    fn bits(self) -> u64;
}

macro_rules! bits {
    ($($T:ty: $of:expr, $bits:expr;)+) => {$(
        impl Bits for $T {
            fn of(bits: u64) -> Self {
                $of(bits as _)
            }

            fn bits(self) -> u64 {
                $bits(self).into()
            }
        }
    )+};
}

bits! {
    bool: |it: u64| it != 0, u8::from;
    u8: |it: u8| it, u8::from;
    u16: |it: u16| it, u16::from;
    u32: |it: u32| it, u32::from;
    u64: |it: u64| it, u64::from;
    i8: u8::cast_signed, i8::cast_unsigned;
    i16: u16::cast_signed, i16::cast_unsigned;
    i32: u32::cast_signed, i32::cast_unsigned;
    i64: u64::cast_signed, i64::cast_unsigned;
    f16: f16::from_bits, f16::to_bits;
    bf16: bf16::from_bits, bf16::to_bits;
    f32: f32::from_bits, f32::to_bits;
    f64: f64::from_bits, f64::to_bits;
}

pub fn typed<T: Bits>(column: &[u64]) -> Vec<T> {
    column.iter().map(|&bits| T::of(bits)).collect()
}

pub fn untyped<T: Bits>(column: &[T]) -> Vec<u64> {
    column.iter().map(|value| value.bits()).collect()
}

/// What is wrong with the results that `run` gives, by slices or else call by call.
pub fn failures(name: &str, run: fn(&Batch, bool) -> Vec<Vec<u64>>) -> Vec<String> {
    let definition = find(name).unwrap().0;
    let inputs = Domain::of(definition).sample(ROWS);
    let failure = |by_slices| {
        let found = Batch { rows: inputs.rows, columns: run(&inputs, by_slices) };
        let failure = first_failure(definition, &inputs, &found).unwrap()?;
        Some(format!("by slices: {by_slices}, {failure:x?}"))
    };
    [false, true].into_iter().filter_map(failure).collect()
}

/// The [`failures`] of one function. Slices have every length from 0 on.
macro_rules! check {
    ($name:ident($($input:ident),*) -> $($output:ident),+) => {
        check::failures(stringify!($name), |inputs, by_slices| {
            let [$($input),*] = &inputs.columns[..] else { panic!("a column for each argument") };
            $(let $input = check::typed($input);)*
            $(let mut $output = check::typed(&vec![0; inputs.rows]);)+
            let mut lengths = (0..=130).cycle();
            let mut start = 0;
            while start < inputs.rows {
                if by_slices {
                    let end = inputs.rows.min(start + lengths.next().unwrap());
                    imf_gpu::slice::$name($(&$input[start..end],)* $(&mut $output[start..end]),+);
                    start = end;
                } else {
                    ($($output[start]),+) = imf_gpu::$name($($input[start]),*);
                    start += 1;
                }
            }
            vec![$(check::untyped(&$output)),+]
        })
    };
}

//! The plain instructions as loops that the compiler vectorises.
//!
//! Everything here is inlined into the caller, so that it is compiled with the caller's features.

use std::mem::take;

use super::registers::Registers;
use crate::masked::Register;
use crate::{Approximation, Comparison, Instruction, NanTo, Op, Rounding, Seed, Type};

/// A Rust type that a lane can be read and written as.
trait Lane: Copy {
    type Word: Copy;
    fn file(registers: &Registers) -> &[Vec<Self::Word>];
    fn file_mut(registers: &mut Registers) -> &mut [Vec<Self::Word>];
    fn read(word: Self::Word) -> Self;
    fn write(self) -> Self::Word;
}

macro_rules! lanes {
    ($($lane:ty: $file:ident $word:ty, $read:expr, $write:expr;)+) => {$(
        impl Lane for $lane {
            type Word = $word;

            #[inline(always)]
            fn file(registers: &Registers) -> &[Vec<$word>] {
                &registers.$file
            }

            #[inline(always)]
            fn file_mut(registers: &mut Registers) -> &mut [Vec<$word>] {
                &mut registers.$file
            }

            #[inline(always)]
            fn read(word: $word) -> Self {
                $read(word)
            }

            #[inline(always)]
            fn write(self) -> $word {
                $write(self)
            }
        }
    )+};
}

lanes! {
    bool: narrow u32, |word| word != 0, u32::from;
    u32: narrow u32, u32::from, u32::from;
    i32: narrow u32, u32::cast_signed, i32::cast_unsigned;
    f32: narrow u32, f32::from_bits, f32::to_bits;
    u64: wide u64, u64::from, u64::from;
    i64: wide u64, u64::cast_signed, i64::cast_unsigned;
    f64: wide u64, f64::from_bits, f64::to_bits;
}

/// The registers of one step.
pub(super) struct Loop<'a> {
    pub registers: &'a mut Registers,
    pub result: Register,
    pub operands: [Register; 3],
}

/// Defines a method that applies a function of some operands to every lane.
macro_rules! mapper {
    ($name:ident: $($operand:ident $Type:ident $place:literal),+) => {
        #[inline(always)]
        fn $name<$($Type: Lane,)+ R: Lane>(self, f: impl Fn($($Type),+) -> R) -> bool {
            let lanes = self.registers.lanes;
            let mut result = take(&mut R::file_mut(self.registers)[self.result.index]);
            $(let $operand = &$Type::file(self.registers)[self.operands[$place].index][..lanes];)+
            for (i, word) in result[..lanes].iter_mut().enumerate() {
                *word = f($($Type::read($operand[i])),+).write();
            }
            R::file_mut(self.registers)[self.result.index] = result;
            true
        }
    };
}

macro_rules! integer_loops {
    ($name:ident, $T:ty) => {
        #[inline(always)]
        fn $name(self, op: Op, result: Type) -> bool {
            match (op, result) {
                (Op::Compare(relation), _) => self.compare::<$T>(relation),
                (Op::Min, _) => self.two(<$T>::min),
                (Op::Max, _) => self.two(<$T>::max),
                (Op::Neg, _) => self.one(<$T>::wrapping_neg),
                (Op::Add, _) => self.two(<$T>::wrapping_add),
                (Op::Sub, _) => self.two(<$T>::wrapping_sub),
                (Op::Mul, _) => self.two(<$T>::wrapping_mul),
                (Op::And, _) => self.two(|a: $T, b: $T| a & b),
                (Op::Or, _) => self.two(|a: $T, b: $T| a | b),
                (Op::Xor, _) => self.two(|a: $T, b: $T| a ^ b),
                (Op::Not, _) => self.one(|a: $T| !a),
                (Op::ShiftLeft, _) => self.two(<$T>::wrapping_shl),
                (Op::ShiftRight, _) => self.two(<$T>::wrapping_shr),
                (Op::CountOnes, _) => self.one(<$T>::count_ones),
                (Op::LeadingZeros, _) => self.one(<$T>::leading_zeros),
                (Op::Resize, Type::U64 | Type::S64) => self.one(|a: $T| a as u64),
                (Op::Resize, _) => self.one(|a: $T| a as u32 & result.mask() as u32),
                (Op::Convert(Rounding::Nearest), Type::F32) => self.one(|a: $T| a as f32),
                (Op::Convert(Rounding::Nearest), Type::F64) => self.one(|a: $T| a as f64),
                _ => false,
            }
        }
    };
}

macro_rules! float_loops {
    ($name:ident, $T:ty) => {
        #[inline(always)]
        fn $name(self, op: Op, result: Type) -> bool {
            use Rounding::{Down, Nearest, Up, Zero};
            match (op, result) {
                (Op::Compare(relation), _) => self.compare::<$T>(relation),
                (Op::Neg, _) => self.one(|a: $T| -a),
                (Op::Abs, _) => self.one(<$T>::abs),
                (Op::FloatAdd(Nearest), _) => self.two(|a: $T, b: $T| a + b),
                (Op::FloatMul(Nearest) | Op::ExactMul, _) => self.two(|a: $T, b: $T| a * b),
                (Op::Divide(Nearest), _) => self.two(|a: $T, b: $T| a / b),
                (Op::Sqrt(Nearest), _) => self.one(<$T>::sqrt),
                (Op::Fma(Nearest), _) => self.three(<$T>::mul_add),
                (Op::RoundToIntegral(Nearest), _) => self.whole(<$T>::round_ties_even),
                (Op::RoundToIntegral(Zero), _) => self.whole(<$T>::trunc),
                (Op::RoundToIntegral(Down), _) => self.whole(<$T>::floor),
                (Op::RoundToIntegral(Up), _) => self.whole(<$T>::ceil),
                (Op::Convert(Nearest), Type::F32) => self.one(|a: $T| a as f32),
                (Op::Convert(Nearest), Type::F64) => self.one(|a: $T| a as f64),
                (Op::ToInteger(Zero, NanTo::Zero), Type::S32) => self.one(|a: $T| a as i32),
                (Op::ToInteger(Zero, NanTo::Zero), Type::U32) => self.one(|a: $T| a as u32),
                (Op::ToInteger(Zero, NanTo::Zero), Type::S64) => self.one(|a: $T| a as i64),
                (Op::ToInteger(Zero, NanTo::Zero), Type::U64) => self.one(|a: $T| a as u64),
                (Op::Seed(Seed::Reciprocal, _), _) => self.one(<$T>::recip),
                (Op::Seed(Seed::Sqrt, _), _) => self.one(<$T>::sqrt),
                (Op::Seed(Seed::Rsqrt, _), _) => self.one(|a: $T| (a as f64).sqrt().recip() as $T),
                (Op::Approximate(Approximation::Exp2), _) => self.one(<$T>::exp2),
                (Op::Approximate(Approximation::Log2), _) => self.one(<$T>::log2),
                _ => false,
            }
        }
    };
}

impl Loop<'_> {
    mapper!(one: a A 0);
    mapper!(two: a A 0, b B 1);
    mapper!(three: a A 0, b B 1, c C 2);
    integer_loops!(of_u32, u32);
    integer_loops!(of_i32, i32);
    integer_loops!(of_u64, u64);
    integer_loops!(of_i64, i64);
    float_loops!(of_f32, f32);
    float_loops!(of_f64, f64);

    /// Without SSE4.1 rounding is a library call, which may leave a NaN signalling.
    #[inline(always)]
    fn whole<T: Lane + PartialEq + From<f32>>(self, round: impl Fn(T) -> T) -> bool {
        #[expect(clippy::eq_op, reason = "the generic test for NaN")]
        self.one(|a: T| if a == a { round(a) } else { f32::NAN.into() })
    }

    #[inline(always)]
    fn compare<T: Lane + PartialOrd>(self, relation: Comparison) -> bool {
        match relation {
            Comparison::Eq => self.two(|a: T, b: T| a == b),
            Comparison::Ne => self.two(|a: T, b: T| a != b),
            Comparison::Lt => self.two(|a: T, b: T| a < b),
            Comparison::Le => self.two(|a: T, b: T| a <= b),
            Comparison::Gt => self.two(|a: T, b: T| a > b),
            Comparison::Ge => self.two(|a: T, b: T| a >= b),
        }
    }

    #[inline(always)]
    fn moving<T: Lane>(self, op: Op) -> bool {
        match op {
            Op::Select => self.three(|condition: bool, a: T, b: T| if condition { a } else { b }),
            _ => self.one(|a: T| a),
        }
    }

    /// Runs `instruction` on every lane, unless there is no loop for it.
    #[inline(always)]
    pub fn run(self, Instruction { op, operand, result }: Instruction) -> bool {
        match (op, operand) {
            (Op::Select | Op::Bitcast, _) if self.result.wide => self.moving::<u64>(op),
            (Op::Select | Op::Bitcast, _) => self.moving::<u32>(op),
            (Op::Not, Type::Bool) => self.one(|a: bool| !a),
            (_, Type::U32 | Type::Bool) | (Op::Resize, Type::U16 | Type::U8) => {
                self.of_u32(op, result)
            }
            (Op::Resize, Type::S16) if result.bits() == 32 => self.one(|a: u32| a as i16 as i32),
            (_, Type::S32) => self.of_i32(op, result),
            (_, Type::U64) => self.of_u64(op, result),
            (_, Type::S64) => self.of_i64(op, result),
            (_, Type::F32) => self.of_f32(op, result),
            (_, Type::F64) => self.of_f64(op, result),
            _ => false,
        }
    }
}

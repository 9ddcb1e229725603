//! The Rust types that stand for arguments and results. No other crate can add to them.

use half::{bf16, f16};
use imf_abi::Kind;

use super::columns::{Bits, Sink, Source};
use super::{Error, Function};

/// One value: `f32`, `f64`, [`f16`](struct@f16), [`bf16`], an integer of 16, 32 or 64 bits, or,
/// as a result, `bool`. Packed floats and tf32 are the unsigned integer that holds them.
pub trait Scalar: sealed::Scalar {}

/// One argument: a [`Scalar`], or a reference to a slice, array or `Vec` of them.
pub trait Input: sealed::Input {}

/// A function's arguments: one [`Input`], or a tuple of them.
pub trait Inputs: sealed::Inputs {}

/// Room for one result of many calls: a mutable slice, array or `Vec` of [`Scalar`]s.
pub trait Output: sealed::Output {}

/// Room for a function's results: one [`Output`], or a tuple of them.
pub trait Outputs: sealed::Outputs {}

/// The results of one call: one [`Scalar`], or a tuple of them.
pub trait Results: sealed::Results {}

mod sealed {
    use super::{Bits, Error, Function, Kind, Sink, Source};

    pub trait Scalar: bytemuck::Zeroable {
        fn sink(room: &mut [Self]) -> Sink<'_>;
    }

    pub trait Number: bytemuck::Pod {
        const KIND: Kind;
        type Bits: Bits;
    }

    pub trait Input {
        fn source(&self) -> Source<'_>;
    }

    pub trait Inputs {
        fn sources(&self) -> Vec<Source<'_>>;
    }

    pub trait Output {
        fn sink(&mut self) -> Sink<'_>;
    }

    pub trait Outputs {
        fn sinks(&mut self) -> Vec<Sink<'_>>;
    }

    pub trait Results: Sized {
        fn of(function: &Function, inputs: impl super::Inputs) -> Result<Self, Error>;
    }
}

macro_rules! scalars {
    ($($Type:ty: $kind:ident in $Bits:ty),*) => {$(
        impl Scalar for $Type {}
        impl sealed::Scalar for $Type {
            fn sink(room: &mut [Self]) -> Sink<'_> {
                Sink::new::<$Bits>(Kind::$kind, bytemuck::cast_slice_mut(room))
            }
        }

        impl sealed::Number for $Type {
            const KIND: Kind = Kind::$kind;
            type Bits = $Bits;
        }

        impl Input for $Type {}
        impl sealed::Input for $Type {
            fn source(&self) -> Source<'_> {
                Source::single(Kind::$kind, bytemuck::cast::<$Type, $Bits>(*self).into())
            }
        }
    )*};
}

scalars!(i16: I16 in u16, u16: U16 in u16, f16: F16 in u16, bf16: BF16 in u16);
scalars!(i32: I32 in u32, u32: U32 in u32, f32: F32 in u32);
scalars!(i64: I64 in u64, u64: U64 in u64, f64: F64 in u64);

impl Scalar for bool {}
impl sealed::Scalar for bool {
    fn sink(room: &mut [Self]) -> Sink<'_> {
        Sink::flags(room)
    }
}

macro_rules! slices {
    ($Slice:ty $(, $N:ident)?) => {
        impl<T: sealed::Number $(, const $N: usize)?> Input for &$Slice {}
        impl<T: sealed::Number $(, const $N: usize)?> sealed::Input for &$Slice {
            fn source(&self) -> Source<'_> {
                Source::slice::<T::Bits>(T::KIND, bytemuck::cast_slice(&self[..]))
            }
        }

        impl<T: Scalar $(, const $N: usize)?> Output for &mut $Slice {}
        impl<T: Scalar $(, const $N: usize)?> sealed::Output for &mut $Slice {
            fn sink(&mut self) -> Sink<'_> {
                T::sink(&mut self[..])
            }
        }
    };
}

slices!([T]);
slices!([T; N], N);
slices!(Vec<T>);

impl Inputs for () {}
impl sealed::Inputs for () {
    fn sources(&self) -> Vec<Source<'_>> {
        Vec::new()
    }
}

impl<T: Input> Inputs for T {}
impl<T: Input> sealed::Inputs for T {
    fn sources(&self) -> Vec<Source<'_>> {
        vec![self.source()]
    }
}

impl<T: Output> Outputs for T {}
impl<T: Output> sealed::Outputs for T {
    fn sinks(&mut self) -> Vec<Sink<'_>> {
        vec![self.sink()]
    }
}

impl<T: Scalar> Results for T {}
impl<T: Scalar> sealed::Results for T {
    fn of(function: &Function, inputs: impl Inputs) -> Result<Self, Error> {
        function.call(inputs).map(|(result,)| result)
    }
}

macro_rules! tuples {
    ($(($($T:ident $index:tt),*))*) => {$(
        impl<$($T: Input),*> Inputs for ($($T,)*) {}
        impl<$($T: Input),*> sealed::Inputs for ($($T,)*) {
            fn sources(&self) -> Vec<Source<'_>> {
                vec![$(self.$index.source()),*]
            }
        }

        impl<$($T: Output),*> Outputs for ($($T,)*) {}
        impl<$($T: Output),*> sealed::Outputs for ($($T,)*) {
            fn sinks(&mut self) -> Vec<Sink<'_>> {
                vec![$(self.$index.sink()),*]
            }
        }

        impl<$($T: Scalar),*> Results for ($($T,)*) {}
        impl<$($T: Scalar),*> sealed::Results for ($($T,)*) {
            fn of(function: &Function, inputs: impl Inputs) -> Result<Self, Error> {
                let mut results = ($($T::zeroed(),)*);
                function.map(inputs, ($(std::slice::from_mut(&mut results.$index),)*))?;
                Ok(results)
            }
        }
    )*};
}

tuples!((A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

//! A caller's values and slices, seen as the evaluator's columns.

use imf_abi::Kind;
use imf_ir::eval::{Column, ColumnMut};

/// The unsigned integer that holds the bits of a value.
pub trait Bits: bytemuck::Pod {
    fn column(bits: &[Self]) -> Column<'_>;
    fn column_mut(bits: &mut [Self]) -> ColumnMut<'_>;
}

macro_rules! bits {
    ($($Type:ty: $Variant:ident),*) => {$(
        impl Bits for $Type {
            fn column(bits: &[Self]) -> Column<'_> {
                Column::$Variant(bits)
            }

            fn column_mut(bits: &mut [Self]) -> ColumnMut<'_> {
                ColumnMut::$Variant(bits)
            }
        }
    )*};
}

bits!(u16: Bits16, u32: Bits32, u64: Bits64);

/// One argument of many calls.
pub struct Source<'a> {
    pub(super) kind: Kind,
    pub(super) column: Column<'a>,
    /// None for a single value, which serves every call.
    pub(super) length: Option<usize>,
}

impl<'a> Source<'a> {
    pub(super) fn single(kind: Kind, bits: u64) -> Self {
        Self { kind, column: Column::Same(bits), length: None }
    }

    pub(super) fn slice<B: Bits>(kind: Kind, bits: &'a [B]) -> Self {
        Self { kind, length: Some(bits.len()), column: B::column(bits) }
    }
}

/// Room for one result of many calls.
pub struct Sink<'a> {
    pub(super) kind: Kind,
    pub(super) length: usize,
    room: Room<'a>,
}

enum Room<'a> {
    Column(ColumnMut<'a>),
    /// The evaluator writes integers, which [`Sink::finish`] turns into the caller's `bool`s.
    Flags(Vec<u16>, &'a mut [bool]),
}

impl<'a> Sink<'a> {
    pub(super) fn new<B: Bits>(kind: Kind, bits: &'a mut [B]) -> Self {
        Self { kind, length: bits.len(), room: Room::Column(B::column_mut(bits)) }
    }

    pub(super) fn flags(flags: &'a mut [bool]) -> Self {
        let length = flags.len();
        Self { kind: Kind::Bool, length, room: Room::Flags(vec![0; length], flags) }
    }

    pub(super) fn column(&mut self) -> ColumnMut<'_> {
        match &mut self.room {
            Room::Column(ColumnMut::Bits16(bits)) => ColumnMut::Bits16(bits),
            Room::Column(ColumnMut::Bits32(bits)) => ColumnMut::Bits32(bits),
            Room::Column(ColumnMut::Bits64(bits)) => ColumnMut::Bits64(bits),
            Room::Flags(bits, _) => ColumnMut::Bits16(bits),
        }
    }

    pub(super) fn finish(self) {
        if let Room::Flags(bits, flags) = self.room {
            flags.iter_mut().zip(bits).for_each(|(flag, bits)| *flag = bits != 0);
        }
    }
}

//! Registers of many lanes, and the columns that fill and drain them.

use std::ops::Range;

use crate::masked::Register;

/// One argument of many calls, as bits.
#[derive(Clone, Copy, Debug)]
pub enum Column<'a> {
    /// The same bits for every call.
    Same(u64),
    /// 16 bits a call.
    Bits16(&'a [u16]),
    /// 32 bits a call.
    Bits32(&'a [u32]),
    /// 64 bits a call, or fewer zero-extended.
    Bits64(&'a [u64]),
}

impl Column<'_> {
    /// The bits for one call.
    pub fn get(self, row: usize) -> u64 {
        match self {
            Self::Same(bits) => bits,
            Self::Bits16(column) => column[row].into(),
            Self::Bits32(column) => column[row].into(),
            Self::Bits64(column) => column[row],
        }
    }
}

/// Room for one result of many calls, as bits.
#[derive(Debug)]
pub enum ColumnMut<'a> {
    /// 16 bits a call.
    Bits16(&'a mut [u16]),
    /// 32 bits a call.
    Bits32(&'a mut [u32]),
    /// 64 bits a call, or fewer zero-extended.
    Bits64(&'a mut [u64]),
}

pub(super) struct Registers {
    pub narrow: Vec<Vec<u32>>,
    pub wide: Vec<Vec<u64>>,
    /// How many lanes are in use.
    pub lanes: usize,
}

/// Copies between slices of unsigned integers, truncating or extending.
macro_rules! copy {
    ($to:expr, $from:expr) => {
        for (to, from) in $to.iter_mut().zip($from) {
            *to = *from as _;
        }
    };
}

/// Evaluates `$body` with `$lanes` naming the lanes of a register of either width.
macro_rules! either_width {
    ($registers:expr, $register:expr, $lanes:ident => $body:expr) => {
        if $register.wide {
            let $lanes = &mut $registers.wide[$register.index];
            $body
        } else {
            let $lanes = &mut $registers.narrow[$register.index];
            $body
        }
    };
}

impl Registers {
    pub fn new([narrow, wide]: [usize; 2], lanes: usize) -> Self {
        Self { narrow: vec![vec![0; lanes]; narrow], wide: vec![vec![0; lanes]; wide], lanes }
    }

    pub fn get(&self, register: Register, lane: usize) -> u64 {
        if register.wide {
            self.wide[register.index][lane]
        } else {
            self.narrow[register.index][lane].into()
        }
    }

    pub fn set(&mut self, register: Register, lane: usize, bits: u64) {
        either_width!(self, register, lanes => lanes[lane] = bits as _);
    }

    #[inline(always)]
    pub fn any_set(&self, mask: Register) -> bool {
        self.narrow[mask.index][..self.lanes].iter().fold(0, |any, lane| any | lane) != 0
    }

    /// Reads a table in all lanes, unless the index of any, masked or not, is beyond it.
    #[inline(always)]
    pub fn gather(&mut self, result: Register, entries: &[u64], index: Register) -> bool {
        let indices = self.narrow[index.index][..self.lanes].to_vec();
        let is_within = (indices.iter().fold(0, |most, &i| i.max(most)) as usize) < entries.len();
        if is_within {
            let found = indices.iter().map(|&i| &entries[i as usize]);
            either_width!(self, result, lanes => copy!(lanes, found));
        }
        is_within
    }

    #[inline(always)]
    pub fn fill(&mut self, register: Register, column: Column, rows: Range<usize>) {
        either_width!(self, register, lanes => match column {
            Column::Same(bits) => lanes.fill(bits as _),
            Column::Bits16(column) => copy!(lanes, &column[rows]),
            Column::Bits32(column) => copy!(lanes, &column[rows]),
            Column::Bits64(column) => copy!(lanes, &column[rows]),
        });
    }

    #[inline(always)]
    pub fn drain(&mut self, register: Register, column: &mut ColumnMut, rows: Range<usize>) {
        either_width!(self, register, lanes => match column {
            ColumnMut::Bits16(column) => copy!(column[rows], lanes.iter()),
            ColumnMut::Bits32(column) => copy!(column[rows], lanes.iter()),
            ColumnMut::Bits64(column) => copy!(column[rows], lanes.iter()),
        });
    }
}

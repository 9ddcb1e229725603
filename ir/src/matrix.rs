//! Matrices that the 32 lanes of a warp hold together, and what Hopper's tensor cores do with them.
//!
//! `docs/matrix.md` says which lane holds which element, and how a product is rounded.

use std::fmt::{self, Display, Formatter};

use crate::Type;

/// The type of a matrix's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "PTX's names")]
pub enum Cell {
    F16,
    BF16,
    Tf32,
    F32,
    F64,
    S32,
    S8,
    U8,
    S4,
    U4,
    B1,
}

/// A matrix's place in a·b + c. The result is laid out as c is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// m × k.
    A,
    /// k × n.
    B,
    /// m × n.
    C,
}

/// The part of a matrix that one lane holds, as words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fragment {
    /// The product's `[m, n, k]`.
    pub shape: [u8; 3],
    /// Which of its matrices.
    pub role: Role,
    /// The type of the elements.
    pub cell: Cell,
}

/// A kind of a·b + c.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Product {
    /// `[m, n, k]`.
    pub shape: [u8; 3],
    /// The elements of a and b.
    pub factors: Cell,
    /// Those of c.
    pub addend: Cell,
    /// Those of the result.
    pub result: Cell,
    /// Whether two bits give their exclusive or, in place of their product.
    pub xors: bool,
}

/// What all lanes of a warp do together. They differ only in their fragments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Matrix {
    /// `(pointer, stride, by_columns)`: the fragment's words. The `U32` stride counts elements.
    Load(Fragment),
    /// `(pointer, stride, by_columns, words…)`.
    Store(Fragment),
    /// `(layouts, saturates, a…, b…, c…)`: the words of the result. Bit 1 of the `U32` layouts says
    /// that a was loaded by columns, and bit 0 that b was. Only sums of integers saturate.
    Multiply(Product),
}

impl Cell {
    /// The one that PTX calls `name`.
    pub fn named(name: &str) -> Option<Self> {
        use Cell::*;
        let all = [F16, BF16, Tf32, F32, F64, S32, S8, U8, S4, U4, B1];
        all.into_iter().find(|cell| cell.to_string() == name)
    }

    /// The width in memory.
    pub fn bits(self) -> u32 {
        match self {
            Self::B1 => 1,
            Self::S4 | Self::U4 => 4,
            Self::S8 | Self::U8 => 8,
            Self::F16 | Self::BF16 => 16,
            Self::Tf32 | Self::F32 | Self::S32 => 32,
            Self::F64 => 64,
        }
    }

    /// The type of the words that hold it, from their low bits up.
    pub fn word(self) -> Type {
        match self {
            Self::F32 => Type::F32,
            Self::F64 => Type::F64,
            _ => Type::S32,
        }
    }

    /// How many fill a word.
    pub fn per_word(self) -> u32 {
        self.word().bits() / self.bits()
    }
}

impl Fragment {
    /// The rows and columns of the matrix.
    pub fn size(self) -> [u32; 2] {
        let [m, n, k] = self.shape.map(u32::from);
        match self.role {
            Role::A => [m, k],
            Role::B => [k, n],
            Role::C => [m, n],
        }
    }

    /// The words of a lane that a product reads.
    pub fn distinct_words(self) -> u32 {
        self.size().iter().product::<u32>() / 32 / self.cell.per_word()
    }

    /// The types of all its words. A factor of f16 is repeated until it has eight.
    pub fn types(self) -> Vec<Type> {
        let is_repeated = self.cell == Cell::F16 && self.role != Role::C;
        vec![self.cell.word(); if is_repeated { 8 } else { self.distinct_words() as usize }]
    }

    /// Whether memory holds it by columns, if there is no choice: elements under a byte lie along k.
    pub fn only_layout(self) -> Option<bool> {
        (self.cell.bits() < 8).then_some(self.role == Role::B)
    }
}

impl Product {
    /// a, b, c and the result.
    pub fn fragments(self) -> [Fragment; 4] {
        let Self { shape, factors, addend, result, .. } = self;
        [(Role::A, factors), (Role::B, factors), (Role::C, addend), (Role::C, result)]
            .map(|(role, cell)| Fragment { shape, role, cell })
    }

    /// `words` divided into those of a, b and c.
    pub fn split<T>(self, words: &[T]) -> [&[T]; 3] {
        let [a, b, ..] = self.fragments().map(|fragment| fragment.types().len());
        [&words[..a], &words[a..a + b], &words[a + b..]]
    }
}

impl Matrix {
    pub(crate) fn results(self, arguments: &[Type]) -> Option<Vec<Type>> {
        let first = *arguments.first()?;
        let access = |fragment: Fragment| {
            (first.pointee() == Some(fragment.cell.word()))
                .then(|| vec![first, Type::U32, Type::Bool])
        };
        let (takes, gives) = match self {
            Self::Load(fragment) => (access(fragment)?, fragment.types()),
            Self::Store(fragment) => ([access(fragment)?, fragment.types()].concat(), vec![]),
            Self::Multiply(product) => {
                let [a, b, c, d] = product.fragments().map(Fragment::types);
                ([vec![Type::U32, Type::Bool], a, b, c].concat(), d)
            }
        };
        (arguments == takes).then_some(gives)
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Display for Matrix {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (job, [m, n, k], cell) = match *self {
            Self::Load(it) => (format!("load.{:?}", it.role).to_lowercase(), it.shape, it.cell),
            Self::Store(it) => ("store".into(), it.shape, it.cell),
            Self::Multiply(it) => {
                let job = if it.xors { "count_differences" } else { "multiply" };
                (job.into(), it.shape, it.factors)
            }
        };
        write!(f, "matrix.{job}.m{m}n{n}k{k}.{cell}")
    }
}

//! What Intel's documents leave open.

use std::fmt::{self, Display, Formatter};

/// Something that only hardware can settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Question {
    /// A quotient or root lies so near to a tie that its rounding may depend on the hardware's seed.
    Seed,
    /// An operand is negated in passing, and its type cannot hold the result.
    Negation,
    /// A minimum or maximum is taken of +0 and -0.
    Zeros,
}

impl Question {
    pub(crate) const ALL: [Self; 3] = [Self::Seed, Self::Negation, Self::Zeros];
}

impl Display for Question {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Seed => "how a quotient or root next to a tie is rounded",
            Self::Negation => "whether negating the least integer wraps",
            Self::Zeros => "which of +0 and -0 is the minimum",
        })
    }
}

/// An answer to every [`Question`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reading {
    /// What the compiler relies on.
    #[default]
    Intended,
    /// The other answer.
    Contrary,
}

/// A reading, and the questions that have been put to it.
#[derive(Clone, Copy)]
pub(crate) struct Answers {
    reading: Reading,
    pub asked: [bool; Question::ALL.len()],
}

impl Answers {
    pub fn new(reading: Reading) -> Self {
        Self { reading, asked: Default::default() }
    }

    pub fn choose<T>(&mut self, question: Question, intended: T, contrary: T) -> T {
        self.asked[question as usize] = true;
        if self.reading == Reading::Intended { intended } else { contrary }
    }
}

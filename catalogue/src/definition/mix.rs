//! The inputs that programs pass, beyond the ordinary range. Benchmarks time each mix.

use std::ops::Range;

/// The arguments of one use of a function. Each lane of a warp draws its own.
#[derive(Clone, Debug)]
pub struct Mix {
    /// The use, in a few words.
    pub name: &'static str,
    /// One for each argument; the last stands for any further ones, and for an array's elements.
    pub arguments: Vec<Draw>,
}

/// How one argument is drawn. An integer argument takes the value rounded down.
#[derive(Clone, Debug)]
pub struct Draw {
    /// Each spread, with its share of the calls. The first has what the others leave.
    pub parts: Vec<(f64, Spread)>,
    /// Whether half of the values are negated.
    pub is_signed: bool,
    /// Whether the compiler sees the value.
    pub is_literal: bool,
}

/// Where values lie.
#[derive(Clone, Debug)]
pub enum Spread {
    /// Evenly over a range.
    Uniform(Range<f64>),
    /// Evenly over the binades of a positive range.
    Magnitudes(Range<f64>),
    /// On the whole numbers of a range.
    Integers(Range<f64>),
    /// On one value, which may be infinite.
    Value(f64),
}

/// Evenly over a range.
pub fn uniform(range: Range<f64>) -> Draw {
    Draw::of(Spread::Uniform(range))
}

/// Evenly over the binades of a positive range.
pub fn magnitudes(range: Range<f64>) -> Draw {
    assert!(range.start > 0.0, "magnitudes are positive");
    Draw::of(Spread::Magnitudes(range))
}

/// Whole numbers, such as counts.
pub fn integers(range: Range<f64>) -> Draw {
    Draw::of(Spread::Integers(range))
}

/// One value that the compiler cannot see.
pub fn always(value: f64) -> Draw {
    Draw::of(Spread::Value(value))
}

/// A constant in the program's text.
pub fn literal(value: f64) -> Draw {
    Draw { is_literal: true, ..always(value) }
}

impl Draw {
    fn of(spread: Spread) -> Self {
        Self { parts: vec![(1.0, spread)], is_signed: false, is_literal: false }
    }

    /// With this value in a share of the calls.
    pub fn with(self, share: f64, value: f64) -> Self {
        self.or(share, always(value))
    }

    /// With the spreads of `other` in a share of the calls.
    pub fn or(mut self, share: f64, other: Self) -> Self {
        self.parts[0].0 -= share;
        self.parts.extend(other.parts.into_iter().map(|(part, spread)| (part * share, spread)));
        self
    }

    /// Of both signs.
    pub fn signed(self) -> Self {
        Self { is_signed: true, ..self }
    }
}

impl Mix {
    /// How the argument at `place` is drawn.
    pub fn argument(&self, place: usize) -> &Draw {
        &self.arguments[place.min(self.arguments.len() - 1)]
    }

    /// Whether no range reaches beyond this magnitude.
    pub(super) fn is_within(&self, limit: f64) -> bool {
        self.arguments.iter().flat_map(|draw| &draw.parts).all(|(_, spread)| match spread {
            Spread::Uniform(range) | Spread::Magnitudes(range) | Spread::Integers(range) => {
                range.start.abs().max(range.end.abs()) <= limit
            }
            Spread::Value(_) => true,
        })
    }
}

//! Where values come from, whatever the order of the instructions.

use std::collections::HashMap;
use std::hash::Hash;

/// The most values that one search visits, so that time grows no faster than the code.
const SEARCH_LIMIT: usize = 256;

/// How a value follows from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// The same number, or its negative.
    Moved,
    /// Some of its bits, on some path.
    Picked,
    /// By arithmetic that rounds.
    Rounded,
}

#[derive(Default)]
pub struct Flow<V> {
    sources: HashMap<V, Vec<(Step, V)>>,
}

impl<V: Copy + Eq + Hash> Flow<V> {
    pub fn add(&mut self, value: V, step: Step, sources: impl IntoIterator<Item = V>) {
        self.sources.entry(value).or_default().extend(sources.into_iter().map(|it| (step, it)));
    }

    /// What `value` follows from by steps up to `most`, itself included; and whether one rounded.
    pub fn origins(&self, value: V, most: Step) -> Vec<(V, bool)> {
        let (mut found, mut next) = (vec![(value, false)], 0);
        while let Some(&(value, has_rounded)) = found.get(next) {
            let sources = self.sources.get(&value).into_iter().flatten().take(SEARCH_LIMIT);
            for &(step, source) in sources {
                let origin = (source, has_rounded || step == Step::Rounded);
                if step <= most && found.len() < SEARCH_LIMIT && !found.contains(&origin) {
                    found.push(origin);
                }
            }
            next += 1;
        }
        found
    }

    /// Whether a compare-and-swap stores what float arithmetic made of the value that it expects.
    pub fn is_float_update(&self, expected: V, stored: V) -> bool {
        let old = self.origins(expected, Step::Picked);
        let is_old = |value| old.contains(&(value, false));
        let mut origins = self.origins(stored, Step::Rounded).into_iter();
        origins.any(|(value, has_rounded)| has_rounded && is_old(value))
    }
}

//! Error against input, in bounded memory: the lowest and highest error in each range of inputs.

use serde::Serialize;

/// How many ranges a plot shows, at most.
const SHOWN_BINS: usize = 120;

/// How many ranges are kept between batches, at most.
const KEPT_BINS: usize = 1024;

/// A range of inputs.
#[derive(Clone, Debug)]
struct Bin {
    low: f64,
    high: f64,
    count: u64,
    sides: Vec<Errors>,
}

/// One side's errors in a range of inputs.
#[derive(Clone, Copy, Debug)]
struct Errors {
    /// Of the finite ones; NaN if there are none.
    extremes: [f64; 2],
    infinite: u64,
}

impl Bin {
    fn absorb(&mut self, next: &Self) {
        (self.high, self.count) = (self.high.max(next.high), self.count + next.count);
        for (own, other) in self.sides.iter_mut().zip(&next.sides) {
            let ([low, high], [other_low, other_high]) = (own.extremes, other.extremes);
            own.extremes = [low.min(other_low), high.max(other_high)];
            own.infinite += other.infinite;
        }
    }
}

/// Collects the points of a plot.
#[derive(Default)]
pub(super) struct Plotter {
    bins: Vec<Bin>,
}

impl Plotter {
    /// Adds a finite input with each side's error, which is NaN if the side has no result.
    pub fn add(&mut self, input: f64, errors: &[f64]) {
        let side = |&error: &f64| Errors {
            extremes: [if error.is_finite() { error } else { f64::NAN }; 2],
            infinite: error.is_infinite().into(),
        };
        self.bins.push(Bin {
            low: input,
            high: input,
            count: 1,
            sides: errors.iter().map(side).collect(),
        });
    }

    /// Frees memory, at the cost of detail that no plot shows.
    pub fn compact(&mut self) {
        self.merge_into(KEPT_BINS);
    }

    /// Joins neighbours into at most `count` bins of about as many inputs each.
    fn merge_into(&mut self, count: usize) {
        self.bins.sort_by(|a, b| a.low.total_cmp(&b.low));
        let share = self.bins.iter().map(|bin| bin.count).sum::<u64>().div_ceil(count as u64);
        self.bins.dedup_by(|next, last| {
            let joins = last.count < share || next.low <= last.high;
            joins.then(|| last.absorb(next)).is_some()
        });
        self.bins.shrink_to_fit();
    }

    /// The plot against the input of that name, unless it would be empty.
    pub fn finish(mut self, input: String) -> Option<Plot> {
        self.merge_into(SHOWN_BINS);
        let series = |side: usize| {
            let errors = || self.bins.iter().map(move |bin| bin.sides[side]);
            let extreme = |end: usize| errors().map(|it| rounded(it.extremes[end])).collect();
            let infinite = errors().map(|it| it.infinite).collect();
            Series { lowest: extreme(0), highest: extreme(1), infinite }
        };
        Some(Plot {
            input,
            sides: (0..self.bins.first()?.sides.len()).map(series).collect(),
            ranges: Vec::from_iter(self.bins.iter().map(|bin| [bin.low, bin.high].map(shortened))),
            points: self.bins.iter().map(|bin| bin.count).sum(),
        })
    }
}

/// To hundredths, and four digits.
pub(super) fn rounded(error: f64) -> f64 {
    if error.abs() < 100.0 { (error * 100.0).round() / 100.0 } else { shortened(error) }
}

/// To four digits.
fn shortened(x: f64) -> f64 {
    format!("{x:.3e}").parse().ok().filter(|short: &f64| short.is_finite()).unwrap_or(x)
}

/// What a page draws.
#[derive(Debug, Serialize)]
pub(super) struct Plot {
    input: String,
    points: u64,
    ranges: Vec<[f64; 2]>,
    sides: Vec<Series>,
}

/// One side's errors, range by range. A NaN is written as `null`.
#[derive(Debug, Serialize)]
struct Series {
    lowest: Vec<f64>,
    highest: Vec<f64>,
    infinite: Vec<u64>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_stream_keeps_its_one_outlier_in_place() {
        let mut plotter = Plotter::default();
        for index in 0..100_000u32 {
            let x = f64::from(index * 7919 % 100_000);
            plotter.add(x, &[if x == 31_416.0 { -7.0 } else { 0.25 }, f64::NAN]);
            if index % 10_000 == 9_999 {
                plotter.compact();
                assert!(plotter.bins.len() <= KEPT_BINS);
            }
        }
        let plot = plotter.finish("x".into()).unwrap();
        assert!((100..=SHOWN_BINS).contains(&plot.ranges.len()) && plot.points == 100_000);
        for ([low, high], &lowest) in plot.ranges.iter().zip(&plot.sides[0].lowest) {
            assert_eq!(lowest, if (low..=high).contains(&&31_416.0) { -7.0 } else { 0.25 });
        }
        assert!(plot.sides[1].highest.iter().all(|error| error.is_nan()));
    }
}

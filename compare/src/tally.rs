//! Counts the differences in one function's results, batch after batch.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use imf_abi::Kind;
use imf_cases::{Case, Value};
use imf_catalogue::Definition;
use imf_conformance::{Batch, Error};

use crate::difference::{self, Float};
use crate::plot::{self, Plotter};
use crate::truth::{RightValues, Truth, farther};
use crate::{Answer, Detail, Difference, Example, Finding, Shown, Side, pairs};

/// After so many calls of a batch, a plot leaves out those with no error on any side.
const PLOTTED_ROWS: usize = 1 << 16;

/// Some calls of one function.
pub(super) struct Rows<'a> {
    pub inputs: &'a Batch,
    /// The evaluator's results.
    pub baseline: &'a Batch,
    /// Each side's, if it has any.
    pub results: &'a [Option<Batch>],
    /// The calls' lines in a file, or none.
    pub lines: &'a [u64],
}

pub(super) struct Tally<'a> {
    definition: &'static Definition,
    kinds: Vec<Kind>,
    sides: &'a [Side],
    detail: Detail,
    truth: Truth,
    counted: u64,
    /// How many of those `errors` counts, if not all.
    judged: Option<u64>,
    differing: u64,
    largest: Option<u64>,
    differing_pairs: BTreeSet<[usize; 2]>,
    /// How often each kind came, and its examples, the farthest first.
    differences: BTreeMap<Difference, (u64, Vec<Example>)>,
    /// For each side, how many results are not right, and the largest finite error.
    errors: Vec<(u64, f64)>,
    plotter: Plotter,
}

impl<'a> Tally<'a> {
    pub fn new(definition: &'static Definition, sides: &'a [Side], detail: Detail) -> Self {
        Self {
            definition,
            kinds: definition.symbol.signature.results(),
            sides,
            detail,
            truth: Truth::of(definition),
            counted: 0,
            judged: None,
            differing: 0,
            largest: None,
            differing_pairs: BTreeSet::new(),
            differences: BTreeMap::new(),
            errors: vec![(0, 0.0); sides.len()],
            plotter: Plotter::default(),
        }
    }

    /// Takes in calls that at least two sides have run.
    pub fn add(&mut self, rows: &Rows) -> Result<(), Error> {
        let right = self.truth.on(rows.inputs, rows.baseline)?;
        let present = Vec::from_iter(rows.results.iter().flatten());
        let abscissa = self.abscissa().filter(|_| self.detail.plots);
        let mut is_right = vec![true; rows.inputs.rows];
        for (found, nearest) in
            present.iter().flat_map(|it| it.columns.iter().zip(&right.nearest.columns))
        {
            for ((is_right, found), nearest) in is_right.iter_mut().zip(found).zip(nearest) {
                *is_right &= found == nearest;
            }
        }
        let mut errors = vec![f64::NAN; self.sides.len()];
        self.counted += rows.inputs.rows as u64;
        for (row, is_right) in is_right.into_iter().enumerate() {
            if is_right && !right.has_fractions() && (row >= PLOTTED_ROWS || abscissa.is_none()) {
                continue;
            }
            if !is_right && present.iter().any(|results| !results.agrees_with(present[0], row)) {
                self.add_difference(rows, &right, row);
            }
            self.add_errors(rows, &right, row, &mut errors);
            if let Some((column, kind)) = abscissa {
                let bits = rows.inputs.columns.get(column).map_or(0, |values| values[row]);
                let input = number(Value { kind, bits });
                // Right NaNs and infinities would fill the plot with inputs outside the domain.
                let result = Value { kind: self.kinds[0], bits: present[0].columns[0][row] };
                if input.is_finite() && (!is_right || number(result).is_finite()) {
                    self.plotter.add(input, &errors);
                }
            }
        }
        self.plotter.compact();
        Ok(())
    }

    /// Takes in the calls that bring the count to `covered`, given only those in which a side is not
    /// imf. Unless imf's results `are_right`, these alone cannot tell how many are not right.
    pub fn add_departures(
        &mut self,
        rows: &Rows,
        covered: u64,
        are_right: bool,
    ) -> Result<(), Error> {
        let (judged, before) = (self.counted, self.errors.clone());
        if rows.inputs.rows > 0 {
            self.add(rows)?;
        }
        self.counted = covered;
        if !are_right && judged < covered {
            self.judged = Some(judged);
            self.errors.iter_mut().zip(before).for_each(|(errors, before)| errors.0 = before.0);
        }
        Ok(())
    }

    /// The input that errors are plotted against: the first float, or else the first of all.
    fn abscissa(&self) -> Option<(usize, Kind)> {
        let signature = &self.definition.symbol.signature;
        let inputs = || signature.arguments().into_iter().chain(signature.array()).enumerate();
        inputs().find(|(_, kind)| kind.lane().is_some()).or(inputs().next())
    }

    /// Counts each side's error, and puts it in `errors`.
    fn add_errors(&mut self, rows: &Rows, right: &RightValues, row: usize, errors: &mut [f64]) {
        for (side, results) in rows.results.iter().enumerate() {
            let Some(results) = results else { continue };
            let error = |(column, &kind): (usize, &Kind)| {
                right.error(row, column, Value { kind, bits: results.columns[column][row] })
            };
            errors[side] = self.kinds.iter().enumerate().map(error).fold(0.0, farther);
            let (is_right, (wrong, largest)) =
                (results.agrees_with(&right.nearest, row), &mut self.errors[side]);
            *wrong += u64::from(!is_right && right.is_known[row]);
            if errors[side].is_finite() {
                *largest = largest.max(errors[side].abs());
            }
        }
    }

    fn add_difference(&mut self, rows: &Rows, right: &RightValues, row: usize) {
        let inputs = Case::inputs_of(&self.definition.symbol.signature, &rows.inputs.row(row));
        let mut farthest: BTreeMap<Difference, Option<u64>> = BTreeMap::new();
        for pair in pairs(self.sides.len()) {
            let [Some(a), Some(b)] = pair.map(|side| rows.results[side].as_ref()) else { continue };
            let between = |(column, &kind): (usize, &Kind)| {
                let [a, b] = [a, b].map(|it| Value { kind, bits: it.columns[column][row] });
                difference::between(a, b, &inputs)
            };
            if let Some((kind, steps)) = self.kinds.iter().enumerate().filter_map(between).max() {
                self.differing_pairs.insert(pair);
                self.largest = self.largest.max(steps);
                let known = farthest.entry(kind).or_default();
                *known = steps.max(*known);
            }
        }
        self.differing += 1;
        for (kind, ulp) in farthest {
            let (count, mut examples) = self.differences.remove(&kind).unwrap_or_default();
            let place = examples.partition_point(|example| example.ulp >= ulp);
            if place < self.detail.examples {
                let example = self.example(rows, right, row, &inputs, (kind, ulp));
                let command = |it: &Example| it.answers[0].command.clone();
                if examples.iter().all(|earlier| command(earlier) != command(&example)) {
                    examples.insert(place, example);
                    examples.truncate(self.detail.examples);
                }
            }
            self.differences.insert(kind, (count + 1, examples));
        }
    }

    fn example(
        &self,
        rows: &Rows,
        right: &RightValues,
        row: usize,
        inputs: &[Value],
        (kind, ulp): (Difference, Option<u64>),
    ) -> Example {
        let shown = |results: &Batch| {
            let values = Value::list(self.kinds.iter().copied(), &results.row(row));
            values.into_iter().map(Shown::from).collect()
        };
        let (name, is_known) = (self.definition.symbol.primary_name(), right.is_known[row]);
        let bits: String = inputs.iter().map(|input| format!(" {}", input.hex())).collect();
        let answer = |(side, results): (&Side, &Option<Batch>)| {
            results.as_ref().map(|results| Answer {
                side: side.label.clone(),
                results: shown(results),
                is_right: is_known.then(|| results.agrees_with(&right.nearest, row)),
                command: format!("imf eval {name}{bits} --on {}", side.origin.side),
            })
        };
        Example {
            kind,
            ulp,
            line: rows.lines.get(row).copied(),
            arguments: inputs.iter().copied().map(Shown::argument).collect(),
            right: is_known.then(|| shown(&right.nearest)),
            answers: self.sides.iter().zip(rows.results).filter_map(answer).collect(),
        }
    }

    /// Writes the counts into `finding`, and gives the pairs of sides that were seen to differ.
    pub fn finish(self, finding: &mut Finding) -> Vec<[usize; 2]> {
        (finding.counted, finding.differing) = (self.counted, self.differing);
        (finding.largest_ulp, finding.right_from) = (self.largest, self.truth.source());
        finding.judged = self.judged.filter(|_| finding.right_from.is_some());
        let has_floats = self.kinds.iter().any(|kind| kind.lane().is_some());
        for (standing, &(wrong, largest)) in finding.sides.iter_mut().zip(&self.errors) {
            if standing.skipped.is_none() && finding.right_from.is_some() {
                standing.not_right = Some(wrong);
                standing.largest_error = has_floats.then(|| plot::rounded(largest));
            }
        }
        let input = self.abscissa().map(|(column, _)| format!("argument {}", column + 1));
        finding.plot = input.and_then(|input| self.plotter.finish(input));
        for (kind, (count, examples)) in self.differences {
            finding.kinds.insert(kind, count);
            finding.examples.extend(examples);
        }
        finding.examples.sort_by_key(|example| Reverse(finding.kinds[&example.kind]));
        self.differing_pairs.into_iter().collect()
    }
}

/// The value of an integer, or of the first float in a value.
fn number(value: Value) -> f64 {
    let float = Float::all_in(value).next();
    float.map_or_else(|| difference::integer(value).0 as f64, Float::widened)
}

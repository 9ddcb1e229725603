//! The differences that a change of numerics version explains.

use imf_catalogue::Definition;

use crate::record::Results;
use crate::truth::{is_exact, is_the_version};
use crate::{Finding, Side};

/// Marks the differing pairs in which each side is imf, and gave just what its own version defines.
pub(super) fn explain(
    finding: &mut Finding,
    definition: Option<&Definition>,
    sides: &[Side],
    results: &[Option<&Results>],
) {
    let is_faithful = |side: usize| {
        !sides[side].origin.side.is_vendors()
            && finding.sides[side].failures.is_empty()
            && results[side].is_some_and(Results::is_baseline)
    };
    let is_explained = |&[a, b]: &[usize; 2]| {
        sides[a].numerics_version != sides[b].numerics_version && is_faithful(a) && is_faithful(b)
    };
    let may_change = definition.is_none_or(|it| !is_exact(it) || is_the_version(it));
    let pairs = finding.differing_pairs.iter().copied();
    finding.numerics_pairs = pairs.filter(|pair| may_change && is_explained(pair)).collect();
}

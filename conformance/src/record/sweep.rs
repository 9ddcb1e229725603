//! The sweep of an exhaustive record.

use imf_cases::{Case, Value};
use imf_gpu::catalogue::Definition;

use super::Origin;
use super::sample::with_baseline;
use crate::check::{BLOCKS_A_LAUNCH, Sweep};
use crate::digests::Scope;
use crate::inputs::Domain;
use crate::kernels::sweep::BLOCK;
use crate::observe::Standard;
use crate::{Digests, Error, Report, Subject, Verdict};

/// The standard under which all NaNs are one value.
pub(super) const STANDARD: Standard = Standard::Cuda;

/// The digest of the sweep. One that passes has only quiet NaNs, so the suite's digest of it is
/// the same.
pub(super) fn digest(
    subject: &mut Subject,
    definition: &'static Definition,
    checked: Option<&Report>,
) -> Result<u64, Error> {
    let passed = checked.filter(|report| !matches!(report.outcomes[0].verdict, Verdict::Failed(_)));
    match passed.and_then(|report| report.digests.get(&definition.symbol.name, Scope::Sweep)) {
        Some(digest) => Ok(digest),
        None => Ok(Sweep::run(subject, subject.form(), STANDARD, definition)?.digest()),
    }
}

/// The first call of the sweep in which a vendor's library, whose sweep has this `digest`, is not
/// imf. It is what a record can show of a difference too rare for the sample.
pub(super) fn witness(
    vendors: &mut Subject,
    definition: &'static Definition,
    digest: u64,
) -> Result<Option<String>, Error> {
    let committed = Digests::committed().get(&definition.symbol.name, Scope::Sweep);
    if !vendors.form().is_vendors() || committed == Some(digest) {
        return Ok(None);
    }
    let mut own = Subject::open(vendors.name())?;
    if own.lacks(definition).is_some() {
        Ok(None)
    } else {
        first_difference(vendors, &mut own, definition)
    }
}

/// Compares digests of ever more blocks, and then the calls of the first block that differs.
fn first_difference(
    subject: &mut Subject,
    own: &mut Subject,
    definition: &'static Definition,
) -> Result<Option<String>, Error> {
    let (domain, mut blocks) = (Domain::of(definition), 0..1);
    let all = (domain.sweep_size() / BLOCK as u64) as usize;
    while blocks.start < all {
        let found = subject.sweep(subject.form(), STANDARD, definition, blocks.clone())?;
        let expected = own.sweep(own.form(), STANDARD, definition, blocks.clone())?;
        if let Some(place) = found.iter().zip(&expected).position(|(a, b)| a != b) {
            let first = (blocks.start + place) * BLOCK;
            let inputs = domain.sweep(first..first + BLOCK);
            let [found, baseline] = with_baseline(subject, definition, &inputs)?;
            let rows = |row| [&inputs, &found, &baseline].map(|batch| batch.row(row));
            let calls = found.first_difference(&baseline).map(rows);
            return Ok(calls.map(|call| describe(subject, definition, call)));
        }
        blocks = blocks.end..blocks.end + blocks.end.min(BLOCKS_A_LAUNCH);
    }
    Ok(None)
}

fn describe(subject: &Subject, definition: &Definition, call: [Vec<u64>; 3]) -> String {
    let (name, signature) = (definition.symbol.primary_name(), &definition.symbol.signature);
    let inputs = Case::inputs_of(signature, &call[0]);
    let [found, expected] = [&call[1], &call[2]].map(|bits| {
        Vec::from_iter(Value::list(signature.results(), bits).iter().map(Value::to_string))
            .join(", ")
    });
    let decimals = Vec::from_iter(inputs.iter().map(|input| input.decimal())).join(", ");
    let bits = Vec::from_iter(inputs.iter().map(|input| input.hex())).join(" ");
    let side = Origin::of(subject).side;
    format!(
        "in the sweep, {name}({decimals}) = {found}, and imf gives {expected}; \
         imf eval {name} {bits} --on {side}"
    )
}

#[cfg(test)]
mod tests {
    use imf_ir::build::{Handle, Int};

    use super::*;
    use crate::DeviceName;

    #[test]
    fn one_wrong_result_in_a_later_block_is_found() {
        let host = || Subject::open(DeviceName::Host).unwrap();
        let mut faulty = host().tampered(|function| {
            function.wrapped(|arguments| {
                let result = function.inline(arguments)[0].int();
                let is_hit = arguments[0].int().eq(0x5_0007);
                vec![is_hit.select(Int::new(result.ty(), 9), result).any()]
            })
        });
        let popc = imf_gpu::catalogue::find("popc").unwrap().0;
        assert_eq!(
            first_difference(&mut faulty, &mut host(), popc).unwrap().unwrap(),
            "in the sweep, __imf_popc(327687) = 9 (0x00000009), and imf gives 5 (0x00000005); \
             imf eval __imf_popc 0x00050007 --on host"
        );
    }
}

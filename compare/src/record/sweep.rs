//! The sweep of an exhaustive record.

use imf_cases::{Case, Value};
use imf_catalogue::Definition;
use imf_conformance::{Digests, Error, Report, Subject, Verdict};

use super::sample::with_baseline;

/// The digest of the sweep. One that passes has only quiet NaNs, so the suite's digest of it is
/// the same.
pub(super) fn digest(
    subject: &mut Subject,
    definition: &'static Definition,
    checked: Option<&Report>,
) -> Result<u64, Error> {
    let passed = checked.filter(|report| !matches!(report.outcomes[0].verdict, Verdict::Failed(_)));
    match passed.and_then(|report| report.digests.sweep(&definition.symbol.name)) {
        Some(digest) => Ok(digest),
        None => subject.sweep_digest(definition),
    }
}

/// The first call of the sweep in which a vendor's library, whose sweep has this `digest`, is not
/// imf. It is what a record can show of a difference too rare for the sample.
pub(super) fn witness(
    vendors: &mut Subject,
    definition: &'static Definition,
    digest: u64,
) -> Result<Option<String>, Error> {
    let committed = Digests::committed().sweep(&definition.symbol.name);
    if !vendors.side().is_vendors() || committed == Some(digest) {
        return Ok(None);
    }
    let mut own = Subject::open(vendors.name())?;
    if own.lacks(definition).is_some() {
        Ok(None)
    } else {
        first_difference(vendors, &mut own, definition)
    }
}

/// The first call that differs, in the first block that does.
fn first_difference(
    subject: &mut Subject,
    own: &mut Subject,
    definition: &'static Definition,
) -> Result<Option<String>, Error> {
    let Some(inputs) = subject.first_differing_block(own, definition)? else { return Ok(None) };
    let Some([found, baseline]) = with_baseline(subject, definition, &inputs)? else {
        return Ok(None);
    };
    let rows = |row| [&inputs, &found, &baseline].map(|batch| batch.row(row));
    Ok(found.first_difference(&baseline).map(|row| describe(subject, definition, rows(row))))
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
    let side = subject.side();
    format!(
        "in the sweep, {name}({decimals}) = {found}, and imf gives {expected}; \
         imf eval {name} {bits} --on {side}"
    )
}

#[cfg(test)]
mod tests {
    use imf_conformance::DeviceName;
    use imf_ir::build::{Handle, Int};

    use super::*;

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
        let popc = imf_catalogue::find("popc").unwrap().0;
        assert_eq!(
            first_difference(&mut faulty, &mut host(), popc).unwrap().unwrap(),
            "in the sweep, __imf_popc(327687) = 9 (0x00000009), and imf gives 5 (0x00000005); \
             imf eval __imf_popc 0x00050007 --on host"
        );
    }
}

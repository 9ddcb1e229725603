//! Runs many cases on a device, a symbol at a time.

use std::collections::BTreeMap;

use imf_cases::{Case, Value};

use crate::{Batch, Error, Subject, UNDECIDED};

/// The results of a case, or why the device cannot run it.
pub type Answer = Result<Vec<Value>, &'static str>;

/// The answer to each case, in order. The device compiles once for all their symbols.
pub fn answers(subject: &mut Subject, cases: &[Case]) -> Result<Vec<Answer>, Error> {
    let mut answers: Vec<Answer> = Vec::with_capacity(cases.len());
    // Arrays of like length go together, so padding at most doubles them.
    let mut groups: BTreeMap<(&str, usize), Vec<usize>> = BTreeMap::new();
    for (index, case) in cases.iter().enumerate() {
        let lack = subject.lacks(case.definition);
        answers.push(lack.map_or(Ok(Vec::new()), Err));
        if lack.is_none() {
            let key = (case.export.name.as_str(), case.inputs.len().next_power_of_two());
            groups.entry(key).or_default().push(index);
        }
    }

    let firsts = groups.values().map(|members| &cases[members[0]]);
    let mut exports: Vec<_> = firsts.map(|case| (case.definition, case.export)).collect();
    exports.dedup_by_key(|(_, export)| *export);
    if !exports.is_empty() {
        subject.prepare(&exports)?;
    }

    for members in groups.values() {
        let group: Vec<&Case> = members.iter().map(|&index| &cases[index]).collect();
        let found = subject.call(group[0].definition, group[0].export, &inputs(&group))?;
        let kinds = group[0].definition.symbol.signature.results();
        for (row, &index) in members.iter().enumerate() {
            let value = |(&kind, column): (_, &Vec<u64>)| Value { kind, bits: column[row] };
            answers[index] = Ok(kinds.iter().zip(&found.results.columns).map(value).collect());
        }
        for row in found.undecided_rows() {
            answers[members[row]] = Err(UNDECIDED);
        }
    }
    Ok(answers)
}

fn inputs(group: &[&Case]) -> Batch {
    let width = group.iter().map(|case| case.inputs.len()).max().unwrap_or(0);
    let bits = |case: &Case, column: usize| case.inputs.get(column).map_or(0, |value| value.bits);
    let column = |column| group.iter().map(|case| bits(case, column)).collect();
    Batch { rows: group.len(), columns: (0..width).map(column).collect() }
}

#[cfg(test)]
mod tests {
    use imf_cases::Reader;

    use super::*;
    use crate::DeviceName;

    #[test]
    fn answers_come_in_the_order_of_the_file() {
        let text = "sqrtf 4\nnormf 3 2 3 6\nfrexpf 10\nsqrtf 9\nnormf 2 3 4\nnormf 0\n\
                    normf 4 1 1 1 1\nnormf -1";
        let cases = Reader::new(text.as_bytes(), "-").unwrap().batch().unwrap();
        let found = answers(&mut Subject::open(DeviceName::Host).unwrap(), &cases).unwrap();
        let decimals = |answer: Answer| {
            Vec::from_iter(answer.unwrap().iter().map(|value| value.decimal())).join(" ")
        };
        let found = Vec::from_iter(found.into_iter().map(decimals));
        assert_eq!(found, ["2", "7", "0.625 4", "3", "5", "0", "2", "0"]);
    }
}

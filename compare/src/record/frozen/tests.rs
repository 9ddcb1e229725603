//! The frozen data gives the digests of release 0.1.0. In `digests.tsv`, `inputs` and `baseline` are
//! from its records, and `sample` from its own `digests.tsv`. Each paragraph has a row.

use imf_conformance::Digests;
use imf_conformance::inputs::Domain;
use rayon::prelude::*;

use super::*;
use crate::record::{Digest, Generator, with_one_nan};

#[test]
fn each_function_and_generator_gives_the_digests_of_numerics_2() {
    let rows = include_str!("digests.tsv").lines().skip(1).map(|it| Vec::from_iter(it.split('\t')));
    let mut by_inputs: HashMap<&str, Vec<Vec<&str>>> = HashMap::new();
    rows.for_each(|row| by_inputs.entry(row[1]).or_default().push(row));
    by_inputs.par_iter().for_each(|(digest, rows)| {
        let definition = |row: &[&str]| imf_catalogue::find(row[0]).unwrap().0;
        let mut made = HashMap::new();
        for row in rows {
            let (definition, name) = (definition(row), row[0]);
            let inputs = made.entry(generator(definition).unwrap()).or_insert_with(|| {
                let inputs = Generator::of(definition).first(u64::MAX);
                assert_eq!(String::from(Digest::of(0, &inputs)), *digest, "{name}");
                inputs
            });
            let Some(frozen) = function(definition) else {
                assert_eq!(row[2], "-", "{name}");
                continue;
            };
            let results = inputs.through(&frozen, definition.symbol.signature.results().len());
            let results = results.unwrap();
            if row[3] != "-" {
                let order = suites_order(inputs.rows);
                let [inputs, results] = [&*inputs, &results].map(|batch| batch.picked(&order));
                let sample = Digests::of_sample(definition, &inputs, &results);
                assert_eq!(format!("{sample:016x}"), row[3], "{name}");
            }
            let baseline = Digest::of(0, &with_one_nan(definition, results));
            assert_eq!(String::from(baseline), row[2], "{name}");
        }
    });
}

/// Where each of the suite's inputs stands in a record.
fn suites_order(rows: usize) -> Vec<usize> {
    let mut order = vec![0; rows];
    for row in 0..rows {
        let index =
            if rows <= 1 << 16 { row * 0x9e37 % rows } else { (row / 2) ^ (row % 2 * (rows - 1)) };
        order[index] = row;
    }
    order
}

#[test]
fn reading_and_writing_an_archive_loses_nothing() {
    let normf = imf_catalogue::find("normf").unwrap().0;
    let jn = imf_catalogue::find("jn").unwrap().0;
    for text in [generator(normf), archive("results", normf), archive("results", jn)] {
        let text = text.unwrap();
        assert_eq!(parsed(text).to_archive().unwrap(), text);
        assert_eq!(Function::from_archive("cut", &text[..text.rfind('\n').unwrap()]), None);
    }
}

/// A function that came later gets its inputs from the code in `inputs`, with fixed ranges.
#[test]
fn later_functions_keep_their_inputs() {
    let mut digest = Digest::default();
    for name in ["expf", "pow", "fmaf", "jnf", "normf", "vadd2", "ll2float_rn", "powf16", "ceilf16"]
    {
        let domain = Domain::of(imf_catalogue::find(name).unwrap().0);
        digest += Digest::of(0, &Generator::of_suite(domain.unranged()).first(1 << 16));
    }
    assert_eq!(
        String::from(digest),
        "9e9c783535ce74f6",
        "freeze the later functions' generators first"
    );
}

//! A library on a device, and the worst that it has done for one function.

use imf_catalogue::{Definition, find};
use imf_conformance::inputs::Domain;
use imf_conformance::{Batch, DeviceName, Error, SideName, Subject};
use imf_host_tests::Oracle;
use rayon::prelude::*;

use super::inputs::around;

/// How many of the worst inputs a search starts from.
const STARTS: usize = 16;

pub struct Contender {
    pub subject: Subject,
    library: String,
    is_imf: bool,
    record: Record,
}

#[derive(Default)]
struct Record {
    largest: (f64, Vec<u64>),
    wrong_in_kind: Option<Vec<u64>>,
    /// Why a result of imf's is outside its class.
    failure: Option<String>,
}

impl Contender {
    pub fn open(side: SideName) -> Result<Self, Error> {
        let subject = Subject::open_side(side)?;
        let library = subject.library_name().split(' ').next().unwrap_or_default().to_owned();
        Ok(Self { subject, library, is_imf: !side.is_vendors(), record: Record::default() })
    }

    pub fn can_run(&self, definition: &'static Definition) -> bool {
        self.subject.lacks(definition).is_none()
    }

    /// Prints and forgets the record, and tells whether it is within the class.
    pub fn report(&mut self, definition: &Definition) -> bool {
        let Record { largest: (error, at), wrong_in_kind, failure } =
            std::mem::take(&mut self.record);
        let (name, library) = (definition.symbol.primary_name(), &self.library);
        let [at, wrong] =
            [at, wrong_in_kind.unwrap_or_default()].map(|call| spelled(definition, &call));
        // Cut, so that an error under a bound reads as such.
        let error = (error * 1e3).floor() / 1e3;
        let error = if error < 1e6 { format!("{error:.3}") } else { format!("{error:.1e}") };
        println!("{name}\t{library}\t{error}\t{at}\t{wrong}");
        failure.inspect(|why| eprintln!("{name} FAILS at {why}")).is_none()
    }
}

/// The arguments as a case file has them, or `-` for none.
fn spelled(definition: &Definition, call: &[u64]) -> String {
    let Some(&first) = call.first() else { return "-".into() };
    let is_array = definition.symbol.signature.array().is_some();
    let length = if is_array { 1 + (first as i32).max(0) as usize } else { call.len() };
    Vec::from_iter(call[..length].iter().map(|bits| format!("{bits:#x}"))).join(" ")
}

fn evaluate(
    subject: &mut Subject,
    of: &'static Definition,
    inputs: &Batch,
) -> Result<Batch, Error> {
    subject.evaluate(of, find(&of.symbol.name).expect("its own name").1, inputs)
}

/// Judges a sample, then a tenth as many inputs around the worst of each contender.
pub fn search(
    contenders: &mut [&mut Contender],
    definition: &'static Definition,
    oracle: &Oracle,
    sample: &Batch,
    only_differing: bool,
) -> Result<(), Error> {
    let starts = judge(contenders, definition, oracle, sample, only_differing)?;
    for (contender, starts) in contenders.iter_mut().zip(starts).filter(|it| !it.1.is_empty()) {
        let inputs = around(&starts, &Domain::of(definition), sample.rows / 10);
        judge(&mut [contender], definition, oracle, &inputs, only_differing)?;
    }
    Ok(())
}

/// Enters the errors on `inputs` in each record, and gives each contender's worst inputs.
pub fn judge(
    contenders: &mut [&mut Contender],
    definition: &'static Definition,
    oracle: &Oracle,
    inputs: &Batch,
    only_differing: bool,
) -> Result<Vec<Vec<Vec<u64>>>, Error> {
    let results = contenders.iter_mut().map(|it| evaluate(&mut it.subject, definition, inputs));
    let results = results.collect::<Result<Vec<Batch>, _>>()?;
    let mut rows = Vec::from_iter(0..inputs.rows);
    if only_differing {
        let own = evaluate(&mut Subject::open(DeviceName::Host)?, definition, inputs)?;
        let differs = |row: usize, it: &Batch| {
            it.columns.iter().zip(&own.columns).any(|(a, b)| a[row] != b[row])
        };
        rows.retain(|&row| results.iter().any(|results| differs(row, results)));
    }
    // For each row and contender: the error, and whether the class admits it.
    let measures: Vec<(f64, bool)> = (rows.par_iter())
        .flat_map_iter(|&row| {
            let answer = oracle.answer(&inputs.row(row)).expect("a call");
            results.iter().map(move |results| answer.measure(&results.row(row)))
        })
        .collect();

    let enter = |(place, contender): (usize, &mut &mut Contender)| {
        let own = || measures.iter().skip(place).step_by(results.len()).zip(rows.iter().copied());
        let record = &mut contender.record;
        if let Some((_, row)) = own().find(|((_, is_admitted), _)| contender.is_imf && !is_admitted)
        {
            let why = oracle.judge(&inputs.row(row), &results[place].row(row)).err();
            record.failure =
                why.map(|why| format!("{}: {why}", spelled(definition, &inputs.row(row))));
        }
        if let Some((_, row)) = own().find(|((error, _), _)| error.is_infinite()) {
            record.wrong_in_kind.get_or_insert(inputs.row(row));
        }
        let mut worst =
            Vec::from_iter(own().map(|(it, row)| (it.0, row)).filter(|it| it.0.is_finite()));
        worst.par_sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        if let Some(&(error, row)) = worst.first().filter(|worst| worst.0 >= record.largest.0) {
            record.largest = (error, inputs.row(row));
        }
        worst.iter().take(STARTS).map(|&(_, row)| inputs.row(row)).collect()
    };
    Ok(contenders.iter_mut().enumerate().map(enter).collect())
}

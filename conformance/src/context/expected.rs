//! The inputs of a context, and what it must give for them.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use imf_abi::Lane;
use imf_catalogue::{Accuracy, Definition};
use imf_ir::build::thread_index;

use super::{Context, Operator, ROUNDS, Term};
use crate::batch::Routine;
use crate::check::{Reference, differing_rows, is_fast};
use crate::inputs::Domain;
use crate::observe::Standard;
use crate::subject::Host;
use crate::{Batch, Error, Nans};

/// How many inputs a context gets, with one variable and with more.
const ROWS: [usize; 2] = [255, 1530];

/// The inputs and results of one function's contexts, each made when the first form asks for it.
#[derive(Default)]
pub(crate) struct Expectations<'a> {
    rows: Option<Rows>,
    by_name: HashMap<&'a str, Expected<'a>>,
}

impl<'a> Expectations<'a> {
    pub fn of(&mut self, context: &'a Context) -> Result<(&Batch, &Expected<'a>), Error> {
        let inputs = self.rows.get_or_insert_with(|| Rows::of(context.source)).for_context(context);
        let expected = match self.by_name.entry(&context.name) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Expected::new(context, inputs)?),
        };
        Ok((inputs, expected))
    }
}

/// The inputs of one function's contexts.
struct Rows {
    all: Batch,
    by_variables: HashMap<Vec<usize>, Batch>,
}

impl Rows {
    /// Every pair of corner values in any two of the first three arguments, then aimed inputs.
    fn of(definition: &Definition) -> Self {
        let domain = Domain::of(definition);
        let inputs = Routine::new(&[], |_| {
            let row = thread_index();
            let third =
                if domain.types().len() > 2 { (row + (row >> 5)) & 31 } else { row.literal(0) };
            domain.aimed(row.lt(1024).select(row | third << 10, row + (1 << 15)))
        });
        Self { all: inputs.run(0..ROWS[1], &[]), by_variables: HashMap::new() }
    }

    /// Those that differ in the variables of `context`.
    fn for_context(&mut self, context: &Context) -> &Batch {
        let all = &self.all;
        self.by_variables.entry(context.term.variables()).or_insert_with_key(|variables| {
            let mut seen = HashSet::new();
            let is_new = |&row: &usize| {
                seen.insert(Vec::from_iter(variables.iter().map(|&it| all.columns[it][row])))
            };
            let rows = Vec::from_iter(
                (0..all.rows).filter(is_new).take(ROWS[usize::from(variables.len() > 1)]),
            );
            all.picked(&rows)
        })
    }
}

/// The results of a context, from the evaluator's result of each call in it.
pub(crate) struct Expected<'a> {
    context: &'a Context,
    /// The operands of the outermost term.
    operands: Batch,
    pub results: Batch,
    /// For each row, whether the results are the same whichever NaN each step gives.
    is_settled: Vec<bool>,
}

/// Which quiet NaN a step gives. That is left open, but the next step may look at its bits.
#[derive(Clone, Copy, PartialEq)]
enum Nan {
    Lowest,
    Highest,
}

impl Nan {
    /// The results of `term` with this NaN wherever it may give any. The caller's own operators
    /// need not even make one quiet.
    fn put_into(self, term: &Term, results: Batch) -> Batch {
        let nans = match term {
            Term::Call(it, _) if !matches!(it.accuracy, Accuracy::MovesBits) => Nans::Quiet,
            Term::Own(..) => Nans::All,
            _ => return results,
        };
        nans.replaced(results, term.kinds(), |lane: Lane| match self {
            Self::Lowest => lane.quiet_nan(),
            Self::Highest => lane.sign_mask() | lane.magnitude_mask(),
        })
    }

    /// The operands of `term`, and its results.
    fn evaluate(self, term: &Term, variables: &Batch) -> Result<(Batch, Batch), Error> {
        let rows = variables.rows;
        let one = |column| Batch { rows, columns: vec![column] };
        let (Term::Call(_, terms) | Term::Own(_, terms)) = term else {
            return Ok((
                Batch::default(),
                match term {
                    Term::Variable(index, _) => one(variables.columns[*index].clone()),
                    Term::Constant(value) => one(vec![value.bits; rows]),
                    _ => unreachable!("the others have operands"),
                },
            ));
        };
        let operand =
            |term| Ok(self.put_into(term, self.evaluate(term, variables)?.1).columns.remove(0));
        let operands =
            Batch { rows, columns: terms.iter().map(operand).collect::<Result<_, Error>>()? };
        let results = match term {
            Term::Own(operator, _) => one(applied(*operator, terms, &operands)),
            _ => Host::default().evaluate(term.callees().next().expect("a call"), &operands)?,
        };
        Ok((operands, results))
    }

    fn run(self, context: &Context, inputs: &Batch) -> Result<(Batch, Batch), Error> {
        let (term, mut variables) = (&context.term, inputs.clone());
        if let Some(carried) = context.carried {
            for _ in 1..ROUNDS {
                let results = self.put_into(term, self.evaluate(term, &variables)?.1);
                variables.columns[carried] = results.columns.into_iter().next().expect("a result");
            }
        }
        let (operands, results) = self.evaluate(term, &variables)?;
        Ok((operands, Self::Lowest.put_into(term, results)))
    }
}

fn applied(operator: Operator, terms: &[Term], operands: &Batch) -> Vec<u64> {
    let instruction = operator.instruction(terms[terms.len() - 1].kinds()[0]);
    let operand = |row: usize, place: usize| operands.columns.get(place).map_or(0, |it| it[row]);
    (0..operands.rows).map(|row| instruction.apply([0, 1, 2].map(|it| operand(row, it)))).collect()
}

impl<'a> Expected<'a> {
    fn new(context: &'a Context, inputs: &Batch) -> Result<Self, Error> {
        let (operands, results) = Nan::Lowest.run(context, inputs)?;
        let is_step = |part: &&Term| matches!(part, Term::Call(..) | Term::Own(..));
        let has_steps = context.carried.is_some() || context.term.parts()[1..].iter().any(is_step);
        let others = has_steps.then(|| Nan::Highest.run(context, inputs)).transpose()?;
        let is_settled = |row| others.as_ref().is_none_or(|it| it.1.row(row) == results.row(row));
        let is_settled = (0..inputs.rows).map(is_settled).collect();
        Ok(Self { context, operands, results, is_settled })
    }

    /// The rows of `found` that are wrong. It may answer only the first inputs.
    pub fn wrong_rows(&self, standard: Standard, found: &Batch) -> Vec<usize> {
        let term = &self.context.term;
        if let Term::Call(definition, _) = term
            && is_fast(definition)
        {
            let reference = Reference::of(definition, &self.operands, self.results.clone());
            return reference.wrong_rows(standard, found);
        }
        let found = Nan::Lowest.put_into(term, found.clone());
        differing_rows(&found, &self.results).filter(|&row| self.is_settled[row]).collect()
    }
}

//! The kernel that computes one of many contexts a thread, on inputs from memory.

use imf_catalogue::{Definition, type_of};
use imf_ir::build::{self, Any, Bool, Handle, Int, Pointer, branch, compute, repeat, thread_index};
use imf_ir::{Function, Linkage, Space, Type};

use super::{Callee, buffer, dispatch, private_array};
use crate::context::{Context, Operator, Term, input_kinds};
use crate::inputs::{from_bits, to_bits};

/// How a kernel gets at a context.
#[derive(Clone, Copy)]
pub(crate) enum Reach<'a> {
    /// It makes the calls itself, of the export that this gives for a function.
    Composed(&'a dyn Fn(&'static Definition) -> Callee),
    /// A user's library has the whole context, as [`import`] declares it.
    CompiledIn,
}

/// `(inputs, results, rounds)`, as 64-bit words.
pub(crate) fn import(context: &Context) -> Function {
    let words = Type::Pointer(Space::Generic, Type::U64.element().expect("memory holds words"));
    Function::import(&context.name, &[words, words, Type::U32], &[])
}

/// `(selector, rows, rounds, variables, results)`. Both lie column after column as 64-bit words.
pub(crate) fn kernel(name: &str, contexts: &[&Context], reach: Reach) -> Function {
    let parameters = [Type::U32, Type::U32, Type::U32, buffer(Type::U64), buffer(Type::U64)];
    build::function(name, Linkage::Kernel, &parameters, |parameters| {
        let [selector, rows, rounds] = [0, 1, 2].map(|i| parameters[i].int());
        let row = thread_index();
        let place = |buffer: usize, column: usize| {
            parameters[buffer].pointer().offset(rows * column as u32 + row)
        };
        let run = |context: &&Context| {
            let words = (0..input_kinds(context.source).len()).map(|i| place(3, i).load());
            let results = match reach {
                Reach::Composed(callee) => composed(context, words.collect(), rounds, callee),
                Reach::CompiledIn => compiled_in(context, words.collect(), rounds),
            };
            results.into_iter().enumerate().for_each(|(i, result)| place(4, i).store(result));
        };
        branch(row.lt(rows), || dispatch(selector, contexts, &run), || ());
    })
}

fn compiled_in(context: &Context, words: Vec<Any>, rounds: Int) -> Vec<Int> {
    let count = context.term.kinds().len() as u32;
    let inputs = private_array(&words).unwrap_or_else(|| Pointer::variable(Type::U64, 1));
    let results =
        private_array(&vec![Any::constant(Type::U64, 0); count as usize]).expect("a result");
    build::call(&import(context), &[inputs.generic().any(), results.generic().any(), rounds.any()]);
    (0..count).map(|i| results.offset(i).load().int()).collect()
}

fn composed(
    context: &Context,
    words: Vec<Any>,
    rounds: Int,
    callee: &dyn Fn(&'static Definition) -> Callee,
) -> Vec<Int> {
    let kinds = input_kinds(context.source).into_iter().map(type_of);
    let variables = Vec::from_iter(words.iter().zip(kinds).map(|(it, ty)| from_bits(it.int(), ty)));
    let results = match context.carried {
        None => value(&context.term, &variables, callee),
        Some(carried) => {
            let unset = |kind| Any::constant(type_of(kind), 0);
            let mut results = Vec::from_iter(context.term.kinds().into_iter().map(unset));
            results[0] = variables[carried];
            repeat(rounds, results, |_, results| {
                let mut variables = variables.clone();
                variables[carried] = results[0];
                value(&context.term, &variables, callee)
            })
        }
    };
    results.into_iter().map(|result| to_bits(result).cast(Type::U64)).collect()
}

fn value(
    term: &Term,
    variables: &[Any],
    callee: &dyn Fn(&'static Definition) -> Callee,
) -> Vec<Any> {
    let operands =
        |terms: &[Term]| Vec::from_iter(terms.iter().map(|it| value(it, variables, callee)[0]));
    vec![match term {
        Term::Variable(index, _) => variables[*index],
        Term::Constant(constant) => Any::constant(type_of(constant.kind), constant.bits),
        Term::Call(definition, terms) => return callee(definition).call_on(&operands(terms)),
        Term::Own(operator, terms) => {
            let instruction = operator.instruction(terms[terms.len() - 1].kinds()[0]);
            let mut operands = operands(terms);
            if *operator == Operator::Choose {
                operands[0] = operands[0].int().ne(0).any();
            }
            match compute(instruction.op, instruction.result, &operands) {
                truth if truth.ty() == Type::Bool => Bool::from_any(truth).to_int(Type::U32).any(),
                number => number,
            }
        }
    }]
}

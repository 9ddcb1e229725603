//! Contexts as text: for people, and as C++ for the compilers that imf cannot start by itself.

use std::fmt::{self, Display, Formatter};

use imf_abi::{Kind, Parameter};
use imf_cases::Value;
use imf_catalogue::Definition;

use super::{Context, Operator, ROUNDS, Term, contexts_of, input_kinds};
use crate::subject::UNWRITTEN;
use crate::vendor::c_type;

/// How constants and arrays are written.
#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Person,
    Compiler,
}

fn variable(index: usize) -> String {
    format!("x{index}")
}

impl Term {
    /// Further results go to `r1`, `r2` and so on.
    fn text(&self, reader: Reader) -> String {
        let operand = |term: &Self| match term {
            Self::Own(..) => format!("({})", term.text(reader)),
            _ => term.text(reader),
        };
        match self {
            Self::Variable(index, _) => variable(*index),
            Self::Constant(value) if reader == Reader::Person => value.decimal(),
            Self::Constant(Value { kind, bits }) => {
                format!("imf_value<{}>({bits:#x})", c_type(*kind))
            }
            Self::Own(operator, terms) => {
                match (operator, &Vec::from_iter(terms.iter().map(operand))[..]) {
                    (Operator::Negate, [a]) => format!("-{a}"),
                    (Operator::Add, [a, b]) => format!("{a} + {b}"),
                    (Operator::Multiply, [a, b]) => format!("{a} * {b}"),
                    (Operator::Divide, [a, b]) => format!("{a} / {b}"),
                    (Operator::Greater, [a, b]) => format!("{a} > {b}"),
                    (Operator::Choose, [a, b, c]) => format!("{a} ? {b} : {c}"),
                    _ => unreachable!("an operator has its number of operands"),
                }
            }
            Self::Call(definition, terms) => {
                let signature = &definition.symbol.signature;
                let mut operands = terms.iter().map(|term| term.text(reader));
                let mut outputs = usize::from(signature.returns.is_some())..;
                let argument = |parameter: &Parameter| match parameter {
                    Parameter::In(_) => operands.next().expect("an operand for each argument"),
                    Parameter::Out(_) => format!("&r{}", outputs.next().expect("no end")),
                    Parameter::Tag => "\"\"".to_owned(),
                    Parameter::Array(kind) => {
                        let elements = format!("{{{}}}", Vec::from_iter(&mut operands).join(", "));
                        match reader {
                            Reader::Person => elements,
                            Reader::Compiler => {
                                format!("imf_array<{}>{{{elements}}}.at", c_type(*kind))
                            }
                        }
                    }
                    other => unreachable!("no function of values takes {other}"),
                };
                let arguments = Vec::from_iter(signature.parameters.iter().map(argument));
                format!("{}({})", definition.symbol.primary_name(), arguments.join(", "))
            }
        }
    }
}

impl Display for Context {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let term = self.term.text(Reader::Person);
        match self.carried {
            Some(index) => write!(f, "{} = {term}, {ROUNDS} times", variable(index)),
            None => f.write_str(&term),
        }
    }
}

impl Context {
    /// Its text, with the values of its variables in a row of inputs and the size of the work-group.
    pub fn described(&self, row: &[u64], group: Option<u32>) -> String {
        let values = Value::list(input_kinds(self.source), row);
        let named = |index: usize| format!("{} = {}", variable(index), values[index]);
        let mut facts = Vec::from_iter(self.term.variables().into_iter().map(named));
        facts.extend(group.map(|size| format!("work-groups of {size}")));
        if facts.is_empty() {
            format!("`{self}`")
        } else {
            format!("`{self}` with {}", facts.join(", "))
        }
    }

    /// A row of its results.
    pub fn results(&self, row: &[u64]) -> String {
        let text = |value: Value| {
            if value.bits == UNWRITTEN { "nothing".into() } else { value.to_string() }
        };
        Vec::from_iter(Value::list(self.term.kinds(), row).into_iter().map(text)).join(", ")
    }

    fn as_cpp(&self) -> String {
        let (kinds, results) = (input_kinds(self.source), self.term.kinds());
        let load = |index: usize| {
            let ty = c_type(kinds[index]);
            format!("{ty} {} = imf_value<{ty}>(in[{index}]); ", variable(index))
        };
        let mut body = String::from_iter(self.term.variables().into_iter().map(load));
        body.extend(
            results.iter().zip(0..).map(|(&kind, i)| format!("{} r{i} = 0; ", c_type(kind))),
        );
        let returns =
            !matches!(&self.term, Term::Call(it, _) if it.symbol.signature.returns.is_none());
        if let Some(index) = self.carried {
            body += &format!("while (rounds--) {} = ", variable(index));
        }
        body += &format!(
            "{}{}; ",
            if returns { "r0 = " } else { "" },
            self.term.text(Reader::Compiler)
        );
        body.extend((0..results.len()).map(|i| format!("imf_store(out + {i}, r{i}); ")));

        let is_float =
            |terms: &[Term]| terms.iter().any(|it| matches!(it.kinds()[0], Kind::F32 | Kind::F64));
        let computes =
            self.term.parts().iter().any(|it| matches!(it, Term::Own(_, terms) if is_float(terms)));
        let function = format!("IMF_CONTEXT({}) {{ {body}}}\n", self.name);
        if computes { format!("#ifndef IMF_FAST_CALLER\n{function}#endif\n") } else { function }
    }
}

/// C++ that defines the contexts of some functions, for `imf check --library`. It calls only
/// functions of `library`.
pub fn contexts_source(definitions: &[&'static Definition], library: &[&Definition]) -> String {
    let is_chosen = |callee: &Definition| library.iter().any(|&it| std::ptr::eq(it, callee));
    let contexts = contexts_of(definitions).into_iter();
    let contexts = contexts.filter(|context| context.term.callees().all(is_chosen));
    include_str!("prelude.h").to_owned() + &String::from_iter(contexts.map(|it| it.as_cpp()))
}

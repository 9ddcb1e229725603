//! One function: its contract, body, accuracy and test ranges.

use std::ops::Range;
use std::sync::Arc;

use imf_abi::{AddressSpace, Kind, Parameter, Symbol, Variant};
use imf_ir::build::{self, Any, Handle};
use imf_ir::{Function, Linkage, Space, Type};

use super::{Accuracy, Body};

type Emit = dyn Fn(&[Any]) -> Vec<Any> + Send + Sync;

/// One function of the library.
#[derive(Clone)]
pub struct Definition {
    /// Its names and signature.
    pub symbol: &'static Symbol,
    /// What it computes, in a few words.
    pub summary: String,
    /// What is promised of its results.
    pub accuracy: Accuracy,
    /// Where its float arguments usually lie, one range each; the last stands for any further
    /// ones. Benchmarks draw from these, and so does a share of the test inputs.
    pub ordinary: Vec<Range<f64>>,
    /// Where its integer arguments usually lie, if they are exponents or orders.
    pub small_integers: Option<Range<i32>>,
    /// Whether its first argument is the order of a recurrence, which takes that many steps.
    pub has_order: bool,
    /// Whether it comes from [`Self::correctly_rounded`].
    pub prefers_correct_rounding: bool,
    /// Whether it is an f32 function rounded to 16 bits, with a generated list of corrections.
    pub is_corrected: bool,
    body: Arc<Emit>,
}

/// The IR type that holds a value of the ABI.
pub fn type_of(kind: Kind) -> Type {
    match kind {
        Kind::Bool => Type::U8,
        Kind::I16 => Type::S16,
        Kind::U16 | Kind::E4m3x2 | Kind::E5m2x2 => Type::U16,
        Kind::I32 => Type::S32,
        Kind::U32 | Kind::F16x2 | Kind::BF16x2 | Kind::Tf32 => Type::U32,
        Kind::I64 | Kind::Long => Type::S64,
        Kind::U64 => Type::U64,
        Kind::F16 => Type::F16,
        Kind::BF16 => Type::BF16,
        Kind::F32 => Type::F32,
        Kind::F64 => Type::F64,
    }
}

/// The IR's name for an address space of the ABI.
pub fn space(pointers: AddressSpace) -> Space {
    match pointers {
        AddressSpace::Generic => Space::Generic,
        AddressSpace::Private => Space::Private,
        AddressSpace::Local => Space::Local,
        AddressSpace::Global => Space::Global,
    }
}

fn parameter_type(parameter: Parameter, space: Space) -> Type {
    match parameter {
        Parameter::In(kind) => type_of(kind),
        Parameter::Out(kind) | Parameter::Array(kind) => {
            Type::Pointer(space, type_of(kind).element().expect("memory holds every kind"))
        }
        Parameter::Tag => parameter_type(Parameter::Array(Kind::Bool), space),
    }
}

impl Definition {
    pub(super) fn new<A>(symbol: &'static Symbol, summary: String, body: impl Body<A>) -> Self {
        Self {
            symbol,
            summary,
            accuracy: Accuracy::Exact,
            ordinary: Vec::from([-100.0..100.0]),
            small_integers: None,
            has_order: false,
            prefers_correct_rounding: false,
            is_corrected: false,
            body: Arc::new(move |arguments| body.emit(arguments)),
        }
    }

    pub(crate) fn accuracy(&mut self, accuracy: Accuracy) -> &mut Self {
        self.accuracy = accuracy;
        self
    }

    /// Sets the ordinary range of every float argument.
    pub(crate) fn ordinary(&mut self, range: Range<f64>) -> &mut Self {
        self.ordinary = vec![range];
        self
    }

    /// Sets the ordinary range of the next float argument and those after it.
    pub(crate) fn then(&mut self, range: Range<f64>) -> &mut Self {
        self.ordinary.push(range);
        self
    }

    /// Sets the ordinary range of the integer arguments.
    pub(crate) fn small_integers(&mut self, range: Range<i32>) -> &mut Self {
        self.small_integers = Some(range);
        self
    }

    /// Makes the first argument an order, with this ordinary range.
    pub(crate) fn orders(&mut self, range: Range<i32>) -> &mut Self {
        self.has_order = true;
        self.small_integers(range)
    }

    /// Whether a device needs f64 for it: for its signature, or to round an f32 correctly.
    pub fn needs_f64(&self) -> bool {
        let signature = &self.symbol.signature;
        let kinds = [signature.arguments(), signature.results()].concat();
        let rounds = matches!(self.accuracy, Accuracy::CorrectlyRounded);
        kinds.contains(&Kind::F64) || rounds && signature.results().contains(&Kind::F32)
    }

    /// The same names for `cr_<name>`, if there is such a function, and else for this one.
    pub fn correctly_rounded(&self) -> Self {
        let is_plain_f32 =
            (self.symbol.variant, self.symbol.format) == (Variant::Plain, Some(Kind::F32));
        let form = self.symbol.form(Variant::CorrectlyRounded, Kind::F32).filter(|_| is_plain_f32);
        let form = super::definitions().iter().find(|other| Some(other.symbol) == form);
        Self { symbol: self.symbol, prefers_correct_rounding: true, ..form.unwrap_or(self).clone() }
    }

    /// The function, under its primary name, with all its results as values. An array is behind
    /// a pointer into `space`.
    pub fn by_value(&self, space: Space) -> Function {
        let inputs = self.symbol.signature.parameters.iter();
        let inputs =
            inputs.filter(|parameter| !matches!(parameter, Parameter::Out(_) | Parameter::Tag));
        let types: Vec<Type> = inputs.map(|&input| parameter_type(input, space)).collect();
        build::function(&self.symbol.primary_name(), Linkage::Internal, &types, |arguments| {
            self.emit(arguments)
        })
    }

    /// The function with its C signature, under `name`, with pointers into `space`.
    pub fn exported(&self, name: &str, space: Space) -> Function {
        let signature = &self.symbol.signature;
        build::function(name, Linkage::Export, &self.parameter_types(space), |arguments| {
            let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
            for (parameter, &argument) in signature.parameters.iter().zip(arguments) {
                match parameter {
                    Parameter::Out(_) => outputs.push(argument.pointer()),
                    Parameter::Tag => (),
                    _ => inputs.push(argument),
                }
            }
            let mut results = self.emit(&inputs);
            let stored = results.split_off(usize::from(signature.returns.is_some()));
            outputs.iter().zip(stored).for_each(|(pointer, value)| pointer.store(value));
            results
        })
    }

    /// What another module declares to call [`exported`](Self::exported).
    pub fn imported(&self, name: &str, space: Space) -> Function {
        let returns = Vec::from_iter(self.symbol.signature.returns.map(type_of));
        Function::import(name, &self.parameter_types(space), &returns)
    }

    fn parameter_types(&self, space: Space) -> Vec<Type> {
        self.symbol.signature.parameters.iter().map(|&p| parameter_type(p, space)).collect()
    }

    /// A body may give the bits of a result as any type of the right width.
    pub(crate) fn emit(&self, arguments: &[Any]) -> Vec<Any> {
        let (results, kinds) = ((self.body)(arguments), self.symbol.signature.results());
        assert_eq!(results.len(), kinds.len(), "the results of `{}`", self.symbol.name);
        results.iter().zip(kinds).map(|(result, kind)| result.bitcast(type_of(kind))).collect()
    }
}

//! A function made ready for the evaluator.

use imf_ir::eval::{self, Column, ColumnMut, Evaluator, Fault, SeedError};
use imf_ir::{Function, Module, Plain, Space, Target};

use crate::definition::Definition;

/// Evaluates one function of the library on the CPU.
#[derive(Clone, Debug)]
pub struct HostFunction {
    evaluator: Evaluator,
    arguments: usize,
    results: usize,
    /// The size of an element of the array, if the function takes one.
    element_bytes: Option<usize>,
}

impl HostFunction {
    /// The function as the evaluator runs it fastest.
    pub fn new(definition: &Definition) -> Self {
        Self::for_target(definition, &Plain)
    }

    /// The function by the algorithm that `target` gets.
    pub fn for_target(definition: &Definition, target: &dyn Target) -> Self {
        Self::of(definition, imf_lower::lower(&definition.by_value(Space::Global), target))
    }

    /// `function`, which has the signature of [`Definition::by_value`].
    pub fn of(definition: &Definition, function: Function) -> Self {
        let (name, signature) = (function.name.clone(), &definition.symbol.signature);
        let module = Module::from_iter([function]).validate().unwrap_or_else(|e| panic!("{e}"));
        Self {
            evaluator: Evaluator::new(&module, &name).expect("a body calls nothing"),
            arguments: signature.arguments().len(),
            results: signature.results().len(),
            element_bytes: signature.array().map(|kind| kind.bits() as usize / 8),
        }
    }

    /// See [`Evaluator::with_seed_error`].
    pub fn with_seed_error(self, error: SeedError) -> Self {
        Self { evaluator: self.evaluator.with_seed_error(error), ..self }
    }

    /// Makes `rows` calls. There is a column for each argument, and then one for each element of
    /// the array; a count beyond those is [`Fault::OutOfBounds`].
    pub fn map(
        &self,
        rows: usize,
        inputs: &[Column],
        results: &mut [ColumnMut],
    ) -> Result<(), Fault> {
        let Some(size) = self.element_bytes else {
            return self.evaluator.run(0..rows, inputs, results, &mut []);
        };
        let (arguments, elements) = inputs.split_at(self.arguments);
        let count = |row| arguments[self.arguments - 1].get(row) as i32;
        if (0..rows).any(|row| i64::from(count(row)) > elements.len() as i64) {
            return Err(Fault::OutOfBounds);
        }
        let mut arrays = Vec::with_capacity(rows * elements.len() * size);
        let mut pointers = Vec::with_capacity(rows);
        for row in 0..rows {
            pointers.push(eval::address(0, arrays.len()));
            for element in elements {
                arrays.extend_from_slice(&element.get(row).to_le_bytes()[..size]);
            }
        }
        let arguments = [arguments, &[Column::Bits64(&pointers)]].concat();
        self.evaluator.run(0..rows, &arguments, results, &mut [&mut arrays])
    }

    /// Makes one call, on the bits of the arguments and then of the array's elements.
    pub fn call(&self, inputs: &[u64]) -> Result<Vec<u64>, Fault> {
        let inputs: Vec<Column> = inputs.iter().map(|&bits| Column::Same(bits)).collect();
        let mut results = vec![0; self.results];
        let mut columns: Vec<ColumnMut> = results.chunks_mut(1).map(ColumnMut::Bits64).collect();
        self.map(1, &inputs, &mut columns)?;
        Ok(results)
    }
}

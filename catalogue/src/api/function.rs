//! A function that is looked up once and called many times.

use std::fmt::{self, Debug, Formatter};

use imf_abi::{Kind, Signature};
use imf_ir::eval::{Column, ColumnMut};

use super::columns::{Sink, Source};
use super::{Error, ErrorKind, Inputs, Outputs, Results};
use crate::catalogue::{self, HostFunction};

/// One function of the library, ready to run on the CPU.
///
/// Finding it costs far more than a call, so keep it. Threads can share it.
#[derive(Clone)]
pub struct Function {
    name: &'static str,
    signature: &'static Signature,
    host: HostFunction,
}

impl Function {
    /// The function that is exported as `name`; `__imf_` may be left off.
    ///
    /// # Errors
    ///
    /// If there is none. The text lists the nearest names.
    ///
    /// ```
    /// # use imf_catalogue::Function;
    /// let error = Function::find("fad_rd").unwrap_err();
    /// assert!(error.to_string().contains("fadd_rd"));
    /// ```
    pub fn find(name: &str) -> Result<Self, Error> {
        let (definition, export) = catalogue::find(name)
            .map_err(|unknown| Error::new(ErrorKind::UnknownName, unknown.to_string()))?;
        let signature = &definition.symbol.signature;
        Ok(Self { name: &export.name, signature, host: HostFunction::new(definition) })
    }

    /// The exported name that it was found by, in full.
    pub fn name(&self) -> &str {
        self.name
    }

    /// Makes one call.
    ///
    /// Output pointers are not arguments: their values follow the return value, in a tuple. An
    /// array is a slice that follows its count, as in C. A function of no argument takes `()`,
    /// and so does `nan`.
    ///
    /// ```
    /// # use imf_catalogue::Function;
    /// let (fraction, exponent): (f32, i32) = Function::find("frexpf")?.call(10.0f32)?;
    /// assert_eq!((fraction, exponent), (0.625, 4));
    ///
    /// let length: f32 = Function::find("normf")?.call((2, &[3.0f32, 4.0]))?;
    /// assert_eq!(length, 5.0);
    /// # Ok::<(), imf_catalogue::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the types are not the function's, or an array is not as long as its count.
    pub fn call<R: Results>(&self, inputs: impl Inputs) -> Result<R, Error> {
        R::of(self, inputs)
    }

    /// Makes one call for each element of `outputs`, on this thread.
    ///
    /// An argument is a slice with a value for each call, which is read in place, or a single
    /// value for them all. The count of an array is a single value, and the slice after it holds
    /// the arrays of all the calls, end to end; that slice alone is copied.
    ///
    /// ```
    /// # use imf_catalogue::Function;
    /// let (mut fractions, mut exponents) = ([0.0f32; 2], [0i32; 2]);
    /// Function::find("frexpf")?.map(&[10.0f32, 0.25], (&mut fractions, &mut exponents))?;
    /// assert_eq!((fractions, exponents), ([0.625, 0.5], [4, -1]));
    ///
    /// let points = [[3.0f32, 4.0], [5.0, 12.0], [8.0, 15.0]];
    /// let mut lengths = [0.0f32; 3];
    /// Function::find("normf")?.map((2, points.as_flattened()), &mut lengths)?;
    /// assert_eq!(lengths, [5.0, 13.0, 17.0]);
    /// # Ok::<(), imf_catalogue::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the types are not the function's, or the lengths disagree. Nothing is then written.
    pub fn map(&self, inputs: impl Inputs, mut outputs: impl Outputs) -> Result<(), Error> {
        self.run(inputs.sources(), outputs.sinks())
    }

    fn run(&self, mut sources: Vec<Source>, mut sinks: Vec<Sink>) -> Result<(), Error> {
        let inputs = self.signature.arguments().into_iter().chain(self.signature.array());
        self.expect_kinds("takes", inputs.collect(), sources.iter().map(|s| s.kind).collect())?;
        let results = sinks.iter().map(|sink| sink.kind).collect();
        self.expect_kinds("gives", self.signature.results(), results)?;

        let rows = sinks[0].length;
        let array = self.signature.array().and_then(|_| sources.pop());
        for (index, sink) in sinks.iter().enumerate() {
            self.expect_length("result", index, sink.length, rows)?;
        }
        for (index, source) in sources.iter().enumerate() {
            self.expect_length("argument", index, source.length.unwrap_or(rows), rows)?;
        }
        let elements = match array {
            Some(array) => self.elements(&sources, &array, rows)?,
            None => Vec::new(),
        };

        let arguments = sources.iter().map(|source| source.column);
        let inputs: Vec<Column> =
            arguments.chain(elements.iter().map(|element| Column::Bits64(element))).collect();
        let mut outputs: Vec<ColumnMut> = sinks.iter_mut().map(Sink::column).collect();
        self.host.map(rows, &inputs, &mut outputs).expect("every array is as long as its count");
        sinks.into_iter().for_each(Sink::finish);
        Ok(())
    }

    /// A column for each element of the arrays, which the last of `arguments` counts.
    fn elements(
        &self,
        arguments: &[Source],
        array: &Source,
        rows: usize,
    ) -> Result<Vec<Vec<u64>>, Error> {
        let count = arguments.last().map(|count| count.column);
        let (Some(Column::Same(count)), Some(length)) = (count, array.length) else {
            let message = format!("`{}` takes a single count and then a slice", self.name);
            return Err(Error::new(ErrorKind::Signature, message));
        };
        // As in C, a negative count reads nothing.
        let count = usize::try_from(count as i32).unwrap_or(0);
        self.expect_length("argument", arguments.len(), length, rows.saturating_mul(count))?;
        let column = |first| (first..length).step_by(count).map(|i| array.column.get(i)).collect();
        Ok((0..count.min(length)).map(column).collect())
    }

    fn expect_kinds(&self, verb: &str, wanted: Vec<Kind>, given: Vec<Kind>) -> Result<(), Error> {
        let wanted: Vec<Kind> = wanted.into_iter().map(Kind::storage).collect();
        if wanted == given {
            return Ok(());
        }
        let [wanted, given] = [wanted, given]
            .map(|kinds| kinds.iter().map(Kind::to_string).collect::<Vec<_>>().join(", "));
        let message = format!("`{}` {verb} ({wanted}), not ({given})", self.name);
        Err(Error::new(ErrorKind::Signature, message))
    }

    fn expect_length(
        &self,
        what: &str,
        index: usize,
        length: usize,
        wanted: usize,
    ) -> Result<(), Error> {
        if length == wanted {
            return Ok(());
        }
        let (name, place) = (self.name, index + 1);
        let message = format!("{what} {place} of `{name}` has length {length}, not {wanted}");
        Err(Error::new(ErrorKind::Length, message))
    }
}

impl Debug for Function {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}{}", self.name, self.signature)
    }
}

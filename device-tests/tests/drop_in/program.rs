//! The text that makes the calls, the memory that it works on, and the check of what it leaves.
//!
//! Each case has a record of words for each row: its results, and then its inputs.

use imf_abi::{Kind, Parameter};
use imf_catalogue::{HostFunction, find};
use imf_conformance::inputs::Domain;
use imf_conformance::{Batch, first_failure};
use imf_runtime::{Argument, Device, Unit};

use crate::case::Case;

/// A multiple of a work-group's size and of each vector's width.
pub const ROWS: usize = 3840;
/// Each row has this many words of global memory for outputs, before all records.
const SCRATCH: usize = 16;

pub struct Program {
    pub cases: Vec<Case>,
    inputs: Vec<Batch>,
    starts: Vec<usize>,
    pub words: Vec<u64>,
}

/// Corner values, and ordinary ones.
fn sample(domain: &Domain) -> Batch {
    let (corners, ordinary) = (domain.sample(ROWS), domain.ordinary_sample(ROWS));
    let step = (corners.rows / ROWS) | 1;
    let column = |(corners, ordinary): (&Vec<u64>, &Vec<u64>)| {
        let corners = corners.iter().step_by(2 * step - 1).take(ROWS / 2);
        corners.chain(ordinary).take(ROWS).copied().collect()
    };
    Batch {
        rows: ROWS,
        columns: corners.columns.iter().zip(&ordinary.columns).map(column).collect(),
    }
}

fn evaluated(name: &str, inputs: Batch) -> Batch {
    let (definition, _) = find(name).unwrap();
    let results = definition.symbol.signature.results().len();
    inputs.through(&HostFunction::new(definition), results).unwrap()
}

/// A column of `wide` values, each replaced by a near one that `narrow` holds.
fn narrowed(column: &[u64], wide: Kind, narrow: Kind) -> Vec<u64> {
    let there_and_back = match narrow {
        _ if narrow == wide => return column.into(),
        Kind::F32 => {
            let single = |&bits: &u64| f64::from(f64::from_bits(bits) as f32).to_bits();
            return column.iter().map(single).collect();
        }
        Kind::F16 => ["float2half_rn", "half2float"],
        Kind::BF16 => ["float2bfloat16_rn", "bfloat162float"],
        _ => ["double2int_rn", "int2double_rn"],
    };
    let batch = Batch { rows: ROWS, columns: vec![column.into()] };
    there_and_back.iter().fold(batch, |batch, name| evaluated(name, batch)).columns.remove(0)
}

impl Program {
    pub fn new(cases: Vec<Case>) -> Self {
        let (mut inputs, mut starts, mut words) = (Vec::new(), Vec::new(), vec![0; ROWS * SCRATCH]);
        let mut samples: Vec<(Domain, Batch)> = Vec::new();
        for case in &cases {
            let (signature, domain) =
                (&case.definition.symbol.signature, Domain::of(case.definition));
            let place =
                samples.iter().position(|(known, _)| *known == domain).unwrap_or_else(|| {
                    samples.push((domain.clone(), sample(&domain)));
                    samples.len() - 1
                });
            let mut batch = samples[place].1.clone();
            let kinds = signature.arguments().into_iter().zip(&case.arguments);
            for (column, (wide, &narrow)) in batch.columns.iter_mut().zip(kinds) {
                *column = narrowed(column, wide, narrow);
            }
            starts.push(words.len());
            let results = signature.results().len();
            for row in 0..ROWS {
                words.resize(words.len() + results, 0);
                words.extend(batch.columns.iter().map(|column| column[row]));
            }
            inputs.push(batch);
        }
        Self { cases, inputs, starts, words }
    }

    fn width(&self, index: usize) -> usize {
        self.cases[index].definition.symbol.signature.results().len()
            + self.inputs[index].columns.len()
    }

    /// `CASE(index) { … }` for each case, in the macros of the language's own file.
    pub fn functions(&self) -> String {
        (0..self.cases.len()).map(|index| self.function(index)).collect()
    }

    fn function(&self, index: usize) -> String {
        let (case, width) = (&self.cases[index], self.width(index));
        let (signature, shape) = (&case.definition.symbol.signature, case.shape);
        let word =
            |kind, lane: usize, k: usize| format!("AT({}, {})", c_type(kind), lane * width + k);
        let each = |text: &dyn Fn(usize) -> String| String::from_iter((0..shape.lanes()).map(text));
        let store = |value: &str, kind, k| {
            each(&|j| {
                format!("{} = ({}){value}{}; ", word(kind, j, k), c_type(kind), shape.lane(j))
            })
        };

        let (mut before, mut after) = (String::new(), String::new());
        let (mut output, mut input) =
            (usize::from(signature.returns.is_some()), signature.results().len());
        for (place, (&parameter, name)) in signature.parameters.iter().zip('a'..).enumerate() {
            match parameter {
                Parameter::In(kind) => {
                    let held = c_type(*case.arguments.get(place).unwrap_or(&kind));
                    let spare = if place == 0 { ", spare" } else { "" };
                    before += &format!("{} {name}{spare}; ", shape.of(held));
                    before += &each(&|j| {
                        format!("{name}{} = ({held}){}; ", shape.lane(j), word(kind, j, input))
                    });
                    input += 1;
                }
                Parameter::Out(kind) => {
                    let held = shape.of(c_type(case.result(kind)));
                    let is_last = place + 1 == signature.parameters.len();
                    let space = if is_last { case.output } else { "PRIVATE" };
                    before +=
                        &format!("typedef {held} {name}_type; {space}({name}_type, {name}); ");
                    after += &store(&format!("(*{name})"), kind, output);
                    output += 1;
                }
                Parameter::Array(kind) => {
                    let elements = Vec::from_iter((input..width).map(|k| word(kind, 0, k)));
                    before += &format!("{} {name}[] = {{{}}}; ", c_type(kind), elements.join(", "));
                }
                other => panic!("no standard function takes {other}"),
            }
        }
        let call = match signature.returns {
            Some(kind) => {
                let held = shape.of(c_type(case.result(kind)));
                format!(
                    "typedef {held} Value; RESULT(Value, {}); {}",
                    case.call,
                    store("value", kind, 0)
                )
            }
            None => format!("{}; ", case.call),
        };
        format!(
            "CASE({index}) {{ RECORD({}, {width}); if (row % {} == 0) {{ {before}{call}{after}}} }}\n",
            self.starts[index],
            shape.lanes()
        )
    }

    /// `KERNEL(group) { … }`, each of which calls some of the cases, and how many there are.
    pub fn kernels(&self) -> (String, usize) {
        const CASES_A_KERNEL: usize = 24;
        let calls = Vec::from_iter((0..self.cases.len()).map(|index| format!("CALL({index}); ")));
        let groups = calls.chunks(CASES_A_KERNEL).enumerate();
        let text =
            groups.map(|(group, calls)| format!("KERNEL({group}) {{ {}}}\n", calls.concat()));
        (text.collect(), calls.len().div_ceil(CASES_A_KERNEL))
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    /// Runs the kernels of `units`, and checks their results.
    pub fn check_on(&self, device: &mut dyn Device, units: &[Unit], what: &str) {
        let loaded = device.load(units).unwrap_or_else(|error| panic!("{what}: {error}"));
        let mut bytes = self.bytes();
        let buffer = device.upload(&bytes).unwrap();
        for group in 0..self.kernels().1 {
            let kernel = format!("group_{group}_kernel");
            device.launch(loaded, &kernel, ROWS as u32, &[Argument::Buffer(buffer)]).unwrap();
        }
        device.download(buffer, &mut bytes).unwrap();
        self.check(&bytes, what);
    }

    /// Holds what a run has left in memory to the evaluator.
    pub fn check(&self, bytes: &[u8], what: &str) {
        let failures = self.failures(bytes, what);
        assert!(failures.is_empty(), "{failures}");
    }

    /// A line for each case that has a wrong result.
    pub fn failures(&self, bytes: &[u8], what: &str) -> String {
        let failures = (0..self.cases.len()).filter_map(|index| {
            let case = &self.cases[index];
            let failure = self.failure(index, &bytes.as_chunks().0[self.starts[index]..])?;
            Some(format!(
                "{what}: {} as {}: {failure}\n",
                case.call,
                case.shape.of(&case.definition.symbol.name)
            ))
        });
        failures.collect()
    }

    fn failure(&self, index: usize, words: &[[u8; 8]]) -> Option<String> {
        let (case, inputs, width) = (&self.cases[index], &self.inputs[index], self.width(index));
        let kinds = case.definition.symbol.signature.results();
        let column = |k| (0..ROWS).map(|row| u64::from_le_bytes(words[row * width + k])).collect();
        let mut found = Batch { rows: ROWS, columns: (0..kinds.len()).map(column).collect() };
        if case.rounded.is_some() {
            // A result that is the f32 one rounded counts as that one, and any other as wrong.
            let exact = evaluated(&case.definition.symbol.name, inputs.clone());
            for ((found, exact), &kind) in found.columns.iter_mut().zip(&exact.columns).zip(&kinds)
            {
                let rounded = narrowed(exact, kind, case.result(kind));
                for ((found, &exact), rounded) in found.iter_mut().zip(exact).zip(rounded) {
                    if *found == rounded || *found == exact {
                        *found ^= exact ^ rounded;
                    }
                }
            }
        }
        let prescribed = (0..ROWS).filter_map(|row| {
            let arguments = Vec::from_iter(inputs.columns.iter().map(|column| column[row]));
            Some((row, case.prescribed(&arguments)?))
        });
        let prescribed = Vec::from_iter(prescribed);
        if !prescribed.is_empty() {
            let own = evaluated(&case.definition.symbol.name, inputs.clone());
            for (row, right) in prescribed {
                let got = std::mem::replace(&mut found.columns[0][row], own.columns[0][row]);
                if got != right {
                    return Some(format!("row {row} has {got:#x}, and must have {right:#x}"));
                }
            }
        }
        first_failure(case.definition, inputs, &found)
            .unwrap()
            .map(|failure| format!("{failure:x?}"))
    }
}

/// The types as all three languages spell them.
fn c_type(kind: Kind) -> &'static str {
    match kind {
        Kind::Bool => "bool",
        Kind::I16 => "short",
        Kind::U16 => "unsigned short",
        Kind::I32 => "int",
        Kind::U32 => "unsigned",
        Kind::Long => "long",
        Kind::I64 => "long long",
        Kind::U64 => "unsigned long long",
        Kind::F16 => "half",
        Kind::BF16 => "nv_bfloat16",
        Kind::F32 => "float",
        Kind::F64 => "double",
        other => panic!("no standard function takes {other}"),
    }
}

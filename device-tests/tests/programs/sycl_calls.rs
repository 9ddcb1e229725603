//! The calls that a SYCL program makes of the catalogue, and the words that they work on.

use std::rc::Rc;

use imf_abi::Parameter;
use imf_catalogue::Definition;
use imf_conformance::Batch;
use imf_conformance::inputs::Domain;

pub const ROWS: usize = 4096;
/// The first rows of a sample cross the corner values of two arguments. The rest are spread out.
const CORNER_PAIRS: usize = 1024;
const STRIDE: usize = 21;
const CALLS_A_KERNEL: usize = 24;

fn inputs(domain: &Domain) -> Batch {
    let picked = |row: usize| row + row.saturating_sub(CORNER_PAIRS) * (STRIDE - 1);
    let sample = domain.sample(picked(ROWS));
    let pick = |column: &Vec<u64>| (0..ROWS).map(|row| column[picked(row) % sample.rows]).collect();
    Batch { rows: ROWS, columns: sample.columns.iter().map(pick).collect() }
}

/// The calls of one function. Each has a record of words: results, arguments, then the array.
pub struct Calls {
    pub definition: &'static Definition,
    pub inputs: Rc<Batch>,
    start: usize,
    width: usize,
}

impl Calls {
    fn append(definition: &'static Definition, inputs: Rc<Batch>, bytes: &mut Vec<u8>) -> Self {
        let (signature, start) = (&definition.symbol.signature, bytes.len() / 8);
        let element_size = signature.array().map_or(0, |kind| kind.bits() as usize / 8);
        let (results, arguments) = (signature.results().len(), signature.arguments().len());
        for row in 0..ROWS {
            bytes.resize(bytes.len() + 8 * results, 0);
            for (place, column) in inputs.columns.iter().enumerate() {
                let size = if place < arguments { 8 } else { element_size };
                bytes.extend(&column[row].to_le_bytes()[..size]);
            }
        }
        Self { definition, inputs, start, width: (bytes.len() / 8 - start) / ROWS }
    }

    fn statement(&self) -> String {
        let (symbol, start, width) = (self.definition.symbol, self.start, self.width);
        let signature = &symbol.signature;
        let mut outputs = usize::from(signature.returns.is_some())..;
        let mut inputs = signature.results().len()..;
        let arguments = signature.parameters.iter().map(|parameter| match parameter {
            Parameter::Tag => "\"\"".into(),
            Parameter::Out(_) => format!("Slot{{r + {}}}", outputs.next().unwrap()),
            _ => format!("Slot{{r + {}}}", inputs.next().unwrap()),
        });
        let call = format!("{}({})", symbol.primary_name(), Vec::from_iter(arguments).join(", "));
        let call = if signature.returns.is_some() { format!("store(r, {call})") } else { call };
        format!("  r = words + {start} + {width} * row;\n  {call};\n")
    }

    pub fn results(&self, bytes: &[u8]) -> Batch {
        let words = &bytes.as_chunks().0[self.start..];
        let column =
            |k| (0..ROWS).map(|row| u64::from_le_bytes(words[row * self.width + k])).collect();
        let results = self.definition.symbol.signature.results().len();
        Batch { rows: ROWS, columns: (0..results).map(column).collect() }
    }
}

/// The calls of some functions, and all their records.
pub struct Table {
    pub calls: Vec<Calls>,
    pub bytes: Vec<u8>,
}

impl Table {
    pub fn new(definitions: &[&'static Definition]) -> Self {
        let (mut samples, mut bytes) = (Vec::<(Domain, Rc<Batch>)>::new(), Vec::new());
        let append = |&definition: &&'static Definition| {
            let domain = Domain::of(definition);
            let known = samples.iter().position(|(known, _)| *known == domain);
            let index = known.unwrap_or_else(|| {
                let batch = inputs(&domain).into();
                samples.push((domain, batch));
                samples.len() - 1
            });
            Calls::append(definition, samples[index].1.clone(), &mut bytes)
        };
        Self { calls: definitions.iter().map(append).collect(), bytes }
    }

    /// The kernels.
    pub fn groups(&self) -> usize {
        self.calls.len().div_ceil(CALLS_A_KERNEL)
    }

    /// The text of `calls.inc`.
    pub fn source(&self) -> String {
        let (groups, words) = (self.groups(), self.bytes.len() / 8);
        let mut text =
            format!("constexpr size_t ROWS = {ROWS}, GROUPS = {groups}, WORDS = {words};\n");
        for (index, group) in self.calls.chunks(CALLS_A_KERNEL).enumerate() {
            let head = format!("template <> void call_group<{index}>(Word *words, size_t row)");
            let statements: String = group.iter().map(Calls::statement).collect();
            text += &format!("{head} {{\n  Word *r;\n{statements}}}\n");
        }
        text
    }
}

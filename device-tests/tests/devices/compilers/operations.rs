//! Every operation of MLIR's `math` dialect at every type, with inputs and expected results.

use imf_abi::Kind::{self, BF16, F16, F32, F64};
use imf_catalogue::find;
use imf_conformance::Batch;
use imf_conformance::inputs::Domain;

use super::{ROWS, evaluated};

const ON_FLOATS: &str = "absf acos acosh asin asinh atan atan2 atanh cbrt ceil clampf copysign cos \
    cosh erf erfc exp exp2 expm1 floor fma isfinite isinf isnan isnormal log log10 log1p log2 powf \
    round roundeven rsqrt sin sincos sinh sqrt tan tanh trunc";
const ON_INTEGERS: [&str; 5] = ["absi", "ctlz", "ctpop", "cttz", "ipowi"];

/// A type of MLIR.
#[derive(Clone, Copy)]
pub enum Type {
    Float(Kind),
    Integer(u32),
}

impl Type {
    pub fn bits(self) -> u32 {
        match self {
            Self::Float(kind) => kind.bits(),
            Self::Integer(bits) => bits,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Float(kind) => kind.to_string(),
            Self::Integer(bits) => format!("i{bits}"),
        }
    }
}

pub struct Operation {
    pub name: &'static str,
    pub operands: Vec<Type>,
    pub results: Vec<Type>,
}

pub fn all() -> Vec<Operation> {
    let (integers, mut all) = ([8, 16, 32, 64].map(Type::Integer), Vec::new());
    for float in [F16, BF16, F32, F64].map(Type::Float) {
        all.extend(ON_FLOATS.split_whitespace().map(|name| {
            let (arity, results) = match name {
                "atan2" | "copysign" | "powf" => (2, vec![float]),
                "clampf" | "fma" => (3, vec![float]),
                "sincos" => (1, vec![float; 2]),
                _ => (1, vec![if name.starts_with("is") { Type::Integer(1) } else { float }]),
            };
            Operation { name, operands: vec![float; arity], results }
        }));
        let power = |n| Operation { name: "fpowi", operands: vec![float, n], results: vec![float] };
        all.extend(integers.map(power));
    }
    for (name, ty) in ON_INTEGERS.into_iter().flat_map(|name| integers.map(|ty| (name, ty))) {
        let operands = vec![ty; 1 + usize::from(name == "ipowi")];
        all.push(Operation { name, operands, results: vec![ty] });
    }
    all
}

fn sample(function: &str) -> Batch {
    Domain::of(find(function).unwrap().0).sample(ROWS)
}

fn signed(word: u64, bits: u32) -> i64 {
    (word << (64 - bits)) as i64 >> (64 - bits)
}

impl Operation {
    /// Inputs, of which only the low bits count, and a column for each result.
    pub fn cases(&self) -> (Batch, Vec<Vec<u64>>) {
        let Type::Float(kind) = self.operands[0] else { return self.integer_cases() };
        let named = |stem: &str| match kind {
            F32 => format!("{stem}f"),
            F64 => stem.to_owned(),
            _ => format!("{stem}{kind}"),
        };
        let stems = match self.name {
            "fpowi" => return self.power_cases(&named("pown")),
            "sincos" => vec!["sin", "cos"],
            "absf" => vec!["fabs"],
            "roundeven" => vec!["rint"],
            "powf" => vec!["pow"],
            "clampf" => vec!["clamp"],
            same => vec![same],
        };
        let inputs = sample(&named(stems[0]));
        let column = |stem| evaluated(find(&named(stem)).unwrap().0, &inputs);
        let results = stems.into_iter().map(column).collect();
        (inputs, results)
    }

    fn power_cases(&self, pown: &str) -> (Batch, Vec<Vec<u64>>) {
        let (mut inputs, bits) = (sample(pown), self.operands[1].bits());
        inputs.columns[1] = sample("llpown").columns.remove(1);
        let is_long = (pown, bits) == ("pown", 64);
        let mut narrowed = inputs.clone();
        for word in narrowed.columns[1].iter_mut().filter(|_| !is_long) {
            let (n, odd) = (signed(*word, bits), *word as i32 & 1);
            let n = i32::try_from(n).unwrap_or(n.signum() as i32 * (i32::MAX - 1 + odd));
            *word = n.cast_unsigned().into();
        }
        let definition = find(if is_long { "llpown" } else { pown }).unwrap().0;
        (inputs, vec![evaluated(definition, &narrowed)])
    }

    fn integer_cases(&self) -> (Batch, Vec<Vec<u64>>) {
        let (mut inputs, bits) = (sample("llipow"), self.operands[0].bits());
        inputs.columns.truncate(self.operands.len());
        let (mask, power) = (u64::MAX >> (64 - bits), find("llipow").unwrap().0);
        let each = |rule: &dyn Fn(u64) -> u64| {
            Vec::from_iter(inputs.columns[0].iter().map(|word| rule(word & mask)))
        };
        let results = match self.name {
            "absi" => each(&|x| signed(x, bits).unsigned_abs()),
            "ctlz" => each(&|x| (x.leading_zeros() - (64 - bits)).into()),
            "cttz" => each(&|x| x.trailing_zeros().min(bits).into()),
            "ctpop" => each(&|x| x.count_ones().into()),
            _ => {
                let mut wide = inputs.clone();
                wide.columns.iter_mut().flatten().for_each(|x| *x = signed(*x, bits) as u64);
                evaluated(power, &wide)
            }
        };
        (inputs, vec![results.into_iter().map(|result| result & mask).collect()])
    }
}

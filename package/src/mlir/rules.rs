//! Which functions of imf compute each operation of MLIR's `math` dialect.

use std::collections::BTreeMap;

use imf_abi::{Kind, Symbol, Variant, symbols};

/// One operation at given types.
pub(super) struct Rule {
    /// Without `math.`.
    pub operation: &'static str,
    pub operands: Vec<&'static str>,
    /// The type of every result.
    pub result: &'static str,
    /// The function that gives each result.
    pub functions: Vec<String>,
}

/// MLIR's float types.
const FLOATS: [(&str, Kind); 4] =
    [("f16", Kind::F16), ("bf16", Kind::BF16), ("f32", Kind::F32), ("f64", Kind::F64)];

const INTEGERS: [&str; 4] = ["i8", "i16", "i32", "i64"];

/// The operations on integers, with their number of operands and their 32- and 64-bit functions.
const ON_INTEGERS: [(&str, usize, [&str; 2]); 5] = [
    ("absi", 1, ["abs", "llabs"]),
    ("ctlz", 1, ["clz", "clzll"]),
    ("cttz", 1, ["ctz", "ctzll"]),
    ("ctpop", 1, ["popc", "popcll"]),
    ("ipowi", 2, ["ipow", "llipow"]),
];

pub(super) fn all() -> Vec<Rule> {
    let mut rules = Vec::new();
    for (float, format) in FLOATS {
        rules.extend(on_floats(float, format));
        for integer in INTEGERS {
            // In the other formats, an exponent beyond 32 bits overflows or underflows anyway.
            let stem = if (format, integer) == (Kind::F64, "i64") { "llpown" } else { "pown" };
            let facts = (stem, Variant::Plain, Some(format));
            let powers = symbols().iter().filter(|it| (it.stem, it.variant, it.format) == facts);
            let (operands, functions) = (vec![float, integer], names(powers));
            rules.push(Rule { operation: "fpowi", operands, result: float, functions });
        }
    }
    for (operation, arity, by_width) in ON_INTEGERS {
        rules.extend(INTEGERS.map(|integer| Rule {
            operation,
            operands: vec![integer; arity],
            result: integer,
            functions: vec![by_width[usize::from(integer == "i64")].into()],
        }));
    }
    rules
}

/// The operations that the rows of `imf-abi` name for a format: first the unary ones that are
/// called as their function is, then the others by number of operands, and the predicates last.
fn on_floats(float: &'static str, format: Kind) -> impl Iterator<Item = Rule> {
    let mut operations = BTreeMap::<_, Vec<&Symbol>>::new();
    for symbol in symbols().iter().filter(|symbol| symbol.format == Some(format)) {
        let is_predicate = symbol.signature.returns != Some(format);
        let arity = symbol.signature.parameters.len();
        for &operation in &symbol.elsewhere.mlir {
            let is_later = arity > 1 || operation != symbol.stem;
            operations.entry((is_predicate, is_later, arity, operation)).or_default().push(symbol);
        }
    }
    operations.into_iter().map(move |((is_predicate, _, arity, operation), functions)| Rule {
        operation,
        operands: vec![float; arity],
        result: if is_predicate { "i1" } else { float },
        functions: names(functions.into_iter()),
    })
}

fn names<'a>(symbols: impl Iterator<Item = &'a Symbol>) -> Vec<String> {
    symbols.map(|symbol| symbol.name.clone()).collect()
}

impl Rule {
    pub fn is_on_integers(&self) -> bool {
        INTEGERS.contains(&self.operands[0])
    }

    /// The symbol of the function that stands in for the operation.
    pub fn adapter(&self) -> String {
        let mut types = self.operands.clone();
        types.dedup();
        format!("@imf_math_{}_{}", self.operation, types.join("_"))
    }
}

/// MLIR's type for `kind` in the C ABI, where f16 is either `half` or its bits.
pub(super) fn abi_type(kind: Kind, has_half: bool) -> String {
    match kind {
        Kind::F16 if has_half => "f16".into(),
        Kind::F32 | Kind::F64 => kind.to_string(),
        _ => format!("i{}", kind.bits()),
    }
}

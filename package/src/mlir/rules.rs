//! Which functions of imf compute each operation of MLIR's `math` dialect.

use imf_abi::Kind;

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

/// MLIR's float types, with the suffix of their functions.
const FLOATS: [(&str, &str); 4] = [("f16", "f16"), ("bf16", "bf16"), ("f32", "f"), ("f64", "")];

const INTEGERS: [&str; 4] = ["i8", "i16", "i32", "i64"];

/// The operations of one float that have the name of their function.
const UNARY: &str = "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 \
                     floor log log10 log1p log2 round rsqrt sin sinh sqrt tan tanh trunc";

/// The other operations from floats to floats, with their number of operands and their functions.
const OTHERS: [(&str, usize, &[&str]); 8] = [
    ("absf", 1, &["fabs"]),
    ("roundeven", 1, &["rint"]),
    ("sincos", 1, &["sin", "cos"]),
    ("atan2", 2, &["atan2"]),
    ("copysign", 2, &["copysign"]),
    ("powf", 2, &["pow"]),
    ("clampf", 3, &["clamp"]),
    ("fma", 3, &["fma"]),
];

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
    for (float, suffix) in FLOATS {
        let mut add = |operation, operands, result, stems: &[&str]| {
            let functions = stems.iter().map(|stem| format!("{stem}{suffix}")).collect();
            rules.push(Rule { operation, operands, result, functions });
        };
        for operation in UNARY.split_whitespace() {
            add(operation, vec![float], float, &[operation]);
        }
        for (operation, arity, stems) in OTHERS {
            add(operation, vec![float; arity], float, stems);
        }
        for operation in ["isfinite", "isinf", "isnan", "isnormal"] {
            add(operation, vec![float], "i1", &[operation]);
        }
        for integer in INTEGERS {
            // In the other formats, an exponent beyond 32 bits overflows or underflows anyway.
            let stem = if (float, integer) == ("f64", "i64") { "llpown" } else { "pown" };
            add("fpowi", vec![float, integer], float, &[stem]);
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

impl Rule {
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

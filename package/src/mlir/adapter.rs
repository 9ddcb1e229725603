//! Functions with the types of a `math` operation, which call imf by its C ABI.

use imf_abi::Symbol;

use super::rules::{Rule, abi_type};
use crate::Flavour;

/// A value and its type.
#[derive(Clone)]
struct Value {
    name: String,
    ty: String,
}

/// The lines of a function, in the LLVM dialect.
#[derive(Default)]
struct Body {
    lines: Vec<String>,
}

/// The calling convention of `flavour`, and the types that `symbol` takes and gives there.
fn abi(symbol: &Symbol, flavour: Flavour) -> (String, Vec<String>, String) {
    let (signature, facts) = (&symbol.signature, flavour.facts());
    let arguments = signature.arguments().into_iter().map(|kind| abi_type(kind, facts.has_half));
    let result = abi_type(signature.results()[0], facts.has_half);
    (
        facts.convention.map(|name| format!("{name}cc ")).unwrap_or_default(),
        arguments.collect(),
        result,
    )
}

pub(super) fn declaration(symbol: &Symbol, flavour: Flavour) -> String {
    let (name, (convention, arguments, result)) = (symbol.primary_name(), abi(symbol, flavour));
    let signature = format!("{convention}@{name}({}) -> {result}", arguments.join(", "));
    format!("llvm.func {signature} attributes {{sym_visibility = \"private\"}}\n")
}

/// `symbols` are the functions of `rule`.
pub(super) fn definition(rule: &Rule, symbols: &[&Symbol], flavour: Flavour) -> String {
    let parameter = |(i, ty): (usize, &&str)| Value { name: format!("%x{i}"), ty: (*ty).into() };
    let parameters = Vec::from_iter(rule.operands.iter().enumerate().map(parameter));
    let mut body = Body::default();
    let result = |symbol: &&Symbol| body.call(rule, symbol, &parameters, flavour).name;
    let results = Vec::from_iter(symbols.iter().map(result)).join(", ");
    let types = vec![rule.result; symbols.len()].join(", ");
    let parameters = Vec::from_iter(parameters.iter().map(|x| format!("{}: {}", x.name, x.ty)));
    format!(
        "\nfunc.func private {}({}) -> ({types})\n    \
         attributes {{llvm.linkage = #llvm.linkage<internal>, passthrough = [\"alwaysinline\"]}} \
         {{\n{}  return {results} : {types}\n}}\n",
        rule.adapter(),
        parameters.join(", "),
        body.lines.concat(),
    )
}

/// The width of an integer type.
fn width(ty: &str) -> Option<u32> {
    ty.strip_prefix('i')?.parse().ok()
}

impl Body {
    fn call(&mut self, rule: &Rule, symbol: &Symbol, operands: &[Value], to: Flavour) -> Value {
        let (convention, types, result) = abi(symbol, to);
        let passed = |(x, ty): (&Value, &String)| self.argument(rule.operation, x, ty).name;
        let arguments = Vec::from_iter(operands.iter().zip(&types).map(passed)).join(", ");
        let (name, types) = (symbol.primary_name(), types.join(", "));
        let call = format!("call {convention}@{name}({arguments}) : ({types}) -> {result}");
        let returned = self.push(&result, call);
        match (width(&result), width(rule.result)) {
            _ if result == rule.result => returned,
            (Some(from), Some(to)) if from < to => self.cast("zext", &returned, rule.result),
            (Some(_), Some(_)) => self.cast("trunc", &returned, rule.result),
            _ => self.cast("bitcast", &returned, rule.result),
        }
    }

    /// `x` as the type `ty`, in a way that keeps the result of `operation`.
    fn argument(&mut self, operation: &str, x: &Value, ty: &str) -> Value {
        match (operation, width(&x.ty)) {
            _ if x.ty == ty => x.clone(),
            (_, None) => self.cast("bitcast", x, ty),
            // An exponent saturates, and keeps its parity.
            (_, Some(64)) => {
                let capped = self.with("intr.smin", x, i32::MAX.into());
                let capped = self.with("intr.smax", &capped, i32::MIN.into());
                let (even, parity) = (self.with("and", &capped, -2), self.with("and", x, 1));
                let exponent = self.binary("or", &even, &parity);
                self.cast("trunc", &exponent, ty)
            }
            ("ctpop", _) => self.cast("zext", x, ty),
            // A set bit next to the operand ends the count.
            ("cttz", Some(bits)) => {
                let wide = self.cast("zext", x, ty);
                self.with("or", &wide, 1 << bits)
            }
            ("ctlz", Some(bits)) => {
                let wide = self.cast("zext", x, ty);
                let high = self.with("shl", &wide, (32 - bits).into());
                self.with("or", &high, 1 << (31 - bits))
            }
            _ => self.cast("sext", x, ty),
        }
    }

    fn push(&mut self, ty: &str, operation: String) -> Value {
        let name = format!("%{}", self.lines.len());
        self.lines.push(format!("  {name} = llvm.{operation}\n"));
        Value { name, ty: ty.into() }
    }

    fn cast(&mut self, how: &str, Value { name, ty }: &Value, to: &str) -> Value {
        self.push(to, format!("{how} {name} : {ty} to {to}"))
    }

    fn binary(&mut self, how: &str, Value { name, ty }: &Value, other: &Value) -> Value {
        let operands = format!("{name}, {}", other.name);
        if how.starts_with("intr.") {
            self.push(ty, format!("{how}({operands}) : ({ty}, {ty}) -> {ty}"))
        } else {
            self.push(ty, format!("{how} {operands} : {ty}"))
        }
    }

    fn with(&mut self, how: &str, x: &Value, constant: i64) -> Value {
        let constant = self.push(&x.ty, format!("mlir.constant({constant} : {0}) : {0}", x.ty));
        self.binary(how, x, &constant)
    }
}

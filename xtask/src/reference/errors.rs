//! The largest errors of the inexact functions: imf's from their declarations, and the vendors'
//! from the table that `scripts/measure-errors` writes.

use imf_abi::Kind;
use imf_catalogue::{Definition, definitions};
use imf_package::template::render;
use minijinja::context;

/// The vendors, as `errors.tsv` names them.
const VENDORS: [&str; 2] = ["CUDA", "Intel"];

/// The worst that was found in one vendor's function.
#[derive(Clone, Debug)]
struct LargestError {
    /// The function's primary name.
    symbol: &'static str,
    /// `CUDA` or `Intel`.
    library: &'static str,
    /// The error.
    ulp: f64,
    /// The bits of arguments that have it.
    input: Vec<u64>,
    /// Whether some other input gives a wrong NaN, infinity or zero.
    errs_in_kind: bool,
}

/// The rows of `errors.tsv`.
fn largest_errors() -> Vec<LargestError> {
    let row = |line| parsed(line).unwrap_or_else(|| panic!("errors.tsv has a bad row: {line}"));
    include_str!("errors.tsv").lines().skip(1).map(row).collect()
}

fn parsed(line: &'static str) -> Option<LargestError> {
    let [symbol, library, ulp, input, wrong] = Vec::from_iter(line.split('\t')).try_into().ok()?;
    let bits = |word: &str| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok();
    let input = input.split(' ').map(bits).collect::<Option<_>>()?;
    Some(LargestError {
        symbol,
        library,
        ulp: ulp.parse().ok()?,
        input,
        errs_in_kind: wrong != "-",
    })
}

/// The last part of the reference page.
pub(super) fn section() -> String {
    let errors = largest_errors();
    let table = |format: Kind| {
        let has_format = |it: &&Definition| it.symbol.signature.results()[0] == format;
        String::from_iter(definitions().iter().filter(has_format).filter_map(|it| row(it, &errors)))
    };
    let values = context! { f32 => table(Kind::F32), f64 => table(Kind::F64) };
    render(include_str!("errors.md"), values)
}

fn row(definition: &Definition, errors: &[LargestError]) -> Option<String> {
    let (symbol, own) = (definition.symbol.primary_name(), definition.worst?);
    let cells = |ulp: f64, input: &[u64], errs_in_kind: bool| {
        let ulp = if ulp < 1e6 { format!("{ulp:.3}") } else { format!("{ulp:.1e}") };
        let mark = if errs_in_kind { " †" } else { "" };
        format!(" {ulp}{mark} | {} |", arguments(definition, input))
    };
    let of_vendor = |vendor| {
        let error = errors.iter().find(|it| it.symbol == symbol && it.library == vendor);
        error.map_or(" | |".to_owned(), |it| cells(it.ulp, &it.input, it.errs_in_kind))
    };
    let (own, vendors) = (cells(own.ulp, own.input, false), VENDORS.map(of_vendor).concat());
    Some(format!("| `{symbol}` |{own}{vendors}\n"))
}

fn arguments(definition: &Definition, input: &[u64]) -> String {
    let signature = &definition.symbol.signature;
    if signature.array().is_some() || input.len() > 2 {
        return format!("{} values", input.len() - usize::from(signature.array().is_some()));
    }
    let value = |(kind, &bits): (Kind, &u64)| match kind {
        Kind::F32 => format!("{:e}", f32::from_bits(bits as u32)),
        Kind::F64 => format!("{:e}", f64::from_bits(bits)),
        Kind::I32 => (bits as i32).to_string(),
        _ => (bits as i64).to_string(),
    };
    Vec::from_iter(signature.arguments().into_iter().zip(input).map(value)).join(", ")
}

#[test]
fn the_table_holds_only_vendors_errors_of_inexact_functions() {
    for row in largest_errors() {
        assert!(VENDORS.contains(&row.library), "{row:?}");
        assert!(imf_catalogue::find(row.symbol).unwrap().0.worst.is_some(), "{row:?}");
    }
}

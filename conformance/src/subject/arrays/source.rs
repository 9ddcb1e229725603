//! The files of a program that runs some array functions.

use imf_abi::{Kind, Symbol};
use imf_catalogue::Definition;

pub(super) fn files(definitions: &[&Definition]) -> [(&'static str, String); 4] {
    let (callers, rows): (String, String) = definitions.iter().map(|it| entry(it.symbol)).unzip();
    [
        ("imf.h", imf_package::declarations(definitions)),
        ("imf.c", imf_package::host_source(definitions)),
        ("functions.h", format!("{callers}static const Function FUNCTIONS[] = {{\n{rows}}};\n")),
        ("main.c", include_str!("main.c").into()),
    ]
}

/// The callers of one function, and its `Function`.
fn entry(symbol: &Symbol) -> (String, String) {
    let (name, signature) = (&symbol.name, &symbol.signature);
    let (inputs, kinds) =
        (signature.arguments(), [signature.arguments(), signature.results()].concat());
    let pointers = String::from_iter((0..kinds.len()).map(|place| format!(", c[{place}]")));
    let cell = |(place, kind): (usize, &Kind)| format!("(({} *)c[{place}])[i]", kind.c_type());
    let cells = Vec::from_iter(kinds.iter().enumerate().map(cell));
    let head = |job| format!("static void {job}_{name}(size_t i, size_t n, void *const *c)");
    let mut callers =
        format!("{} {{ {}_array(n{pointers}); }}\n", head("array"), symbol.primary_name());
    let is_plain = !signature.has_pointers() && symbol.family != "complex";
    let mut peer = "0".to_owned();
    if let Some(theirs) = symbol.elsewhere.c.as_ref().filter(|_| is_plain) {
        let (arguments, result) = cells.split_at(inputs.len());
        let call = format!("{} = {theirs}({})", result[0], arguments.join(", "));
        callers += &format!("{} {{ for (; i < n; i++) {call}; }}\n", head("peer"));
        peer = format!("peer_{name}");
    }
    let sizes = String::from_iter(kinds.iter().map(|kind| format!("{},", kind.bits() / 8)));
    let counts = format!("{}, {}", inputs.len(), kinds.len());
    (callers, format!("{{array_{name}, imf_each_{name}, {peer}, {counts}, {{{sizes}}}}},\n"))
}

//! The C ABI, as nvcc has it: a value narrower than 32 bits is passed extended to `.b32`.

use imf_ir::{Function, Linkage, Type};

/// Several results come back in one array, this many bytes apart.
const RESULT_STRIDE: usize = 8;

fn slot(name: &str, ty: Type) -> String {
    format!(".param .b{} {name}", ty.bits().max(32))
}

fn result_slot(name: &str, types: &[Type]) -> Option<String> {
    match types {
        [] => None,
        [ty] => Some(slot(name, *ty)),
        _ => Some(format!(".param .align 8 .b8 {name}[{}]", RESULT_STRIDE * types.len())),
    }
}

fn result_address(name: &str, index: usize) -> String {
    if index == 0 { name.to_owned() } else { format!("{name}+{}", RESULT_STRIDE * index) }
}

pub(crate) fn load(address: &str, (value, ty): &(String, Type)) -> String {
    match ty.bits() {
        1 => format!("{{ .reg .b32 t; ld.param.b32 t, [{address}]; setp.ne.b32 {value}, t, 0; }}"),
        bits => format!("ld.param.b{bits} {value}, [{address}];"),
    }
}

pub(crate) fn store(address: &str, (value, ty): &(String, Type)) -> String {
    let extend = match (*ty, ty.bits()) {
        (_, bits @ 32..) => return format!("st.param.b{bits} [{address}], {value};"),
        (Type::Bool, _) => format!("selp.b32 t, 1, 0, {value}"),
        (Type::Int(integer), bits) if integer.signed => format!("cvt.s32.s{bits} t, {value}"),
        (_, bits) => format!("cvt.u32.u{bits} t, {value}"),
    };
    format!("{{ .reg .b32 t; {extend}; st.param.b32 [{address}], t; }}")
}

/// The head of a definition or declaration.
pub(crate) fn prototype(function: &Function) -> String {
    let kind = match function.linkage {
        Linkage::Internal => ".func",
        Linkage::Export => ".visible .func",
        Linkage::Import => ".extern .func",
        Linkage::Kernel => ".visible .entry",
    };
    let vector = function.vector().map(|(element, length)| {
        let bytes = element.bits() / 8 * length;
        format!(".param .align {bytes} .b8 result[{bytes}]")
    });
    let result = vector.or_else(|| result_slot("result", &function.results));
    let result = result.map(|slot| format!(" ({slot})"));
    let types = function.types_of(&function.parameters).into_iter().enumerate();
    let parameters: Vec<String> = types.map(|(i, ty)| slot(&format!("in{i}"), ty)).collect();
    format!("{kind}{} {}({})", result.unwrap_or_default(), function.name, parameters.join(", "))
}

/// Reads a function's parameters. A launch passes buffers as generic addresses.
pub(crate) fn entry(linkage: Linkage, parameters: &[(String, Type)]) -> Vec<String> {
    let mut lines = Vec::new();
    for (i, parameter @ (value, ty)) in parameters.iter().enumerate() {
        lines.push(load(&format!("in{i}"), parameter));
        if linkage == Linkage::Kernel && ty.pointee().is_some() {
            lines.push(format!("cvta.to.global.u64 {value}, {value};"));
        }
    }
    lines
}

/// Returns a function's results.
pub(crate) fn exit(function: &Function, results: &[(String, Type)]) -> Vec<String> {
    let stores = results.iter().enumerate().map(|(i, result @ (value, ty))| {
        let bits = ty.bits() as usize;
        match function.vector() {
            Some(_) => format!("st.param.b{bits} [result+{}], {value};", i * bits / 8),
            None => store(&result_address("result", i), result),
        }
    });
    stores.chain(["ret;".into()]).collect()
}

/// Calls a function.
pub(crate) fn sequence(
    callee: &str,
    arguments: &[(String, Type)],
    results: &[(String, Type)],
) -> Vec<String> {
    let mut lines = vec!["{".to_owned()];
    let names: Vec<String> = (0..arguments.len()).map(|i| format!("argument{i}")).collect();
    for (name, argument) in names.iter().zip(arguments) {
        lines.extend([slot(name, argument.1) + ";", store(name, argument)]);
    }
    let types: Vec<Type> = results.iter().map(|result| result.1).collect();
    lines.extend(result_slot("returned", &types).map(|slot| slot + ";"));
    let returned = if results.is_empty() { "" } else { "(returned), " };
    lines.push(format!("call {returned}{callee}, ({});", names.join(", ")));
    let loads = results.iter().enumerate();
    lines.extend(loads.map(|(i, result)| load(&result_address("returned", i), result)));
    lines.push("}".into());
    lines
}

//! What exact sums add to the sync files: their types, their form for the host, and the headers
//! for device arrays.

use imf_abi::Kind;
use imf_c_backend::Dialect;
use imf_catalogue::Effect;
use imf_ir::{Function, Linkage, Space};
use minijinja::{Value, context};

use super::spelling::{c_type, call, spelling};
use crate::File;
use crate::files::printed;
use crate::link::lowered;
use crate::template::render;

const ARRAY_HEADERS: [(&str, &str); 11] = [
    ("imf-sum.hpp", include_str!("imf-sum.hpp")),
    ("imf/sum/bins.hpp", include_str!("bins.hpp")),
    ("imf/sum/cuda.hpp", include_str!("cuda.hpp")),
    ("imf/sum/estimate.hpp", include_str!("estimate.hpp")),
    ("imf/sum/formats.hpp", include_str!("formats.hpp")),
    ("imf/sum/launch.hpp", include_str!("launch.hpp")),
    ("imf/sum/rows.hpp", include_str!("rows.hpp")),
    ("imf/sum/scatter.hpp", include_str!("scatter.hpp")),
    ("imf/sum/sycl.hpp", include_str!("sycl.hpp")),
    ("imf/sum/term.hpp", include_str!("term.hpp")),
    ("imf/sum/wide.hpp", include_str!("wide.hpp")),
];

fn is_sum(one: &Effect) -> bool {
    one.symbol.family == "sums"
}

/// Whether the host has it too, as it has each that needs no other thread.
pub(super) fn is_on_host(one: &Effect) -> bool {
    is_sum(one) && one.primary().parallel_effects().next().is_none()
}

/// The headers for device arrays. They call many effects, so they come with the whole group alone.
pub(super) fn array_headers(effects: &[&Effect]) -> Vec<File> {
    let whole =
        imf_catalogue::effects().iter().filter(|it| it.symbol.group == effects[0].symbol.group);
    if effects.len() < whole.count() {
        return Vec::new();
    }
    ARRAY_HEADERS.map(|(name, text)| File::new(&format!("include/{name}"), text)).into()
}

/// The types and the host's functions, if any of `effects` is a sum.
pub(super) fn header_parts(effects: &[&Effect]) -> [String; 2] {
    if !effects.iter().any(|one| is_sum(one)) {
        return Default::default();
    }
    let words = [&Kind::F32, &Kind::F64].map(|format| Kind::Sum(format).bits() / 64);
    let on_host = effects.iter().filter(|one| is_on_host(one));
    let host = context! {
        arrays => Vec::from_iter(on_host.clone().filter_map(|one| on_arrays(one))),
        definitions => String::from_iter(on_host.map(|one| definition(one))),
    };
    [
        render(include_str!("types.h.in"), context! { words }),
        render(include_str!("host.h.in"), host),
    ]
}

fn definition(one: &Effect) -> String {
    let (name, signature) = (one.symbol.primary_name(), &one.symbol.signature);
    let inner = format!("imf_body_{}", one.symbol.name);
    let call = call(&inner, signature, |_| "imf_sum_word *".into());
    let prototype = spelling(None).prototype(&name, signature);
    let body = body(one.exported(&inner, Space::Generic));
    format!("\n{body}IMF_SUM_API {prototype} {}\n", signature.c_body(&call))
}

/// What the template needs for the form of `one` that takes arrays, if it has one.
fn on_arrays(one: &Effect) -> Option<Value> {
    let job = match one.symbol.mode {
        "add" => "add_array",
        "add_product" => "add_dot",
        _ => return None,
    };
    let (sum, element) = (one.symbol.signature.parameters[0].kind(), one.symbol.format?.c_type());
    let inner = format!("imf_body_{sum}_{job}");
    let factors = one.symbol.signature.names[1..].iter();
    Some(context! {
        body => body(one.on_arrays(&inner)),
        name => format!("__imf_{sum}_{job}"),
        sum => c_type(sum),
        parameters => String::from_iter(factors.clone().map(|x| format!(", const {element} *{x}"))),
        arguments => String::from_iter(factors.map(|x| format!(", ({element} *){x} + i"))),
        inner,
    })
}

/// A static function. The prelude of `imf.c` refuses some options, so the header has helpers of
/// its own.
fn body(mut function: Function) -> String {
    function.linkage = Linkage::Internal;
    let module = lowered([function], &Dialect::Host);
    let code = printed(imf_c_backend::function(&module.functions[0], Dialect::Host));
    let code = code.replace("imf_as_", "imf_sum_as_").replace("IMF_LIKELY", "IMF_SUM_LIKELY");
    code.replace("IMF_INLINE", "static inline")
}

//! What `imf-sync.h` has for NVIDIA's hardware besides declarations: refusals, overloads, and the
//! functions that only the caller's compiler can answer.

use imf_abi::AddressSpace;
use imf_catalogue::{Effect, Need};

use super::spelling::{call, spelling};

/// Each address space of OpenCL, and the modes of `isspacep` that hold for it.
const SPACES: [(&str, &[&str]); 4] = [
    ("global", &["global"]),
    ("local", &["shared", "shared_cluster"]),
    ("private", &["local"]),
    ("constant", &["const"]),
];

/// The text for OpenCL C, if no library defines the function there.
pub(super) fn in_opencl(one: &Effect) -> Option<String> {
    let name = one.symbol.primary_name();
    let need = *one.needs().first().filter(|_| one.is_native_only())?;
    let refusal = format!("#define {name} {}_is_0\n", need.flag());
    Some(match need {
        Need::Clock => format!("#if IMF_HAS_CLOCK\n{}#else\n{refusal}#endif\n", clock(one)),
        Need::AddressSpaces => {
            let generic =
                refused(need, &format!("__attribute__((overloadable)) bool {name}(const void *)"));
            let named = space_tests(one, &SPACES, |space| format!("__{space}"));
            format!("{named}#if IMF_SYNC_GENERIC\n{generic}#endif\n")
        }
        _ => refusal,
    })
}

/// The text for CUDA and SYCL, if it is more than a declaration.
pub(super) fn in_cpp(one: &Effect, prototype: &str) -> Option<String> {
    let declaration = format!("IMF_SYNC_FUNCTION({prototype})\n");
    let either =
        |test: &str, other: String| format!("#if {test}\n{declaration}#else\n{other}#endif\n");
    // SYCL's pass for the host has no address spaces and no clock.
    let outside_sycl = "!defined(__SYCL_DEVICE_ONLY__) || defined(__CUDACC__)";
    Some(match one.needs().first().copied() {
        Some(Need::Clock) => either(outside_sycl, clock(one)),
        Some(need @ Need::AddressSpaces) => {
            let named =
                space_tests(one, &SPACES[..3], |it| format!("__attribute__((opencl_{it}))"));
            either(outside_sycl, named + &refused(need, prototype))
        }
        Some(need @ Need::Polling) => either(need.flag(), refused(need, prototype)),
        Some(need) if need.is_cuda() => format!("IMF_SYNC_CUDA({prototype}, {:?})\n", why(need)),
        _ if one.symbol.stem == "cp_async" => {
            declaration + &with_size(one, &one.symbol.primary_name(), None)
        }
        _ => return None,
    })
}

/// Gives a copy that takes a size the name without `_s` too, as Clang has it. Pointers have a `space`
/// in OpenCL C alone.
pub(super) fn with_size(one: &Effect, export: &str, space: Option<AddressSpace>) -> String {
    let (name, signature) = (one.symbol.primary_name(), &one.symbol.signature);
    let Some(short) = name.strip_suffix("_s").filter(|_| one.symbol.stem == "cp_async") else {
        return String::new();
    };
    let spelling = spelling(space);
    let body = signature.c_body(&call(export, signature, |parameter| spelling.type_of(parameter)));
    format!("IMF_SYNC_OVERLOAD {} {body}\n", spelling.prototype(short, signature))
}

fn why(need: Need) -> String {
    format!("imf: this function needs {}", need.wording())
}

fn refused(need: Need, prototype: &str) -> String {
    format!("__attribute__((unavailable({:?}))) {prototype};\n", why(need))
}

fn clock(one: &Effect) -> String {
    let prototype = spelling(None).prototype(&one.symbol.primary_name(), &one.symbol.signature);
    format!("IMF_SYNC_OVERLOAD {prototype} {{ return IMF_SYNC_CLOCK; }}\n")
}

fn space_tests(one: &Effect, spaces: &[(&str, &[&str])], qualifier: fn(&str) -> String) -> String {
    let test = |(space, modes): &(&str, &[&str])| {
        let (name, holds) = (one.symbol.primary_name(), modes.contains(&one.symbol.mode));
        let parameter = format!("const {} void *p", qualifier(space));
        format!("IMF_SYNC_OVERLOAD bool {name}({parameter}) {{ (void)p; return {holds}; }}\n")
    };
    spaces.iter().map(test).collect()
}

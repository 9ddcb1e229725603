//! `imf_drop_in_sycl.h`, which defines no macro of a name that programs use.

use super::super::spelling::forwarded;
use super::{Library, STANDARD, builtins};

pub(super) fn header(library: Library) -> String {
    let (mut functions, mut exposed) = (String::new(), String::new());
    for builtin in builtins::all(library) {
        let name = format!("__spirv_ocl_{}", builtin.name);
        let vendor = format!("::{name}");
        functions.extend(builtin.overloads.iter().map(|one| one.definitions(&name, &vendor, "")));
        exposed += &format!("using imf::drop_in::{name};\n");
    }
    // DPC++ refuses `lround` in a kernel, whoever defines it.
    let names = STANDARD
        .split_whitespace()
        .filter(|&name| name != "lround")
        .flat_map(|name| [format!("{name}f"), name.into()]);
    let standard = names.filter_map(|name| library.get(&name)).map(|symbol| {
        let (name, target) = (&symbol.name, symbol.primary_name());
        let [builtin, call] = [&format!("__builtin_{name}"), &target]
            .map(|callee| forwarded(callee, &symbol.signature));
        format!(
            "#pragma redefine_extname {name} {target}\n\
             #define {builtin} (__builtin_is_constant_evaluated() ? {builtin} : {call})\n"
        )
    });
    include_str!("sycl.h.in")
        .replace("@FUNCTIONS@\n", &functions)
        .replace("@EXPOSED@\n", &exposed)
        .replace("@STANDARD@\n", &standard.collect::<String>())
}

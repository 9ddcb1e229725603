//! The text of the kernels. Each is a switch over many trials, since drivers are slow to build one.

use imf_abi::Kind;
use imf_catalogue::Need;
use imf_package::sync::c_type;

use crate::effects::trials::{KERNELS, Trial};

/// The kernel whose threads give the values of [`flags`].
pub(crate) const FLAGS_KERNEL: &str = "flags";
/// The macro that says that there are generic pointers.
pub(crate) const GENERIC: &str = "IMF_SYNC_GENERIC";
/// The macro that says that pointers have address spaces.
pub(crate) const NAMED_SPACES: &str = "NAMED_SPACES";

pub(crate) fn flags() -> impl Iterator<Item = &'static str> {
    Need::ALL.map(Need::flag).into_iter().chain([GENERIC, NAMED_SPACES])
}

pub(crate) fn text(trials: &[Trial]) -> String {
    let stores =
        flags().zip(0..).map(|(flag, i)| format!(" if (POSITION(0) == {i}) out[{i}] = {flag};"));
    let mut text = format!(
        "\n{}\nKERNEL void {FLAGS_KERNEL}(PARAMETERS) {{{} }}\n",
        include_str!("dialects.h"),
        String::from_iter(stores)
    );
    for kernel in KERNELS {
        let own = trials.iter().zip(0u32..).filter(|(trial, _)| trial.kernel.name == kernel.name);
        for same in Vec::from_iter(own).chunk_by(|a, b| a.0.kernel_name() == b.0.kernel_name()) {
            let cases = String::from_iter(same.iter().map(|(trial, number)| {
                let condition = Vec::from_iter(trial.flags().chain(["1"])).join(" && ");
                format!("#if {condition}\n  case {number}: {{ {} }} break;\n#endif\n", trial.code)
            }));
            text += &format!(
                "\nKERNEL {}void {}(PARAMETERS) {{\n  START\n  {}\n  switch (which) {{\n{cases}  }}\n  {}\n  \
                 out[t] = r;\n}}\n",
                kernel.attribute,
                same[0].0.kernel_name(),
                kernel.before,
                kernel.after
            );
        }
    }
    text
}

/// The scalar of `kind` whose bits are the low ones of a `u64`.
pub(crate) fn from_bits(kind: Kind, bits: &str) -> String {
    match kind {
        Kind::F32 => format!("as_float((unsigned){bits})"),
        Kind::F64 => format!("as_double({bits})"),
        _ => format!("({}){bits}", c_type(kind)),
    }
}

/// A statement that leaves the bits of `call` in `r`, extended with zeros.
pub(crate) fn keep(returns: Option<Kind>, call: &str) -> String {
    match returns {
        None => format!("{call};"),
        Some(Kind::F32) => format!("r = as_uint({call});"),
        Some(Kind::F64) => format!("r = as_ulong({call});"),
        Some(Kind::I32) => format!("r = (unsigned){call};"),
        Some(_) => format!("r = {call};"),
    }
}

//! The functions of no argument.

use imf_ir::Format::{F32, F64};
use imf_ir::Type;
use imf_ir::build::{Float, Int};

use crate::definition::{Library, NUMERICS_VERSION};

pub(super) fn define(library: &mut Library) {
    let version = || Int::new(Type::U32, NUMERICS_VERSION);
    library.define("numerics_version", "the numerics version of the library linked", version);
    for format in [F32, F64] {
        let nan = move || Float::from_bits(format, format.quiet_nan());
        library.define_in(&[format], "nan", "a quiet NaN, whatever the string", nan);
    }
}

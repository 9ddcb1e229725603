//! Programs that compile their kernels with NVRTC, which no variable reaches.

use std::path::Path;

use imf_audit::Contents;
use memchr::memmem;
use object::{Object, ObjectSymbol};

const HEADER: &str = "imf_drop_in_cuda.h";

/// A phrase, if the file calls NVRTC and nowhere names the header that would mend that.
pub(super) fn fault(path: &Path) -> Option<String> {
    let bytes = Contents::of(path).ok()?;
    let file = object::File::parse(&*bytes).ok()?;
    let mut symbols = file.dynamic_symbols().chain(file.symbols());
    let compiles = symbols.any(|symbol| symbol.name_bytes() == Ok(b"nvrtcCompileProgram"));
    (compiles && memmem::find(&bytes, HEADER.as_bytes()).is_none())
        .then(|| format!("it compiles kernels with NVRTC, which needs --pre-include={HEADER}"))
}

//! Intel's CPU runtime, for OpenCL and SYCL alike.

use crate::Tool;

/// Its vectoriser reorders a serial sum in the work-items that it leaves scalar, with no flag that
/// permits it. Mode 1 switches it off.
pub(crate) const TOOL: Tool = Tool {
    name: "Intel's CPU runtime",
    folder: "intel-cpu",
    files: |_, _| Ok(Vec::new()),
    set: |settings, _| settings.set("CL_CONFIG_CPU_VECTORIZER_MODE", "1"),
};

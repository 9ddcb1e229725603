//! Caches of compiled code, which must keep what was built under imf apart from the rest.

use imf_package::File;

use crate::Tool;

/// None of them sees all the variables that reach a compiler, so each gets something more to hash.
pub(crate) const TOOL: Tool = Tool {
    name: "ccache",
    folder: "caches",
    files: |_, folder| Ok(vec![File::new("key", folder.display().to_string())]),
    set: |settings, folder| {
        settings.append("CCACHE_EXTRAFILES", ":", &format!("{folder}/key"));
        settings.append("SCCACHE_C_CUSTOM_CACHE_BUSTER", ":", &format!("{folder}/key"));
        // SYCL's persistent cache would otherwise serve a kernel that a plain run had vectorised.
        settings.append("SYCL_PROGRAM_APPEND_COMPILE_OPTIONS", " ", "-DIMF_RUN");
    },
};

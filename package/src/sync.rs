//! The files of the warp operations, atomics and reductions.

use imf_sync::{Definition, files};

use crate::{File, Options, sycl};

/// Every file of a library of `definitions`; none, if there are none.
pub fn sync_files(definitions: &[&Definition], options: &Options) -> Vec<File> {
    if definitions.is_empty() {
        return Vec::new();
    }
    let object = ("lib/imf-sync-sycl.o", sycl::bundle(&files::spirv_for_sycl(definitions)));
    let all = files::all(definitions, options.arch).into_iter().chain([object]);
    all.map(|(path, bytes)| File::new(path, bytes)).collect()
}

//! imf under the names that compilers call: Triton, MLIR, and the options of a build.
//!
//! Paths are relative to `device-tests`, so that this program also runs on a machine that has a GPU
//! and no cargo.

mod correctly_rounded;
mod layout;
mod mlir;
mod mlir_kernel;
mod names;
mod operations;
mod triton;

use std::path::Path;
use std::sync::LazyLock;

use imf_abi::Kind;
use imf_catalogue::{Definition, HostFunction, definitions};
use imf_conformance::Batch;
use imf_package::{Options, files, write};

/// The crossed corner values and as many aimed inputs again, or all inputs of 16 bits.
const ROWS: usize = 1 << 16;

/// Writes the whole library into `folder`.
fn write_library(folder: &Path) {
    static FILES: LazyLock<Vec<imf_package::File>> =
        LazyLock::new(|| files(&Vec::from_iter(definitions()), &Options::default()));
    write(folder, &FILES).unwrap();
}

/// The evaluator's results for a function that has one.
fn evaluated(definition: &Definition, inputs: &Batch) -> Vec<u64> {
    inputs.through(&HostFunction::new(definition), 1).unwrap().columns.remove(0)
}

/// Whether two results are the same bits, or both NaNs.
pub fn is_same(kind: Kind, a: u64, b: u64) -> bool {
    let is_nan = |bits| kind.lane().is_some_and(|it| bits & it.magnitude_mask() >= it.lowest_nan());
    a == b || (is_nan(a) && is_nan(b))
}

pub fn bytes(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn words(bytes: &[u8]) -> Vec<u64> {
    bytes.chunks(8).map(|word| u64::from_le_bytes(word.try_into().unwrap())).collect()
}

//! Writes the timing kernels of some functions as `imf.ptx` and `cuda.ptx`, for `ptxas`.
//!
//! Usage: `timing_ptx DIRECTORY [PATTERN…]`

use std::error::Error;
use std::path::Path;

use imf_ptx_backend::Ptx;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (directory, patterns) = arguments.split_first().ok_or("name a directory")?;
    let definitions = imf_catalogue::select(patterns)?;
    let texts = imf_conformance::timing_ptx(&definitions, Ptx { sm: 90 })?;
    for (name, text) in ["imf.ptx", "cuda.ptx"].into_iter().zip(texts) {
        std::fs::write(Path::new(directory).join(name), text)?;
    }
    Ok(())
}

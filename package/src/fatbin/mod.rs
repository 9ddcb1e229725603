//! `imf.fatbin`: NVVM's intermediate code, which `nvcc -dlto` inlines.
//!
//! It is made with libnvvm, not nvcc: nvcc records its `-ftz` and `-fmad`, and nvlink then refuses
//! every caller that was compiled with others.

#[expect(unsafe_code, reason = "libnvvm has only a C interface")]
mod nvvm;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use imf_catalogue::Definition;
use imf_ptx_backend::Ptx;
use rayon::prelude::*;

use crate::{File, Flavour, Options, llvm_source};
use nvvm::Nvvm;

pub(crate) const PATH: &str = "lib/imf.fatbin";
/// CUDA 13 compiles for nothing older.
const OLDEST_SM: u32 = 75;

/// Why `imf.fatbin` cannot be made.
#[derive(Debug, thiserror::Error)]
pub enum NoFatbin {
    /// No CUDA toolkit is installed.
    #[error(
        "it needs NVIDIA's fatbinary and libnvvm; set CUDA_HOME to a CUDA toolkit, or put its bin \
         folder on PATH"
    )]
    Toolkit,
    /// One of NVIDIA's tools failed.
    #[error("{tool} failed: {log}")]
    Tool {
        /// Its name.
        tool: &'static str,
        /// What it said.
        log: String,
    },
    /// A temporary file could not be used.
    #[error("{0}")]
    Io(#[from] io::Error),
}

/// `definitions` for each generation from the architecture of `options` on. nvlink takes the newest
/// that its own target can run. One toolkit gives the same bytes on every run.
pub fn fatbin(definitions: &[&Definition], options: &Options) -> Result<File, NoFatbin> {
    let (fatbinary, nvvm) = toolkit().ok_or(NoFatbin::Toolkit)?;
    let first = first_target(options);
    let later = Ptx::GENERATIONS.into_iter().filter(|target| target.sm > first.sm);
    let targets: Vec<Ptx> = [first].into_iter().chain(later).collect();

    let folder = tempfile::tempdir()?;
    let images = targets.into_par_iter().map(|target| {
        let code = nvvm.compile(&llvm_source(definitions, Flavour::Nvvm(target)), target.sm)?;
        fs::write(folder.path().join(format!("{target}.ltoir")), code)?;
        Ok(format!("--image3=kind=nvvm,sm={},file={target}.ltoir", target.sm))
    });
    let images = images.collect::<Result<Vec<_>, NoFatbin>>()?;

    let mut command = Command::new(fatbinary);
    command.current_dir(&folder).args(["--create=imf.fatbin", "-64"]).args(images);
    let failed = |log| NoFatbin::Tool { tool: "fatbinary", log };
    let output = command.output().map_err(|error| failed(error.to_string()))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(failed(format!("{} ({})", said.trim(), output.status)));
    }
    Ok(File::new(PATH, fs::read(folder.path().join("imf.fatbin"))?))
}

/// The oldest architecture of a form that only nvcc takes.
pub(crate) fn first_target(options: &Options) -> Ptx {
    Ptx { sm: options.arch.sm.max(OLDEST_SM) }
}

/// Both tools of the first toolkit that has them: one that the environment names, one on `PATH`, or
/// the default one.
fn toolkit() -> Option<(PathBuf, Nvvm)> {
    let named = ["CUDA_HOME", "CUDA_PATH"].into_iter().filter_map(env::var_os);
    let named = named.filter(|root| !root.is_empty()).map(|root| Path::new(&root).join("bin"));
    let path = env::var_os("PATH").unwrap_or_default();
    let mut folders = named.chain(env::split_paths(&path)).chain(["/usr/local/cuda/bin".into()]);
    folders.find_map(|folder| {
        let fatbinary = folder.join("fatbinary").canonicalize().ok()?;
        let root = fatbinary.parent()?.parent()?;
        // As NVIDIA's installer, pip and Debian lay it out.
        let nvvm = ["nvvm/lib64", "lib", "lib/x86_64-linux-gnu"]
            .into_iter()
            .find_map(|libraries| Nvvm::open(&root.join(libraries).join("libnvvm.so.4")))?;
        Some((fatbinary, nvvm))
    })
}

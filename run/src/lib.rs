//! The settings that give unedited builds and programs imf's math: all of `imf run` and `imf env`.
//!
//! Each kind of compiler or runtime is a [`Tool`], which says what it needs in the cache and which
//! variables lead it there.

mod cache;
mod caches;
mod clang;
mod error;
mod fast_math;
mod host;
mod intel_cpu;
mod library;
mod nvcc;
mod nvrtc;
mod opencl;
mod python;
mod settings;
mod stale;
mod triton;

use std::path::Path;

use cache::Cache;
pub use error::Error;
pub use host::{STAND_IN, stand_in};
use imf_abi::Reach;
use imf_package::File;
use library::Library;
pub use settings::Settings;
pub use stale::stale;

const THIS_PROGRAM: &str = "/proc/self/exe";

/// The choices of a run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether `__expf` and its kin stay the hardware's.
    pub fast: bool,
    /// Which functions are their correctly rounded forms.
    pub correctly_rounded: Option<imf_catalogue::Coverage>,
}

impl Options {
    /// Which calls of a kernel are to be imf's.
    fn reach(self) -> Reach {
        if self.fast { Reach::Fast } else { Reach::Full }
    }
}

/// A kind of compiler or runtime.
struct Tool {
    /// What the user is told.
    name: &'static str,
    /// Its folder in the cache.
    folder: &'static str,
    /// What it needs in its folder, which is at the given path. Those in `bin` can be run.
    files: fn(&Library, &Path) -> Result<Vec<File>, Error>,
    /// Sets its variables, given that path. [`Options`] belong in the files, so that the settings of
    /// two runs differ in nothing but the path, and the inner run's can replace the outer's.
    set: fn(&mut Settings, &str),
}

fn tools() -> [Tool; 9] {
    [
        nvcc::TOOL,
        nvrtc::TOOL,
        python::TOOL,
        triton::tool(),
        clang::TOOL,
        host::TOOL,
        opencl::TOOL,
        intel_cpu::TOOL,
        caches::TOOL,
    ]
}

/// The settings for `options`, on top of this process's variables. Files that the cache lacks are
/// built, after a call of `on_build` with its path.
pub fn prepare(options: Options, on_build: impl FnOnce(&Path)) -> Result<Settings, Error> {
    let (cache, tools) = (Cache::of(options)?, tools());
    let left_out = cache.fill(&tools, &Library::new(options), on_build)?;
    let mut settings = Settings::new(cache.path());
    for tool in &tools {
        match left_out.iter().find(|(name, _)| *name == tool.name) {
            Some((name, why)) => settings.remark(format!("not {name}: {why}")),
            None => settings.add(tool, &cache.folder(tool)),
        }
    }
    settings.checked()
}

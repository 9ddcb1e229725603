//! What a tool's files are made from.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use imf_catalogue::{Definition, Row};
use imf_package::{File, libdevice_like_drop_ins, narrow_operators};

use crate::error::at;
use crate::{Error, Options};

const C_COMPILERS: [&str; 4] = ["cc", "gcc", "clang", "icx"];

/// The whole library under a run's options. Nothing is computed until it is asked for.
pub(crate) struct Library {
    pub options: Options,
    headers: OnceLock<Vec<File>>,
    libdevice: OnceLock<Vec<u8>>,
}

impl Library {
    pub fn new(options: Options) -> Self {
        Self { options, headers: OnceLock::new(), libdevice: OnceLock::new() }
    }

    /// Every function that has a value.
    pub fn definitions(&self) -> Vec<&'static Definition> {
        let chosen =
            |row: Row| self.options.correctly_rounded.map_or(row, |it| row.correctly_rounded(it));
        Row::split(&Vec::from_iter(imf_catalogue::rows().map(chosen))).0
    }

    /// What `imf build` writes into `include` for the functions that have a value.
    pub fn headers(&self) -> &[File] {
        self.headers.get_or_init(|| imf_package::headers(&self.definitions()))
    }

    /// The one at `path`.
    pub fn header(&self, path: &str) -> File {
        let file = self.headers().iter().find(|file| file.path.as_os_str() == path);
        file.unwrap_or_else(|| panic!("{path} is not shipped")).clone()
    }

    /// What goes before a CUDA header, for the run's fast intrinsics.
    pub fn cuda_macros(&self) -> &'static str {
        if self.options.fast { "#define IMF_DROP_IN_FAST 1\n" } else { "" }
    }

    /// The drop-in header for NVRTC, and `imf.cuh`, which it includes.
    pub fn nvrtc_headers(&self) -> [File; 2] {
        let start = narrow_operators() + self.cuda_macros();
        let drop_in = self.header("include/imf_drop_in_cuda.h").bytes;
        [
            File::new("drop_in.h", [start.as_bytes(), &drop_in].concat()),
            File::new("imf.cuh", self.header("include/imf.cuh").bytes),
        ]
    }

    /// `libdevice.bc`.
    pub fn libdevice(&self) -> File {
        let build = || libdevice_like_drop_ins(&self.definitions(), self.options.reach());
        File::new("libdevice.bc", self.libdevice.get_or_init(build).clone())
    }
}

/// The machine's C compiler. By its full path, it starts without a copy of this process.
pub(crate) fn c_compiler() -> Result<PathBuf, Error> {
    let path = env::var_os("PATH").unwrap_or_default();
    let find = |name| env::split_paths(&path).map(|it| it.join(name)).find(|it| it.is_file());
    let found = C_COMPILERS.into_iter().find_map(find).ok_or(Error::NoCompiler)?;
    path::absolute(&found).map_err(at(&found))
}

/// Runs it with `arguments`, in a scratch folder that holds `sources`, and returns what it wrote.
pub(crate) fn compile(sources: &[File], arguments: &[&str]) -> Result<Vec<u8>, Error> {
    run_in_scratch(&c_compiler()?, sources, &[arguments, &["-o", "output"]].concat())
}

/// The same for any program that writes the file `output`. It sees none of the user's variables for
/// compilers, nor an outer run's.
pub(crate) fn run_in_scratch(
    program: &Path,
    inputs: &[File],
    arguments: &[&str],
) -> Result<Vec<u8>, Error> {
    let scratch = tempfile::tempdir().map_err(at(&env::temp_dir()))?;
    for File { path, bytes } in inputs {
        let path = scratch.path().join(path);
        fs::create_dir_all(path.parent().unwrap_or(&path)).map_err(at(&path))?;
        fs::write(&path, bytes).map_err(at(&path))?;
    }
    let kept = ["PATH", "HOME", "LD_LIBRARY_PATH"].map(|name| Some((name, env::var_os(name)?)));
    let mut command = Command::new(program);
    command.env_clear().envs(kept.into_iter().flatten());
    command.env("TMPDIR", scratch.path()).env("CCACHE_DISABLE", "1");
    let outcome = command.current_dir(&scratch).args(arguments).output();
    let outcome = outcome.map_err(at(program))?;
    if !outcome.status.success() {
        let log = String::from_utf8_lossy(&outcome.stderr).into();
        return Err(Error::Compile { compiler: program.display().to_string(), log });
    }
    let output = scratch.path().join("output");
    fs::read(&output).map_err(at(&output))
}

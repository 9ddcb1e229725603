//! What a tool's files are made from.

use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use imf_gpu::catalogue::{self, Definition, Row};
use imf_package::File;

use crate::error::at;
use crate::{Error, Options};

const C_COMPILERS: [&str; 4] = ["cc", "gcc", "clang", "icx"];

/// The whole library under a run's options. Nothing is computed until it is asked for.
pub(crate) struct Library {
    pub options: Options,
    shipped: OnceLock<Vec<File>>,
}

impl Library {
    pub fn new(options: Options) -> Self {
        Self { options, shipped: OnceLock::new() }
    }

    /// Every function that has a value.
    pub fn definitions(&self) -> Vec<&'static Definition> {
        let chosen =
            |row: Row| if self.options.correctly_rounded { row.correctly_rounded() } else { row };
        Row::split(&Vec::from_iter(catalogue::rows().map(chosen))).0
    }

    /// The file that `imf build` writes at `path`.
    pub fn shipped(&self, path: &str) -> File {
        let build = || imf_package::files(&self.definitions(), &Default::default());
        let file =
            self.shipped.get_or_init(build).iter().find(|file| file.path.as_os_str() == path);
        file.unwrap_or_else(|| panic!("{path} is not shipped")).clone()
    }
}

/// Runs the machine's C compiler with `arguments`, in a scratch folder that holds `sources`, and
/// returns what it wrote. The compiler sees none of the user's variables, nor an outer run's.
pub(crate) fn compile(sources: &[File], arguments: &[&str]) -> Result<Vec<u8>, Error> {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_on_path = |name: &&str| env::split_paths(&path).any(|it| it.join(name).is_file());
    let compiler = C_COMPILERS.into_iter().find(is_on_path).ok_or(Error::NoCompiler)?;
    let scratch = tempfile::tempdir().map_err(at(&env::temp_dir()))?;
    imf_package::write(scratch.path(), sources)?;
    let kept = ["PATH", "HOME", "LD_LIBRARY_PATH"].map(|name| Some((name, env::var_os(name)?)));
    let mut command = Command::new(compiler);
    command.env_clear().envs(kept.into_iter().flatten()).env("TMPDIR", scratch.path());
    let outcome = command.current_dir(&scratch).args(arguments).args(["-o", "output"]).output();
    let outcome = outcome.map_err(at(compiler.as_ref()))?;
    if !outcome.status.success() {
        let log = String::from_utf8_lossy(&outcome.stderr).into();
        return Err(Error::Compile { compiler: compiler.into(), log });
    }
    let output = scratch.path().join("output");
    fs::read(&output).map_err(at(&output))
}

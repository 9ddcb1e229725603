//! What a tool's files are made from.

use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use imf_catalogue::catalogue::{self, Definition, Row};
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
            |row: Row| self.options.correctly_rounded.map_or(row, |it| row.correctly_rounded(it));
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

/// The machine's C compiler.
pub(crate) fn c_compiler() -> Result<&'static str, Error> {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_on_path = |name: &&str| env::split_paths(&path).any(|it| it.join(name).is_file());
    C_COMPILERS.into_iter().find(is_on_path).ok_or(Error::NoCompiler)
}

/// Runs it with `arguments`, in a scratch folder that holds `sources`, and returns what it wrote.
pub(crate) fn compile(sources: &[File], arguments: &[&str]) -> Result<Vec<u8>, Error> {
    run_in_scratch(c_compiler()?, sources, &[arguments, &["-o", "output"]].concat())
}

/// The same for any program that writes the file `output`. It sees none of the user's variables for
/// compilers, nor an outer run's.
pub(crate) fn run_in_scratch(
    program: &str,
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
    let outcome = outcome.map_err(at(program.as_ref()))?;
    if !outcome.status.success() {
        let log = String::from_utf8_lossy(&outcome.stderr).into();
        return Err(Error::Compile { compiler: program.into(), log });
    }
    let output = scratch.path().join("output");
    fs::read(&output).map_err(at(&output))
}

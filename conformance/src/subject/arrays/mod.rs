//! `imf.c` and its array functions, as forms of the host.
//!
//! `IMF_CC` may name another compiler, with flags, and `IMF_RUNNER` an emulator for its programs.

mod source;

use std::collections::HashMap;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::{env, fs, io};

use imf_catalogue::Definition;
use imf_runtime::Error::{Build, Driver, Missing};
use rayon::prelude::*;
use tempfile::TempDir;

use super::Form;
use crate::kernels::Callee;
use crate::{Batch, Error};

/// Some seconds of a compiler's work.
const FUNCTIONS_A_PROGRAM: usize = 32;

pub(crate) struct Arrays {
    /// Each holds one program.
    folders: Vec<TempDir>,
    /// Which of them has each function, and at what place.
    places: HashMap<&'static str, (usize, usize)>,
}

/// The program and arguments in a variable, or else in `usual`.
fn words(variable: &str, usual: &str) -> Vec<String> {
    let line = env::var(variable).ok().filter(|it| !it.trim().is_empty());
    line.as_deref().unwrap_or(usual).split_whitespace().map(String::from).collect()
}

fn failed(action: &str, status: impl ToString) -> Error {
    Driver { action: action.into(), status: status.to_string() }.into()
}

/// Later flags win, so the user's come last.
fn compile(folder: &Path, arguments: &[&str]) -> Result<Output, Error> {
    let cc = words("IMF_CC", "cc");
    let output = Command::new(&cc[0]).args(arguments).args(&cc[1..]).current_dir(folder).output();
    output.map_err(|error| match error.kind() {
        ErrorKind::NotFound if cc == ["cc"] => Missing("there is no C compiler".into()).into(),
        _ => failed(&format!("run {}", cc[0]), error),
    })
}

impl Arrays {
    pub fn new() -> Self {
        Self { folders: Vec::new(), places: HashMap::new() }
    }

    /// Whether its array form takes any batch of inputs.
    pub fn takes(definition: &Definition) -> bool {
        definition.symbol.signature.array().is_none()
    }

    /// One for each instruction set of the compiler's target.
    pub fn forms(&self) -> impl Iterator<Item = Form> {
        let target = compile(&env::temp_dir(), &["-dumpmachine"]).map(|it| it.stdout);
        let sets: &[_] = match target.unwrap_or_default() {
            it if it.starts_with(b"x86_64") => &["avx512", "avx2"],
            it if it.starts_with(b"aarch64") || it.starts_with(b"arm64") => &["neon"],
            _ => &[],
        };
        sets.iter().copied().chain(["portable"]).map(Form::Arrays)
    }

    /// Compiles those that no program has yet.
    pub fn build(
        &mut self,
        definitions: impl Iterator<Item = &'static Definition>,
    ) -> Result<(), Error> {
        let is_new = |it: &&Definition| !self.places.contains_key(&*it.symbol.name);
        let mut new = Vec::from_iter(definitions.filter(is_new));
        new.dedup_by_key(|it| &it.symbol.name);
        let folders = new.par_chunks(FUNCTIONS_A_PROGRAM).map(program);
        let folders = folders.collect::<Result<Vec<_>, _>>()?;
        for (folder, part) in folders.into_iter().zip(new.chunks(FUNCTIONS_A_PROGRAM)) {
            let places = (0..).map(|place| (self.folders.len(), place));
            self.places.extend(part.iter().map(|it| &*it.symbol.name).zip(places));
            self.folders.push(folder);
        }
        Ok(())
    }

    /// The same, to run in an instruction `set`, which is [`Missing`] if the processor lacks it.
    pub fn prepare(
        &mut self,
        set: &str,
        definitions: impl Iterator<Item = &'static Definition>,
    ) -> Result<(), Error> {
        self.build(definitions)?;
        match self.folders.is_empty()
            || self.run(Some(set), (0, 0), "name", None)? == set.as_bytes()
        {
            true => Ok(()),
            false => Err(Missing(format!("the processor has no {set}")).into()),
        }
    }

    /// The results of an array function or a scalar one.
    pub fn apply(&self, set: &str, callee: &Callee, inputs: &Batch) -> Result<Batch, Error> {
        let job = if callee.name.ends_with("_array") { "array" } else { "scalar" };
        let place = self.places[&*callee.definition.symbol.name];
        let words = bytemuck::pod_collect_to_vec(&self.run(Some(set), place, job, Some(inputs))?);
        Ok(Batch::of_words(inputs.rows, &words))
    }

    /// The calls a second of the array function, and of the C library's function if there is one.
    pub fn time(
        &self,
        definition: &Definition,
        inputs: &Batch,
    ) -> Result<(f64, Option<f64>), Error> {
        let printed =
            self.run(None, self.places[&*definition.symbol.name], "time", Some(inputs))?;
        let nanoseconds: Vec<u64> = bytemuck::pod_collect_to_vec(&printed);
        let mut speeds = nanoseconds.iter().map(|&time| inputs.rows as f64 * 1e9 / time as f64);
        Ok((speeds.next().ok_or_else(|| failed("time imf.c", "no output"))?, speeds.next()))
    }

    /// What `main.c` prints.
    fn run(
        &self,
        set: Option<&str>,
        (program, place): (usize, usize),
        job: &str,
        inputs: Option<&Batch>,
    ) -> Result<Vec<u8>, Error> {
        let runner = words("IMF_RUNNER", "env");
        let mut command = Command::new(&runner[0]);
        command.args(&runner[1..]).arg(self.folders[program].path().join("program")).arg(job);
        command.args([place, inputs.map_or(0, |it| it.rows)].map(|it| it.to_string()));
        command.envs(set.map(|set| ("IMF_CPU", set)));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let action = &format!("run imf.c with {}", runner[0]);
        let mut child = command.spawn().map_err(|error| failed(action, error))?;
        // It reads everything before it prints. If it dies sooner, its status says why.
        let (mut pipe, mut columns) =
            (child.stdin.take(), inputs.iter().flat_map(|it| &it.columns));
        let _ = columns.try_for_each(|it| pipe.as_mut()?.write_all(bytemuck::cast_slice(it)).ok());
        drop(pipe);
        let Output { status, stdout, stderr } =
            child.wait_with_output().map_err(|error| failed(action, error))?;
        let log = String::from_utf8_lossy(&stderr);
        let why =
            || failed("run imf.c", format!("the program ended with {status}\n{log}").trim_end());
        status.success().then_some(stdout).ok_or_else(why)
    }
}

fn program(definitions: &[&'static Definition]) -> Result<TempDir, Error> {
    let written = || -> io::Result<TempDir> {
        let folder = TempDir::new()?;
        for (name, text) in source::files(definitions) {
            fs::write(folder.path().join(name), text)?;
        }
        Ok(folder)
    };
    let folder = written().map_err(|error| failed("write a temporary file", error))?;
    let arguments = ["-O2", "-I.", "main.c", "-lm", "-o", "program"];
    let Output { status, stderr, .. } = compile(folder.path(), &arguments)?;
    imf_runtime::pulse::beat();
    let (action, log) = ("compile imf.c".into(), String::from_utf8_lossy(&stderr).into());
    let why = Build { action, status: status.to_string(), log };
    status.success().then_some(folder).ok_or(why.into())
}

//! The host as a device. Each launch is a process, so a library that crashes, or that changes the
//! floating-point environment as it loads, cannot harm the caller.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::Duration;

use tempfile::{NamedTempFile, TempDir, TempPath};

use crate::driver::{Driver, Extent, Value};
use crate::error::{During, Status};
use crate::{Api, Error, Info, Unit};

const PROGRAM: &str = "program";

/// Starts the line in which `main.c` says that it ran to its end. A library may print others.
const TIME_MARK: &str = "imf-nanoseconds ";

impl Status for io::Error {
    fn describe(&self) -> String {
        self.to_string()
    }
}

pub(crate) fn info() -> Info {
    Info {
        api: Api::Host,
        index: 0,
        name: "this processor".into(),
        driver: "a program built with cc".into(),
        gpu: false,
        compute_units: 1,
        f16: true,
        f64: true,
        spirv: false,
        generic_pointers: true,
        warps: false,
        sm: None,
    }
}

pub(crate) struct Host;

/// `main.c` in a folder, and the shared libraries that it opens, of which the last has the kernels.
pub(crate) struct Program {
    folder: TempDir,
    libraries: Vec<PathBuf>,
}

impl Program {
    /// Opens the libraries, and runs the kernel that `words` name, if any.
    fn run(&self, words: &[OsString], action: &str) -> Result<Duration, Error> {
        let mut command = Command::new(self.folder.path().join(PROGRAM));
        let output = command.args(&self.libraries).arg("--").args(words).output().during(action)?;
        let printed = String::from_utf8_lossy(&output.stdout);
        match printed.lines().find_map(|line| line.strip_prefix(TIME_MARK)?.parse().ok()) {
            Some(time) if output.status.success() => Ok(Duration::from_nanos(time)),
            _ => {
                let log = String::from_utf8_lossy(&output.stderr);
                let status = format!("the program ended with {}\n{log}", output.status);
                Err(Error::Driver { action: action.into(), status: status.trim_end().into() })
            }
        }
    }
}

/// Builds `sources` into the file `name` of `folder`.
fn cc(folder: &TempDir, name: &str, sources: &[&str], flags: &[&str]) -> Result<PathBuf, Error> {
    let (mut command, made) = (Command::new("cc"), folder.path().join(name));
    command.args(["-O1", "-o"]).arg(&made);
    for (number, source) in sources.iter().enumerate() {
        let path = folder.path().join(format!("{name}{number}.c"));
        fs::write(&path, source).during("write a temporary file")?;
        command.arg(path);
    }
    let action = "build the program with cc";
    let Output { status, stderr, .. } = command.args(flags).output().during(action)?;
    if status.success() {
        return Ok(made);
    }
    let log = String::from_utf8_lossy(&stderr).into();
    Err(Error::Build { action: action.into(), status: status.to_string(), log })
}

impl Driver for Host {
    type Program = Program;
    type Buffer = TempPath;

    fn load(&self, units: &[Unit]) -> Result<Program, Error> {
        let (mut sources, mut libraries) = (Vec::new(), Vec::new());
        for unit in units {
            match unit {
                Unit::HostC(source) => sources.push(source.as_str()),
                Unit::SharedObject(path) => libraries.push(path.clone()),
                _ => return Err(Error::Usage("the host takes only C and shared libraries".into())),
            }
        }
        let folder = TempDir::new().during("make a temporary folder")?;
        // A library may leave it to the program to bring the C library's math.
        cc(&folder, PROGRAM, &[include_str!("main.c")], &["-Wl,--no-as-needed", "-lm", "-ldl"])?;
        libraries.push(cc(&folder, "kernels", &sources, &["-shared", "-fPIC", "-lm"])?);
        let program = Program { folder, libraries };
        program.run(&[], "load the library").map(|_| program)
    }

    fn upload(&self, bytes: &[u8]) -> Result<TempPath, Error> {
        let write = |mut file: NamedTempFile| file.write_all(bytes).map(|()| file.into_temp_path());
        NamedTempFile::new().and_then(write).during("write a temporary file")
    }

    fn download(&self, buffer: &TempPath, bytes: &mut [u8]) -> Result<(), Error> {
        File::open(buffer).and_then(|mut file| file.read_exact(bytes)).during("read a buffer")
    }

    fn launch(
        &self,
        program: &Program,
        kernel: &str,
        extent: Extent,
        values: &[Value<'_, TempPath>],
    ) -> Result<Duration, Error> {
        let Extent::Line(threads) = extent else {
            return Err(Error::Usage("the host has no work-groups".into()));
        };
        let mut words = vec![kernel.into(), threads.to_string().into()];
        words.extend(values.iter().map(|value| match value {
            Value::U32(number) => number.to_string().into(),
            Value::Buffer(path) => path.as_os_str().to_owned(),
        }));
        program.run(&words, &format!("run `{kernel}`"))
    }
}

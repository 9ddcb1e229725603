//! The host as a device. Each launch is a process, so a library that crashes, or that changes the
//! floating-point environment as it loads, cannot harm the caller.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::process::Command;
use std::time::Duration;

use tempfile::{NamedTempFile, TempDir, TempPath};

use crate::driver::{Driver, Extent, Value};
use crate::error::{During, Status};
use crate::{Api, Error, Info, Unit};

const PROGRAM: &str = "program";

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

/// Runs `command` and gives what it printed.
fn output(command: &mut Command, action: &str) -> Result<String, Error> {
    let output = command.output().during(action)?;
    let [text, log] = [output.stdout, output.stderr].map(|it| String::from_utf8_lossy(&it).into());
    if output.status.success() {
        return Ok(text);
    }
    Err(Error::Build { action: action.into(), status: output.status.to_string(), log })
}

impl Driver for Host {
    type Program = TempDir;
    type Buffer = TempPath;

    fn load(&self, units: &[Unit]) -> Result<TempDir, Error> {
        let folder = TempDir::new().during("make a temporary folder")?;
        let mut cc = Command::new("cc");
        cc.args(["-O1", "-rdynamic", "-o"]).arg(folder.path().join(PROGRAM));
        let main = Unit::HostC(include_str!("main.c").into());
        for (number, unit) in [&main].into_iter().chain(units).enumerate() {
            match unit {
                Unit::HostC(source) => {
                    let path = folder.path().join(format!("unit{number}.c"));
                    fs::write(&path, source).during("write a temporary file")?;
                    cc.arg(path)
                }
                // A library with a name of its own is looked for under that name.
                Unit::SharedObject(path) => cc
                    .arg(path)
                    .args(["-Xlinker", "-rpath", "-Xlinker"])
                    .arg(path.parent().unwrap_or(path)),
                _ => return Err(Error::Usage("the host takes only C and shared libraries".into())),
            };
        }
        output(cc.args(["-lm", "-ldl"]), "build the program with cc").map(|_| folder)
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
        program: &TempDir,
        kernel: &str,
        extent: Extent,
        values: &[Value<'_, TempPath>],
    ) -> Result<Duration, Error> {
        let Extent::Line(threads) = extent else {
            return Err(Error::Usage("the host has no work-groups".into()));
        };
        let mut command = Command::new(program.path().join(PROGRAM));
        command.args([kernel, &threads.to_string()]);
        for value in values {
            match value {
                Value::U32(number) => command.arg(number.to_string()),
                Value::Buffer(path) => command.arg(path),
            };
        }
        let action = format!("run `{kernel}`");
        let printed = output(&mut command, &action)?;
        let status = format!("it printed `{printed}`");
        printed.parse().map(Duration::from_nanos).map_err(|_| Error::Driver { action, status })
    }
}

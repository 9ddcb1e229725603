//! Finds and runs `ocloc` and `iga64`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use imf_runtime::{Error, Unit};
use tempfile::TempDir;

use crate::Gpu;

/// Intel's compiler and disassembler, for one GPU.
#[derive(Clone)]
pub(crate) struct Compiler {
    pub gpu: Gpu,
    ocloc: PathBuf,
    iga: PathBuf,
}

/// `PATH`, then the places of `scripts/install-tools`.
fn folders() -> Vec<PathBuf> {
    let program = env::current_exe().unwrap_or_default();
    let checkouts = program.ancestors().map(|folder| folder.join(".tools"));
    let tools = env::var_os("IMF_TOOLS").map(PathBuf::from).into_iter().chain(checkouts);
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(tools.map(|tools| tools.join("xe/bin")));
    folders.filter_map(|folder| std::path::absolute(folder).ok()).collect()
}

impl Compiler {
    /// The first `ocloc` that knows bmg, and the next `iga64`. Older ones write another format.
    pub fn find(gpu: Gpu) -> Result<Self, Error> {
        let missing = |what: String| {
            Error::Missing(format!(
                "xe:{gpu} needs Intel's current GPU compiler, but {what}; run scripts/install-tools, \
                 or put a current ocloc and iga64 on PATH"
            ))
        };
        let (folders, mut why) = (folders(), "there is no ocloc".to_owned());
        for (index, folder) in folders.iter().enumerate() {
            let ocloc = folder.join("ocloc");
            let Ok(answer) = Command::new(&ocloc).args(["ids", "bmg"]).output() else { continue };
            let mut igas = folders[index..].iter().chain(&folders).map(|it| it.join("iga64"));
            match igas.find(|iga| iga.is_file()) {
                _ if !answer.status.success() => why = format!("{} is too old", ocloc.display()),
                Some(iga) => return Ok(Self { gpu, ocloc, iga }),
                None => why = "there is no iga64".into(),
            }
        }
        Err(missing(why))
    }

    pub fn version(&self) -> Result<String, Error> {
        Ok(Folder::new()?.run("read the version", &self.ocloc, "--version")?.trim().into())
    }

    /// The ELF file of a program, built by the steps that an OpenCL driver takes.
    pub fn compile(&self, units: &[Unit]) -> Result<Vec<u8>, Error> {
        let (folder, gpu) = (Folder::new()?, self.gpu);
        let compile = |action: &str, output: &str, input: &str| {
            let line =
                format!("compile -q -device {gpu} -output_no_suffix -output {output} {input}");
            folder.run(action, &self.ocloc, &line)
        };
        if let [Unit::OpenClC(source)] = units {
            folder.write("source.cl", source.as_bytes())?;
            compile("build the source", "program", "-file source.cl -options -cl-std=CL1.2")?;
            return folder.read("program.bin");
        }
        let mut link = "link -out_format LLVM_BC -out linked.bc".to_owned();
        for (unit, number) in units.iter().zip(1..) {
            let name = format!("unit{number}");
            match unit {
                Unit::Spirv(bytes) => folder.write(&format!("{name}.spv"), bytes)?,
                Unit::OpenClC(source) => {
                    folder.write(&format!("{name}.cl"), source.as_bytes())?;
                    let input = format!("-spv_only -file {name}.cl -options -cl-std=CL3.0");
                    compile(&format!("compile unit {number}"), &name, &input)?;
                }
                _ => return Err(Error::Usage(format!("xe:{gpu} takes only SPIR-V and OpenCL C"))),
            }
            link += &format!(" -file {name}.spv");
        }
        if units.len() == 1 {
            compile("build the program", "program", "-spirv_input -file unit1.spv")?;
        } else {
            folder.run("link the program", &self.ocloc, &link)?;
            compile("build the program", "program", "-llvm_input -file linked.bc")?;
        }
        folder.read("program.bin")
    }

    pub fn disassemble(&self, code: &[u8]) -> Result<String, Error> {
        let (folder, platform) = (Folder::new()?, self.gpu.platform());
        folder.write("code", code)?;
        let line =
            format!("-d {platform} -Xprint-ldst -Xprint-hex-floats -Xno-print-bfnexprs code");
        folder.run("disassemble the kernel", &self.iga, &line)
    }
}

/// Where a tool runs.
struct Folder(TempDir);

fn failed(action: &str) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::Driver { action: action.into(), status: error.to_string() }
}

impl Folder {
    fn new() -> Result<Self, Error> {
        tempfile::tempdir().map(Self).map_err(failed("make a temporary folder"))
    }

    fn write(&self, file: &str, bytes: &[u8]) -> Result<(), Error> {
        fs::write(self.0.path().join(file), bytes).map_err(failed("write a temporary file"))
    }

    fn read(&self, file: &str) -> Result<Vec<u8>, Error> {
        fs::read(self.0.path().join(file)).map_err(failed("read the compiler's output"))
    }

    fn run(&self, action: &str, tool: &Path, line: &str) -> Result<String, Error> {
        let output = Command::new(tool).args(line.split(' ')).current_dir(&self.0).output();
        let output = output.map_err(failed(action))?;
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        if output.status.success() {
            return Ok(text);
        }
        let status = format!("{} ended with {}", tool.display(), output.status);
        let log = text + &String::from_utf8_lossy(&output.stderr);
        Err(Error::Build { action: action.into(), status, log })
    }
}

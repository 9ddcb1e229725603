//! Real Triton kernels, with the Python package of the wheel.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use imf_catalogue::{Accuracy, find, select};
use imf_conformance::inputs::Domain;
use imf_host_tests::oracle;
use imf_host_tests::tools::{run, tool};
use imf_needs::needs;
use imf_package::{Options, files};
use rayon::prelude::*;
use tempfile::TempDir;

use super::{ROWS, bytes, evaluated, is_same, words, write_library};

const SOURCES: &str = "../python";

/// A folder with the package, as the wheel lays it out, and an empty cache for Triton.
struct Site(TempDir);

impl Site {
    fn new() -> Self {
        let site = Self(TempDir::new().unwrap());
        run(Command::new("cp").arg("-r").arg(format!("{SOURCES}/imf_gpu")).arg(site.path()));
        write_library(&site.path().join("imf_gpu/dist"));
        site
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn script(&self, name: &str) -> Command {
        let mut command = python();
        command.env("PYTHONPATH", self.path()).env("TRITON_CACHE_DIR", self.path().join("cache"));
        command.env_remove("TRITON_LIBDEVICE_PATH").arg(format!("{SOURCES}/triton_checks/{name}"));
        command
    }
}

/// `scripts/with-tools` names one that has Triton.
fn python() -> Command {
    Command::new(env::var_os("IMF_PYTHON").unwrap_or("python3".into()))
}

#[needs("triton")]
#[test]
fn no_cache_serves_the_code_of_another_library() {
    let site = Site::new();
    run(&mut site.script("switching.py"));
}

/// The declaration is the one that Intel's Triton makes, and it links as this does.
#[needs("llvm-link-22")]
#[test]
fn an_assertion_on_intel_gpus_reaches_the_drivers_function() {
    let mut link = tool("llvm-link-22");
    let folder = TempDir::new().unwrap();
    let built = files(&select(&["fadd_rd"]).unwrap(), &Options::default());
    let bytes = |path| &built.iter().find(|file| file.path == Path::new(path)).unwrap().bytes[..];
    let library = [bytes("lib/imf-spir.ll"), bytes("lib/imf-spir-triton.ll")].concat();
    let text = "ptr addrspace(4)";
    let kernel = format!(
        "declare spir_func void @__assert_fail({text}, {text}, i32, {text})
         define spir_kernel void @kernel() {{
           call spir_func void @__assert_fail({text} null, {text} null, i32 7, {text} null)
           ret void
         }}"
    );
    fs::write(folder.path().join("imf.ll"), library).unwrap();
    fs::write(folder.path().join("kernel.ll"), kernel).unwrap();
    let linked =
        run(link.current_dir(&folder).args(["-S", "--only-needed", "kernel.ll", "imf.ll"]));
    let imports = linked.lines().filter(|line| line.starts_with("declare"));
    let imports =
        Vec::from_iter(imports.filter_map(|line| line.split('@').nth(1)?.split('(').next()));
    assert_eq!(imports, ["_Z13get_global_idj", "_Z12get_local_idj", "__devicelib_assert_fail"]);
}

#[needs("triton")]
#[test]
fn every_symbol_compiles_inline_and_keeps_subnormals() {
    let site = Site::new();
    assert_eq!(run(site.script("symbols.py").arg("list")).lines().count(), 313);
    run(site.script("symbols.py").arg("compile").arg(site.path()));
    let files = (0..).map_while(|i| fs::read_to_string(site.path().join(format!("{i}.ptx"))).ok());
    let ptx: String = files.collect();
    assert!(ptx.contains("add.rm.f32") && ptx.contains("fma.rz.f64"));
    // A seed may be flushed: no result depends on it.
    let is_wrong = |word: &&str| {
        matches!(*word, "call" | "call.uni") || (word.contains(".ftz") && !word.contains(".approx"))
    };
    assert_eq!(ptx.split_whitespace().find(is_wrong), None);
}

#[needs("triton", "torch", "nvidia-gpu")]
#[test]
fn every_symbol_gives_the_evaluators_bits_on_a_gpu() {
    let site = Site::new();
    let symbols = run(site.script("symbols.py").arg("list"));
    let file = |symbol: &str, end: &str| site.path().join(format!("{symbol}.{end}"));
    let prepare = |symbol| {
        let definition = find(symbol).unwrap().0;
        let inputs = Domain::of(definition).sample(ROWS);
        fs::write(file(symbol, "in"), bytes(&inputs.columns.concat())).unwrap();
        (symbol, definition, inputs)
    };
    let calls: Vec<_> = symbols.par_lines().map(prepare).collect();
    run(site.script("symbols.py").arg("run").arg(site.path()));

    let wrong = calls.par_iter().filter_map(|(symbol, definition, inputs)| {
        let (found, name) =
            (words(&fs::read(file(symbol, "out")).unwrap()), &definition.symbol.name);
        let (expected, oracle) = (evaluated(definition, inputs), oracle(name).unwrap());
        let kind = definition.symbol.signature.results()[0];
        let is_right = |&row: &usize| match definition.accuracy {
            Accuracy::Fast(_) => oracle.judge(&inputs.row(row), &[found[row]]).is_ok(),
            Accuracy::MovesBits => found[row] == expected[row],
            _ => is_same(kind, found[row], expected[row]),
        };
        let row = (0..ROWS).find(|row| !is_right(row))?;
        Some(format!(
            "{symbol}{:x?} gave {:x}, not {:x}",
            inputs.row(row),
            found[row],
            expected[row]
        ))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
    println!("{} symbols matched on {ROWS} inputs each", calls.len());
}

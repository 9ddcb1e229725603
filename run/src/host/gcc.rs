//! GCC's compilers proper, with IEEE arithmetic and every math call left as a call.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs};

use memchr::memmem;

use super::{COMPILED, functions};
use crate::fast_math::{self, NO_FUSING};

pub(super) const NAMES: &[&str] = &["cc1", "cc1plus"];

/// Compiles with no math built-in, so that none is folded, vectorised or merged with another.
///
/// GCC alone accepts `constexpr double pi = std::acos(-1)`, and only with the built-in. A file that
/// fails is therefore compiled again with them. `-frounding-math` then stops the folding wherever
/// the language needs no constant.
pub(super) fn compile(real: &Path, arguments: &[OsString]) -> io::Result<ExitStatus> {
    let has = |wanted: &str| arguments.iter().any(|it| it == wanted);
    let command = |skipped: &str| {
        let strict = arguments.iter().filter(|it| *it != skipped).map(|argument| {
            argument.to_str().map_or(argument.as_os_str(), |it| fast_math::strict(it).as_ref())
        });
        let mut command = Command::new(real);
        command.args(strict).arg(NO_FUSING).stdin(Stdio::inherit());
        command
    };
    let is_cxx = real.ends_with("cc1plus");
    if has("-E") {
        // nvcc has GCC preprocess device code too. The host's part comes back to be compiled.
        let is_host_cxx = is_cxx && !has("__CUDACC__");
        return command("").args(is_host_cxx.then(builtins_as_calls).unwrap_or_default()).status();
    }

    // In C, an undeclared `sin` would return an int without its built-in, and -w would hide that.
    let mut first = command(if is_cxx { "" } else { "-w" });
    first.args(functions::names().map(|name| format!("-fno-builtin-{name}")));
    match is_cxx {
        true => first.args(builtins_as_calls()),
        false => first.arg("-Werror=implicit-function-declaration"),
    };
    if wants_colour(arguments) {
        first.arg("-fdiagnostics-color=always");
    }
    let mut second = command("");
    second.arg("-frounding-math");
    let first = (!reads_a_stream(arguments)).then(|| first.output()).transpose()?;
    let outcome = match first.filter(|outcome| outcome.status.success()) {
        Some(outcome) => outcome,
        None => second.stderr(Stdio::inherit()).output()?,
    };
    if !has("-w") {
        io::stderr().write_all(&outcome.stderr)?;
    }
    io::stdout().write_all(&outcome.stdout)?;
    match after("-o", arguments).last() {
        Some(output) if output == "-" => sign(&outcome.stdout, io::stdout())?,
        Some(output) if Path::new(output).is_file() => {
            sign(&fs::read(output)?, fs::File::options().append(true).open(output)?)?;
        }
        _ => {}
    }
    io::stdout().flush().map(|()| outcome.status)
}

/// `<cmath>` calls `__builtin_sinf`, which no option switches off. It does so in `constexpr`
/// functions, where GCC takes a plain call only beside a constant that it cannot rule out.
fn builtins_as_calls() -> Vec<String> {
    let always = "__builtin_is_constant_evaluated() == __builtin_is_constant_evaluated()";
    let symbols = functions::all().filter(|symbol| symbol.elsewhere.is_in_cmath);
    let names = symbols.filter_map(|symbol| symbol.elsewhere.c.as_ref());
    let macros =
        names.map(|it| format!("-D__builtin_{it}(...)=({always} ? ::{it}(__VA_ARGS__) : 0)"));
    macros.chain(["-Wno-variadic-macros".into()]).collect()
}

/// Adds imf's name where GCC has written its own.
fn sign(assembly: &[u8], mut output: impl Write) -> io::Result<()> {
    match memmem::rfind(assembly, b"\t.ident\t") {
        Some(_) => writeln!(output, "\t.ident\t\"{COMPILED}\""),
        None => Ok(()),
    }
}

fn after<'a>(option: &'a str, arguments: &'a [OsString]) -> impl Iterator<Item = &'a OsStr> {
    arguments.windows(2).filter(move |pair| pair[0] == option).map(|pair| pair[1].as_os_str())
}

/// Such a source can be read only once.
fn reads_a_stream(arguments: &[OsString]) -> bool {
    arguments.windows(2).any(|pair| {
        let is_device = ["/dev", "/proc"].iter().any(|it| Path::new(&pair[1]).starts_with(it));
        let names_output = ["-o", "-dumpbase", "-dumpdir", "-MF"].iter().any(|it| pair[0] == *it);
        (pair[1] == "-" || is_device) && !names_output
    })
}

/// GCC's own rule, which it cannot apply to messages that are held back.
fn wants_colour(arguments: &[OsString]) -> bool {
    let chooses = |it: &OsString| it.to_string_lossy().contains("diagnostics-color");
    io::stderr().is_terminal()
        && env::var_os("TERM").is_some_and(|terminal| terminal != "dumb")
        && !arguments.iter().any(chooses)
}

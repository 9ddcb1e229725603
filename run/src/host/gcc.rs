//! GCC's compilers proper, with IEEE arithmetic and every math call left as a call.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Seek, Write};
use std::os::unix::fs::FileTypeExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Output, Stdio};
use std::{env, fs};

use memchr::memmem;

use super::{COMPILED, functions};
use crate::fast_math::{self, NO_FUSING};

pub(super) const NAMES: &[&str] = &["cc1", "cc1plus"];

/// Compiles with no math built-in, so that none is folded, vectorised or merged with another.
///
/// GCC alone accepts `constexpr double pi = std::acos(-1)`, and only with the built-in. A file that
/// fails is therefore compiled again with them: first under `-frounding-math`, which folds only where
/// C++ needs a constant, and then without, as such an initialiser in C needs.
pub(super) fn compile(real: &Path, arguments: &[OsString]) -> io::Result<ExitStatus> {
    let has = |wanted: &str| arguments.iter().any(|it| it == wanted);
    let command = |skipped: &str| {
        let strict = arguments.iter().filter(|it| *it != skipped).map(|argument| {
            argument.to_str().map_or(argument.as_os_str(), |it| fast_math::strict(it).as_ref())
        });
        let mut command = Command::new(real);
        command.args(strict).arg(NO_FUSING);
        command.args(wants_colour(arguments).then_some("-fdiagnostics-color=always"));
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
    let (mut second, mut last) = (command(""), command(""));
    second.arg("-frounding-math");
    last.stderr(Stdio::inherit());
    let outcome = first_success([first, second, last], arguments)?;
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

/// Every attempt gets the same standard input. Another pipe can be read only once, by the last.
fn first_success(attempts: [Command; 3], arguments: &[OsString]) -> io::Result<Output> {
    let names_output =
        |it: &OsStr| ["-o", "-dumpbase", "-dumpdir", "-MF"].iter().any(|one| it == *one);
    let inputs =
        || arguments.windows(2).filter(|it| !names_output(&it[0])).map(|it| Path::new(&it[1]));
    let is_stdin = |it: &Path| it == Path::new("-") || it == Path::new("/dev/stdin");
    let is_pipe = |it: &Path| it.metadata().is_ok_and(|it| it.file_type().is_fifo());
    let copy = inputs().any(is_stdin).then(tempfile::tempfile).transpose()?;
    if let Some(mut copy) = copy.as_ref() {
        io::copy(&mut io::stdin(), &mut copy)?;
    }
    let run = |mut attempt: Command| match copy.as_ref() {
        Some(mut copy) => copy.rewind().and_then(|()| attempt.stdin(copy.try_clone()?).output()),
        None => attempt.stdin(Stdio::inherit()).output(),
    };
    let [earlier @ .., last] = attempts;
    if !inputs().any(|it| !is_stdin(it) && is_pipe(it)) {
        for attempt in earlier {
            match run(attempt)? {
                outcome if outcome.status.success() => return Ok(outcome),
                _ => {}
            }
        }
    }
    run(last)
}

/// GCC's own rule, which it cannot apply to messages that are held back.
fn wants_colour(arguments: &[OsString]) -> bool {
    let chooses = |it: &OsString| it.to_string_lossy().contains("diagnostics-color");
    io::stderr().is_terminal()
        && env::var_os("TERM").is_some_and(|terminal| terminal != "dumb")
        && !arguments.iter().any(chooses)
}

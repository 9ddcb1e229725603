//! GCC's compilers proper, with IEEE arithmetic and every math call left as a call.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Seek, Write};
use std::os::unix::fs::FileTypeExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Output, Stdio};
use std::{env, fs};

use memchr::memmem;

use super::functions::{self, REMQUO};
use super::{COMPILED, folding};
use crate::fast_math::{self, NO_FUSING};

pub(super) const NAMES: &[&str] = &["cc1", "cc1plus", "f951"];

/// Which built-ins an attempt leaves to GCC, by their names.
type BuiltIns = fn(&str) -> bool;

/// Without its built-in, a call is neither folded, vectorised nor rewritten. But GCC alone accepts
/// `constexpr double pi = std::acos(-1)`, and only with the built-in, so a file that fails gets
/// more of them. Those come last whose calls it rewrites, as `pow(x, -1)` to a quotient.
const ATTEMPTS: [BuiltIns; 3] = [
    |_| false,
    |name| !["remquo", "fmax", "fmin", "pow"].iter().any(|it| name.starts_with(it)),
    |name| !name.starts_with("remquo"),
];

/// Compiles with IEEE arithmetic and imf's math. `folding` is the library that folds calls.
pub(super) fn compile(
    real: &Path,
    arguments: &[OsString],
    folding: &Path,
) -> io::Result<ExitStatus> {
    let has = |wanted: &str| arguments.iter().any(|it| it == wanted);
    let command = |skipped: &str| {
        let strict = arguments.iter().filter(|it| *it != skipped).map(|argument| {
            argument.to_str().map_or(argument.as_os_str(), |it| fast_math::strict(it).as_ref())
        });
        let mut command = Command::new(real);
        // The second outweighs the `-Ofast` of a `#pragma GCC optimize`.
        command.args(strict).args([NO_FUSING, "-fno-fast-math"]);
        command.args(wants_colour(arguments).then_some("-fdiagnostics-color=always"));
        command
    };
    let (is_c, is_cxx) = (real.ends_with("cc1"), real.ends_with("cc1plus"));
    if has("-E") {
        // nvcc has GCC preprocess device code too. The host's part comes back to be compiled.
        let macros = (is_cxx && !has("__CUDACC__")).then(|| builtins_as_calls(ATTEMPTS[0]));
        return command("").args(macros.unwrap_or_default()).status();
    }

    let attempt = |(index, is_left): (usize, BuiltIns)| {
        // In C, an undeclared `sin` would return an int without its built-in, and -w would hide that.
        let needs_declarations = is_c && index + 1 < ATTEMPTS.len();
        let mut command = command(if needs_declarations { "-w" } else { "" });
        command.args(needs_declarations.then_some("-Werror=implicit-function-declaration"));
        let calls = functions::names().filter(|name| (is_c || is_cxx) && !is_left(name));
        command.args(calls.map(|name| format!("-fno-builtin-{name}")));
        command.args(if is_cxx { builtins_as_calls(is_left) } else { Vec::new() });
        if index > 0 {
            // The link would fold without that library.
            command.arg("-fno-lto").env("LD_PRELOAD", folding);
            // A precompiled header has the first attempt's macros.
            command.args(is_cxx.then_some("-Wno-invalid-pch"));
        }
        (index, command)
    };
    // Fortran has no option against its built-ins.
    let first = if is_c || is_cxx { 0 } else { ATTEMPTS.len() - 1 };
    let attempts = ATTEMPTS.into_iter().enumerate().skip(first).map(attempt);
    let (index, outcome) = first_success(attempts, arguments)?;
    if !has("-w") || index + 1 == ATTEMPTS.len() {
        io::stderr().write_all(&outcome.stderr)?;
    }
    io::stdout().write_all(&outcome.stdout)?;
    match after("-o", arguments).last() {
        _ if !outcome.status.success() => {}
        _ if index > 0 && !folding::reaches(real) => {
            writeln!(
                io::stderr(),
                "imf: warning: {} folds calls with its own math",
                real.display()
            )?;
        }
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
fn builtins_as_calls(is_left: BuiltIns) -> Vec<String> {
    let always = "__builtin_is_constant_evaluated() + 1";
    let symbols = functions::all().filter(|it| it.elsewhere.is_in_cmath || it.stem == REMQUO);
    let names = symbols.filter_map(functions::c_name).filter(|name| !is_left(name));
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
fn first_success(
    mut attempts: impl DoubleEndedIterator<Item = (usize, Command)>,
    arguments: &[OsString],
) -> io::Result<(usize, Output)> {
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
    let (last, command) = attempts.next_back().expect("there is an attempt");
    if !inputs().any(|it| !is_stdin(it) && is_pipe(it)) {
        for (index, attempt) in attempts {
            match run(attempt)? {
                outcome if outcome.status.success() => return Ok((index, outcome)),
                _ => {}
            }
        }
    }
    Ok((last, run(command)?))
}

/// GCC's own rule, which it cannot apply to messages that are held back.
fn wants_colour(arguments: &[OsString]) -> bool {
    let chooses = |it: &OsString| it.to_string_lossy().contains("diagnostics-color");
    io::stderr().is_terminal()
        && env::var_os("TERM").is_some_and(|terminal| terminal != "dumb")
        && !arguments.iter().any(chooses)
}

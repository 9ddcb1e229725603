//! The `imf` program. It parses and prints; the other crates do the work.

mod commands;
mod destination;
mod device;
mod output;
mod progress;
mod record_file;
mod records;
mod status;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use commands::{
    audit, bench, build, check, compare, contexts, devices, diff, env, eval, list, merge, run, show,
};
use output::{Output, note};
use status::{Status, Stop};

const AFTER_HELP: &str = "\
Exit status: 0 success; 1 results differ; 2 wrong usage or input;
3 a device failed, one that was asked for by name is missing, or nothing could run.";

/// GPU math functions with the same bits on every device.
#[derive(Parser)]
#[command(name = "imf", bin_name = "imf", version = version(), after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Env(env::Env),
    Build(build::Build),
    List(list::List),
    Show(show::Show),
    Devices(devices::Devices),
    Eval(eval::Eval),
    Check(check::Check),
    Contexts(contexts::Contexts),
    Compare(compare::Compare),
    Merge(merge::Merge),
    Bench(bench::Bench),
    Audit(audit::Audit),
    Diff(diff::Diff),
    /// Hold one device for another command, which starts this
    #[command(name = imf_worker::COMMAND, hide = true)]
    Worker,
}

fn version() -> String {
    format!("{} (numerics version {})", env!("CARGO_PKG_VERSION"), imf_catalogue::NUMERICS_VERSION)
}

fn run(command: Command, out: &mut Output) -> Result<Status, Stop> {
    let status = match command {
        Command::Run(run) => run.run(),
        Command::Env(env) => env.run(out),
        Command::Build(build) => build.run(out),
        Command::List(list) => list.run(out),
        Command::Show(show) => show.run(out),
        Command::Devices(devices) => devices.run(out),
        Command::Eval(eval) => eval.run(out),
        Command::Check(check) => check.run(out),
        Command::Contexts(contexts) => contexts.run(out),
        Command::Compare(compare) => compare.run(out),
        Command::Merge(merge) => merge.run(out),
        Command::Bench(bench) => bench.run(out),
        Command::Audit(audit) => audit.run(out),
        Command::Diff(diff) => diff.run(out),
        Command::Worker => imf_worker::serve(devices::summary).map(|()| Status::Success),
    };
    out.flush()?;
    status
}

fn main() -> ExitCode {
    let words = Vec::from_iter(std::env::args_os());
    if let [_, command, script, arguments @ ..] = &*words
        && command == imf_run::STAND_IN
    {
        return run::stand_in(script.as_ref(), arguments).into();
    }
    let arguments = Arguments::parse_from(eval::shield_negatives(words));
    let status = run(arguments.command, &mut Output::new()).unwrap_or_else(|stop| {
        note(format_args!("error: {stop}"));
        Status::Usage
    });
    ExitCode::from(status as u8)
}

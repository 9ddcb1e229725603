//! `imf eval`.

mod printer;
mod run;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use imf_cases::{Case, ClassJudge, Judgement, ReadError, Source};
use imf_worker::Answer;
use printer::{Format, Printer, Row};
use run::Run;

use crate::device::{self, Choice, Patience};
use crate::output::{Output, note};
use crate::progress::Occasional;
use crate::status::{Status, Stop};

/// Make one call, or the calls of a case file
#[derive(clap::Args)]
#[command(override_usage = "imf eval [OPTIONS] <SYMBOL> [ARG]...\n       \
                            imf eval [OPTIONS] --file <CASES>")]
pub struct Eval {
    /// Any exported name; __imf_ may be left off
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    symbol: Option<String>,
    /// Bits (0x3f800000), a decimal, a hexadecimal float (0x1.8p3), inf or nan
    #[arg(value_name = "ARG")]
    arguments: Vec<String>,
    /// One call a line: symbol, arguments, then optionally the expected results. Or a NumPy
    /// array, with --only. - is stdin
    #[arg(long, value_name = "CASES")]
    file: Option<PathBuf>,
    /// The function whose inputs a NumPy array holds
    #[arg(long, value_name = "SYMBOL", conflicts_with = "symbol")]
    only: Option<String>,
    /// host, cuda[:N], opencl[:N], xe:bmg, xe:pvc, xe:dg2, gpu or all; several with commas. Also
    /// DEVICE/vendor
    #[arg(long, value_name = "DEVICE", value_delimiter = ',', default_value = "host")]
    on: Vec<Choice>,
    /// How many steps a float may be from the expected one
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "symbol")]
    ulp: u64,
    /// Judge each row by its function's accuracy class; the expected results are correctly rounded
    #[arg(long, conflicts_with_all = ["symbol", "ulp"])]
    class: bool,
    /// How to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    patience: Patience,
}

/// Puts a space before each negative value of `imf eval`, or clap would take `-inf` for options.
/// Its own remedy, `allow_hyphen_values`, would take the options that follow for values.
pub fn shield_negatives(mut words: Vec<OsString>) -> Vec<OsString> {
    if words.get(1).is_some_and(|command| command == "eval") {
        for index in 2..words.len() {
            let word = words[index].to_string_lossy();
            let is_option = word.starts_with("--") || word == "-h";
            if word.starts_with('-') && !is_option && words[index - 1] != "--file" {
                words[index] = format!(" {word}").into();
            }
        }
    }
    words
}

impl Eval {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let several = !matches!(self.on[..], [Choice::Named(_)]);
        if several && self.format == Format::Bits {
            return Err("--format bits prints one line a case, so --on takes one device".into());
        }
        let mut reader = self.file.as_deref().map(|path| self.open(path)).transpose()?;
        let mut batch = match &mut reader {
            Some(reader) => next_batch(reader)?,
            None => vec![self.call()?],
        };
        if batch.is_empty() {
            return Err("the file holds no cases".into());
        }

        let mut runs: Vec<Run> =
            device::wanted(&self.on, self.patience).into_iter().map(Run::new).collect();
        let mut printer = Printer::new(self.format, reader.is_some(), several);
        let (progress, mut compares) = (Occasional::new(), false);
        let judges = self.class || self.ulp > 0;
        let mut classes = self.class.then(ClassJudge::default);
        while let Some(last) = batch.last() {
            self.run_batch(&batch, &mut runs, &mut classes, &mut printer, out)?;
            progress.note(format_args!("eval: at line {}", last.line));
            // With no reader, only a comparison is worth finishing: it decides the status.
            compares |= batch.iter().any(|case| !case.expected.is_empty());
            if out.is_closed() && !compares && !judges || runs.iter().all(Run::is_lost) {
                break;
            }
            batch = reader.as_mut().map(next_batch).transpose()?.unwrap_or_default();
        }
        printer.finish(out)?;
        if judges && !compares && batch.is_empty() {
            return Err("--class and --ulp judge expected results, and the file has none".into());
        }
        Ok(runs.iter().map(Run::conclude).fold(Status::Success, Status::max))
    }

    fn open(&self, path: &Path) -> Result<Source, Stop> {
        match Source::open(path, self.only.as_deref())? {
            Source::Text(_) if self.only.is_some() => {
                let rule = "--only is for a NumPy array; a case file names its own functions";
                Err(format!("{} is not what numpy.save writes. {rule}", path.display()).into())
            }
            source => Ok(source),
        }
    }

    fn call(&self) -> Result<Case, String> {
        let arguments: Vec<&str> = self.arguments.iter().map(|word| word.trim()).collect();
        Case::call(self.symbol.as_deref().unwrap_or_default().trim(), &arguments)
    }

    fn run_batch(
        &self,
        batch: &[Case],
        runs: &mut [Run],
        classes: &mut Option<ClassJudge>,
        printer: &mut Printer,
        out: &mut Output,
    ) -> io::Result<()> {
        let answers: Vec<Vec<Answer>> = runs.iter_mut().map(|run| run.evaluate(batch)).collect();
        for (index, case) in batch.iter().enumerate() {
            for (run, answers) in runs.iter_mut().zip(&answers) {
                let Some(answer) = answers.get(index) else { continue };
                let judgement = answer.as_ref().ok().and_then(|found| match classes {
                    Some(classes) => classes.judge(
                        case,
                        found,
                        run.device.side.as_ref().ok()?.device.approximations(),
                    ),
                    None => case.admits(found, self.ulp).map(Judgement::Matches),
                });
                run.tally.count(answer, judgement);
                printer.print(&Row { case, device: &run.device.label, answer, judgement }, out)?;
            }
        }
        out.flush()
    }
}

fn next_batch(source: &mut Source) -> Result<Vec<Case>, ReadError> {
    let batch = source.batch();
    source.notes().into_iter().for_each(note);
    batch
}

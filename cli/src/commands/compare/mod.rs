//! `imf compare`.

mod own_inputs;
mod sides;
mod suite_inputs;
mod summary;
mod text;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use imf_catalogue::{Accuracy, Definition};
use imf_compare::{Detail, Finding, page};
use sides::{Argument, Sides};
use summary::Comparison;

use crate::destination::{Destination, Outputs};
use crate::device::Patience;
use crate::output::{Output, note};
use crate::record_file::RecordFile;
use crate::records::plain;
use crate::status::{Status, Stop};

/// Find where results differ between devices, vendors' libraries and records
#[derive(clap::Args)]
pub struct Compare {
    /// A record or its shards, a device, DEVICE/vendor for the vendor's own library, or all
    #[arg(value_name = "SIDE", required = true)]
    sides: Vec<PathBuf>,
    /// A symbol, a family or a glob; repeatable, or several with commas [default: every function]
    #[arg(long, value_name = "PATTERN", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out the fast functions, which imf lets differ between devices
    #[arg(long)]
    no_fast: bool,
    /// Your own inputs: a case file, or a NumPy array with --only SYMBOL; - is stdin
    #[arg(long, value_name = "CASES")]
    file: Option<PathBuf>,
    /// Also write the devices' results on --file to FILE, to compare on another machine
    #[arg(long, value_name = "FILE", requires = "file")]
    record: Option<PathBuf>,
    /// The most examples of each kind of difference in a function
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(..=1000))]
    examples: u16,
    /// Also write a self-contained page, with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// How to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Let --html and --record replace a file of another kind, or a record of other devices
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Examples, a table of functions, and the verdict
    Text,
    /// One object
    Json,
}

/// The functions that the options choose.
struct Filter {
    chosen: Vec<&'static Definition>,
    /// Whether functions that only a later imf has are wanted too.
    takes_unknown: bool,
}

impl Filter {
    fn takes(&self, definition: &Definition) -> bool {
        self.chosen.iter().any(|chosen| std::ptr::eq(chosen.symbol, definition.symbol))
    }
}

impl Compare {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let filter = self.filter()?;
        let arguments = self.sides.iter().map(|word| Argument::parse(word));
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
        let inputs = arguments.iter().filter_map(Argument::path).chain(self.file.as_deref());
        let outputs = &mut Outputs::new(inputs, self.force);
        let page = self.html.as_ref().map(|path| page_file(outputs, path)).transpose()?;
        let record = self.record.as_ref().map(|path| RecordFile::new(outputs, path)).transpose()?;
        let detail = Detail { examples: self.examples.into(), plots: page.is_some() };

        let mut sides =
            Sides::new(&arguments, self.file.is_some(), record.is_some(), self.patience)?;
        if let Some(record) = &record {
            let workers = sides.members.iter().filter_map(|member| member.live.as_ref());
            record.admits(|| workers.map(|(_, worker)| worker.origin.clone()).collect())?;
        }
        let findings = match &self.file {
            Some(_) if sides.members.len() < 2 && record.is_none() => Vec::new(),
            Some(path) => {
                let source = own_inputs::open(path, &self.only)?;
                own_inputs::compare(source, &mut sides, &filter, detail, record.as_ref())?
            }
            None => suite_inputs::compare(&mut sides, &filter, detail)?,
        };
        if record.is_some() && sides.members.len() < 2 {
            return Ok(sides.status);
        }

        let mut comparison = Comparison::new(sides, findings);
        if let Some(page) = &page {
            page.replace(&page::render(&comparison)?)?;
            note(format_args!("the page is in {page}"));
        }
        comparison.functions.iter_mut().for_each(Finding::drop_plot);
        match self.format {
            Format::Text => text::print(&comparison, out)?,
            Format::Json => writeln!(out, "{}", serde_json::to_string_pretty(&comparison)?)?,
        }
        out.flush()?;
        comparison.errors.iter().for_each(|error| note(format_args!("error: {}", plain(error))));
        Ok(comparison.status)
    }

    fn filter(&self) -> Result<Filter, Stop> {
        let mut chosen = super::Selection { patterns: self.only.clone() }.definitions()?;
        chosen.retain(|it| !(self.no_fast && matches!(it.accuracy, Accuracy::Fast(_))));
        if chosen.is_empty() {
            return Err("--no-fast leaves none of the functions of --only".into());
        }
        Ok(Filter { chosen, takes_unknown: self.only.is_empty() })
    }
}

/// The file of `--html`. It replaces only an earlier page, which its title tells.
fn page_file(outputs: &mut Outputs, path: &Path) -> Result<Destination, String> {
    let destination = outputs.claim(path)?;
    destination.earlier(|file| {
        let mut head = Vec::new();
        file.take(1 << 10).read_to_end(&mut head).map_err(|error| error.to_string())?;
        let is_page = String::from_utf8_lossy(&head).contains("<title>imf compare</title>");
        is_page.then_some(()).ok_or_else(|| "it is not a page of `imf compare`".into())
    })?;
    Ok(destination)
}

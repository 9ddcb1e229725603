//! `imf list`.

use std::io::Write;

use imf_abi::Export;
use imf_catalogue::Row;

use super::Selection;
use crate::output::Output;
use crate::status::{Status, Stop};

/// List symbols with their signature and accuracy
#[derive(clap::Args)]
pub struct List {
    #[command(flatten)]
    selection: Selection,
    /// How to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A line for each function
    Text,
    /// A header, then a row for each exported name
    Tsv,
    /// An array with an object for each exported name
    Json,
}

const COLUMNS: [&str; 7] =
    ["symbol", "primary", "family", "signature", "accuracy", "detail", "summary"];

fn cells(row: Row, export: Export) -> [String; COLUMNS.len()] {
    let (family, summary) = (row.family().into(), row.summary().into());
    [export.name, row.primary_name(), family, row.signature(), row.class(), row.detail(), summary]
}

impl List {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let of_exports = |row: Row| row.all_exports().into_iter().map(move |it| cells(row, it));
        let rows = self.selection.rows()?.into_iter().flat_map(of_exports);
        match self.format {
            Format::Text => {
                let primaries = rows.filter(|[symbol, primary, ..]| symbol == primary);
                let lines =
                    primaries.map(|[symbol, _, family, signature, accuracy, _, summary]| {
                        [symbol, signature, accuracy, family, summary]
                    });
                out.table(&Vec::from_iter(lines))?;
            }
            Format::Tsv => {
                for row in [COLUMNS.map(String::from)].into_iter().chain(rows) {
                    writeln!(out, "{}", row.join("\t"))?;
                }
            }
            Format::Json => {
                let object = |row| serde_json::Value::from_iter(COLUMNS.into_iter().zip(row));
                writeln!(out, "{:#}", serde_json::Value::from_iter(rows.map(object)))?;
            }
        }
        Ok(Status::Success)
    }
}

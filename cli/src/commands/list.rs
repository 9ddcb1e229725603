//! `imf list`.

use std::io::Write;

use imf_abi::Export;
use imf_gpu::catalogue::Definition;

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

fn row(definition: &Definition, export: Export) -> [String; COLUMNS.len()] {
    let Definition { symbol, accuracy, summary, .. } = definition;
    [
        export.name,
        symbol.primary_name(),
        symbol.family.into(),
        symbol.signature.to_string(),
        accuracy.to_string(),
        accuracy.detail().unwrap_or_default(),
        summary.clone(),
    ]
}

impl List {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let chosen = self.selection.of_both_catalogues()?;
        let rows = chosen.math.into_iter().flat_map(|definition| {
            definition.symbol.all_exports().into_iter().map(move |export| row(definition, export))
        });
        let rows = rows.chain(chosen.sync.into_iter().flat_map(super::sync::rows));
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

//! `imf diff`.

use std::io::{self, Write};
use std::path::PathBuf;

use imf_cases::diff::{self, Counts, Input, Pair, ValueType};
use serde_json::{Value, json};

use crate::output::{Output, join};
use crate::status::{Status, Stop};

/// Compare two programs' outputs, as .npy or raw binary
#[derive(clap::Args)]
pub struct Diff {
    /// A file or a pipe; - for standard input
    a: PathBuf,
    /// The other
    b: PathBuf,
    /// What raw files hold: f16, bf16, f32, f64, c64, c128, i8 to i64, u8 to u64, or bool [default: compare their bytes]
    #[arg(long = "type", value_name = "TYPE")]
    value_type: Option<ValueType>,
    /// Pass floats that are at most N steps apart
    #[arg(long, value_name = "N", default_value_t = 0)]
    ulp: u64,
    /// How to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The count, the first and the worst, and a histogram
    Text,
    /// The same as an object
    Json,
}

impl Diff {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        if [&self.a, &self.b] == [&PathBuf::from("-"); 2] {
            return Err("standard input can be only one of the two files".into());
        }
        let inputs = [Input::open(&self.a)?, Input::open(&self.b)?];
        let found = diff::diff(inputs, self.value_type, self.ulp)?;
        match self.format {
            Format::Text => self.print(out, &found)?,
            Format::Json => writeln!(out, "{:#}", self.json(&found))?,
        }
        Ok(if found.counts.beyond == 0 { Status::Success } else { Status::Differs })
    }

    fn print(&self, out: &mut Output, found: &diff::Diff) -> io::Result<()> {
        let diff::Diff { value_type, shape, counts, first, worst } = found;
        writeln!(out, "{}", self.verdict(found))?;
        let Some(value_type) = value_type else {
            return first.iter().try_for_each(|first| {
                let advice = "Give --type to compare values; NaNs may differ in their bytes alone.";
                writeln!(out, "The first is at offset {}. {advice}", first.index[0])
            });
        };
        let unit = if value_type.is_float() { " ULP" } else { "" };
        let example = |name: &str, pair: &Pair| {
            let [a, b] = pair.values.each_ref().map(|[value, bits]| format!("{value} ({bits})"));
            let distance = pair.distance.map_or("a NaN".into(), |it| format!("{it}{unit} apart"));
            [name.into(), format!("[{}]", join(&pair.index, ", ")), a, b, distance]
        };
        if let (Some(first), Some(worst)) = (first, worst) {
            let [a, b] = [&self.a, &self.b].map(|path| path.display().to_string());
            let heading =
                [String::new(), format!("in [{}]", join(shape, ", ")), a, b, String::new()];
            writeln!(out)?;
            out.table(&[heading, example("first", first), example("worst", worst)])?;
            writeln!(out)?;
            out.table(&self.histogram(counts, unit))?;
        }
        match counts.nan_in_both {
            0 => Ok(()),
            count => writeln!(out, "NaN in both, and so equal: {count}."),
        }
    }

    fn verdict(&self, diff::Diff { value_type, counts, .. }: &diff::Diff) -> String {
        let Counts { values, differing, beyond, .. } = *counts;
        let Some(value_type) = value_type else {
            return match differing {
                0 => format!("No value differs: all {values} bytes are equal."),
                _ => format!("{differing} of {values} bytes differ."),
            };
        };
        let share = match 100.0 * differing as f64 / values as f64 {
            0.0 => return format!("No value differs, of {values} {value_type}."),
            ..0.01 => "under 0.01%".into(),
            percent => format!("{percent:.2}%"),
        };
        let tolerance = match (self.ulp, beyond) {
            (ulp, _) if ulp == 0 || !value_type.is_float() => String::new(),
            (ulp, 0) => format!(", none by more than {ulp} ULP"),
            (ulp, _) => format!(", {beyond} by more than {ulp} ULP"),
        };
        format!("{differing} of {values} {value_type} values differ ({share}){tolerance}.")
    }

    fn histogram(&self, counts: &Counts, unit: &str) -> Vec<[String; 3]> {
        let title = |least, most| match least == most {
            true => format!("{most}{unit}"),
            false => format!("{least} to {most}{unit}"),
        };
        let nan = |path: &PathBuf| format!("NaN only in {}", path.display());
        let rows = [("sign of zero".into(), counts.zero_signs)]
            .into_iter()
            .chain(distances(counts).map(|(least, most, count)| (title(least, most), count)))
            .chain([nan(&self.a), nan(&self.b)].into_iter().zip(counts.nan_in_one));
        let bar = |count: u64| {
            "#".repeat((40.0 * count as f64 / counts.differing as f64).ceil() as usize)
        };
        let row = |(title, count)| [title, format!("{count}"), bar(count)];
        rows.filter(|&(_, count)| count > 0).map(row).collect()
    }

    fn json(&self, diff::Diff { value_type, shape, counts, first, worst }: &diff::Diff) -> Value {
        let pair = |Pair { index, values, distance }: &Pair| {
            let [a, b] =
                values.each_ref().map(|[value, bits]| json!({ "value": value, "bits": bits }));
            json!({ "index": index, "a": a, "b": b, "distance": distance })
        };
        let row = |(least, most, count)| json!({ "from": least, "to": most, "count": count });
        json!({
            "passes": counts.beyond == 0,
            "type": value_type.map(|it| it.to_string()),
            "shape": shape,
            "values": counts.values,
            "differing": counts.differing,
            "ulp": self.ulp,
            "beyond_ulp": counts.beyond,
            "first": first.as_ref().map(pair),
            "worst": worst.as_ref().map(pair),
            "histogram": Value::from_iter(distances(counts).map(row)),
            "zero_signs": counts.zero_signs,
            "nan_only_in_a": counts.nan_in_one[0],
            "nan_only_in_b": counts.nan_in_one[1],
            "nan_in_both": counts.nan_in_both,
        })
    }
}

/// Each range of distances that occurs: its least, its greatest, and the count.
fn distances(counts: &Counts) -> impl Iterator<Item = (u64, u64, u64)> {
    let rows = counts.distances.iter().zip(0..).filter(|&(&count, _)| count > 0);
    rows.map(|(&count, k)| {
        let most = 1_u128 << k;
        ((most / 2 + 1) as u64, most.try_into().unwrap_or(u64::MAX), count)
    })
}

//! The coefficients, from the Sollya scripts.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Failure;

/// Rerun scripts of catalogue/coefficients, and rewrite their files in catalogue/src/fitted; it needs Sollya
#[derive(clap::Args)]
pub struct Fit {
    /// As `exp` or `exp.sollya` [default: all]
    scripts: Vec<String>,
}

impl Fit {
    pub fn run(self, root: &Path) -> Result<(), Failure> {
        let folder = root.join("catalogue/coefficients");
        let known = scripts_in(&folder)?;
        let chosen = if self.scripts.is_empty() { &known } else { &self.scripts };
        let names = Vec::from_iter(chosen.iter().map(|it| it.trim_end_matches(".sollya")));
        if let Some(name) = names.iter().find(|&name| !known.iter().any(|it| it == name)) {
            return Err(format!("`{name}` is no script; use {}", known.join(", ")).into());
        }
        for name in names {
            let head = format!("//! Generated from `catalogue/coefficients/{name}.sollya`");
            let source = format!("{head} by `cargo xtask fit`.\n{}", fitted(&folder, name)?);
            let path = root.join(format!("catalogue/src/fitted/{name}.rs"));
            imf_package::write_file(&path, source.as_bytes())?;
            if !Command::new("rustfmt").args(["--edition", "2024"]).arg(&path).status()?.success() {
                return Err(format!("rustfmt refuses {}", path.display()).into());
            }
            println!("fitted {name}");
        }
        Ok(())
    }
}

/// `fit.sollya` only holds what the others share.
fn scripts_in(folder: &Path) -> Result<Vec<String>, Failure> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        names.extend(file.strip_suffix(".sollya").filter(|&name| name != "fit").map(String::from));
    }
    names.sort();
    Ok(names)
}

/// What a script prints. Sollya reports most failures only as warnings.
fn fitted(folder: &Path, name: &str) -> Result<String, Failure> {
    let output = Command::new("sollya").arg(format!("{name}.sollya")).current_dir(folder).output();
    let output = output.map_err(|why| format!("sollya (Debian: apt install sollya): {why}"))?;
    let text = String::from_utf8(output.stdout)?;
    if !output.status.success() || text.contains("Warning") || !text.contains("pub const") {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{name}.sollya failed: {text}{errors}").into());
    }
    Ok(text)
}

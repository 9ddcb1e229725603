//! `imf audit`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use imf_audit::{Contents, Finding, ModuleReport, State};
use serde_json::json;

use crate::output::{Output, join, note};
use crate::status::{Status, Stop};

/// List what in compiled kernels can differ between devices
#[derive(clap::Args)]
pub struct Audit {
    /// PTX, SPIR-V, a fatbin, or an object, archive, library or program that holds them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The options that the OpenCL driver gets with SPIR-V; a SYCL program records its own
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true)]
    build_options: Option<String>,
    /// How to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The findings of each kernel, then the remedies
    Text,
    /// An object with every module, kernel and finding
    Json,
}

impl Audit {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let (mut audit, mut without_code) = (imf_audit::Audit::default(), Vec::new());
        for path in &self.files {
            let file = path.display().to_string();
            let contents = Contents::of(path).map_err(|error| format!("{file}: {error}"))?;
            if !audit.add(&file, &contents, self.build_options.as_deref().unwrap_or_default())? {
                without_code.push(file);
            }
        }
        let modules = audit.report();
        if modules.is_empty() {
            let files = join(self.files.iter().map(|path| path.display()), ", ");
            return Err(format!(
                "no compiled kernel is in {files}; name the library that has them. Kernels that are \
                 compiled from source as a program runs cannot be audited"
            )
            .into());
        }
        without_code.iter().for_each(|file| note(format_args!("note: {file} has no device code")));
        let passes = modules.iter().all(ModuleReport::passes);
        match self.format {
            Format::Text => print(out, &modules)?,
            Format::Json => writeln!(out, "{:#}", json!({ "passes": passes, "modules": modules }))?,
        }
        Ok(if passes { Status::Success } else { Status::Differs })
    }
}

fn print(out: &mut Output, modules: &[ModuleReport]) -> io::Result<()> {
    let mut remedies = BTreeSet::new();
    for ModuleReport { file, form, state, advice, kernels } in modules {
        writeln!(out, "{file}: {form}: {state}")?;
        advice.iter().try_for_each(|advice| writeln!(out, "  {advice}"))?;
        for kernel in kernels {
            let is_clear = kernel.findings.is_empty() && *state == State::Built;
            writeln!(out, "  {}{}", kernel.name, if is_clear { ": nothing found" } else { "" })?;
            for finding in &kernel.findings {
                writeln!(out, "    {}", line(finding))?;
                remedies.insert((finding.hazard, finding.remedy));
            }
        }
        writeln!(out)?;
    }
    if !remedies.is_empty() {
        writeln!(out, "Remedies")?;
        remedies.iter().try_for_each(|(it, remedy)| writeln!(out, "  {}: {remedy}", it.title()))?;
        writeln!(out)?;
    }
    writeln!(out, "{}", verdict(modules))
}

fn line(Finding { hazard, what, function, source, count, .. }: &Finding) -> String {
    let parts = [
        source.as_ref().map(|source| format!("{source}: ")),
        Some(format!("{}: {what}", hazard.title())),
        (*count > 1).then(|| format!(" ({count} times)")),
        function.as_ref().map(|function| format!(", in {function}")),
    ];
    parts.into_iter().flatten().collect()
}

fn verdict(modules: &[ModuleReport]) -> String {
    let kernels = || modules.iter().flat_map(|module| &module.kernels);
    let with_findings = kernels().filter(|kernel| !kernel.findings.is_empty()).count();
    let to_mend = modules.iter().filter(|module| module.state != State::Built).count();
    let mut verdict = format!("Kernels with findings: {with_findings} of {}.", kernels().count());
    if to_mend > 0 {
        verdict += &format!(" Modules to rebuild or unread: {to_mend} of {}.", modules.len());
    }
    verdict + if with_findings + to_mend == 0 { " Passed." } else { " Results can differ." }
}

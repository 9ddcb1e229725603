//! What `imf check` prints for one device.

use std::io::{self, Write};

use imf_cases::{Case, Value};
use imf_conformance::{DeviceName, Failure, Outcome, Report, Verdict};

use crate::output::{group_by, join};

pub fn print(
    report: &Report,
    device: DeviceName,
    exhaustive: bool,
    library: Option<&str>,
    out: &mut impl Write,
) -> io::Result<()> {
    for (form, outcomes) in group_by(&report.outcomes, |outcome| outcome.form.clone()) {
        writeln!(out, "  {form}: {}", summary(&outcomes))?;
    }
    for outcome in &report.outcomes {
        if let Verdict::Undecided { results, questions, first } = &outcome.verdict {
            let (name, form) = (outcome.row.primary_name(), &outcome.form);
            writeln!(
                out,
                "  UNDECIDED as {form}: {results} of {name}'s results depend on {questions}"
            )?;
            if let Some(first) = first {
                writeln!(out, "    at worst {}", explain(outcome, first).0)?;
            }
        }
    }
    for fault in report.probe.faults() {
        writeln!(out, "  probe: FAULTY: {fault}")?;
    }
    for [what, command] in failures(report, device, exhaustive, library) {
        writeln!(out, "  {what}\n    {command}")?;
    }
    Ok(())
}

/// Each failure, and the command that shows it again.
pub fn failures(
    report: &Report,
    device: DeviceName,
    exhaustive: bool,
    library: Option<&str>,
) -> Vec<[String; 2]> {
    let failure = |outcome: &Outcome| {
        let Verdict::Failed(failure) = &outcome.verdict else { return None };
        let (what, call) = explain(outcome, failure);
        // `imf eval` runs only the device's best form, which comes first.
        let is_best = library.is_none() && outcome.form == report.outcomes[0].form;
        let command = call.filter(|_| is_best).unwrap_or_else(|| {
            let flag = if exhaustive { " --exhaustive" } else { "" };
            let file = library.map(|file| format!(" --library {file}")).unwrap_or_default();
            format!("check {}{flag}{file}", outcome.row.primary_name())
        });
        Some([
            format!("FAILED as {}: {what}", outcome.form),
            format!("imf {command} --on {device}"),
        ])
    };
    report.outcomes.iter().filter_map(failure).collect()
}

fn summary(outcomes: &[&Outcome]) -> String {
    let (mut passed, mut failed, mut total, mut reasons) = (0, 0, 0, Vec::new());
    let mut undecided = 0;
    for outcome in outcomes {
        match &outcome.verdict {
            Verdict::Passed { inputs } => (passed, total) = (passed + 1, total + inputs),
            Verdict::Failed(_) => failed += 1,
            Verdict::Undecided { .. } => undecided += 1,
            Verdict::Skipped(why) => reasons.push(why),
        }
    }
    let skipped = reasons.len();
    let mut text = format!("{passed} passed on {total} inputs, {failed} failed, {skipped} skipped");
    if undecided > 0 {
        text += &format!(", {undecided} undecided");
    }
    for (why, functions) in group_by(reasons, |&why| why) {
        text += &format!("\n    {} skipped: {why}", functions.len());
    }
    text
}

/// What went wrong, and the command that makes the same call, if one call shows it.
fn explain(outcome: &Outcome, failure: &Failure) -> (String, Option<String>) {
    let signature = || &outcome.row.value().expect("only values have results").symbol.signature;
    let results = |bits: &[u64]| join(Value::list(signature().results(), bits), ", ");
    let call = |export: &str, inputs: &[u64], found: &[u64], fault: String| {
        let inputs = Case::inputs_of(signature(), inputs);
        let decimals = join(inputs.iter().map(|input| input.decimal()), ", ");
        let bits = join(inputs.iter().map(|input| input.hex()), " ");
        let what = format!("{export}({decimals}) = {}, {fault}", results(found));
        (what, Some(format!("eval {export} {bits}")))
    };
    match failure {
        Failure::Differs { export, inputs, expected, found } => {
            call(export, inputs, found, format!("expected {}", results(expected)))
        }
        Failure::OutOfBound { export, inputs, found } => {
            let bound = outcome.row.detail();
            call(export, inputs, found, format!("outside its bound: {bound}"))
        }
        Failure::InContext { call, expected, found } => {
            (format!("{call} gives {found}, expected {expected}"), None)
        }
        Failure::Model(what) => (format!("{}: {what}", outcome.row.primary_name()), None),
        Failure::Digest { committed, found } => {
            let name = outcome.row.primary_name();
            let committed = committed.map_or("none".into(), |digest| format!("{digest:016x}"));
            (format!("{name} has the digest {found:016x}; {committed} is committed"), None)
        }
    }
}

#[cfg(test)]
mod tests {
    use imf_conformance::{Digests, Probe};

    use super::*;

    #[test]
    fn a_report_counts_each_form_and_shows_how_to_reproduce_a_failure() {
        let outcome = |name, verdict| {
            let row = imf_catalogue::find_row(name).unwrap().0;
            Outcome { row, form: "SPIR-V".into(), verdict }
        };
        let differs = Failure::Differs {
            export: "__imf_normf".into(),
            inputs: vec![1, 0xbf80_0000, 0, 0],
            expected: vec![0x3f80_0000],
            found: vec![0],
        };
        let outcomes = vec![
            outcome("sqrtf", Verdict::Passed { inputs: 7 }),
            outcome("sqrtf16", Verdict::Skipped("the device has no f16".into())),
            outcome("normf", Verdict::Failed(differs.clone())),
            Outcome { form: "OpenCL C".into(), ..outcome("normf", Verdict::Failed(differs)) },
            outcome("logf", Verdict::Failed(Failure::Digest { committed: None, found: 255 })),
        ];
        let probe = Probe { keeps_subnormals: false, fuses_fma: true };
        let (report, mut text) = (Report { probe, outcomes, digests: Digests::default() }, vec![]);
        print(&report, DeviceName::OpenCl(1), true, None, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        for line in [
            "SPIR-V: 1 passed on 7 inputs, 2 failed, 1 skipped\n",
            "1 skipped: the device has no f16\n",
            "probe: FAULTY: ",
            "__imf_normf(1, -1) = 0 (0x00000000), expected 1 (0x3f800000)\n",
            "imf eval __imf_normf 0x00000001 0xbf800000 --on opencl:1\n",
            "imf check __imf_normf --exhaustive --on opencl:1\n",
            "imf check __imf_logf --exhaustive --on opencl:1\n",
        ] {
            assert!(text.contains(line), "{line} is not in\n{text}");
        }
    }
}

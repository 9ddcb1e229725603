//! Their part of `imf check`. Each device gets a process of its own, which a driver may end.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use imf_conformance::DeviceName;
use imf_sync::Definition;
use imf_sync_check::{Form, Verdict};

use crate::device::Wanted;
use crate::output::{Output, group_by};
use crate::status::{Status, Stop};

/// The hidden command of such a process.
pub const COMMAND: &str = "check-sync";
const TITLE: &str = "warps, atomics and reductions";

/// Checks `definitions` on each device. A device asked for by name must be able to run some of
/// them, unless it `has_run_math`.
pub fn run(
    devices: &[Wanted],
    definitions: &[&Definition],
    has_run_math: bool,
    out: &mut Output,
) -> Result<Status, Stop> {
    let mut status = Status::Success;
    for device in devices {
        let outcome = device.name().and_then(|name| in_own_process(name, definitions));
        match outcome {
            Ok((report, passed)) => {
                write!(out, "{report}")?;
                status.raise(if passed { Status::Success } else { Status::Differs });
            }
            Err(why) if device.by_name && !has_run_math => status.raise(device.lost(why)),
            Err(why) => writeln!(out, "{}", device.skipped(format_args!("{TITLE}: {why}")))?,
        }
        out.flush()?;
    }
    Ok(status)
}

/// The report and whether all passed, or why nothing was checked.
fn in_own_process(device: DeviceName, chosen: &[&Definition]) -> Result<(String, bool), String> {
    if device == DeviceName::Host {
        return Err("the host has no warps, blocks or atomics".into());
    }
    let is_all = chosen.len() == imf_sync::definitions().len();
    let names = chosen.iter().filter(|_| !is_all).map(|one| &one.name);
    let output = std::env::current_exe().and_then(|program| {
        let mut command = Command::new(program);
        command.args([COMMAND, &device.to_string()]).args(names).stdin(Stdio::null()).output()
    });
    let output = output.map_err(|error| format!("cannot start a process: {error}"))?;
    let report = String::from_utf8_lossy(&output.stdout).into_owned();
    match output.status.code() {
        Some(code @ (0 | 1)) => Ok((report, code == 0)),
        Some(code) if code == Status::Device as i32 => Err(report.trim_end().into()),
        _ => Ok((
            format!("{device}: {TITLE}: FAILED: the check ended with {}\n", output.status),
            false,
        )),
    }
}

/// Check warp operations, atomics and reductions on one device, for `check`, which starts this
#[derive(clap::Args)]
pub struct OnOneDevice {
    device: DeviceName,
    symbols: Vec<String>,
}

impl OnOneDevice {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let (text, status) = self.report().unwrap_or_else(|why| (why, Status::Device));
        writeln!(out, "{text}")?;
        Ok(status)
    }

    fn report(&self) -> Result<(String, Status), String> {
        let (device, (api, index), start) = (self.device, self.device.place(), Instant::now());
        let devices = imf_runtime::devices(api).map_err(|error| error.to_string())?;
        let info = devices.get(index).ok_or("there is no such device")?;
        let definitions = imf_sync::select(&self.symbols);
        let (mut text, mut all) = (format!("{device}: {TITLE}\n"), Vec::new());
        for &form in Form::for_device(info) {
            // A form that the device does not build is a fault of that form, not an absent device.
            let verdicts = imf_sync_check::check(info, form, &definitions, &|text| text);
            let verdicts = verdicts.unwrap_or_else(|error| {
                vec![Verdict::Failed(error.to_string()); definitions.len()]
            });
            text += &summary(form, device, definitions.iter().copied().zip(&verdicts).collect());
            all.extend(verdicts);
        }
        let failed = all.iter().any(|verdict| matches!(verdict, Verdict::Failed(_)));
        if let (false, Some(Verdict::Skipped(why))) =
            (failed || all.contains(&Verdict::Passed), all.first())
        {
            return Err(format!("it can run none of these functions: {why}"));
        }
        let (word, status) =
            if failed { ("FAILED", Status::Differs) } else { ("passed", Status::Success) };
        Ok((text + &format!("{device}: {word} in {:.1} s", start.elapsed().as_secs_f64()), status))
    }
}

fn summary(form: Form, device: DeviceName, outcomes: Vec<(&Definition, &Verdict)>) -> String {
    let (mut counts, mut details) = ([0; 3], String::new());
    for (verdict, group) in group_by(outcomes, |outcome| outcome.1) {
        let (count, name) = (group.len(), group[0].0.primary_name());
        match verdict {
            Verdict::Passed => counts[0] += count,
            Verdict::Failed(what) => {
                counts[1] += count;
                let others =
                    if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
                details += &format!(
                    "    FAILED: {name}{others}: {what}\n      imf check {name} --on {device}\n"
                );
            }
            Verdict::Skipped(why) => {
                counts[2] += count;
                details += &format!("    {count} skipped: {why}\n");
            }
        }
    }
    let [passed, failed, skipped] = counts;
    format!("  {form}: {passed} passed, {failed} failed, {skipped} skipped\n{details}")
}

//! `imf devices`.

use std::io::Write;

use imf_runtime::Info;
use imf_worker::Lost;

use crate::device::{self, Choice, Patience};
use crate::output::Output;
use crate::status::{Status, Stop};

/// Say what imf can run on, and why a device is unusable
#[derive(clap::Args)]
pub struct Devices {
    #[command(flatten)]
    patience: Patience,
}

impl Devices {
    pub fn run(self, out: &mut Output) -> Result<Status, Stop> {
        let mut status = Status::Success;
        for device in device::wanted(&[Choice::All], self.patience) {
            let label = &device.label;
            match (&device.side, &device.listed) {
                (Err(_), _) => write!(out, "{label}: "),
                (_, Some(listed)) => write!(out, "{label}: {}\n  ", listed.summary),
                (_, None) => {
                    write!(out, "{label}: the built-in evaluator\n  f16: yes, f64: yes\n  ")
                }
            }?;
            let probe = device.start().and_then(|mut worker| worker.probe());
            match probe.map(|probe| probe.faults()) {
                Ok(faults) if faults.is_empty() => {
                    writeln!(out, "probe: keeps subnormals, fuses fma")
                }
                Ok(faults) => writeln!(out, "probe: FAULTY: {}", faults.join("; ")),
                Err(Lost::Unable(why)) if device.side.is_err() => writeln!(out, "no device: {why}"),
                Err(Lost::Unable(why)) => writeln!(out, "unusable: {why}"),
                Err(lost) => {
                    status = Status::Device;
                    writeln!(out, "FAILED: {lost}")
                }
            }?;
            out.flush()?;
        }
        Ok(status)
    }
}

/// What a device reports about itself.
pub fn summary(info: &Info) -> String {
    let [f16, f64, spirv, warps] =
        [info.f16, info.f64, info.spirv, info.warps].map(|has| if has { "yes" } else { "no" });
    let code = info.sm.map_or_else(|| format!("SPIR-V: {spirv}"), |sm| format!("PTX: sm_{sm}"));
    format!(
        "{} ({})\n  f16: {f16}, f64: {f64}, {code}\n  warps (sub-groups of 32): {warps}",
        info.name, info.driver
    )
}

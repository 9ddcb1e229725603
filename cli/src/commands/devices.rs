//! `imf devices`.

use std::io::{self, Write};

use imf_conformance::{DeviceName, Subject};
use imf_runtime::{Api, Info};

use crate::device;
use crate::output::Output;
use crate::status::{Status, Stop};

pub fn run(out: &mut Output) -> Result<Status, Stop> {
    writeln!(out, "host: the built-in evaluator\n  f16: yes, f64: yes")?;
    probe(DeviceName::Host, out)?;
    for api in [Api::Cuda, Api::OpenCl] {
        match imf_runtime::devices(api) {
            Ok(devices) => devices.iter().try_for_each(|info| describe(info, out))?,
            Err(error) => writeln!(out, "{api}: no device: {error}")?,
        }
    }
    Ok(Status::Success)
}

fn describe(info: &Info, out: &mut Output) -> io::Result<()> {
    let name = device::name_of(info);
    let [f16, f64, spirv, warps] =
        [info.f16, info.f64, info.spirv, info.warps].map(|has| if has { "yes" } else { "no" });
    let code = info.sm.map_or_else(|| format!("SPIR-V: {spirv}"), |sm| format!("PTX: sm_{sm}"));
    writeln!(out, "{name}: {} ({})\n  f16: {f16}, f64: {f64}, {code}", info.name, info.driver)?;
    writeln!(out, "  warps (sub-groups of 32): {warps}")?;
    probe(name, out)
}

fn probe(name: DeviceName, out: &mut Output) -> io::Result<()> {
    // A driver may be slow to compile the probe, or die of it.
    out.flush()?;
    match Subject::open(name).and_then(|mut subject| subject.probe()).map(|probe| probe.faults()) {
        Ok(faults) if faults.is_empty() => writeln!(out, "  probe: keeps subnormals, fuses fma"),
        Ok(faults) => writeln!(out, "  probe: FAULTY: {}", faults.join("; ")),
        Err(error) => writeln!(out, "  unusable: {error}"),
    }?;
    out.flush()
}

//! What holds for a whole kernel: the driver's options, and its execution modes.

use rspirv::spirv::{ExecutionMode as Mode, FPFastMathMode as Flags};

use super::declarations::Declarations;
use super::words::Id;
use crate::Hazard;
use crate::function::{Function, Site};

/// Whether `options` ask for correctly rounded f32 `div` or `sqrt`.
pub fn rounds_correctly(options: &str, operation: &str) -> bool {
    options.contains("-fp32-correctly-rounded-divide-sqrt")
        || options.contains(&format!("-foffload-fp32-prec-{operation}"))
}

/// What an `FPFastMathMode` permits.
pub fn of_flags(flags: u32) -> Option<(Hazard, String)> {
    let flags = Flags::from_bits_retain(flags);
    let hazard = if flags == Flags::ALLOW_CONTRACT { Hazard::Fusing } else { Hazard::FastMath };
    let names = flags.iter_names().map(|(name, _)| name.to_lowercase().replace("allow_", ""));
    (!flags.is_empty()).then(|| (hazard, Vec::from_iter(names).join(", ")))
}

fn of_option(option: &str) -> Option<Hazard> {
    match option.trim_start_matches("-cl").trim_start_matches("-ze") {
        "-denorms-are-zero" => Some(Hazard::Flushing),
        "-mad-enable" => Some(Hazard::Fusing),
        "-fast-relaxed-math"
        | "-unsafe-math-optimizations"
        | "-finite-math-only"
        | "-no-signed-zeros" => Some(Hazard::FastMath),
        _ => None,
    }
}

pub fn apply(kernel: &mut Function, id: Id, module: &Declarations, options: &str) {
    let mut note = |hazard, what: String| kernel.sites.push(Site::new(hazard, what, None));
    for option in options.split(|it: char| it.is_whitespace() || "\"'".contains(it)) {
        of_option(option).into_iter().for_each(|hazard| note(hazard, option.into()));
    }
    for it in module.modes.get(&id).into_iter().flatten() {
        match Mode::from_u32(it.at(1)) {
            Some(Mode::ContractionOff) => kernel.forbids_fusing = true,
            Some(Mode::FPFastMathDefault) => {
                let flags = module.constants.get(&it.at(3)).and_then(|&flags| of_flags(flags));
                kernel.forbids_fusing |= flags.is_none();
                flags.into_iter().for_each(|(hazard, what)| note(hazard, what));
            }
            Some(mode @ Mode::DenormFlushToZero) => note(Hazard::Flushing, format!("{mode:?}")),
            Some(
                mode @ (Mode::RoundingModeRTZ
                | Mode::RoundingModeRTPINTEL
                | Mode::RoundingModeRTNINTEL
                | Mode::FloatingPointModeALTINTEL),
            ) => note(Hazard::FastMath, format!("{mode:?}")),
            _ => {}
        }
    }
}

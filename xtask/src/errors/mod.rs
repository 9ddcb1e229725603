//! Searches for each function's largest error against MPFR, in imf and in the vendors' libraries.

mod contender;
mod inputs;

use contender::Contender;
use imf_catalogue::{Definition, select};
use imf_conformance::{Batch, SideName, screen, vendor};
use imf_host_tests::{beside_zeros, oracle};

use crate::{CUDA_REFERENCE, Failure};

/// Search for each function's largest error against MPFR
///
/// It prints a row for each function and side: the library, the largest error in ULP, its input, and
/// an input that gives a wrong NaN, infinity or zero, if one does. It fails if imf leaves a class.
#[derive(clap::Args)]
pub struct Errors {
    /// How many inputs, as `1e7`, before the search around the worst; or `sweep`, for the 2^32 of
    /// an f32 function, which a device screens in f64
    inputs: String,
    /// Symbols, families or globs
    #[arg(required = true)]
    patterns: Vec<String>,
    /// Devices, or DEVICE/vendor
    #[arg(long, value_delimiter = ',', default_value = "host")]
    on: Vec<SideName>,
    /// Ask MPFR only where a result differs from the evaluator's
    #[arg(long)]
    differing: bool,
}

/// CUDA's f64 function, or one that mends its error far out. Its `jn` and `yn` are unfit.
fn cuda_measure(definition: &Definition) -> Option<String> {
    match definition.symbol.stem {
        "jn" | "yn" => None,
        name @ ("j0" | "j1" | "y0" | "y1") => Some(format!(
            "{CUDA_REFERENCE}
            extern \"C\" __device__ double __imf_{name}(double x) {{ return cuda_side::{name}(x); }}"
        )),
        _ => vendor::cuda_has(definition).then(|| vendor::cuda_source(&[definition])),
    }
}

/// Tells whether imf keeps its classes.
pub fn measure(Errors { inputs, patterns, on, differing }: Errors) -> Result<bool, Failure> {
    let count = (inputs != "sweep").then(|| inputs.parse::<f64>()).transpose()?;
    let mut contenders = on.into_iter().map(Contender::open).collect::<Result<Vec<_>, _>>()?;
    let mut is_within = true;
    for definition in select(&patterns)? {
        let name = &definition.symbol.name;
        let oracle = oracle(name).ok_or_else(|| format!("{name} has no oracle"))?;
        let mut able = Vec::from_iter(contenders.iter_mut().filter(|it| it.can_run(definition)));
        let zeros = beside_zeros(name);
        if !zeros.is_empty() {
            let inputs = Batch { rows: zeros.len(), columns: vec![zeros] };
            contender::judge(&mut able, definition, &oracle, &inputs, differing)?;
        }
        match count {
            Some(count) => {
                for sample in inputs::samples(definition, count as usize) {
                    contender::search(&mut able, definition, &oracle, &sample, differing)?;
                }
            }
            None => {
                for contender in &mut able {
                    let screened = screen(&mut contender.subject, definition, cuda_measure)?;
                    if screened.wrong_in_kind > 0 {
                        let (count, library) =
                            (screened.wrong_in_kind, contender.subject.library_name());
                        eprintln!("{name}: the screen doubts {count} results of {library}");
                    }
                    contender::judge(
                        &mut [contender],
                        definition,
                        &oracle,
                        &screened.inputs,
                        false,
                    )?;
                }
            }
        }
        for contender in able {
            is_within &= contender.report(definition);
        }
    }
    Ok(is_within)
}

//! Measures the first paths of the `cr_` functions against their accurate ones, on an NVIDIA GPU.

use imf_catalogue::{Definition, select};
use imf_ptx_backend::Ptx;
use imf_runtime::{Api, Argument, Info, Unit};
use rayon::prelude::*;

use crate::Failure;

const KERNEL: &str = include_str!("bounds.cu");

const THREADS: u32 = 1 << 20;

/// The inputs of a thread in one launch, few enough for a display's watchdog.
const ROUNDS: u32 = 1 << 8;

/// Tells whether every error is within its bound.
pub fn prove(patterns: &[String], inputs: u64) -> Result<bool, Failure> {
    let measures = Vec::from_iter(select(patterns)?.iter().filter_map(|it| it.share_of_doubt()));
    if measures.is_empty() {
        return Err("the patterns match no `cr_` function of f64 or of two f32".into());
    }
    let info = imf_runtime::devices(Api::Cuda)?.remove(0);
    let launches = inputs.div_ceil(u64::from(THREADS * ROUNDS)).max(1) as u32;
    println!("symbol\tinputs\testimated\tlargest_share_of_bound");
    let is_within = |measure: &Definition| {
        let (estimated, share) = run(&info, measure, launches)?;
        let inputs = u64::from(launches) * u64::from(THREADS * ROUNDS);
        println!("{}\t{inputs}\t{estimated}\t{share:.3}", measure.symbol.primary_name());
        Ok::<_, Failure>(share <= 1.0 && estimated > 0)
    };
    let verdicts: Vec<bool> = measures.par_iter().map(is_within).collect::<Result<_, _>>()?;
    Ok(!verdicts.contains(&false))
}

/// How many inputs had an estimate with an error, and the largest share of its bound.
fn run(info: &Info, measure: &Definition, launches: u32) -> Result<(u64, f64), Failure> {
    let ptx = Ptx { sm: info.sm.ok_or("the GPU states no compute capability")? };
    let library = imf_ptx_backend::emit(&imf_package::ptx_library(&[measure], ptx), ptx)?;
    let kernel = imf_runtime::compile_cuda(&source(measure), ptx.sm)?;
    let mut device = imf_runtime::open(info)?;
    let program = device.load(&[Unit::Ptx(kernel), Unit::Ptx(library)])?;
    let (found, mut bytes) = (device.upload(&[0; 16])?, [0; 16]);
    for launch in 0..launches {
        let arguments = [Argument::Buffer(found), Argument::U32(launch), Argument::U32(ROUNDS)];
        device.launch(program, "measure", THREADS, &arguments)?;
    }
    device.download(found, &mut bytes)?;
    let [estimated, share] = [0, 1].map(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
    Ok((estimated, f64::from_bits(share)))
}

fn source(Definition { symbol, ordinary, .. }: &Definition) -> String {
    let name = symbol.primary_name();
    let real = if symbol.format == Some(imf_abi::Kind::F32) { "float" } else { "double" };
    let (declaration, share) = match symbol.signature.arguments().len() {
        2 => ("real $(real, real)", "return $(x, y)"),
        _ if symbol.signature.returns.is_some() => ("real $(real)", "return $(x)"),
        _ => ("void $(real, real *, real *)", "$(x, &x, &y); return fmax(x, y)"),
    };
    let [first, last] = [&ordinary[0], &ordinary[ordinary.len() - 1]];
    format!(
        "using real = {real};
        extern \"C\" __device__ {declaration};
        __device__ double share_of_bound(real x, real y) {{ {share}; }}
        constexpr double X_LOW = {:?}, X_HIGH = {:?}, Y_LOW = {:?}, Y_HIGH = {:?};
        {KERNEL}",
        first.start, first.end, last.start, last.end,
    )
    .replace('$', &name)
}

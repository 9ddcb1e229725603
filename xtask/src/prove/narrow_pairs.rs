//! Shows that the 16-bit functions of two arguments are correctly rounded, on an NVIDIA GPU.
//!
//! CUDA's f64 functions settle nearly all of the 2^32 inputs, and the oracle judges the rest.
//! `pown` gets every exponent of 17 bits; beyond those, every result has overflowed or underflowed.

use imf_catalogue::select;
use imf_host_tests::oracle;
use imf_package::{Options, files};
use imf_runtime::{Api, Argument, Device, Unit};
use rayon::prelude::*;

use crate::Failure;

const CAPACITY: usize = 1 << 23;

/// A suffix, CUDA's type, and its conversion from f64.
const FORMATS: [[&str; 3]; 2] =
    [["f16", "__half", "__double2half"], ["bf16", "__nv_bfloat16", "__double2bfloat16"]];

/// A stem, CUDA's f64 function, and for a whole exponent its lowest bit.
const FUNCTIONS: [(&str, &str, Option<i32>); 4] = [
    ("atan2", "atan2", None),
    ("pow", "pow", None),
    ("pown", "pow", Some(0)),
    ("pown", "pow", Some(1)),
];

pub fn prove() -> Result<bool, Failure> {
    let info = imf_runtime::devices(Api::Cuda)?.remove(0);
    let (mut device, mut all_right) = (imf_runtime::open(&info)?, true);
    for [suffix, format, narrowed] in FORMATS {
        for (stem, reference, parity) in FUNCTIONS {
            let name = format!("{stem}{suffix}");
            let shipped = files(&select(&[&name])?, &Options::default());
            let header = shipped.iter().find(|file| file.path.ends_with("imf.cuh"));
            let source = format!(
                "#include <cuda_fp16.h>\n#include <cuda_bf16.h>\n{}\n#define FUNCTION __imf_{name}\n\
                 #define REFERENCE {reference}\n#define FORMAT {format}\n\
                 #define NARROWED {narrowed}\n#define IS_WHOLE {}\n{}",
                String::from_utf8_lossy(&header.ok_or("no imf.cuh")?.bytes),
                parity.map_or(0, |bit| bit + 1),
                include_str!("narrow_pairs.cu"),
            );
            let ptx = imf_runtime::compile_cuda(&source, info.sm.ok_or("no architecture")?)?;
            let doubts = doubts(&mut *device, ptx)?;
            let oracle = oracle(&name).ok_or("no oracle")?;
            let fault = |&[input, result]: &[u32; 2]| {
                let whole = |bit: i32| ((input as i32 >> 16) * 2 + bit).cast_unsigned();
                let arguments = [input & 0xffff, parity.map_or(input >> 16, whole)].map(u64::from);
                let why = oracle.judge(&arguments, &[result.into()]).err()?;
                Some(format!("{name}{arguments:x?}: {why}"))
            };
            let wrong: Vec<String> = doubts.par_iter().filter_map(fault).collect();
            println!("{name}: 2^32 inputs, {} judged by MPFR, {} wrong", doubts.len(), wrong.len());
            wrong.iter().take(20).for_each(|line| println!("  {line}"));
            all_right &= wrong.is_empty();
        }
    }
    Ok(all_right)
}

/// The inputs that the screen leaves open, each with imf's result.
fn doubts(device: &mut dyn Device, ptx: String) -> Result<Vec<[u32; 2]>, Failure> {
    let mut bytes = vec![0; 4 + 8 * CAPACITY];
    let (program, buffer) = (device.load(&[Unit::Ptx(ptx)])?, device.upload(&bytes)?);
    let arguments = [Argument::U32(CAPACITY as u32), Argument::Buffer(buffer)];
    device.launch(program, "screen", 1 << 16, &arguments)?;
    device.download(buffer, &mut bytes)?;
    device.free(buffer);
    let word = |i: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[4 * i + byte]));
    if word(0) as usize > CAPACITY {
        return Err(format!("more than {CAPACITY} results are in doubt").into());
    }
    Ok((0..word(0) as usize).map(|i| [word(2 * i + 1), word(2 * i + 2)]).collect())
}

//! Kernels of the `math` dialect, compiled by `examples/mlir/compile` and run.
//!
//! `IMF_MLIR_CODE` names a folder that keeps the compiled code, for a GPU machine that has no MLIR.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use imf_abi::Kind;
use imf_conformance::Batch;
use imf_gpu::catalogue::find;
use imf_host_tests::tools::{run, tool};
use imf_needs::needs;
use imf_runtime::{Api, Argument, Device, ProgramId, Unit};
use tempfile::TempDir;

use super::operations::{self, Operation, Type};
use super::{ROWS, bytes, evaluated, is_same, words, write_library};

const OPERATIONS_A_KERNEL: usize = 24;

/// MLIR aligns an i64 to 4 bytes. LLVM 22 then stores the low word straight from a 64-bit register,
/// and where an f64 instruction wrote that, NVIDIA's assembler converts the number instead.
const ALIGNED: &str = "{alignment = 8}";

/// `source` on the first device of `api` that takes its PTX or SPIR-V.
fn loaded(api: Api, name: &str, source: &str) -> (Box<dyn Device>, ProgramId) {
    let work = TempDir::new().unwrap();
    let kept = env::var_os("IMF_MLIR_CODE").map(PathBuf::from);
    let folder = kept.as_deref().unwrap_or(work.path());
    let [ptx, spirv] = ["ptx", "spv"].map(|end| folder.join(format!("{name}.{end}")));
    if api != Api::Cuda || kept.is_none() {
        let (dist, kernel) = (work.path().join("a library"), work.path().join("kernel.mlir"));
        write_library(&dist);
        fs::write(&kernel, source).unwrap();
        for out in [&ptx, &spirv] {
            run(Command::new("../examples/mlir/compile").args([&dist, &kernel, out]));
        }
        validate(&ptx, &spirv);
    }
    let unit = match api {
        Api::Cuda => Unit::Ptx(fs::read_to_string(ptx).unwrap()),
        _ => Unit::Spirv(fs::read(spirv).unwrap()),
    };
    let devices = imf_runtime::devices(api).unwrap();
    let able = devices.iter().find(|it| api == Api::Cuda || it.spirv && it.f16 && it.f64);
    let mut device = imf_runtime::open(able.expect("a device with SPIR-V, f16 and f64")).unwrap();
    let program = device.load(&[unit]).unwrap();
    (device, program)
}

fn validate(ptx: &Path, spirv: &Path) {
    assert!(!fs::read_to_string(ptx).unwrap().contains(".func"), "a call is left");
    run(tool("ptxas").args(["-arch=sm_90", "-O0", "-o", "/dev/null"]).arg(ptx));
    run(tool("spirv-val").arg(spirv));
}

/// Runs a kernel whose arguments are buffers, and gives what they then hold.
fn launch(on: &mut (Box<dyn Device>, ProgramId), kernel: &str, rows: usize, data: &mut [Vec<u8>]) {
    let (device, program) = on;
    let buffers = Vec::from_iter(data.iter().map(|bytes| device.upload(bytes).unwrap()));
    let arguments = Vec::from_iter(buffers.iter().copied().map(Argument::Buffer));
    device.launch(*program, kernel, rows as u32, &arguments).unwrap();
    for (buffer, bytes) in buffers.into_iter().zip(data) {
        device.download(buffer, bytes).unwrap();
        device.free(buffer);
    }
}

/// A kernel over columns of 64-bit words: those of all the operands, and of all the results.
fn kernel(index: usize, operations: &[Operation]) -> String {
    let (mut text, mut inputs, mut outputs) = (String::new(), 0.., 0..);
    let address = |value: &str, buffer: &str, column: usize| {
        let offset = column * ROWS;
        format!("{value}_at = llvm.getelementptr {buffer}[{offset}] : (!words) -> !words, i64\n")
    };
    let cast = |to: &str, from: &str, bits: [u32; 2]| {
        let how = ["trunci", "bitcast", "extui"][(bits[1].cmp(&bits[0]) as i32 + 1) as usize];
        format!("{to} = arith.{how} {from} : i{} to i{}\n", bits[0], bits[1])
    };
    for Operation { name, operands, results } in operations {
        let xs = Vec::from_iter(operands.iter().zip(&mut inputs).map(|(ty, column)| {
            let (x, bits) = (format!("%x{column}"), ty.bits());
            text += &address(&x, "%in", column);
            text += &format!("{x}_word = llvm.load {x}_at {ALIGNED} : !words -> i64\n");
            text += &cast(&format!("{x}_bits"), &format!("{x}_word"), [64, bits]);
            text += &format!("{x} = arith.bitcast {x}_bits : i{bits} to {}\n", ty.name());
            x
        }));
        let ys = Vec::from_iter(results.iter().zip(&mut outputs));
        let names = Vec::from_iter(ys.iter().map(|(_, column)| format!("%y{column}"))).join(", ");
        let (ty, last) = (operands[0].name(), operands[operands.len() - 1].name());
        text += &match *name {
            "clampf" => {
                format!("{names} = math.clampf {} to [{}] : {ty}\n", xs[0], xs[1..].join(", "))
            }
            "fpowi" => format!("{names} = math.fpowi {} : {ty}, {last}\n", xs.join(", ")),
            _ => format!("{names} = math.{name} {} : {ty}\n", xs.join(", ")),
        };
        for (ty, column) in ys {
            let (y, bits) = (format!("%y{column}"), ty.bits());
            text += &format!("{y}_bits = arith.bitcast {y} : {} to i{bits}\n", ty.name());
            text += &cast(&format!("{y}_word"), &format!("{y}_bits"), [bits, 64]);
            text += &address(&y, "%out", column);
            text += &format!("llvm.store {y}_word, {y}_at {ALIGNED} : i64, !words\n");
        }
    }
    format!(
        "gpu.func @kernel{index}(%inputs: !words, %outputs: !words) kernel {{
         %thread = gpu.thread_id x\n %block = gpu.block_id x\n %size = gpu.block_dim x
         %first = arith.muli %block, %size : index\n %place = arith.addi %first, %thread : index
         %row = arith.index_cast %place : index to i64
         %in = llvm.getelementptr %inputs[%row] : (!words, i64) -> !words, i64
         %out = llvm.getelementptr %outputs[%row] : (!words, i64) -> !words, i64
         {text} gpu.return }}\n"
    )
}

#[needs("mlir-opt-22", "llc-22", "ptxas", "spirv-val", "intel-opencl")]
#[test]
fn every_operation_at_every_type_gives_the_evaluators_bits() {
    check_every_operation(Api::OpenCl);
}

#[needs("mlir-opt-22", "llc-22", "ptxas", "spirv-val", "nvidia-gpu")]
#[test]
fn every_operation_at_every_type_gives_the_evaluators_bits_on_a_gpu() {
    check_every_operation(Api::Cuda);
}

fn check_every_operation(api: Api) {
    let all = operations::all();
    assert_eq!(HashSet::<_>::from_iter(all.iter().map(|it| it.name)).len(), 46);
    let groups = || all.chunks(OPERATIONS_A_KERNEL).enumerate();
    let kernels: String = groups().map(|(index, group)| kernel(index, group)).collect();
    let mut device = loaded(
        api,
        "operations",
        &format!("!words = !llvm.ptr<1>\ngpu.module @all {{\n{kernels}}}"),
    );
    let mut wrong = Vec::new();
    for (index, group) in groups() {
        let cases = Vec::from_iter(group.iter().map(Operation::cases));
        let inputs = Vec::from_iter(cases.iter().map(|case| bytes(&case.0.columns.concat())));
        let results: usize = group.iter().map(|operation| operation.results.len()).sum();
        let mut data = [inputs.concat(), vec![0xa5; results * ROWS * 8]];
        launch(&mut device, &format!("kernel{index}"), ROWS, &mut data);
        let mut columns = data[1].chunks(ROWS * 8).map(words);
        for (operation, (inputs, expected)) in group.iter().zip(&cases) {
            for (expected, found) in expected.iter().zip(&mut columns) {
                wrong.extend(difference(operation, inputs, expected, &found));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn difference(of: &Operation, inputs: &Batch, expected: &[u64], found: &[u64]) -> Option<String> {
    let kind = if let Type::Float(kind) = of.results[0] { kind } else { Kind::U64 };
    let row = (0..ROWS).find(|&row| !is_same(kind, expected[row], found[row]))?;
    let (types, arguments) =
        (Vec::from_iter(of.operands.iter().map(|ty| ty.name())), inputs.row(row));
    Some(format!(
        "{}{types:?}{arguments:x?} gave {:x}, not {:x}",
        of.name, found[row], expected[row]
    ))
}

#[needs("mlir-opt-22", "llc-22", "ptxas", "spirv-val", "intel-opencl")]
#[test]
fn the_example_gives_the_evaluators_bits() {
    check_the_example(Api::OpenCl);
}

#[needs("mlir-opt-22", "llc-22", "ptxas", "spirv-val", "nvidia-gpu")]
#[test]
fn the_example_gives_the_evaluators_bits_on_a_gpu() {
    check_the_example(Api::Cuda);
}

fn check_the_example(api: Api) {
    let xs = Vec::from_iter((0..256).map(|i| u64::from((i as f32 / 2.0 - 100.0).to_bits())));
    let through = |names: &str, start: &[u64]| {
        names.split(' ').fold(start.to_vec(), |values, name| {
            evaluated(find(name).unwrap().0, &Batch { rows: 256, columns: vec![values] })
        })
    };
    let ys = through("expf log1pf", &xs);
    let negated = Vec::from_iter(ys.iter().map(|y| y ^ 1 << 31));
    let slopes = through("float2half_rn expm1f16 fabsf16", &negated);
    let packed = |values: &[u64], size: usize| {
        Vec::from_iter(values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(size)))
    };
    let source = fs::read_to_string("../examples/mlir/softplus.mlir").unwrap();
    let mut device = loaded(api, "example", &source);
    let mut data = [packed(&xs, 4), vec![0; 1024], vec![0; 512]];
    launch(&mut device, "softplus", 256, &mut data);
    assert_eq!(data[1..], [packed(&ys, 4), packed(&slopes, 2)]);
}

#[needs("mlir-opt-22")]
#[test]
fn a_plain_function_is_lowered_and_a_vector_is_reported() {
    let (mut opt, work) = (tool("mlir-opt-22"), TempDir::new().unwrap());
    write_library(work.path());
    let source = "func.func @f(%x: bf16, %v: vector<2xf32>) -> (bf16, vector<2xf32>) {
        %y = math.exp %x fastmath<fast> : bf16
        %w = math.sin %v : vector<2xf32>
        return %y, %w : bf16, vector<2xf32> }\n";
    let adapters = fs::read_to_string(work.path().join("lib/mlir/imf-nvptx.mlir")).unwrap();
    fs::write(work.path().join("f.mlir"), source.to_owned() + &adapters).unwrap();
    opt.arg("--transform-preload-library=transform-library-paths=lib/mlir/imf-lower.mlir");
    let output =
        opt.current_dir(&work).args(["--transform-interpreter", "f.mlir"]).output().unwrap();
    let [text, remarks] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(text.contains("call @__imf_expbf16") && !text.contains("math.exp"), "{text}{remarks}");
    assert_eq!(text.matches("llvm.func").count(), 1, "{text}");
    assert!(remarks.contains("f.mlir:3:14: remark: not lowered to imf"), "{remarks}");
}

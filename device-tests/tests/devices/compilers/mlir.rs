//! Kernels of the `math` dialect, compiled by `examples/mlir/compile` and run.
//!
//! `IMF_MLIR_CODE` names a folder that keeps the compiled code, for a GPU machine that has no MLIR.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use imf_abi::Kind;
use imf_catalogue::find;
use imf_conformance::Batch;
use imf_host_tests::tools::{run, tool};
use imf_needs::needs;
use imf_runtime::{Api, Argument, Device, ProgramId, Unit};
use tempfile::TempDir;

use super::mlir_kernel::{Shape, kernel};
use super::operations::{self, Operation, Type};
use super::{ROWS, bytes, evaluated, is_same, words, write_library};

const OPERATIONS_A_KERNEL: usize = 24;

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
    check_operations(api, &operations::all(), Shape::Scalar);
}

#[needs("mlir-opt-22", "llc-22", "ptxas", "spirv-val", "intel-opencl")]
#[test]
fn vectors_and_tensors_give_the_bits_of_their_elements() {
    check_shapes(Api::OpenCl);
}

#[needs("mlir-opt-22", "llc-22", "ptxas", "spirv-val", "nvidia-gpu")]
#[test]
fn vectors_and_tensors_give_the_bits_of_their_elements_on_a_gpu() {
    check_shapes(Api::Cuda);
}

/// Each shape takes a third of the types, and so every operation.
fn check_shapes(api: Api) {
    for (first, shape) in [Shape::Vector, Shape::Matrix, Shape::Tensor].into_iter().enumerate() {
        let some = Vec::from_iter(operations::all().into_iter().skip(first).step_by(3));
        check_operations(api, &some, shape);
    }
}

fn check_operations(api: Api, all: &[Operation], shape: Shape) {
    assert_eq!(HashSet::<_>::from_iter(all.iter().map(|it| it.name)).len(), 46);
    let groups = || all.chunks(OPERATIONS_A_KERNEL).enumerate();
    let kernels: String = groups().map(|(index, group)| kernel(index, group, shape)).collect();
    let mut device = loaded(
        api,
        &format!("{shape:?}"),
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
    assert!(wrong.is_empty(), "{shape:?}: {}", wrong.join("\n"));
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

/// Whether the script accepts a text without a `module`, and all that it prints.
fn lowered(source: &str) -> (bool, String) {
    let (mut opt, work) = (tool("mlir-opt-22"), TempDir::new().unwrap());
    write_library(work.path());
    let adapters = fs::read_to_string(work.path().join("lib/mlir/imf-nvptx.mlir")).unwrap();
    fs::write(work.path().join("f.mlir"), source.to_owned() + &adapters).unwrap();
    opt.arg("--transform-preload-library=transform-library-paths=lib/mlir/imf-lower.mlir");
    let output =
        opt.current_dir(&work).args(["--transform-interpreter", "f.mlir"]).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[needs("mlir-opt-22")]
#[test]
fn a_plain_function_is_lowered_with_the_math_inside_linalg() {
    let (is_accepted, text) = lowered(
        "func.func @f(%x: bf16, %t: tensor<?xf32>, %m: memref<4xf64>) -> (bf16, tensor<?xf32>) {
        %y = math.exp %x fastmath<fast> : bf16
        %u = math.sin %t : tensor<?xf32>
        linalg.log ins(%m : memref<4xf64>) outs(%m : memref<4xf64>)
        return %y, %u : bf16, tensor<?xf32> }\n",
    );
    let calls = |name| text.contains(&format!("call @__imf_{name}("));
    assert!(is_accepted && ["expbf16", "sinf", "log"].into_iter().all(calls), "{text}");
    assert!(!text.contains(" math.") && !text.contains("linalg.log"), "{text}");
    assert_eq!(text.matches("llvm.func").count(), 3, "{text}");
}

#[needs("mlir-opt-22")]
#[test]
fn math_on_floats_that_is_left_is_an_error() {
    for (operation, ty, is_exact) in
        [("sin", "vector<[2]xf32>", false), ("sin", "f128", false), ("absi", "index", true)]
    {
        let (is_accepted, text) = lowered(&format!(
            "func.func @f(%x: {ty}) -> {ty} {{\n%y = math.{operation} %x : {ty}\nreturn %y : {ty} }}\n"
        ));
        assert!(text.contains("f.mlir:2:6: remark: not lowered to imf"), "{text}");
        assert_eq!(is_accepted, is_exact, "{text}");
    }
}

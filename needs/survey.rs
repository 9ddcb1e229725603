//! Which tools and devices this machine has.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// What the answers depend on, beside files.
pub const VARIABLES: [&str; 5] =
    ["PATH", "IMF_PYTHON", "IMF_TOOLS", "OCL_ICD_FILENAMES", "OCL_ICD_VENDORS"];

/// The programs that `scripts/install-tools` provides on every machine, and on some.
const REQUIRED: &str = "c++ cmake gcc nvcc ptxas spirv-dis spirv-link spirv-val";
const OPTIONAL: &str = "aarch64-linux-gnu-gcc ccache chromium clang-19 gfortran icpx llc-19 llc-22 \
                        llvm-as llvm-as-19 llvm-link-22 llvm-spirv-15 mlir-opt-22 mpicc mpiexec \
                        ocloc qemu-aarch64";

pub struct Need {
    pub name: &'static str,
    pub is_present: bool,
    /// Whether `scripts/test` fails without it.
    pub is_required: bool,
}

pub fn survey() -> Vec<Need> {
    let (drivers, gpu) = (opencl_drivers(), Path::new("/dev/nvidiactl").exists());
    let has_driver = |part| drivers.iter().any(|driver| driver.contains(part));
    // A driver for GPUs may be installed where there is none.
    let opencl_gpu = gpu && has_driver("libnvidia")
        || (has_driver("libigdrcl") || has_driver("libamdocl")) && Path::new("/dev/dri").exists();
    let opencl = has_driver("libintelocl") || has_driver("libpocl") || opencl_gpu;
    let others = [
        ("intel-opencl", has_driver("libintelocl"), true),
        (
            "with-tools",
            env::var("OCL_ICD_FILENAMES").is_ok_and(|it| it.contains("libintelocl")),
            true,
        ),
        ("pocl", has_driver("libpocl"), false),
        ("nvidia-opencl", gpu && has_driver("libnvidia"), false),
        ("opencl-gpu", opencl_gpu, false),
        ("opencl", opencl, true),
        ("nvidia-gpu", gpu, false),
        ("device", gpu || opencl, true),
        ("eigen", Path::new("/usr/include/eigen3").is_dir(), false),
        ("xe", has_xe_compiler(), false),
        ("triton", has_module("triton"), true),
        ("torch", has_module("torch"), false),
    ];
    let programs = |names: &'static str, is_required| {
        let has = |name| path().iter().any(|folder| folder.join(name).is_file());
        names.split_whitespace().map(move |name| (name, has(name), is_required))
    };
    let all = programs(REQUIRED, true).chain(programs(OPTIONAL, false)).chain(others);
    all.map(|(name, is_present, is_required)| Need { name, is_present, is_required }).collect()
}

/// The names of those that are present, or of the others.
pub fn names(needs: &[Need], is_present: bool) -> String {
    let chosen = needs.iter().filter(|need| need.is_present == is_present);
    Vec::from_iter(chosen.map(|need| need.name)).join(" ")
}

/// Where an installation would show.
pub fn folders() -> Vec<PathBuf> {
    let all = path().into_iter().chain([vendors(), xe_folder()]);
    all.filter(|folder| folder.is_absolute() && folder.is_dir()).collect()
}

fn path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

fn vendors() -> PathBuf {
    env::var_os("OCL_ICD_VENDORS").unwrap_or("/etc/OpenCL/vendors".into()).into()
}

/// The libraries that the OpenCL loader is told of.
fn opencl_drivers() -> Vec<String> {
    let files = fs::read_dir(vendors()).into_iter().flatten().flatten();
    let listed = files.filter_map(|file| fs::read_to_string(file.path()).ok());
    listed.chain(env::var("OCL_ICD_FILENAMES")).filter(|names| !names.is_empty()).collect()
}

fn xe_folder() -> PathBuf {
    let usual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../.tools");
    env::var_os("IMF_TOOLS").map_or(usual, PathBuf::from).join("xe/bin")
}

fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

/// A distribution's `ocloc` may be too old to know bmg.
fn has_xe_compiler() -> bool {
    let folders = [path(), vec![xe_folder()]].concat();
    folders.iter().any(|it| it.join("iga64").is_file())
        && folders.iter().any(|it| succeeds(Command::new(it.join("ocloc")).args(["ids", "bmg"])))
}

fn has_module(name: &str) -> bool {
    let script = format!("from importlib.util import find_spec; assert find_spec('{name}')");
    let python = env::var_os("IMF_PYTHON").unwrap_or("python3".into());
    succeeds(Command::new(python).args(["-c", &script]))
}

//! Starts NVIDIA's driver and lists its devices.

use std::sync::OnceLock;

use cudarc::driver::sys::{self, CUdevice_attribute::*, CUresult};
use cudarc::driver::{DriverError, result};

use crate::error::{During, Status};
use crate::{Api, Error, Info};

/// Every entry point that this crate reaches. `cudarc` panics on one that the driver lacks.
const ENTRY_POINTS: &str = "cuInit cuDriverGetVersion cuGetErrorName cuDeviceGetCount cuDeviceGet \
    cuDeviceGetName cuDeviceGetAttribute cuDevicePrimaryCtxRetain cuDevicePrimaryCtxRelease_v2 \
    cuCtxGetCurrent cuCtxSetCurrent cuMemAlloc_v2 cuMemFree_v2 cuMemcpyHtoD_v2 cuMemcpyDtoH_v2 \
    cuLinkCreate_v2 cuLinkAddData_v2 cuLinkComplete cuLinkDestroy cuModuleLoadDataEx \
    cuModuleUnload cuModuleGetFunction cuFuncGetAttribute cuLaunchKernel cuEventCreate \
    cuEventRecord cuEventSynchronize cuEventElapsedTime cuEventDestroy_v2";

/// Opens and initialises the driver, once. It must succeed before any other call into `cudarc`.
pub(super) fn start() -> Result<(), Error> {
    static STARTED: OnceLock<Result<(), Error>> = OnceLock::new();
    STARTED.get_or_init(|| check_library().and_then(|()| initialise())).clone()
}

fn check_library() -> Result<(), Error> {
    // SAFETY: the driver's initialisers have no preconditions.
    if !unsafe { sys::is_culib_present() } {
        return Err(Error::Missing(
            "no CUDA driver: cannot open libcuda.so.1; install NVIDIA's driver, or add its folder \
             to LD_LIBRARY_PATH"
                .into(),
        ));
    }
    // SAFETY: the library is present, and the symbol is only looked up.
    let is_absent = |name: &&str| unsafe { sys::culib().get::<*const ()>(*name) }.is_err();
    match ENTRY_POINTS.split_whitespace().find(is_absent) {
        Some(name) => Err(Error::Missing(format!(
            "the CUDA driver is too old: it lacks {name}; install a newer one"
        ))),
        None => Ok(()),
    }
}

fn initialise() -> Result<(), Error> {
    let text = match result::init().and_then(|()| result::device::get_count()) {
        Ok(1..) => return Ok(()),
        Ok(_) | Err(DriverError(CUresult::CUDA_ERROR_NO_DEVICE)) => {
            "no CUDA device: the driver finds no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES"
                .into()
        }
        Err(DriverError(CUresult::CUDA_ERROR_STUB_LIBRARY)) => {
            "no CUDA driver: libcuda is the toolkit's stub; install NVIDIA's driver, and take \
             `stubs` off LD_LIBRARY_PATH"
                .into()
        }
        Err(error) => {
            format!("the CUDA driver does not start: {}; check nvidia-smi", error.describe())
        }
    };
    Err(Error::Missing(text))
}

pub(crate) fn devices() -> Result<Vec<Info>, Error> {
    start()?;
    let list = || (0..result::device::get_count()?).map(describe).collect::<Result<_, _>>();
    list().during("list the CUDA devices")
}

fn describe(ordinal: i32) -> Result<Info, DriverError> {
    let device = result::device::get(ordinal)?;
    // SAFETY: the device comes from the driver.
    let attribute = |name| unsafe { result::device::get_attribute(device, name) }.map(|n| n as u32);
    let sm = 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?
        + attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
    let mut version = 0;
    // SAFETY: `version` is writable.
    unsafe { sys::cuDriverGetVersion(&mut version) }.result()?;
    Ok(Info {
        api: Api::Cuda,
        index: ordinal as usize,
        name: result::device::get_name(device)?,
        driver: format!("CUDA {}.{}", version / 1000, version % 1000 / 10),
        gpu: true,
        compute_units: attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?,
        f16: sm >= 53,
        f64: true,
        spirv: false,
        generic_pointers: true,
        warps: true,
        sm: Some(sm),
    })
}

//! Lists the devices of every OpenCL platform.

use std::ptr;
use std::sync::OnceLock;

use ocl::core::{self as cl, DeviceId, DeviceType, OpenclVersion, PlatformId, PlatformInfo, ffi};

use super::loader;
use crate::error::{During, from_c_string};
use crate::{Api, Error, Info};

/// A query of OpenCL 3.0, which `ocl` predates.
const CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT: u32 = 0x1069;

/// A query of `cl_intel_required_subgroup_size`.
const CL_DEVICE_SUB_GROUP_SIZES_INTEL: u32 = 0x4108;
/// What warps take, as `imf-sync.h` has it.
const WARP_EXTENSIONS: [&str; 4] = [
    "cl_intel_required_subgroup_size",
    "cl_khr_subgroup_ballot",
    "cl_khr_subgroup_non_uniform_vote",
    "cl_khr_subgroup_shuffle",
];

/// A device that a platform offers.
pub(super) struct Found {
    pub id: DeviceId,
    pub version: OpenclVersion,
    pub info: Info,
}

/// Every device. The search runs once: some platforms crash when two threads start them together.
pub(super) fn all() -> Result<&'static [Found], Error> {
    static ALL: OnceLock<Result<Vec<Found>, Error>> = OnceLock::new();
    ALL.get_or_init(search).as_deref().map_err(Error::clone)
}

fn search() -> Result<Vec<Found>, Error> {
    let mut found = Vec::new();
    let mut failures = Vec::new();
    for platform in platforms()? {
        let name = cl::get_platform_info(platform, PlatformInfo::Name)
            .map_or_else(|_| "unnamed platform".into(), String::from);
        // A platform with no device, or a broken one, does not hide the others.
        match describe_all(platform, &name, found.len()) {
            Ok(devices) => found.extend(devices),
            Err(error) => failures.push(format!(" ({name}: {error})")),
        }
    }
    if found.is_empty() {
        return Err(Error::Missing(format!(
            "no OpenCL device{}; install the OpenCL driver for this hardware, and check that this \
             user may use it",
            failures.concat()
        )));
    }
    Ok(found)
}

fn platforms() -> Result<Vec<PlatformId>, Error> {
    loader::library()?;
    // With no platform `ocl` retries for ten seconds, so ask first.
    let mut count = 0;
    // SAFETY: with no room for platforms, only the count is written.
    unsafe { ffi::clGetPlatformIDs(0, ptr::null_mut(), &mut count) };
    if count == 0 {
        return Err(Error::Missing(
            "no OpenCL platform: the loader finds no driver; install one, or name its library in \
             OCL_ICD_FILENAMES and put the libraries that it needs on LD_LIBRARY_PATH"
                .into(),
        ));
    }
    cl::get_platform_ids().during("list the OpenCL platforms")
}

fn describe_all(platform: PlatformId, name: &str, first: usize) -> Result<Vec<Found>, Error> {
    let ids = cl::get_device_ids(platform, Some(DeviceType::ALL), None).during("list devices")?;
    ids.into_iter().zip(first..).map(|(id, index)| describe(id, name, index)).collect()
}

fn describe(id: DeviceId, platform: &str, index: usize) -> Result<Found, Error> {
    let version = id.version().during("read a device's OpenCL version")?;
    // A device refuses queries newer than itself: it lacks what they ask about.
    let bytes = |query| cl::get_device_info_raw(id, query).unwrap_or_default();
    let text = |query| from_c_string(&bytes(query));
    let number = |query| bytes(query).try_into().map_or(0, u32::from_ne_bytes);
    let kind = bytes(ffi::CL_DEVICE_TYPE).try_into().map_or(0, u64::from_ne_bytes);
    let extensions = text(ffi::CL_DEVICE_EXTENSIONS);
    let has = |extension| extensions.split_whitespace().any(|name| name == extension);
    let info = Info {
        api: Api::OpenCl,
        index,
        name: text(ffi::CL_DEVICE_NAME),
        driver: format!("{platform} {}", text(ffi::CL_DRIVER_VERSION)),
        gpu: kind & ffi::CL_DEVICE_TYPE_GPU != 0,
        compute_units: number(ffi::CL_DEVICE_MAX_COMPUTE_UNITS),
        f16: has("cl_khr_fp16"),
        f64: has("cl_khr_fp64"),
        spirv: version >= OpenclVersion::new(2, 1)
            && text(ffi::CL_DEVICE_IL_VERSION).contains("SPIR-V"),
        // Required by OpenCL 2, optional since.
        generic_pointers: version.to_raw().0 == 2
            || number(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT) != 0,
        warps: WARP_EXTENSIONS.into_iter().all(has)
            && bytes(CL_DEVICE_SUB_GROUP_SIZES_INTEL)
                .chunks(size_of::<usize>())
                .any(|size| size == 32usize.to_ne_bytes()),
        sm: None,
    };
    Ok(Found { id, version, info })
}

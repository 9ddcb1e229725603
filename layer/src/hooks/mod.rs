//! The entry points that the layer takes over.
//!
//! Options are known only when a program is built, and its source is fixed by then. So the program's
//! own object keeps its source and is never built; a second one, its *shadow*, is built in its place,
//! and gives the kernels, the log and the binaries.
//!
//! Each `unsafe` function asks of its arguments what OpenCL's specification asks of that entry point.

mod binaries;
mod building;
mod driver;
mod kernels;
mod no_layers;
mod programs;
mod registry;

use std::collections::BTreeSet;
use std::ffi::{c_char, c_void};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs, ptr, slice};

use driver::{Answer, INVALID_VALUE, SUCCESS, Status, Table};

const LAYER_API_VERSION: u32 = 0x4240;
const LAYER_NAME: u32 = 0x4241;

/// Tells the loader what this layer is.
///
/// # Safety
///
/// As `cl_loader_layers` asks.
#[unsafe(no_mangle)]
unsafe extern "C" fn clGetLayerInfo(
    query: u32,
    size: usize,
    value: *mut c_void,
    used: *mut usize,
) -> Status {
    let bytes: &[u8] = match query {
        LAYER_API_VERSION => &100u32.to_ne_bytes(),
        LAYER_NAME => b"imf\0",
        _ => return INVALID_VALUE,
    };
    // SAFETY: these are the caller's places for an answer.
    unsafe { Answer { size, value, used }.give(bytes) }
}

/// Takes the table of entry points that lie beyond the layer, and gives the layer's.
///
/// # Safety
///
/// As `cl_loader_layers` asks.
#[unsafe(no_mangle)]
unsafe extern "C" fn clInitLayer(
    count: u32,
    beyond: *const usize,
    own_count: *mut u32,
    own: *mut *const usize,
) -> Status {
    if driver::is_in_drivers() || is_a_compiler() {
        return INVALID_VALUE;
    }
    // SAFETY: the loader's table has `count` entries.
    let beyond = unsafe { slice::from_raw_parts(beyond, count as usize) };
    driver::set_beyond(vec![Table { owner: None, entries: beyond.to_vec() }]);
    let table = beyond.to_vec().leak();
    driver::put_hooks(table);
    // SAFETY: the loader gives places for both.
    unsafe { (*own_count, *own) = (table.len() as u32, table.as_ptr()) };
    SUCCESS
}

/// The same. Khronos's newer loaders skip a layer that lacks this form.
///
/// # Safety
///
/// As `cl_loader_layers` asks.
#[unsafe(no_mangle)]
unsafe extern "C" fn clInitLayerWithProperties(
    count: u32,
    beyond: *const usize,
    own_count: *mut u32,
    own: *mut *const usize,
    _properties: *const c_void,
) -> Status {
    // SAFETY: the arguments are the loader's.
    unsafe { clInitLayer(count, beyond, own_count, own) }
}

/// The first thing that a loader asks of a driver. The layer is none, and has no such function.
#[unsafe(no_mangle)]
extern "C" fn clGetExtensionFunctionAddress(_name: *const c_char) -> *mut c_void {
    // The layer then asks every driver too, and so itself.
    static IS_ASKING: AtomicBool = AtomicBool::new(false);
    if !is_a_compiler() && !IS_ASKING.swap(true, Ordering::Relaxed) {
        no_layers::enter();
        IS_ASKING.store(false, Ordering::Relaxed);
    }
    ptr::null_mut()
}

/// icpx compiles SYCL ahead of time through OpenCL. That code has imf already, and must load without
/// the layer.
fn is_a_compiler() -> bool {
    env::current_exe().is_ok_and(|path| path.ends_with("opencl-aot"))
}

/// The paths of the libraries in this process, and of other mapped files.
fn loaded_files() -> BTreeSet<String> {
    let maps = fs::read("/proc/self/maps").unwrap_or_default();
    let path = |line: &str| Some(line[line.find('/')?..].to_owned());
    String::from_utf8_lossy(&maps).lines().filter_map(path).collect()
}

//! The way in under a loader that has no layers, such as CUDA's.
//!
//! `imf run` also lists this library among the drivers, in `OCL_ICD_FILENAMES`. It offers no
//! platform, but when such a loader asks it for one, it puts its hooks into the tables of the others.

use std::collections::BTreeSet;
use std::ffi::{CString, OsString, c_char, c_int, c_void};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::{env, fs, mem, ptr, slice};

use super::driver::{self, Handle, Status, Table, asked};
use super::loaded_files;
use crate::say;
use crate::source::decoded;

const LIST: &str = "OCL_ICD_FILENAMES";
const RTLD_NOW: c_int = 2;
const READ_AND_WRITE: c_int = 3;
const PLATFORM_VERSION: u32 = 0x0901;

unsafe extern "C" {
    fn dlopen(name: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    fn mprotect(start: *mut c_void, length: usize, access: c_int) -> c_int;
    safe fn getpagesize() -> c_int;
}

type Lookup = unsafe extern "C" fn(*const c_char) -> *mut c_void;
type PlatformList = unsafe extern "C" fn(u32, *mut Handle, *mut u32) -> Status;
type PlatformInfo = unsafe extern "C" fn(Handle, u32, usize, *mut c_void, *mut usize) -> Status;

/// Hooks every driver, if a loader of this process has no layers.
pub fn enter() {
    let lacks_layers = |path: &String| {
        let is_loader = path.rsplit('/').next().is_some_and(|name| name.starts_with("libOpenCL"));
        is_loader && fs::read(path).is_ok_and(|code| !decoded(&code).contains("OPENCL_LAYERS"))
    };
    if driver::is_in_drivers() || !loaded_files().iter().any(lacks_layers) {
        return;
    }
    // SAFETY: these are the libraries that the loader itself takes for drivers.
    if driver::is_a_layer() || !unsafe { hook_all(&drivers()) } {
        say(
            "an OpenCL loader of this program has no layers, so its kernels keep the driver's math",
        );
    }
}

/// The list of drivers. CUDA's loader splits it where it lies in the environment, which leaves the
/// variable only its first item; this mends that, for the program's children too.
fn whole_list() -> OsString {
    let left = env::var_os(LIST).unwrap_or_default();
    let environment = fs::read("/proc/self/environ").unwrap_or_default();
    let whole = OsString::from_vec(rejoined(left.as_bytes(), &environment));
    if whole != left {
        // SAFETY: the variable exists, so the C library only swaps a pointer, and frees nothing.
        unsafe { env::set_var(LIST, &whole) };
    }
    whole
}

/// What is `left` of the list, and the items that follow it in the `environment`.
fn rejoined(left: &[u8], environment: &[u8]) -> Vec<u8> {
    let entry = [LIST.as_bytes(), b"=", left].concat();
    let after = environment.split(|&byte| byte == 0).skip_while(|it| *it != entry).skip(1);
    let cut_off = after.take_while(|it| !it.is_empty() && !it.contains(&b'='));
    Vec::from_iter([left].into_iter().chain(cut_off)).join(&b':')
}

/// The libraries that Khronos's loader opens.
fn drivers() -> Vec<CString> {
    let listed = whole_list();
    let listed = env::split_paths(&listed).map(|path| path.as_os_str().as_bytes().to_vec());
    let folder = env::var_os("OCL_ICD_VENDORS").unwrap_or("/etc/OpenCL/vendors".into());
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    let files = files.filter(|path| path.extension().is_some_and(|it| it == "icd"));
    let named = files.filter_map(|path| Some(fs::read(path).ok()?.trim_ascii().to_vec()));
    listed
        .chain(named)
        .filter(|name| !name.is_empty())
        .filter_map(|name| CString::new(name).ok())
        .collect()
}

/// Tells whether that worked.
unsafe fn hook_all(drivers: &[CString]) -> bool {
    // SAFETY: each is a driver, whose platforms start with the address of a table. No call goes
    // through those before the loader has finished.
    unsafe {
        let platforms = drivers.iter().flat_map(|name| platforms(name));
        let tables = BTreeSet::from_iter(platforms.map(|platform| table_of(platform)));
        let saved = |&(address, length): &(*mut usize, usize)| Table {
            owner: Some(address as usize),
            entries: slice::from_raw_parts(address, length).to_vec(),
        };
        driver::set_beyond(tables.iter().map(saved).collect());
        tables.iter().all(|&(address, length)| {
            let before = address as usize % getpagesize() as usize;
            let size = before + length * size_of::<usize>();
            let is_open = mprotect(address.byte_sub(before).cast(), size, READ_AND_WRITE) == 0;
            if is_open {
                driver::put_hooks(slice::from_raw_parts_mut(address, length));
            }
            is_open
        })
    }
}

/// Those of one driver, by `cl_khr_icd`.
unsafe fn platforms(name: &CString) -> Vec<Handle> {
    // SAFETY: the types are those of the extension, and the library stays open.
    unsafe {
        let library = dlopen(name.as_ptr(), RTLD_NOW);
        let lookup =
            (!library.is_null()).then(|| dlsym(library, c"clGetExtensionFunctionAddress".as_ptr()));
        let lookup =
            lookup.and_then(|address| mem::transmute::<*mut c_void, Option<Lookup>>(address));
        let list =
            lookup.map_or(ptr::null_mut(), |lookup| lookup(c"clIcdGetPlatformIDsKHR".as_ptr()));
        let Some(list) = mem::transmute::<*mut c_void, Option<PlatformList>>(list) else {
            return Vec::new();
        };
        let mut count = 0;
        list(0, ptr::null_mut(), &raw mut count);
        let mut platforms = vec![0; count as usize];
        list(count, platforms.as_mut_ptr(), ptr::null_mut());
        platforms.retain(|&platform| platform != 0);
        platforms
    }
}

/// The address of a platform's table, and how many entries of it concern the layer.
unsafe fn table_of(platform: Handle) -> (*mut usize, usize) {
    // SAFETY: an object starts with its table, whose second entry is `clGetPlatformInfo`.
    unsafe {
        let table = *(platform as *const *mut usize);
        let info = mem::transmute::<usize, PlatformInfo>(*table.add(1));
        let version: Vec<u8> =
            asked(|size, value, used| info(platform, PLATFORM_VERSION, size, value, used));
        let length = match version.as_slice() {
            version if version >= b"OpenCL 2.1".as_slice() => 139,
            version if version >= b"OpenCL 1.2".as_slice() => 100,
            _ => 40,
        };
        (table, length)
    }
}

#[test]
fn a_list_that_was_split_in_place_is_whole_again() {
    assert_eq!(rejoined(b"a", b"A=1\0OCL_ICD_FILENAMES=a\0b\0c:d\0B=2\0"), b"a:b:c:d");
    assert_eq!(rejoined(b"a:b", b"OCL_ICD_FILENAMES=a:b\0"), b"a:b");
}

//! Compiled code, which the layer cannot change.
//!
//! Programs keep binaries in caches. Most key them by the driver's version, so that gets a suffix.
//! For the others a binary starts with a label: the layer refuses one without, and a driver on its
//! own refuses one with it. Either way the program builds its source again.

use std::ffi::c_void;
use std::ptr;

use super::driver::{self, Answer, Handle, INVALID_VALUE, Status, array, asked, store};
use super::registry::{Program, registry};
use crate::say;
use crate::source::Library;

pub const SIZES: u32 = 0x1165;
pub const CODES: u32 = 0x1166;
const DRIVER_VERSION: u32 = 0x102d;
const INVALID_BINARY: Status = -42;

/// A multiple of any alignment that a driver may ask of what follows.
const LABEL_LENGTH: usize = 64;
const LABEL_START: &str = "imf run ";

pub const FOREIGN: &str = "the program gives OpenCL code that was compiled without imf's mark, \
    whose results may differ between devices; rebuild it under imf run";

fn identity() -> &'static str {
    Library::get().map_or("", |library| &library.identity)
}

fn label() -> String {
    format!("{:1$}\n", [LABEL_START, identity()].concat(), LABEL_LENGTH - 1)
}

fn is_marked(code: &[u8]) -> bool {
    Library::get().is_ok_and(|library| library.has_marked(code))
}

/// SYCL's runtime has no source to fall back on, and brings libraries of its own.
pub fn is_under_sycl() -> bool {
    super::loaded_files().iter().any(|path| path.contains("/libsycl"))
}

/// Whether SPIR-V has an `OpEntryPoint`.
fn has_kernels(code: &[u8]) -> bool {
    let mut words = &code.as_chunks().0[5.min(code.len() / 4)..];
    while let Some(first) = words.first().map(|&word| u32::from_le_bytes(word)) {
        if first & 0xffff == 15 {
            return true;
        }
        words = words.get((first as usize >> 16).max(1)..).unwrap_or_default();
    }
    false
}

pub unsafe extern "C" fn device_info(
    device: Handle,
    query: u32,
    size: usize,
    value: *mut c_void,
    used: *mut usize,
) -> Status {
    // SAFETY: the device is the caller's, and so are the places or else `asked` gives them.
    let ask = |size, value, used| unsafe { driver::device_info(device, query, size, value, used) };
    if query == DRIVER_VERSION
        && !is_under_sycl()
        && let Some(version) =
            asked::<u8>(ask).split(|&byte| byte == 0).next().filter(|it| !it.is_empty())
    {
        let version = [version, b" imf-", identity().as_bytes(), b"\0"].concat();
        // SAFETY: the places are the caller's.
        return unsafe { Answer { size, value, used }.give(&version) };
    }
    ask(size, value, used)
}

pub unsafe extern "C" fn create_with_il(
    context: Handle,
    code: *const u8,
    length: usize,
    status: *mut Status,
) -> Handle {
    // SAFETY: the arguments are the caller's.
    let (program, code) =
        unsafe { (driver::create_with_il(context, code, length, status), array(code, length)) };
    let is_foreign = !is_marked(code) && (has_kernels(code) || !is_under_sycl());
    registry().programs.add(program, Program { is_foreign, ..Program::default() });
    program
}

pub unsafe extern "C" fn create_with_binary(
    context: Handle,
    count: u32,
    devices: *const Handle,
    lengths: *const usize,
    codes: *const *const u8,
    statuses: *mut Status,
    status: *mut Status,
) -> Handle {
    // SAFETY: each array has `count` items, and each binary its length.
    let given = unsafe {
        let pairs = array(codes, count as usize).iter().zip(array(lengths, count as usize));
        Vec::from_iter(pairs.map(|(&code, &length)| array(code, length)))
    };
    if given.is_empty() || given.iter().any(|code| code.is_empty()) {
        // SAFETY: the arguments are the caller's, and the driver says what is wrong with them.
        return unsafe {
            driver::create_with_binary(context, count, devices, lengths, codes, statuses, status)
        };
    }
    let label = label();
    // SYCL's machine code keeps no mark. `imf run` judges such a program by its host code.
    let is_right = |code: &&[u8]| match code.starts_with(LABEL_START.as_bytes()) {
        true => code.starts_with(label.as_bytes()),
        false => is_marked(code) || is_under_sycl(),
    };
    if !given.iter().all(is_right) {
        say("refused an OpenCL binary that was not built under this imf run; unless the program \
             builds its source again, delete its cache or rebuild the binary under imf run");
        // SAFETY: `statuses` is null or has `count` places.
        unsafe {
            (0..given.len())
                .filter(|_| !statuses.is_null())
                .for_each(|i| statuses.add(i).write(INVALID_BINARY));
            store(status, INVALID_BINARY);
        }
        return 0;
    }
    let bare = given.iter().map(|code| code.strip_prefix(label.as_bytes()).unwrap_or(code));
    let (codes, lengths): (Vec<_>, Vec<_>) = bare.map(|code| (code.as_ptr(), code.len())).unzip();
    // SAFETY: the new arrays are as long as the caller's, and lie within its binaries.
    let program = unsafe {
        driver::create_with_binary(
            context,
            count,
            devices,
            lengths.as_ptr(),
            codes.as_ptr(),
            statuses,
            status,
        )
    };
    registry().programs.add(program, Program::default());
    program
}

unsafe fn bare_sizes(program: Handle) -> Vec<usize> {
    // SAFETY: the program is alive, and `asked` gives the places.
    asked(|size, value, used| unsafe { driver::program_info(program, SIZES, size, value, used) })
}

/// The sizes of a program's binaries, with their labels.
pub unsafe fn sizes(program: Handle, answer: Answer) -> Status {
    let labelled = |size: usize| if size == 0 { 0 } else { size + LABEL_LENGTH }.to_ne_bytes();
    // SAFETY: the program is alive, and the places are the caller's.
    unsafe {
        match bare_sizes(program) {
            sizes if sizes.is_empty() => {
                driver::program_info(program, SIZES, answer.size, answer.value, answer.used)
            }
            sizes => answer.give(&Vec::from_iter(sizes.into_iter().flat_map(labelled))),
        }
    }
}

/// Fills the caller's buffers, of those sizes.
pub unsafe fn codes(program: Handle, Answer { size, value, used }: Answer) -> Status {
    // SAFETY: `value` is null or holds pointers, each null or to a buffer with room for the label.
    unsafe {
        let (sizes, buffers) =
            (bare_sizes(program), array(value.cast::<*mut u8>(), size / size_of::<usize>()));
        if value.is_null() || sizes.is_empty() {
            return driver::program_info(program, CODES, size, value, used);
        }
        if buffers.len() < sizes.len() {
            return INVALID_VALUE;
        }
        let after_label = |(&buffer, size): (&*mut u8, usize)| {
            if buffer.is_null() || size == 0 {
                return buffer;
            }
            ptr::copy_nonoverlapping(label().as_ptr(), buffer, LABEL_LENGTH);
            buffer.add(LABEL_LENGTH)
        };
        let mut rests = Vec::from_iter(buffers.iter().zip(sizes).map(after_label));
        driver::program_info(program, CODES, size_of_val(&*rests), rests.as_mut_ptr().cast(), used)
    }
}

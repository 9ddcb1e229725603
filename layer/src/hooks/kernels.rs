//! Kernels come from a shadow, and seem to come from its program.

use std::ffi::{c_char, c_void};

use super::driver::{self, Answer, Handle, SUCCESS, Status, array, store};
use super::programs::{release_program, retain_program};
use super::registry::{built, registry};

const PROGRAM: u32 = 0x1194;

/// Lets a new kernel keep `program` alive, as the driver lets it keep the shadow.
unsafe fn attach(kernel: Handle, program: Handle) {
    if kernel != 0 && built(program) != program {
        registry().kernels.add(kernel, program);
        // SAFETY: a kernel has just been made from the program, or from another of its kernels.
        unsafe { retain_program(program) };
    }
}

fn program_of(kernel: Handle) -> Option<Handle> {
    registry().kernels.get(kernel).copied()
}

pub unsafe extern "C" fn create_kernel(
    program: Handle,
    name: *const c_char,
    status: *mut Status,
) -> Handle {
    // SAFETY: the arguments are the caller's, and a shadow lives as long as its program.
    unsafe {
        let kernel = driver::create_kernel(built(program), name, status);
        attach(kernel, program);
        kernel
    }
}

pub unsafe extern "C" fn create_kernels(
    program: Handle,
    room: u32,
    kernels: *mut Handle,
    count: *mut u32,
) -> Status {
    let mut made = 0;
    // SAFETY: as for `create_kernel`. After a success, `kernels` is null or holds that many.
    unsafe {
        let status = driver::create_kernels(built(program), room, kernels, &raw mut made);
        if status == SUCCESS {
            array(kernels, made.min(room) as usize)
                .iter()
                .for_each(|&kernel| attach(kernel, program));
            store(count, made);
        }
        status
    }
}

pub unsafe extern "C" fn clone_kernel(kernel: Handle, status: *mut Status) -> Handle {
    // SAFETY: the arguments are the caller's, and the kernel keeps its program alive.
    unsafe {
        let clone = driver::clone_kernel(kernel, status);
        if let Some(program) = program_of(kernel) {
            attach(clone, program);
        }
        clone
    }
}

pub unsafe extern "C" fn retain_kernel(kernel: Handle) -> Status {
    registry().kernels.retain(kernel);
    // SAFETY: the argument is the caller's.
    unsafe { driver::retain_kernel(kernel) }
}

pub unsafe extern "C" fn release_kernel(kernel: Handle) -> Status {
    let program = registry().kernels.release(kernel);
    // SAFETY: the argument is the caller's, and the kernel held a reference to the program.
    unsafe {
        let status = driver::release_kernel(kernel);
        if let Some(program) = program {
            release_program(program);
        }
        status
    }
}

pub unsafe extern "C" fn kernel_info(
    kernel: Handle,
    query: u32,
    size: usize,
    value: *mut c_void,
    used: *mut usize,
) -> Status {
    // SAFETY: the arguments are the caller's.
    unsafe {
        match program_of(kernel).filter(|_| query == PROGRAM) {
            Some(program) => Answer { size, value, used }.give(&program.to_ne_bytes()),
            None => driver::kernel_info(kernel, query, size, value, used),
        }
    }
}

//! The life of a program that is made from source, and what it tells of itself.

use std::ffi::{c_char, c_void};
use std::ptr;

use super::binaries;
use super::driver::{self, Answer, Handle, SUCCESS, Status, array, asked, string};
use super::registry::{Program, built, known, registry};
use crate::source::{decoded, encoded, renumbered};

const REFERENCE_COUNT: u32 = 0x1160;
const SOURCE: u32 = 0x1164;
const IL: u32 = 0x1169;
const BUILD_OPTIONS: u32 = 0x1182;
pub const BUILD_LOG: u32 = 0x1183;

pub unsafe extern "C" fn create_with_source(
    context: Handle,
    count: u32,
    texts: *const *const c_char,
    lengths: *const usize,
    status: *mut Status,
) -> Handle {
    // SAFETY: the arguments are the caller's.
    let program = unsafe { driver::create_with_source(context, count, texts, lengths, status) };
    if program != 0 {
        // SAFETY: the driver has taken these arrays. A text without a length ends with a zero.
        let source = unsafe {
            let lengths = array(lengths, count as usize);
            let text = |(i, &text): (usize, &*const c_char)| match lengths.get(i) {
                None | Some(0) => string(text),
                Some(&length) => decoded(array(text.cast(), length)),
            };
            String::from_iter(array(texts, count as usize).iter().enumerate().map(text))
        };
        // Programs often count the final zero into a length.
        let source = Some((context, source.replace('\0', "").into()));
        registry().programs.add(program, Program { source, ..Program::default() });
    }
    program
}

pub unsafe extern "C" fn retain_program(program: Handle) -> Status {
    registry().programs.retain(program);
    // SAFETY: the argument is the caller's.
    unsafe { driver::retain_program(program) }
}

pub unsafe extern "C" fn release_program(program: Handle) -> Status {
    let gone = registry().programs.release(program);
    // SAFETY: the layer holds one reference to a shadow, and the caller one to the program.
    unsafe {
        if let Some((shadow, _)) = gone.and_then(|program| program.shadow) {
            driver::release_program(shadow);
        }
        driver::release_program(program)
    }
}

pub unsafe extern "C" fn program_info(
    program: Handle,
    query: u32,
    size: usize,
    value: *mut c_void,
    used: *mut usize,
) -> Status {
    let object =
        if [REFERENCE_COUNT, SOURCE, IL].contains(&query) { program } else { built(program) };
    // SAFETY: the arguments are the caller's, and a shadow lives as long as its program.
    unsafe {
        match query {
            binaries::SIZES if !known(program).is_foreign => {
                binaries::sizes(object, Answer { size, value, used })
            }
            binaries::CODES if !known(program).is_foreign => {
                binaries::codes(object, Answer { size, value, used })
            }
            _ => driver::program_info(object, query, size, value, used),
        }
    }
}

pub unsafe extern "C" fn build_info(
    program: Handle,
    device: Handle,
    query: u32,
    size: usize,
    value: *mut c_void,
    used: *mut usize,
) -> Status {
    // SAFETY: as for `program_info`.
    unsafe {
        let ask = |size, value, used| {
            driver::build_info(built(program), device, query, size, value, used)
        };
        let Program { options, added_lines, .. } = known(program);
        let text = match (query, options) {
            (BUILD_OPTIONS, Some(options)) => options + "\0",
            (BUILD_LOG, _) => renumbered(&decoded(&asked(ask)), added_lines),
            _ => return ask(size, value, used),
        };
        match ask(0, ptr::null_mut(), &mut 0) {
            SUCCESS => Answer { size, value, used }.give(&encoded(&text)),
            failure => failure,
        }
    }
}

//! Compiles and links OpenCL programs.

use std::{ptr, slice};

use ocl::core::{self as cl, Context, Program, ProgramBuildInfo, ffi};

use super::discovery::Found;
use crate::error::{During, c_string};
use crate::{Error, Unit};

const SOURCE: &str = "the OpenCL C source";

pub(super) fn build(context: &Context, device: &Found, units: &[Unit]) -> Result<Program, Error> {
    if let [Unit::OpenClC(source)] = units {
        return build_source(context, device, source);
    }
    let blame = |units: &[Unit], error: Error| {
        let has_spirv = device.info.spirv && units.iter().any(|it| matches!(it, Unit::Spirv(_)));
        if has_spirv { Error::RefusedSpirv(error.into()) } else { error }
    };
    let compile = |(unit, number)| {
        compile(context, device, unit, number).map_err(|error| blame(slice::from_ref(unit), error))
    };
    let objects = units.iter().zip(1..).map(compile).collect::<Result<Vec<_>, _>>()?;
    link(context, device, &objects).map_err(|error| blame(units, error))
}

/// In one step, which every driver has and most programs use.
fn build_source(context: &Context, device: &Found, source: &str) -> Result<Program, Error> {
    let program = cl::create_program_with_source(context, &[c_string(source, SOURCE)?]);
    let (program, devices) = (program.during("read the source")?, [device.id.as_raw()]);
    // SAFETY: the handles are live, the count matches its array, and there is no callback.
    let status = unsafe {
        let (program, options) = (program.as_ptr(), c"-cl-std=CL1.2".as_ptr());
        ffi::clBuildProgram(program, 1, devices.as_ptr(), options, None, ptr::null_mut())
    };
    check(status, "build the source", Some(program), device)
}

fn compile(context: &Context, device: &Found, unit: &Unit, number: u32) -> Result<Program, Error> {
    let versions = Some(&[device.version][..]);
    let (program, options) = match unit {
        Unit::Spirv(bytes) if device.info.spirv => {
            (cl::create_program_with_il(context, bytes, versions), c"")
        }
        Unit::OpenClC(source) => (
            cl::create_program_with_source(context, &[c_string(source, SOURCE)?]),
            if device.version.to_raw().0 >= 3 { c"-cl-std=CL3.0" } else { c"-cl-std=CL1.2" },
        ),
        Unit::Spirv(_) => return Err(unsupported(device, "SPIR-V")),
        Unit::Ptx(_) => return Err(unsupported(device, "PTX")),
        Unit::HostC(_) | Unit::SharedObject(_) => return Err(unsupported(device, "host code")),
    };
    let program = program.during(&format!("read unit {number}"))?;
    let devices = [device.id.as_raw()];
    // `ocl::core::compile_program` reports success when a failed build leaves an empty log.
    // SAFETY: the handles are live, the count matches its array, and null stands for no headers
    // and no callback.
    let status = unsafe {
        let (headers, names, data) = (ptr::null(), ptr::null(), ptr::null_mut());
        let (program, options) = (program.as_ptr(), options.as_ptr());
        ffi::clCompileProgram(program, 1, devices.as_ptr(), options, 0, headers, names, None, data)
    };
    check(status, &format!("compile unit {number}"), Some(program), device)
}

fn unsupported(device: &Found, format: &str) -> Error {
    let info = &device.info;
    Error::Usage(format!("{}:{} ({}) takes no {format}", info.api, info.index, info.driver))
}

fn link(context: &Context, device: &Found, objects: &[Program]) -> Result<Program, Error> {
    let objects: Vec<_> = objects.iter().map(Program::as_ptr).collect();
    let mut status = 0;
    // `ocl::core::link_program` discards the program of a failed link, and the log with it.
    // SAFETY: the handles are live and each count matches its array. A result that is not null
    // is a new reference.
    let program = unsafe {
        let program = ffi::clLinkProgram(
            context.as_ptr(),
            1,
            &device.id.as_raw(),
            c"".as_ptr(),
            objects.len() as u32,
            objects.as_ptr(),
            None,
            ptr::null_mut(),
            &mut status,
        );
        (!program.is_null()).then(|| Program::from_raw_create_ptr(program))
    };
    check(status, "link the program", program, device)
}

/// The program that a build step made, or its failure with the log.
fn check(
    status: i32,
    action: &str,
    program: Option<Program>,
    device: &Found,
) -> Result<Program, Error> {
    match program {
        Some(program) if status == ffi::CL_SUCCESS => Ok(program),
        failed => {
            let read = |program| {
                cl::get_program_build_info(&program, device.id, ProgramBuildInfo::BuildLog).ok()
            };
            let log = failed.and_then(read).map(String::from).unwrap_or_default();
            let status = format!("OpenCL error {status}");
            Err(Error::Build { action: action.into(), status, log })
        }
    }
}

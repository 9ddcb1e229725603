//! Builds, compiles and links.

use std::ffi::{c_char, c_void};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ptr;

use super::binaries::{FOREIGN, is_under_sycl};
use super::driver::{self, Handle, Notify, SUCCESS, Status, array, asked, string};
use super::programs::BUILD_LOG;
use super::registry::{Program, built, known, registry};
use crate::say;
use crate::source::{Library, Options, Plan, decoded, encoded};

const DEVICES: u32 = 0x1163;
const COMPILER_NOT_AVAILABLE: Status = -3;
const INVALID_OPERATION: Status = -59;
/// What a build and a compile give for an error in the source, and for one in the options.
const FAILURES: [Status; 2] = [-11, -15];
const INVALID_OPTIONS: [Status; 2] = [-43, -66];

/// Without it OpenCL allows 2.5 and 3 ULP. Intel's CPU runtime heeds it, but does not list it.
const EXACT_DIVISION: &str = "-cl-fp32-correctly-rounded-divide-sqrt";

/// The driver's build or compile, of an object and with options.
type Step<'a> = &'a dyn Fn(Handle, *const c_char) -> Status;

pub unsafe extern "C" fn build(
    program: Handle,
    count: u32,
    devices: *const Handle,
    options: *const c_char,
    notify: Notify,
    data: *mut c_void,
) -> Status {
    // SAFETY: the arguments are the caller's, or stand for them.
    unsafe {
        let step =
            |object, options| driver::build(object, count, devices, options, None, ptr::null_mut());
        notified(run(program, &[], string(options), &step), program, notify, data)
    }
}

pub unsafe extern "C" fn compile(
    program: Handle,
    count: u32,
    devices: *const Handle,
    options: *const c_char,
    header_count: u32,
    headers: *const Handle,
    names: *const *const c_char,
    notify: Notify,
    data: *mut c_void,
) -> Status {
    // SAFETY: the arguments are the caller's, or stand for them.
    unsafe {
        let named =
            array(names, header_count as usize).iter().zip(array(headers, header_count as usize));
        let texts = named.filter_map(|(&name, &header)| {
            Some((string(name), known(header).source?.1.to_string()))
        });
        let step = |object, options| {
            driver::compile(
                object,
                count,
                devices,
                options,
                header_count,
                headers,
                names,
                None,
                ptr::null_mut(),
            )
        };
        notified(
            run(program, &Vec::from_iter(texts), string(options), &step),
            program,
            notify,
            data,
        )
    }
}

pub unsafe extern "C" fn link(
    context: Handle,
    count: u32,
    devices: *const Handle,
    options: *const c_char,
    input_count: u32,
    inputs: *const Handle,
    notify: Notify,
    data: *mut c_void,
    status: *mut Status,
) -> Handle {
    let mut outcome = SUCCESS;
    // SAFETY: the arguments are the caller's, or stand for them.
    unsafe {
        let (options, given) = (string(options), array(inputs, input_count as usize));
        let objects = Vec::from_iter(given.iter().map(|&input| built(input)));
        let objects = if given.is_empty() { inputs } else { objects.as_ptr() };
        let strict = terminated(&Options::strict(&options).text());
        let (strict, none) = (strict.as_ptr().cast(), ptr::null_mut());
        let program = driver::link(
            context,
            count,
            devices,
            strict,
            input_count,
            objects,
            None,
            none,
            &raw mut outcome,
        );
        let is_foreign = given.iter().any(|&input| known(input).is_foreign);
        registry()
            .programs
            .add(program, Program { options: Some(options), is_foreign, ..Program::default() });
        driver::store(status, outcome);
        if let Some(notify) = notify.filter(|_| program != 0) {
            notify(program, data);
        }
        program
    }
}

/// The layer needs each outcome, so the driver works at once and the layer calls back.
unsafe fn notified(status: Status, program: Handle, notify: Notify, data: *mut c_void) -> Status {
    if let Some(notify) = notify.filter(|_| status == SUCCESS || FAILURES.contains(&status)) {
        // SAFETY: this is the call that the program has asked for.
        unsafe { notify(program, data) };
    }
    status
}

fn terminated(text: &str) -> Vec<u8> {
    encoded(&format!("{text}\0"))
}

/// Does `step` to a shadow of `program`, or to itself if it has no source.
unsafe fn run(
    program: Handle,
    headers: &[(String, String)],
    options: String,
    step: Step,
) -> Status {
    if registry().kernels.values().any(|&owner| owner == program) {
        return INVALID_OPERATION;
    }
    let (strict, Program { source, is_foreign, .. }) = (Options::strict(&options), known(program));
    if let Some(known) = registry().programs.get(program) {
        known.options = Some(options);
    }
    let Some((context, source)) = source else {
        if is_foreign {
            say(FOREIGN);
        }
        return match is_under_sycl() {
            true => step(program, terminated(&strict.text()).as_ptr().cast()),
            false => with_exact_division(program, &strict.text(), step),
        };
    };
    let plan = Library::get().map_err(String::from).and_then(|library| {
        Plan::new(library, &source, headers, strict)
            .map_err(|why| format!("cannot copy headers: {why}"))
    });
    let Ok(mut plan) = plan.inspect_err(|why| say(why)) else { return COMPILER_NOT_AVAILABLE };
    loop {
        let (text, options) = plan.program();
        // SAFETY: the program is alive, and so its context is.
        let shadow = match unsafe { shadow(program, context, &text) } {
            Ok(shadow) => shadow,
            Err(status) => return status,
        };
        if let Some(known) = registry().programs.get(program) {
            known.added_lines = plan.added_lines(&text);
        }
        let status = with_exact_division(shadow, &options, step);
        if status == SUCCESS {
            plan.remarks().for_each(|remark| say(&remark));
        }
        // SAFETY: the shadow lives as long as the program.
        if !FAILURES.contains(&status) || !plan.learn(&unsafe { logs(shadow) }) {
            return status;
        }
    }
}

fn with_exact_division(object: Handle, options: &str, step: Step) -> Status {
    let step = |options: &str| step(object, terminated(options).as_ptr().cast());
    let status = step(format!("{options} {EXACT_DIVISION}").trim_start());
    if !INVALID_OPTIONS.contains(&status) {
        return status;
    }
    let status = step(options);
    if status == SUCCESS {
        say(&format!("this OpenCL driver lacks {EXACT_DIVISION}, so a kernel's own / may differ"));
    }
    status
}

/// The program's shadow with this text. An earlier one that has it stays, with what it has built for
/// other devices.
unsafe fn shadow(program: Handle, context: Handle, text: &str) -> Result<Handle, Status> {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    let (hash, earlier) = (hasher.finish(), known(program).shadow);
    if let Some((shadow, _)) = earlier.filter(|earlier| earlier.1 == hash) {
        return Ok(shadow);
    }
    let (text, mut status) = (terminated(text), SUCCESS);
    // SAFETY: there is one text, which ends with a zero.
    let shadow = unsafe {
        driver::create_with_source(context, 1, &text.as_ptr().cast(), ptr::null(), &raw mut status)
    };
    if status != SUCCESS {
        return Err(status);
    }
    if let Some(known) = registry().programs.get(program) {
        known.shadow = Some((shadow, hash));
    }
    if let Some((earlier, _)) = earlier {
        // SAFETY: the layer held this reference.
        unsafe { driver::release_program(earlier) };
    }
    Ok(shadow)
}

/// Those of all devices.
unsafe fn logs(object: Handle) -> String {
    // SAFETY: the object is alive, and `asked` gives the places.
    unsafe {
        let devices =
            asked(|size, value, used| driver::program_info(object, DEVICES, size, value, used));
        let log = |device| {
            asked(|size, value, used| {
                driver::build_info(object, device, BUILD_LOG, size, value, used)
            })
        };
        devices.into_iter().map(|device| decoded(&log(device))).collect()
    }
}

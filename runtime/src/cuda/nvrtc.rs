//! Compiles CUDA C++ to PTX.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr;

use libloading::Library;

use super::toolkit;
use crate::Error;
use crate::error::{c_string, from_c_string};

type Program = *mut c_void;
type Text = *const c_char;
type GetSize = unsafe extern "C" fn(Program, *mut usize) -> c_int;
type GetText = unsafe extern "C" fn(Program, *mut c_char) -> c_int;

/// Compiles `source` with NVRTC to PTX that runs on `sm`: for the newest architecture up to that
/// which the toolkit knows. It needs no GPU. A toolkit that knows none counts as missing.
///
/// The code is relocatable, so each `extern "C" __device__` function is a `.visible .func`. Every
/// other setting is NVRTC's default.
pub fn compile_cuda(source: &str, sm: u32) -> Result<String, Error> {
    let source = c_string(source, "the CUDA source")?;
    let toolkit = toolkit::get()?;
    let known = architectures(&toolkit.nvrtc)?;
    let Some(sm) = known.into_iter().filter(|&known| known <= sm).max() else {
        return Err(Error::Missing(format!(
            "NVRTC {} no longer compiles for sm_{sm}; set CUDA_HOME to an older toolkit",
            cuda_version()?
        )));
    };
    let mut options = vec![format!("--gpu-architecture=compute_{sm}"), "-rdc=true".into()];
    // From CUDA 13 on, `cuda/std` lies a folder deeper.
    let folders = toolkit.headers.iter().flat_map(|folder| [folder.clone(), folder.join("cccl")]);
    options.extend(folders.map(|folder| format!("-I{}", folder.display())));
    Nvrtc::new(&toolkit.nvrtc)?.compile(&source, &options).map_err(|mut error| {
        if let (Error::Build { log, .. }, None) = (&mut error, &toolkit.headers) {
            log.push_str("\nCUDA's headers were not found: set CUDA_HOME to the toolkit's folder");
        }
        error
    })
}

/// The version of the toolkit that [`compile_cuda`] uses, as `13.0`.
pub fn cuda_version() -> Result<String, Error> {
    type Version = unsafe extern "C" fn(*mut c_int, *mut c_int) -> c_int;
    let (mut major, mut minor) = (0, 0);
    // SAFETY: this is the signature that NVRTC documents, and it only writes the two numbers.
    unsafe { entry::<Version>(&toolkit::get()?.nvrtc, "nvrtcVersion")?(&mut major, &mut minor) };
    Ok(format!("{major}.{minor}"))
}

fn architectures(nvrtc: &'static Library) -> Result<Vec<u32>, Error> {
    type Query = unsafe extern "C" fn(*mut c_int) -> c_int;
    let mut count = 0;
    // SAFETY: these are the signatures that NVRTC documents. The first call writes one number, and
    // the second as many as that one says.
    unsafe {
        entry::<Query>(nvrtc, "nvrtcGetNumSupportedArchs")?(&mut count);
        let mut numbers = vec![0; count as usize];
        entry::<Query>(nvrtc, "nvrtcGetSupportedArchs")?(numbers.as_mut_ptr());
        Ok(numbers.into_iter().map(|number| number as u32).collect())
    }
}

/// NVRTC's entry points.
struct Nvrtc {
    create:
        unsafe extern "C" fn(*mut Program, Text, Text, c_int, *const Text, *const Text) -> c_int,
    compile: unsafe extern "C" fn(Program, c_int, *const Text) -> c_int,
    destroy: unsafe extern "C" fn(*mut Program) -> c_int,
    error_name: unsafe extern "C" fn(c_int) -> Text,
    log: (GetSize, GetText),
    ptx: (GetSize, GetText),
}

/// # Safety
///
/// `F` is the signature of the function called `name`.
unsafe fn entry<F: Copy>(library: &'static Library, name: &str) -> Result<F, Error> {
    // SAFETY: the caller vouches for the type, and the library stays open.
    let symbol = unsafe { library.get::<F>(name) };
    symbol.map(|symbol| *symbol).map_err(|_| {
        Error::Missing(format!("NVRTC lacks {name}; install the CUDA toolkit and set CUDA_HOME"))
    })
}

impl Nvrtc {
    fn new(library: &'static Library) -> Result<Self, Error> {
        // SAFETY: the fields have the signatures that NVRTC documents.
        unsafe {
            Ok(Self {
                create: entry(library, "nvrtcCreateProgram")?,
                compile: entry(library, "nvrtcCompileProgram")?,
                destroy: entry(library, "nvrtcDestroyProgram")?,
                error_name: entry(library, "nvrtcGetErrorString")?,
                log: (
                    entry(library, "nvrtcGetProgramLogSize")?,
                    entry(library, "nvrtcGetProgramLog")?,
                ),
                ptx: (entry(library, "nvrtcGetPTXSize")?, entry(library, "nvrtcGetPTX")?),
            })
        }
    }

    fn compile(&self, source: &CStr, options: &[String]) -> Result<String, Error> {
        let options = options.iter().map(|option| c_string(option, "an NVRTC option"));
        let options = options.collect::<Result<Vec<_>, _>>()?;
        let options: Vec<_> = options.iter().map(|option| option.as_ptr()).collect();
        let mut program = ptr::null_mut();
        // SAFETY: every text ends in a NUL and outlives the program, which is used only between
        // its creation and its destruction.
        unsafe {
            let (name, none) = (c"source.cu".as_ptr(), ptr::null());
            self.check((self.create)(&mut program, source.as_ptr(), name, 0, none, none))?;
            let status = (self.compile)(program, options.len() as c_int, options.as_ptr());
            let ptx = match self.check(status) {
                Ok(()) => self.read(program, self.ptx).map(|text| text + "\n"),
                Err(error) => Err(error.with_log(self.read(program, self.log).unwrap_or_default())),
            };
            (self.destroy)(&mut program);
            ptx
        }
    }

    /// # Safety
    ///
    /// `program` is live.
    unsafe fn read(&self, program: Program, getters: (GetSize, GetText)) -> Result<String, Error> {
        let (get_size, get_text) = getters;
        let mut size = 0;
        // SAFETY: `size` is writable.
        self.check(unsafe { get_size(program, &mut size) })?;
        let mut bytes = vec![0u8; size.max(1)];
        // SAFETY: the buffer has the size that NVRTC asked for.
        self.check(unsafe { get_text(program, bytes.as_mut_ptr().cast()) })?;
        Ok(from_c_string(&bytes))
    }

    fn check(&self, status: c_int) -> Result<(), Error> {
        if status == 0 {
            return Ok(());
        }
        // SAFETY: NVRTC has a static string for every status, known or not.
        let name = unsafe { CStr::from_ptr((self.error_name)(status)) };
        let status = name.to_string_lossy().into();
        Err(Error::Driver { action: "compile the CUDA source".into(), status })
    }
}

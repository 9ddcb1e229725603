//! `imf_gpu._ufunc`, which makes NumPy ufuncs of C functions. `imf_gpu.numpy` says of which.
//!
//! All of it is a foreign interface: the addresses that Python passes must be what they are said to
//! be.

mod elementwise;
mod operand;

use std::ffi::{CString, c_char, c_int, c_void};
use std::{mem, ptr};

use elementwise::Elementwise;
use pyo3::ffi::{PyCapsule_GetPointer, PyObject};
use pyo3::prelude::*;

/// NumPy's `PyUFuncGenericFunction`.
type Loop = unsafe extern "C" fn(*const *mut u8, *const isize, *const isize, *const c_void);

/// `PyUFunc_FromFuncAndDataAndSignature`, and its place in NumPy's table.
type New = unsafe extern "C" fn(
    loops: *const Loop,
    data: *const *const c_void,
    types: *const c_char,
    count: c_int,
    inputs: c_int,
    outputs: c_int,
    identity: c_int,
    name: *const c_char,
    doc: *const c_char,
    unused: c_int,
    signature: *const c_char,
) -> *mut PyObject;
const NEW: usize = 31;
const NO_IDENTITY: c_int = -1;

/// `PyUFunc_RegisterLoopForType`, likewise.
type Register =
    unsafe extern "C" fn(*mut PyObject, c_int, Loop, *const c_int, *const c_void) -> c_int;
const REGISTER: usize = 2;
/// Types from this number on are other packages', as bfloat16 is.
const FIRST_USER_TYPE: c_int = 256;

/// What a ufunc does for one choice of types.
#[derive(FromPyObject)]
struct Overload {
    /// NumPy's number of each input's and output's type.
    types: Vec<c_int>,
    /// An array function; or with no `operands`, a whole loop; or 0 to refuse these types.
    address: usize,
    operands: Vec<operand::Description>,
}

impl Overload {
    fn user_type(&self) -> Option<c_int> {
        self.types.iter().copied().find(|number| *number >= FIRST_USER_TYPE)
    }

    fn loop_and_data(&self, inputs: usize) -> (Loop, *const c_void) {
        if self.address == 0 {
            (elementwise::refuse, ptr::null())
        } else if self.operands.is_empty() {
            // SAFETY: the caller says that this is a loop.
            (unsafe { mem::transmute::<usize, Loop>(self.address) }, ptr::null())
        } else {
            let function = Elementwise::new(self.address, &self.operands, inputs);
            (elementwise::run, Box::into_raw(Box::new(function)).cast())
        }
    }
}

/// A ufunc that takes the first of `overloads` to which its inputs can be cast safely.
///
/// NumPy copies none of what it is given, so all of that is leaked.
#[pyfunction]
#[pyo3(signature = (name, doc, inputs, overloads, signature = None))]
fn ufunc<'py>(
    py: Python<'py>,
    name: &str,
    doc: &str,
    inputs: usize,
    overloads: Vec<Overload>,
    signature: Option<&str>,
) -> PyResult<Bound<'py, PyAny>> {
    let leaked = |text: &str| PyResult::Ok(CString::new(text)?.into_raw().cast_const());
    let capsule = py.import("numpy._core._multiarray_umath")?.getattr("_UFUNC_API")?;
    // SAFETY: the capsule has no name, and holds the table of `numpy/__ufunc_api.h`.
    let (new, register) = unsafe {
        let table = PyCapsule_GetPointer(capsule.as_ptr(), ptr::null()).cast::<usize>();
        (table.add(NEW).cast::<New>().read(), table.add(REGISTER).cast::<Register>().read())
    };
    let builtin = || overloads.iter().filter(|it| it.user_type().is_none());
    let (loops, data): (Vec<_>, Vec<_>) = builtin().map(|it| it.loop_and_data(inputs)).unzip();
    let types = Vec::from_iter(builtin().flat_map(|it| &it.types).map(|it| *it as c_char));
    let (count, outputs) = (loops.len(), overloads[0].types.len() - inputs);
    // SAFETY: each array has an entry, or a row of types, for each loop.
    let ufunc = unsafe {
        let ufunc = new(
            loops.leak().as_ptr(),
            data.leak().as_ptr(),
            types.leak().as_ptr(),
            count as c_int,
            inputs as c_int,
            outputs as c_int,
            NO_IDENTITY,
            leaked(name)?,
            leaked(doc)?,
            0,
            signature.map_or(Ok(ptr::null()), leaked)?,
        );
        Bound::from_owned_ptr_or_err(py, ufunc)?
    };
    for overload in &overloads {
        let Some(user_type) = overload.user_type() else { continue };
        let (run, data) = overload.loop_and_data(inputs);
        // SAFETY: there is a type for each input and output, and this call copies them.
        if unsafe { register(ufunc.as_ptr(), user_type, run, overload.types.as_ptr(), data) } < 0 {
            return Err(PyErr::fetch(py));
        }
    }
    Ok(ufunc)
}

#[pymodule]
fn _ufunc(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(ufunc, module)?)
}

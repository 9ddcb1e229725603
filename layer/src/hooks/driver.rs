//! OpenCL's types, and the entry points that lie beyond the layer.

use std::ffi::{CStr, c_char, c_void};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};
use std::{mem, ptr, slice};

use super::{binaries, building, kernels, programs};
use crate::source::decoded;

/// Any of OpenCL's objects. The layer never looks into one.
pub type Handle = usize;
pub type Status = i32;
pub type Notify = Option<unsafe extern "C" fn(Handle, *mut c_void)>;

pub const SUCCESS: Status = 0;
pub const INVALID_VALUE: Status = -30;

/// A copy of a `cl_icd_dispatch`.
pub struct Table {
    /// The address with which the objects that it serves start; none if it serves all.
    pub owner: Option<usize>,
    pub entries: Vec<usize>,
}

static BEYOND: RwLock<Vec<Table>> = RwLock::new(Vec::new());

fn beyond() -> RwLockReadGuard<'static, Vec<Table>> {
    BEYOND.read().unwrap_or_else(PoisonError::into_inner)
}

pub fn set_beyond(tables: Vec<Table>) {
    *BEYOND.write().unwrap_or_else(PoisonError::into_inner) = tables;
}

/// Whether a loader has taken the hooks as a layer.
pub fn is_a_layer() -> bool {
    beyond().iter().any(|table| table.owner.is_none())
}

/// Whether the hooks are in the drivers' own tables.
pub fn is_in_drivers() -> bool {
    beyond().iter().any(|table| table.owner.is_some())
}

/// The entry that serves an object.
unsafe fn entry(object: Handle, index: usize) -> usize {
    // SAFETY: where tables have owners, the loader has read the object's first word too.
    let serves =
        |table: &&Table| table.owner.is_none_or(|it| it == unsafe { *(object as *const usize) });
    beyond().iter().find(serves).expect("only an object with a known table leads to a hook").entries
        [index]
}

/// Each line has an entry's index in a table, the module with its hook, and its signature.
macro_rules! entry_points {
    ($($index:literal $module:ident::$name:ident(
        $object:ident: Handle $(, $parameter:ident: $type:ty)*
    ) -> $result:ty;)*) => {
        pub fn put_hooks(table: &mut [usize]) {
            $(if let Some(entry) = table.get_mut($index).filter(|entry| **entry != 0) {
                let hook: unsafe extern "C" fn(Handle $(, $type)*) -> $result = $module::$name;
                *entry = hook as usize;
            })*
        }
        $(
            #[allow(clippy::too_many_arguments)]
            pub unsafe fn $name($object: Handle $(, $parameter: $type)*) -> $result {
                type Entry = unsafe extern "C" fn(Handle $(, $type)*) -> $result;
                // SAFETY: that is the entry's signature, and the caller keeps its rules.
                unsafe { mem::transmute::<usize, Entry>(entry($object, $index))($object $(, $parameter)*) }
            }
        )*
    };
}

entry_points! {
    3 binaries::device_info(
        device: Handle, query: u32, size: usize, value: *mut c_void, used: *mut usize
    ) -> Status;
    26 programs::create_with_source(
        context: Handle, count: u32, texts: *const *const c_char, lengths: *const usize,
        status: *mut Status
    ) -> Handle;
    27 binaries::create_with_binary(
        context: Handle, count: u32, devices: *const Handle, lengths: *const usize,
        codes: *const *const u8, statuses: *mut Status, status: *mut Status
    ) -> Handle;
    28 programs::retain_program(program: Handle) -> Status;
    29 programs::release_program(program: Handle) -> Status;
    30 building::build(
        program: Handle, count: u32, devices: *const Handle, options: *const c_char, notify: Notify,
        data: *mut c_void
    ) -> Status;
    32 programs::program_info(
        program: Handle, query: u32, size: usize, value: *mut c_void, used: *mut usize
    ) -> Status;
    33 programs::build_info(
        program: Handle, device: Handle, query: u32, size: usize, value: *mut c_void, used: *mut usize
    ) -> Status;
    34 kernels::create_kernel(program: Handle, name: *const c_char, status: *mut Status) -> Handle;
    35 kernels::create_kernels(
        program: Handle, room: u32, kernels: *mut Handle, count: *mut u32
    ) -> Status;
    36 kernels::retain_kernel(kernel: Handle) -> Status;
    37 kernels::release_kernel(kernel: Handle) -> Status;
    39 kernels::kernel_info(
        kernel: Handle, query: u32, size: usize, value: *mut c_void, used: *mut usize
    ) -> Status;
    98 building::compile(
        program: Handle, count: u32, devices: *const Handle, options: *const c_char,
        header_count: u32, headers: *const Handle, names: *const *const c_char,
        notify: Notify, data: *mut c_void
    ) -> Status;
    99 building::link(
        context: Handle, count: u32, devices: *const Handle, options: *const c_char,
        input_count: u32, inputs: *const Handle, notify: Notify, data: *mut c_void,
        status: *mut Status
    ) -> Handle;
    137 kernels::clone_kernel(kernel: Handle, status: *mut Status) -> Handle;
    138 binaries::create_with_il(
        context: Handle, code: *const u8, length: usize, status: *mut Status
    ) -> Handle;
}

/// Where a `clGet…Info` wants its answer. Either pointer may be null.
pub struct Answer {
    pub size: usize,
    pub value: *mut c_void,
    pub used: *mut usize,
}

impl Answer {
    pub unsafe fn give(self, bytes: &[u8]) -> Status {
        if !self.value.is_null() && self.size < bytes.len() {
            return INVALID_VALUE;
        }
        // SAFETY: what is not null is writable, and `value` has room.
        unsafe {
            if !self.value.is_null() {
                ptr::copy_nonoverlapping(bytes.as_ptr(), self.value.cast(), bytes.len());
            }
            store(self.used, bytes.len());
        }
        SUCCESS
    }
}

/// All that a `clGet…Info` answers, or nothing if it fails.
pub fn asked<T: Clone + Default>(
    query: impl Fn(usize, *mut c_void, *mut usize) -> Status,
) -> Vec<T> {
    let mut size = 0;
    query(0, ptr::null_mut(), &raw mut size);
    let mut values = vec![T::default(); size / size_of::<T>()];
    let status = query(size_of_val(&*values), values.as_mut_ptr().cast(), ptr::null_mut());
    if status == SUCCESS { values } else { Vec::new() }
}

/// Writes to a place that the caller may have left null.
pub unsafe fn store<T>(place: *mut T, value: T) {
    if !place.is_null() {
        // SAFETY: a place that is not null is writable.
        unsafe { place.write(value) }
    }
}

/// An array that the caller may have left null.
pub unsafe fn array<'a, T>(start: *const T, count: usize) -> &'a [T] {
    // SAFETY: an array that is not null has that many items.
    if start.is_null() { &[] } else { unsafe { slice::from_raw_parts(start, count) } }
}

/// A string that the caller may have left null.
pub unsafe fn string(start: *const c_char) -> String {
    if start.is_null() {
        return String::new();
    }
    // SAFETY: a string that is not null has an end.
    decoded(unsafe { CStr::from_ptr(start) }.to_bytes())
}

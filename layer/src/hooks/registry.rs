//! What the layer knows of the program's objects. No driver is called while it is locked.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::driver::Handle;

/// A program object.
#[derive(Clone, Default)]
pub struct Program {
    /// Its context and its text, if it was made from source.
    pub source: Option<(Handle, Arc<str>)>,
    /// What is built in its place, and a hash of that one's text.
    pub shadow: Option<(Handle, u64)>,
    /// How many lines of that text precede the source.
    pub added_lines: usize,
    /// Those of its last build, as the program gave them.
    pub options: Option<String>,
    /// Whether some of its code was compiled without imf.
    pub is_foreign: bool,
}

/// Objects, each with the count of its references.
pub struct Counted<T>(BTreeMap<Handle, (T, usize)>);

impl<T> Counted<T> {
    /// A null handle, which a failed call gives, is left out.
    pub fn add(&mut self, handle: Handle, value: T) {
        if handle != 0 {
            self.0.insert(handle, (value, 1));
        }
    }

    pub fn get(&mut self, handle: Handle) -> Option<&mut T> {
        self.0.get_mut(&handle).map(|entry| &mut entry.0)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.values().map(|entry| &entry.0)
    }

    pub fn retain(&mut self, handle: Handle) {
        self.0.entry(handle).and_modify(|entry| entry.1 += 1);
    }

    /// Gives the object if that was its last reference.
    pub fn release(&mut self, handle: Handle) -> Option<T> {
        let count = &mut self.0.get_mut(&handle)?.1;
        *count -= 1;
        if *count == 0 { self.0.remove(&handle).map(|entry| entry.0) } else { None }
    }
}

pub struct Registry {
    pub programs: Counted<Program>,
    /// The kernels of shadows. Each holds a reference to the program that it seems to be from.
    pub kernels: Counted<Handle>,
}

pub fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
        programs: Counted(BTreeMap::new()),
        kernels: Counted(BTreeMap::new()),
    });
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A program that the layer has not seen being made is foreign.
pub fn known(program: Handle) -> Program {
    let found = registry().programs.get(program).cloned();
    found.unwrap_or(Program { is_foreign: true, ..Program::default() })
}

/// The object that holds a program's code.
pub fn built(program: Handle) -> Handle {
    known(program).shadow.map_or(program, |shadow| shadow.0)
}

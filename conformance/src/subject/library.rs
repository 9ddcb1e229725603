//! A library that a user's own tools have built from a shipped form.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};
use std::fs;
use std::path::{self, Path, PathBuf};

use imf_abi::PREFIX;
use imf_runtime::{Api, Unit};
use object::{Object, ObjectKind, ObjectSymbol};
use rspirv::spirv::{Decoration, MAGIC_NUMBER, Op};

use super::DeviceName;

/// A file that defines some of imf's names with imf's C ABI.
#[derive(Clone, Debug)]
pub struct Library {
    path: PathBuf,
    pub(crate) unit: Unit,
    names: HashSet<String>,
}

/// Every identifier in a file that may be one of imf's. Each format spells names out.
pub(crate) fn identifiers(bytes: &[u8]) -> HashSet<String> {
    let words = bytes.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_');
    let words = words.filter(|word| word.starts_with(b"__"));
    words.map(|word| String::from_utf8_lossy(word).into()).collect()
}

/// The names that a shared library defines for others. It may spell out more: those that it hides,
/// and those that it takes from another file.
fn exports(bytes: &[u8]) -> Result<HashSet<String>, String> {
    let file = object::File::parse(bytes)
        .map_err(|error| format!("it is cut short, or no shared library ({error})"))?;
    if file.kind() != ObjectKind::Dynamic {
        return Err("it is no shared library".into());
    }
    let defined = file.dynamic_symbols().filter(|symbol| !symbol.is_undefined());
    Ok(defined.filter_map(|symbol| Some(symbol.name().ok()?.to_owned())).collect())
}

/// Whether a SPIR-V module has the end of each function that it names. Drivers take one that is cut
/// short, and miss only what a kernel calls. rspirv's parser would panic on a cut inside a name.
fn is_whole_spirv(bytes: &[u8]) -> bool {
    const HEADER_WORDS: usize = 5;
    const FUNCTION: u32 = Op::Function as u32;
    const FUNCTION_END: u32 = Op::FunctionEnd as u32;
    const VARIABLE: u32 = Op::Variable as u32;
    const DECORATE: u32 = Op::Decorate as u32;
    const LINKAGE_ATTRIBUTES: u32 = Decoration::LinkageAttributes as u32;
    let (words, odd_bytes) = bytes.as_chunks();
    let words = Vec::from_iter(words.iter().copied().map(u32::from_le_bytes));
    let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
    let (mut named, mut defined, mut open) = (Vec::new(), HashSet::<&u32>::new(), None);
    while let Some(first) = rest.first() {
        let Some(([_, operands @ ..], later)) = rest.split_at_checked((first >> 16) as usize)
        else {
            return false;
        };
        match (first & 0xffff, operands) {
            (DECORATE, [id, LINKAGE_ATTRIBUTES, ..]) => named.push(id),
            (VARIABLE, [_, id, ..]) => defined.extend([id]),
            (FUNCTION, [_, id, ..]) => open = Some(id),
            (FUNCTION_END, _) => defined.extend(open.take()),
            _ => {}
        }
        rest = later;
    }
    let has_named = !named.is_empty() && named.iter().all(|id| defined.contains(id));
    has_named && open.is_none() && odd_bytes.is_empty()
}

impl Library {
    /// Reads a `.ptx`, `.spv`, `.cl` or `.so` file.
    pub fn read(path: &Path) -> Result<Self, String> {
        let refused = |why: &dyn Display| format!("cannot use {}: {why}", path.display());
        let bytes = fs::read(path).map_err(|error| refused(&error))?;
        let extension = path.extension().and_then(|extension| extension.to_str());
        let names = match extension {
            Some("so") => exports(&bytes).map_err(|why| refused(&why))?,
            _ => identifiers(&bytes),
        };
        let text = |bytes| String::from_utf8(bytes).map_err(|_| refused(&"it is not text"));
        let unit = match extension {
            Some("ptx") => Unit::Ptx(text(bytes)?.trim_end_matches('\0').to_owned()),
            Some("cl") => Unit::OpenClC(text(bytes)?),
            Some("spv") if !bytes.starts_with(&MAGIC_NUMBER.to_le_bytes()) => {
                return Err(refused(&"it is not SPIR-V"));
            }
            Some("spv") if !is_whole_spirv(&bytes) => return Err(refused(&"it is cut short")),
            Some("spv") => Unit::Spirv(bytes),
            Some("so") => {
                Unit::SharedObject(path::absolute(path).map_err(|error| refused(&error))?)
            }
            _ => return Err(refused(&"its name must end in .ptx, .spv, .cl or .so")),
        };
        if !names.iter().any(|name| name.starts_with(PREFIX)) {
            return Err(refused(&format_args!("it has no function called {PREFIX}…")));
        }
        Ok(Self { path: path.to_owned(), unit, names })
    }

    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How the devices that take it are reached.
    pub fn api(&self) -> Api {
        match self.unit {
            Unit::Ptx(_) => Api::Cuda,
            Unit::Spirv(_) | Unit::OpenClC(_) => Api::OpenCl,
            Unit::HostC(_) | Unit::SharedObject(_) => Api::Host,
        }
    }

    /// Whether it is of a kind that `device` takes.
    pub fn runs_on(&self, device: DeviceName) -> bool {
        self.api() == if device.takes_opencl() { Api::OpenCl } else { device.place().0 }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }
}

impl Display for Library {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spirv_that_is_cut_at_any_byte_is_refused() {
        let definitions = imf_catalogue::select(&["fabsf", "popc"]).unwrap();
        let module = imf_package::spirv_libraries(&definitions).into_iter().next().unwrap();
        let bytes = imf_spirv_backend::emit(&module).unwrap();
        let file = tempfile::NamedTempFile::with_suffix(".spv").unwrap();
        for length in 0..=bytes.len() {
            fs::write(&file, &bytes[..length]).unwrap();
            assert_eq!(Library::read(file.path()).is_ok(), length == bytes.len(), "{length}");
        }
    }
}

//! NVIDIA's machine code, of which only the symbols are read.

use imf_abi::{Mark, PREFIX};
use object::read::elf::ElfFile64;
use object::{Endianness, Object, ObjectSymbol, SymbolKind};

use crate::Parsed;

/// ELF's number for the machine.
pub const MACHINE: u64 = 190;

/// The bit of `st_other` that a kernel has.
const ENTRY: u8 = 0x10;

#[derive(Default)]
pub struct Cubin {
    pub kernels: Vec<String>,
    /// Other than imf's.
    pub has_functions: bool,
    pub marks: Vec<Mark>,
}

impl Cubin {
    pub fn read(bytes: &[u8]) -> Parsed<Self> {
        let file = ElfFile64::<Endianness>::parse(bytes).map_err(|error| error.to_string())?;
        let mut cubin = Self::default();
        for symbol in file.symbols().filter(|symbol| !symbol.is_undefined()) {
            let name = symbol.name_bytes().map_err(|error| error.to_string())?;
            cubin.marks.extend(Mark::all_in(name));
            if symbol.kind() == SymbolKind::Text {
                cubin.has_functions |= !name.starts_with(PREFIX.as_bytes());
                if symbol.elf_symbol().st_other & ENTRY != 0 {
                    cubin.kernels.push(String::from_utf8_lossy(name).into());
                }
            }
        }
        Ok(cubin)
    }
}

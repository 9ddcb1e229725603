//! The ELF file that the compiler writes, relocated.

use object::read::elf::{ElfFile64, ElfSection64};
use object::{
    LittleEndian, Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget,
};

use crate::Fault;
use crate::layout::Layout;
use crate::memory::Area;

/// The sections that a kernel may address, in the order of [`Area::data`].
const DATA: [&str; 4] = [".data.const", ".data.global", ".bss.const", ".bss.global"];

type File<'a> = ElfFile64<'a, LittleEndian>;

pub(crate) struct Binary {
    /// Each kernel's layout and machine code.
    pub kernels: Vec<(Layout, Vec<u8>)>,
    pub data: Vec<Vec<u8>>,
}

fn unreadable(error: object::Error) -> Fault {
    format!("the compiler's output is unreadable: {error}")
}

impl Binary {
    pub fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let file = File::parse(bytes).map_err(unreadable)?;
        let section = |name: &str| {
            file.section_by_name(name).ok_or(format!("the compiler's output has no {name}"))
        };
        let description = section(".ze_info")?.data().map_err(unreadable)?;
        let kernel = |layout: Layout| {
            let code = section(&format!(".text.{}", layout.name))?;
            relocated(&file, &code, layout.indirect_bytes()).map(|code| (layout, code))
        };
        let layouts = Layout::read_all(&String::from_utf8_lossy(description))?;
        let data = |name| section(name).map_or(Ok(Vec::new()), |it| relocated(&file, &it, 0));
        Ok(Self {
            kernels: layouts.into_iter().map(kernel).collect::<Result<_, _>>()?,
            data: DATA.into_iter().map(data).collect::<Result<_, _>>()?,
        })
    }
}

/// `per_thread` is where the threads' own payloads start, after the one that they share.
fn relocated(
    file: &File,
    section: &ElfSection64<LittleEndian>,
    per_thread: usize,
) -> Result<Vec<u8>, Fault> {
    let mut bytes = section.data().map_err(unreadable)?.to_vec();
    bytes.resize(section.size() as usize, 0);
    for (offset, relocation) in section.relocations() {
        let (RelocationTarget::Symbol(symbol), RelocationFlags::Elf { r_type }) =
            (relocation.target(), relocation.flags())
        else {
            return Err(format!("unknown relocation {relocation:?}"));
        };
        let symbol = file.symbol_by_index(symbol).map_err(unreadable)?;
        let home = symbol.section_index().and_then(|index| file.section_by_index(index).ok());
        let data = home.as_ref().and_then(|home| DATA.iter().position(|&it| home.name() == Ok(it)));
        let address = match (symbol.name().map_err(unreadable)?, data) {
            (_, Some(index)) => Area::data(index).address() + symbol.address(),
            ("__INTEL_PATCH_CROSS_THREAD_OFFSET_OFF_R0", _) => 0,
            ("__INTEL_PER_THREAD_OFF", _) => per_thread as u64,
            (name, _) if home.is_none() => return Err(format!("`{name}` is not defined")),
            (name, _) => return Err(format!("the address of `{name}` is not modelled")),
        };
        let address = address.wrapping_add_signed(relocation.addend()).to_le_bytes();
        let part = match r_type {
            1 => &address[..],
            2 | 4 => &address[..4],
            3 => &address[4..],
            _ => return Err(format!("unknown relocation type {r_type}")),
        };
        let place = bytes.get_mut(offset as usize..offset as usize + part.len());
        place.ok_or("a relocation lies outside its section")?.copy_from_slice(part);
    }
    Ok(bytes)
}

//! `imf-sycl.o`: the SPIR-V library, packed so that both offload drivers of `icpx -fsycl` link it.

use imf_catalogue::Definition;
use imf_spirv_backend::Spirv;
use object::write::elf::{FileHeader, SectionHeader, Sym, Writer};
use object::{Endianness, elf};

use crate::files::printed;
use crate::header::drop_in::with_linked_names;
use crate::{Language, mark, self_test};

const BUNDLE: &str = "__CLANG_OFFLOAD_BUNDLE__";
const HOST: &str = "host-x86_64-unknown-linux-gnu";
/// Just in time, and ahead of time for CPUs and for GPUs. A target without a section of its own
/// keeps Intel's functions.
const ARCHITECTURES: [&str; 3] = ["spir64", "spir64_x86_64", "spir64_gen"];
/// Each `-fsycl-targets=intel_gpu_*` of DPC++ 2025.3 is a target of its own.
const GPUS: &str = "acm_g10 acm_g11 acm_g12 adl_n adl_p adl_s aml apl arl_h bdw bmg_g21 bmg_g31 cfl \
    cml dg1 ehl glk icllp kbl lnl_m mtl_h mtl_u ptl_h ptl_u pvc pvc_vg rkl skl tgllp wcl whl";
const SHT_LLVM_OFFLOADING: u32 = 0x6fff_4c0b;

/// icpx compiles every kernel for the host as well, where Intel's archive lacks these functions. Weak
/// definitions say "not imf", and yield to those in `imf.c`.
const STUBS: [(&str, u32); 2] = [("__imf_numerics_version", 0), (self_test::NAME, u32::MAX)];
const STUB_SIZE: usize = 6;

/// `mov eax, value; ret`
fn returning(value: u32) -> [u8; STUB_SIZE] {
    let [a, b, c, d] = value.to_le_bytes();
    [0xb8, a, b, c, d, 0xc3]
}

/// A view of some of the file's bytes. Those of the device targets all view one copy of the module.
struct Section {
    name: String,
    kind: u32,
    flags: u32,
    start: usize,
    size: usize,
}

/// `imf-sycl.o`, an ELF relocatable. One module holds all functions, since the linker keeps only those that are
/// called.
pub fn object(definitions: &[&Definition]) -> Vec<u8> {
    let module = with_linked_names(&Language::Spirv.library(definitions));
    bundle(&Language::Spirv.bytes(&mark::added(&self_test::added(&module, &Spirv))))
}

/// The same for any SPIR-V library.
pub(crate) fn bundle(spirv: &[u8]) -> Vec<u8> {
    let (mut data, module_start) = offload_binary(spirv);
    let end = data.len();
    data.extend(STUBS.iter().flat_map(|&(_, value)| returning(value)));
    data.push(0);

    let section = |name: &str, flags, start, size| Section {
        name: name.into(),
        kind: elf::SHT_PROGBITS,
        flags,
        start,
        size,
    };
    let bundle = |target: &str, start, size| {
        section(&[BUNDLE, target].concat(), elf::SHF_EXCLUDE, start, size)
    };
    let mut sections = vec![
        section(".text", elf::SHF_ALLOC | elf::SHF_EXECINSTR, end, STUBS.len() * STUB_SIZE),
        // Without this note, the linker makes the program's stack executable.
        section(".note.GNU-stack", 0, end, 0),
        Section {
            kind: SHT_LLVM_OFFLOADING,
            ..section(".llvm.offloading", elf::SHF_EXCLUDE, 0, end)
        },
        // One zero byte says that the host's part is this very file.
        bundle(HOST, data.len() - 1, 1),
    ];
    let generic = ARCHITECTURES.map(|name| format!("sycl-{name}-unknown-unknown"));
    let gpus = GPUS.split_whitespace().map(|gpu| format!("sycl-spir64_gen-unknown-unknown-{gpu}"));
    let targets = generic.into_iter().chain(gpus);
    sections.extend(targets.map(|target| bundle(&target, module_start, spirv.len())));
    printed(relocatable(&data, &sections))
}

/// LLVM's offload binary, which `--offload-new-driver` reads, and where the module starts in it.
///
/// It is for `spir64` alone: that driver compiles every target that it finds in an object.
fn offload_binary(spirv: &[u8]) -> (Vec<u8>, usize) {
    const MAGIC_AND_VERSION: usize = 0x1_ad10_ff10;
    const FOR_SYCL: usize = 8 << 16;
    const ENTRY: usize = 32;
    const PAIRS: usize = ENTRY + 40;
    let strings = ["triple", "spir64-unknown-unknown", "arch", "generic"];

    let (mut text, mut places) = (Vec::new(), Vec::new());
    let text_start = PAIRS + 8 * strings.len();
    for string in strings {
        places.push(text_start + text.len());
        text.extend(string.bytes().chain([0]));
    }
    let start = (text_start + text.len()).next_multiple_of(8);
    let size = (start + spirv.len()).next_multiple_of(8);
    let header = [MAGIC_AND_VERSION, size, ENTRY, PAIRS - ENTRY];
    let entry = [FOR_SYCL, PAIRS, strings.len() / 2, start, spirv.len()];
    let words = header.into_iter().chain(entry).chain(places);
    let mut bytes: Vec<u8> = words.flat_map(|word| (word as u64).to_le_bytes()).collect();
    bytes.extend(text);
    bytes.resize(start, 0);
    bytes.extend(spirv);
    bytes.resize(size, 0);
    (bytes, start)
}

/// `sections` of `data`, with [`STUBS`] as the whole of the first.
fn relocatable(data: &[u8], sections: &[Section]) -> object::write::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(Endianness::Little, true, &mut bytes);
    writer.reserve_file_header();
    let data_offset = writer.reserve(data.len(), 8);
    let reserved: Vec<_> = (sections.iter())
        .map(|s| (writer.reserve_section_index(), writer.add_section_name(s.name.as_bytes())))
        .collect();
    let text = Some(reserved[0].0);
    let stubs = STUBS.map(|(name, _)| {
        writer.reserve_symbol_index(text);
        writer.add_string(name.as_bytes())
    });
    writer.reserve_symtab_section_index();
    writer.reserve_symtab();
    writer.reserve_strtab_section_index();
    writer.reserve_strtab();
    writer.reserve_shstrtab_section_index();
    writer.reserve_shstrtab();
    writer.reserve_section_headers();

    writer.write_file_header(&FileHeader {
        os_abi: elf::ELFOSABI_NONE,
        abi_version: 0,
        e_type: elf::ET_REL,
        e_machine: elf::EM_X86_64,
        e_entry: 0,
        e_flags: 0,
    })?;
    writer.write_align(8);
    writer.write(data);
    writer.write_null_symbol();
    for (index, name) in stubs.into_iter().enumerate() {
        writer.write_symbol(&Sym {
            name: Some(name),
            section: text,
            st_info: elf::STB_WEAK << 4 | elf::STT_FUNC,
            // A shared library that was linked without this file must not find the symbol elsewhere.
            st_other: elf::STV_HIDDEN,
            st_shndx: 0,
            st_value: (index * STUB_SIZE) as u64,
            st_size: STUB_SIZE as u64,
        });
    }
    writer.write_strtab();
    writer.write_shstrtab();
    writer.write_null_section_header();
    for (section, (_, name)) in sections.iter().zip(reserved) {
        writer.write_section_header(&SectionHeader {
            name: Some(name),
            sh_type: section.kind,
            sh_flags: section.flags.into(),
            sh_addr: 0,
            sh_offset: (data_offset + section.start) as u64,
            sh_size: section.size as u64,
            sh_link: 0,
            sh_info: 0,
            sh_addralign: if section.start % 8 == 0 { 8 } else { 1 },
            sh_entsize: 0,
        });
    }
    writer.write_symtab_section_header(1);
    writer.write_strtab_section_header();
    writer.write_shstrtab_section_header();
    Ok(bytes)
}

//! A host's objects, programs and shared libraries.

use std::collections::HashSet;

use object::read::elf::{Dyn, ElfFile64};
use object::{Endianness, Object, ObjectSection, SectionKind, elf};

use super::{Form, Search, Unit, embedded, fatbin, sycl};
use crate::Parsed;

pub type File<'a> = ElfFile64<'a, Endianness>;

const BUNDLE: &str = "__CLANG_OFFLOAD_BUNDLE__";

/// How the names start of libraries that bring kernels of their own, or compile some.
const LIBRARIES: &str = "libcublas libcudnn libcufft libcurand libcusolver libcusparse libcutensor \
    libdnnl libmkl_sycl libnccl libnpp libnvrtc";

pub fn units(bytes: &[u8], search: Search) -> Parsed<Vec<Unit<'_>>> {
    let damaged = |error: object::Error| format!("{}: {error}", crate::CUT_SHORT);
    let file = File::parse(bytes).map_err(damaged)?;
    let registered = sycl::registered(&file);
    let mut units = Vec::new();
    // Targets may share one image.
    let mut seen: HashSet<_> = registered.iter().map(|(image, _)| image.as_ptr()).collect();
    for section in file.sections() {
        let (name, data) = (section.name().map_err(damaged)?, section.data().map_err(damaged)?);
        let is_data = matches!(section.kind(), SectionKind::Data | SectionKind::ReadOnlyData);
        match name {
            ".nv_fatbin" | "__nv_relfatbin" => {
                let (all, is_relocatable) = (fatbin::units(data)?, name == "__nv_relfatbin");
                units.extend(all.into_iter().map(|unit| Unit { is_relocatable, ..unit }));
            }
            ".hip_fatbin" => units.push(Unit::missing(Form::Foreign)),
            _ if name.starts_with(BUNDLE) || name == ".llvm.offloading" => {
                let is_host = name.trim_start_matches(BUNDLE).starts_with("host");
                let is_registered = is_data && !registered.is_empty();
                for image in sycl::unwrapped(data).filter(|_| !is_host && !is_registered) {
                    if seen.insert(image.as_ptr()) {
                        units.extend(sycl::units(image, None));
                    }
                }
            }
            _ if is_data && search == Search::Thorough => {
                units.extend(embedded::units(data, |start| !seen.contains(&start.as_ptr())));
            }
            _ => {}
        }
    }
    for (image, options) in registered {
        units.extend(sycl::units(image, Some(&options)));
    }
    if search == Search::Thorough {
        let has_kernels =
            |name: &String| LIBRARIES.split_whitespace().any(|it| name.starts_with(it));
        let libraries = needed(&file).map_err(damaged)?.into_iter().filter(has_kernels);
        units.extend(libraries.map(|name| Unit::missing(Form::Library(name))));
    }
    Ok(units)
}

fn needed(file: &File) -> object::Result<Vec<String>> {
    let (sections, endian, data) = (file.elf_section_table(), file.endian(), file.data());
    let Some((entries, strings)) = sections.dynamic(endian, data)? else { return Ok(Vec::new()) };
    let strings = sections.strings(endian, data, strings)?;
    let needed = entries.iter().filter(|entry| entry.tag32(endian) == Some(elf::DT_NEEDED));
    needed.map(|entry| Ok(String::from_utf8_lossy(entry.string(endian, strings)?).into())).collect()
}

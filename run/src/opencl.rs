//! OpenCL programs that are already built, through the loader layer of `layer/`.

use std::fs;
use std::path::{Path, PathBuf};

use imf_abi::{Mark, Reach};
use imf_catalogue::NUMERICS_VERSION;
use imf_package::{File, opencl_sections};
use memchr::memmem;

use crate::{Error, Library, Settings, Tool};

pub(crate) const TOOL: Tool = Tool { name: "OpenCL", folder: "opencl", files, set };

const LAYER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/layer.so"));

/// The lists of layers and of drivers. A loader that reads either lets the layer in.
const LISTS: [&str; 2] = ["OPENCL_LAYERS", "OCL_ICD_FILENAMES"];

/// What the path of a loader holds.
const LOADER: &str = "/libOpenCL";

fn files(library: &Library, _: &Path) -> Result<Vec<File>, Error> {
    let sections = opencl_sections(&library.definitions(), library.options.fast);
    let identity = crc32fast::hash(&[LAYER, sections.as_bytes()].concat());
    let reaches = [Reach::Full].into_iter().chain(library.options.fast.then_some(Reach::Fast));
    let marks = reaches.map(|reach| format!(" {}", Mark { numerics: NUMERICS_VERSION, reach }));
    let text = format!("{identity:08x}{}{sections}", String::from_iter(marks));
    Ok(vec![File::new("libimf-layer.so", LAYER), File::new("library.txt", text)])
}

fn set(settings: &mut Settings, folder: &str) {
    for list in LISTS {
        settings.append(list, ":", &format!("{folder}/libimf-layer.so"));
    }
    settings.set("IMF_OPENCL_LIBRARY", &format!("{folder}/library.txt"));
    if let Some(loader) = usual_loader().filter(|path| is_closed(path)) {
        settings.remark(format!(
            "not OpenCL through {loader}, which has no layers: install ocl-icd 2.3 or Khronos's loader"
        ));
    }
}

/// What is wrong with the loader among a program's own `libraries`.
pub(crate) fn fault(libraries: &[PathBuf]) -> Option<String> {
    let paths = libraries.iter().filter_map(|path| path.to_str());
    let loader = paths.filter(|path| path.contains(LOADER)).find(|path| is_closed(path))?;
    Some(format!("its OpenCL loader, {loader}, has no layers"))
}

/// The loader that a program gets unless it brings its own.
#[allow(unsafe_code)]
fn usual_loader() -> Option<String> {
    // SAFETY: an OpenCL loader's initialisers have no preconditions, and it opens no driver yet.
    let _loader = unsafe { libloading::Library::new("libOpenCL.so.1") }.ok()?;
    let maps = fs::read_to_string("/proc/self/maps").ok()?;
    let line = maps.lines().find(|line| line.contains(LOADER))?;
    Some(line[line.find('/')?..].into())
}

fn is_closed(loader: &str) -> bool {
    let reads = |code: &[u8], list: &str| memmem::find(code, list.as_bytes()).is_some();
    fs::read(loader).is_ok_and(|code| !LISTS.iter().any(|list| reads(&code, list)))
}

//! The files by which build systems find the library. None holds an absolute path.

use minijinja::context;

use crate::File;
use crate::template::render;

pub(crate) fn files() -> Vec<File> {
    let templates = [
        ("lib/cmake/imf/imf-config.cmake", include_str!("imf-config.cmake")),
        ("lib/cmake/imf/imf-config-version.cmake", include_str!("imf-config-version.cmake")),
        ("lib/cmake/imf/imf-targets.cmake", include_str!("imf-targets.cmake")),
        ("lib/cmake/imf/host/CMakeLists.txt", include_str!("host.cmake")),
        ("lib/pkgconfig/imf.pc", include_str!("imf.pc")),
    ];
    let values = context! { version => env!("CARGO_PKG_VERSION") };
    templates.map(|(path, text)| File::new(path, render(text, values.clone()))).into()
}

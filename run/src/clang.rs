//! Clang, icx and icpx, for host code and for SYCL.
//!
//! Their drivers apply the edits in `CCC_OVERRIDE_OPTIONS` to every command line. Those take out the
//! build's fast math, and name a configuration file, whose options draw no warning where they go
//! unused. The file is sought in the last `--config-user-dir`, so `-fsycl` can choose another one,
//! which is read once however often the build says `-fsycl`.

use std::path::Path;

use imf_package::{File, sycl_object};

use crate::fast_math::{self, NO_FUSING};
use crate::host::{self, COMPILED, SYCL_HEADERS};
use crate::{Error, Library, Settings, Tool};

pub(crate) const TOOL: Tool = Tool { name: "Clang, icx, icpx", folder: "clang", files, set };

const EDITS: &str = "CCC_OVERRIDE_OPTIONS";

/// What a build may pass on to the runtime's compiler, within a longer argument.
const RUNTIME_OPTIONS: &str = "-cl-fast-relaxed-math -cl-unsafe-math-optimizations -cl-mad-enable \
    -cl-finite-math-only -cl-no-signed-zeros -cl-denorms-are-zero";

fn files(library: &Library, folder: &Path) -> Result<Vec<File>, Error> {
    // Without a built-in, a call is neither folded, vectorised nor merged with another.
    let no_builtins = host::names().map(|name| format!("-fno-builtin-{name}\n"));
    let host = format!(
        "-fno-fast-math {NO_FUSING}\n-Xclang -record-command-line -Xclang {COMPILED}\n{}",
        String::from_iter(no_builtins)
    );
    let (folder, fast) =
        (folder.display(), if library.options.fast { "-DIMF_DROP_IN_FAST\n" } else { "" });
    // A word after `$` counts only in a link.
    let sycl = format!(
        "{host}{fast}-fsycl -foffload-fp32-prec-div -foffload-fp32-prec-sqrt\n\
         -isystem {folder}/{SYCL_HEADERS} -include {folder}/include/imf_drop_in_sycl.h\n\
         ${folder}/lib/imf-sycl.o\n"
    );
    Ok(vec![
        File::new("lib/imf-sycl.o", sycl_object(&library.definitions())),
        library.header("include/imf.h"),
        library.header("include/imf_drop_in_sycl.h"),
        host::sycl_header(),
        File::new("host/imf.cfg", host),
        File::new("sycl/imf.cfg", sycl),
    ])
}

fn set(settings: &mut Settings, folder: &str) {
    let any = |options: &str| {
        let pattern = |it: &str| if it.ends_with('=') { format!("{it}.*") } else { it.into() };
        Vec::from_iter(options.split_whitespace().map(pattern)).join("|")
    };
    let mut edits = vec![
        format!("s/^({})$/{NO_FUSING}/", any(fast_math::OPTIONS)),
        "X-fp-model s/^-(Ofast|fast)$/-O3/".into(),
        format!("^--config-user-dir={folder}/host s/^-fsycl$/--config-user-dir={folder}/sycl/"),
        // The object must be linked once, and needs device code that is linked with it.
        r"s/^.*imf-sycl\.o$// x-fno-sycl-rdc x-fsycl-device-obj=spirv".into(),
        // That driver gives the runtime none of the options, so that division need not be exact.
        "x--offload-new-driver".into(),
        // Last, so that it follows a configuration file of the build's own.
        "x-- +--config +imf.cfg".into(),
    ];
    edits.extend(RUNTIME_OPTIONS.split_whitespace().map(|option| format!("s/{option}//")));
    // A leading `#` keeps the driver from listing the edits.
    if !settings.get(EDITS).is_some_and(|own| own.starts_with('#')) {
        settings.prepend(EDITS, " ", "#");
    }
    settings.append(EDITS, " ", &edits.join(" "));
}

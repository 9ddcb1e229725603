//! The drop-in headers: each redirected name reaches imf, and gives the evaluator's bits.

mod case;
mod cuda;
mod cuda_build;
mod example;
mod libdevice;
mod opencl;
mod options;
mod program;
mod reach;
mod sycl;
mod sycl_build;

use std::path::Path;
use std::sync::LazyLock;

use imf_abi::Variant;
use imf_catalogue::{Definition, Row, definitions, select};
use imf_host_tests::Project;
use imf_package::{File, Options, files, with_essentials, write};

/// The library, less the large families that have no standard names.
static WHOLE: LazyLock<Vec<File>> = LazyLock::new(|| {
    let is_needed = |one: &&Definition| {
        !matches!(one.symbol.variant, Variant::CorrectlyRounded | Variant::Nvvm)
    };
    library(&Vec::from_iter(definitions().iter().filter(is_needed)))
});

fn library(definitions: &[&'static Definition]) -> Vec<File> {
    let rows = Vec::from_iter(definitions.iter().copied().map(Row::Value));
    files(&Row::split(&with_essentials(&rows)).0, &Options::default())
}

/// What `imf build PATTERN…` writes.
fn partial(patterns: &[&str]) -> Vec<File> {
    library(&select(patterns).unwrap())
}

fn bytes<'a>(library: &'a [File], path: &str) -> &'a [u8] {
    &library.iter().find(|file| file.path == Path::new(path)).expect(path).bytes
}

fn text<'a>(library: &'a [File], path: &str) -> &'a str {
    str::from_utf8(bytes(library, path)).unwrap()
}

/// The names that a header defines as macros for its own.
fn renamed(header: &str) -> impl Iterator<Item = &str> {
    let macros = header.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(' '));
    macros.filter(|(_, new)| new.starts_with("imf_drop_in_")).map(|(name, _)| name)
}

/// A folder with a library in `dist`, and some sources.
fn project_for(compiler: &str, library: &[File], sources: &[(&str, &str)]) -> Project {
    let project = Project::new(&[compiler]).holding(sources);
    write(&project.path("dist"), library).unwrap();
    project
}

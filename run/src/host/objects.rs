//! Objects left over from a build without imf.
//!
//! They link with imf's functions, but keep their fast math and what the compiler folded. A linked
//! program no longer shows which code came from where, so the link leaves a note in it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, io};

use imf_audit::Contents;
use memchr::memmem;
use object::read::archive::ArchiveFile;
use object::{Architecture, BinaryFormat, Endianness, Object, ObjectSection, SectionKind, write};

/// Is in every object that was compiled under `imf run`.
pub(crate) const COMPILED: &str = "compiled-under-imf-run";

/// Begins a comment that names an object which was not.
pub(crate) const LEFT_OVER: &str = "imf: left over: ";

const COMPILERS: [&str; 3] = ["GCC: (", "clang version", "Intel(R) oneAPI"];

/// The strings of an ELF file's `.comment`, which outlasts `strip`.
pub(crate) fn comments<'a>(file: &impl Object<'a>) -> Vec<String> {
    let bytes = file.section_by_name(".comment").and_then(|it| it.data().ok()).unwrap_or_default();
    bytes.split(|&byte| byte == 0).map(|it| String::from_utf8_lossy(it).into()).collect()
}

/// Whether a folder holds a compiler's own libraries, which nobody is to rebuild.
pub(crate) fn is_toolkit(folder: &Path) -> bool {
    let signs =
        ["crti.o", "libgcc.a", "libimf.so", "libsycl.so", "libcudart_static.a", "libstdc++.so.6"];
    signs.iter().any(|name| folder.join(name).exists())
}

/// An object whose comments name the left-overs among a linker's `inputs`, if there are any.
pub(super) fn note_of_left_overs(inputs: &[PathBuf]) -> io::Result<Option<Vec<u8>>> {
    let names = inputs.iter().filter(|path| is_own(path)).flat_map(|path| left_overs(path));
    let text = String::from_iter(names.map(|name| format!("{LEFT_OVER}{name}\0")));
    if text.is_empty() {
        return Ok(None);
    }
    let is_arm = env::consts::ARCH == "aarch64";
    let processor = if is_arm { Architecture::Aarch64 } else { Architecture::X86_64 };
    let mut note = write::Object::new(BinaryFormat::Elf, processor, Endianness::Little);
    // Without this section, the linker makes the program's stack executable.
    note.add_section(Vec::new(), b".note.GNU-stack".into(), SectionKind::Other);
    let comment = note.add_section(Vec::new(), b".comment".into(), SectionKind::OtherString);
    note.append_section_data(comment, text.as_bytes(), 1);
    note.write().map(Some).map_err(io::Error::other)
}

/// The objects and archives among a linker's `arguments`, but for a compiler's own.
pub(super) fn inputs(arguments: &[OsString]) -> Vec<PathBuf> {
    let with = |option| arguments.iter().filter_map(move |it| it.to_str()?.strip_prefix(option));
    let libraries = with("-l").filter_map(|name| {
        let places = with("-L").map(|folder| Path::new(folder).join(format!("lib{name}")));
        let file = |stem: PathBuf| [".so", ".a"].map(|end| format!("{}{end}", stem.display()));
        places.flat_map(file).map(PathBuf::from).find(|path| path.exists())
    });
    let is_input = |path: &PathBuf| {
        path.extension().is_some_and(|it| it == "o" || it == "a" || it == "rlib")
            && !path.parent().is_some_and(is_toolkit)
    };
    arguments.iter().map(PathBuf::from).chain(libraries).filter(is_input).collect()
}

/// Whether it is of the build's own tree, or a temporary object of the driver's.
fn is_own(path: &Path) -> bool {
    let is_near = path.is_relative() || env::current_dir().is_ok_and(|it| path.starts_with(it));
    match path.extension().and_then(|it| it.to_str()) {
        Some("o") => is_near || path.starts_with(env::temp_dir()),
        extension => is_near && extension == Some("a"),
    }
}

/// The object, or the archive's first such member. What cannot be read is the linker's to report.
fn left_overs(path: &Path) -> Option<String> {
    let bytes = Contents::of(path).ok()?;
    let name = path.file_name()?.display();
    let Ok(archive) = ArchiveFile::parse(&*bytes) else {
        return is_left_over(&bytes).then(|| name.to_string());
    };
    let mut members = archive.members().map_while(Result::ok);
    let member = members.find(|member| member.data(&*bytes).is_ok_and(is_left_over))?;
    Some(format!("{name}({})", String::from_utf8_lossy(member.name())))
}

fn is_left_over(bytes: &[u8]) -> bool {
    let names_compiler = |comment: &String| COMPILERS.iter().any(|it| comment.contains(it));
    object::File::parse(bytes).is_ok_and(|file| comments(&file).iter().any(names_compiler))
        && memmem::find(bytes, COMPILED.as_bytes()).is_none()
}

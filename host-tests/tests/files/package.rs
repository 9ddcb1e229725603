//! The shipped files, and how they reach the disk.

mod cmake;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use imf_catalogue::{Row, definitions, find, select};
use imf_ir::Action;
use imf_package::{File, Form, Options, Ptx, files, ptx_library, show, write};
use tempfile::TempDir;

fn file(path: &str, text: &str) -> File {
    File { path: path.into(), bytes: text.into() }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names = Vec::from_iter(entries.map(|e| e.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_subset_holds_only_its_functions() {
    let built = files(&select(&["fadd_rd"]).unwrap(), &Options::default());
    let holding = |name: &str| {
        let holds = |file: &&File| String::from_utf8_lossy(&file.bytes).contains(name);
        Vec::from_iter(built.iter().filter(holds).map(|file| file.path.to_str().unwrap()))
    };
    let expected = [
        "lib/imf.spv",
        "lib/imf.ptx",
        "lib/imf-sycl.o",
        "lib/imf-nvptx.ll",
        "lib/imf-spir.ll",
        "src/imf.cl",
        "src/imf.c",
        "include/imf.h",
        "include/imf/rounded-arith.cuh",
        "include/imf.cuh",
    ];
    let drop_in = ["include/imf_drop_in_cuda.h"];
    assert_eq!(holding("__imf_fadd_rd"), [&expected[..], &drop_in].concat());
    assert_eq!(holding("__devicelib_imf_fadd_rd"), expected);
    assert!(holding("__imf_fadd_ru").is_empty());
}

#[test]
fn a_twin_is_shown_with_its_body() {
    let (definition, twin) = find("__devicelib_imf_fadd_rd").unwrap();
    let forms = [
        (Form::Ir, "float_add.down"),
        (Form::Spirv, "OpFAdd"),
        (Form::Ptx, "add.rm.f32"),
        (Form::Llvm, "add.rm.f32"),
        (Form::C, " + "),
    ];
    for (form, instruction) in forms {
        let text = show(Row::Value(definition), twin, form, &Options::default()).unwrap();
        assert!(text.contains(instruction) && text.contains(&twin.name), "{text}");
    }
}

#[test]
fn no_name_in_imf_ptx_costs_a_second_call() {
    let module = ptx_library(&Vec::from_iter(definitions()), Ptx::OLDEST);
    let exports = imf_abi::symbols().iter().flat_map(imf_abi::Symbol::exports);
    assert!(exports.map(|export| export.name).eq(module.functions.iter().map(|f| f.name.clone())));
    let mut statements = module.functions.iter().flat_map(|function| function.body.walk());
    assert!(!statements.any(|statement| matches!(statement.action, Action::Call(_))));
}

#[test]
fn writing_replaces_its_own_files_and_no_others() {
    let folder = TempDir::new().unwrap();
    let lib = folder.path().join("lib");
    write(folder.path(), &[file("lib/a", "old")]).unwrap();
    fs::write(lib.join("notes"), "mine").unwrap();
    write(folder.path(), &[file("lib/a", "new")]).unwrap();
    assert_eq!(names_in(&lib), ["a", "notes"]);
    assert_eq!(fs::read_to_string(lib.join("a")).unwrap(), "new");
    let mode = |name| fs::metadata(lib.join(name)).unwrap().permissions().mode();
    assert_eq!(mode("a"), mode("notes"));
}

#[test]
fn a_failure_names_its_path_and_changes_no_file() {
    let folder = TempDir::new().unwrap();
    write(folder.path(), &[file("lib/a", "old"), file("lib/b/inner", ""), file("include", "")])
        .unwrap();
    for (path, culprit, cause) in
        [("lib/b", "lib/b", "is a directory"), ("include/c", "include", "exists")]
    {
        let error = write(folder.path(), &[file("lib/a", "new"), file(path, "")]).unwrap_err();
        let (error, culprit) = (error.to_string(), folder.path().join(culprit));
        assert!(error.contains(culprit.to_str().unwrap()) && error.contains(cause), "{error}");
        assert_eq!(fs::read_to_string(folder.path().join("lib/a")).unwrap(), "old");
        assert_eq!(names_in(&folder.path().join("lib")), ["a", "b"]);
    }
}

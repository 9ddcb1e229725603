//! What the SPIR-V libraries declare and hold, read back from their bytes.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use imf_catalogue::{Accuracy, definitions, effects, find};
use imf_host_tests::tools::{run, tool};
use imf_ir::build::{self, Handle};
use imf_ir::{Action, Block, Linkage, Module, Op, Rounding, Space, Type, Validated};
use imf_needs::needs;
use imf_package::{Options, SpirvPart, files, spirv_libraries, sync};
use imf_spirv_backend::{Spirv, disassemble, emit};
use rspirv::dr::{self, Operand};
use rspirv::spirv::{self, Capability, LinkageType};
use spirv_tools::TargetEnv;
use spirv_tools::binary::Binary;
use spirv_tools::val::Validator;

static LIBRARIES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(emit_libraries);

fn emit_libraries() -> [Vec<u8>; 3] {
    spirv_libraries(&Vec::from_iter(definitions())).map(|library| emit(&library).unwrap())
}

fn parse(bytes: &[u8]) -> dr::Module {
    dr::load_bytes(bytes).unwrap()
}

fn declares(bytes: &[u8], capability: Capability) -> bool {
    parse(bytes)
        .capabilities
        .iter()
        .any(|entry| entry.operands == [Operand::Capability(capability)])
}

/// The ids and names that have this linkage.
fn linked(module: &dr::Module, linkage: LinkageType) -> Vec<(spirv::Word, String)> {
    let entry = |decoration: &dr::Instruction| match &decoration.operands[..] {
        [Operand::IdRef(id), _, Operand::LiteralString(name), Operand::LinkageType(found)] => {
            (*found == linkage).then(|| (*id, name.clone()))
        }
        _ => None,
    };
    module.annotations.iter().filter_map(entry).collect()
}

fn assert_exports_the_catalogue(modules: &[Vec<u8>]) {
    let exports = definitions().iter().flat_map(|definition| definition.symbol.exports());
    let mut expected: Vec<String> = exports.map(|export| export.name).collect();
    let exports = modules.iter().flat_map(|bytes| linked(&parse(bytes), LinkageType::Export));
    let mut found: Vec<String> = exports.map(|(_, name)| name).collect();
    expected.sort();
    found.sort();
    assert_eq!(found, expected);
}

/// spirv-val knows no OpenCL with `cl_khr_fp16`, so a module with f16 gets the general rules.
fn assert_valid(bytes: &[u8]) {
    let half = declares(bytes, Capability::Float16);
    let environment = if half { TargetEnv::Universal_1_0 } else { TargetEnv::OpenCL_2_1 };
    let words = Binary::try_from(bytes.to_vec()).unwrap();
    let outcome = spirv_tools::val::create(Some(environment)).validate(words, None);
    outcome.unwrap_or_else(|error| panic!("{error:?}"));
}

fn module_of(functions: impl IntoIterator<Item = imf_ir::Function>) -> Validated {
    Module::from_iter(functions).validate().unwrap()
}

#[needs("spirv-val")]
#[test]
fn each_library_is_valid() {
    LIBRARIES.iter().for_each(|bytes| assert_valid(bytes));
}

#[needs("spirv-val")]
#[test]
fn an_empty_module_is_valid() {
    assert_valid(&emit(&module_of([])).unwrap());
}

#[needs("spirv-link", "spirv-val")]
#[test]
fn the_libraries_link_into_one() {
    let mut link = tool("spirv-link");
    let folder = tempfile::tempdir().unwrap();
    for (part, bytes) in SpirvPart::ALL.iter().zip(&*LIBRARIES) {
        let path = folder.path().join(format!("{part:?}.spv"));
        fs::write(&path, bytes).unwrap();
        link.arg(path);
    }
    let output = folder.path().join("all.spv");
    run(link.arg("--create-library").arg("-o").arg(&output));
    let whole = fs::read(output).unwrap();
    assert_valid(&whole);
    assert_exports_the_catalogue(&[whole]);
}

/// The promises are those of docs/opencl.md and docs/sync.md.
#[needs("spirv-val")]
#[test]
fn no_file_declares_a_capability_beyond_its_promise() {
    use Capability::*;
    let common = [Addresses, Linkage, Kernel, Int8, Int16, Int64, GenericPointer, ExpectAssumeKHR];
    let warps =
        [Int64Atomics, Groups, GroupNonUniform, GroupNonUniformBallot, GroupNonUniformShuffle];
    let promises: [(_, &[_]); 10] = [
        ("lib/imf.spv", &[]),
        ("lib/imf-f16.spv", &[Float16]),
        ("lib/imf-f64.spv", &[Float64, Float16]),
        ("lib/imf-f64-no-f16.spv", &[Float64]),
        ("lib/imf-sync.spv", &warps),
        ("lib/imf-sync-f16.spv", &[Float16]),
        ("lib/imf-sync-f64.spv", &[Float64, Int64Atomics]),
        ("lib/imf-matrix.spv", &warps),
        ("lib/imf-matrix-f16.spv", &[]),
        ("lib/imf-matrix-f64.spv", &[&warps[..], &[Float64]].concat()),
    ];
    let options = Options { nv_names: true, ..Options::default() };
    let mut built = files(&Vec::from_iter(definitions()), &options);
    built.extend(sync::files(&Vec::from_iter(effects()), &options));
    built.retain(|file| file.path.extension().is_some_and(|end| end == "spv"));
    let bytes = |path| &built.iter().find(|file| file.path == Path::new(path)).unwrap().bytes;
    assert_eq!(built.len(), promises.len());
    for (path, promise) in promises {
        for entry in parse(bytes(path)).capabilities {
            let declared = entry.operands[0].unwrap_capability();
            assert!(common.iter().chain(promise).any(|&it| it == declared), "{path}: {declared:?}");
        }
    }

    let names = |path| {
        let exports = linked(&parse(bytes(path)), LinkageType::Export);
        BTreeSet::from_iter(exports.into_iter().map(|(_, name)| name))
    };
    let only_in_one = &names("lib/imf-f64.spv") ^ &names("lib/imf-f64-no-f16.spv");
    assert_eq!(Vec::from_iter(only_in_one), ["__devicelib_imf_double2half", "__imf_double2half"]);
    assert_valid(bytes("lib/imf-f64-no-f16.spv"));
}

#[test]
fn the_libraries_export_the_catalogue_and_import_nothing() {
    assert_exports_the_catalogue(&*LIBRARIES);
    for bytes in &*LIBRARIES {
        assert_eq!(linked(&parse(bytes), LinkageType::Import), []);
    }
}

#[test]
fn only_remainders_recurrences_arrays_and_close_calls_have_a_loop() {
    let mut looping = BTreeSet::new();
    for module in LIBRARIES.iter().map(|bytes| parse(bytes)) {
        let exports = linked(&module, LinkageType::Export);
        for function in module.functions.iter().filter(|function| jumps_back(function)) {
            let export = exports.iter().find(|(id, _)| Some(*id) == function.def_id());
            let name = &export.expect("an internal function has a loop").1;
            looping.insert(&find(name).unwrap().0.symbol.name);
        }
    }
    for definition in definitions() {
        let (symbol, name) = (definition.symbol, &definition.symbol.name);
        let is_recurrence = ["jnf", "jn", "ynf", "yn", "ipow", "llipow"].contains(&name.as_str());
        if symbol.signature.array().is_some() || symbol.family == "remainder" || is_recurrence {
            assert!(looping.contains(name), "{name}");
        } else if looping.contains(name) {
            // A correctly rounded function may sum a series to settle a close call.
            assert!(matches!(definition.accuracy, Accuracy::CorrectlyRounded), "{name}");
            let lowered = imf_lower::lower(&definition.by_value(Space::Private), &Spirv);
            assert!(!loops_on_the_common_path(&lowered.body), "{name}");
        }
    }
}

fn loops_on_the_common_path(block: &Block) -> bool {
    block.statements.iter().any(|statement| match &statement.action {
        Action::While { .. } => true,
        Action::If { then, otherwise, likely } => {
            loops_on_the_common_path(then) || !likely && loops_on_the_common_path(otherwise)
        }
        _ => false,
    })
}

fn jumps_back(function: &dr::Function) -> bool {
    let mut earlier = HashSet::new();
    function.blocks.iter().any(|block| {
        earlier.extend(block.label_id());
        let targets = &block.instructions.last().expect("a terminator").operands;
        targets.iter().filter_map(Operand::id_ref_any).any(|id| earlier.contains(&id))
    })
}

#[test]
fn the_bytes_are_the_same_each_time() {
    assert!(emit_libraries() == *LIBRARIES);
}

#[test]
fn narrow_integers_are_extended_as_in_c() {
    for (ty, attribute) in [(Type::S16, "Sext"), (Type::U16, "Zext"), (Type::BF16, "Zext")] {
        let same = build::function("same", Linkage::Export, &[ty], |arguments| arguments[0]);
        let text = disassemble(&module_of([same])).unwrap();
        assert_eq!(text.matches(&format!("FuncParamAttr {attribute}")).count(), 2, "{text}");
    }
}

#[test]
fn an_instruction_that_needs_lowering_is_refused_by_name() {
    let twice = build::function("twice", Linkage::Export, &[Type::F32], |arguments| {
        arguments[0].binary(Op::FloatAdd(Rounding::Down), arguments[0])
    });
    let instruction = twice.instructions().next().unwrap();
    let error = emit(&module_of([twice])).unwrap_err();
    assert_eq!(error.to_string(), format!("`twice` has `{instruction}`, which SPIR-V lacks"));
}

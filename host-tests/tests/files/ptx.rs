//! What the PTX backend prints, checked by NVIDIA's assembler.

use std::collections::HashSet;
use std::fs;
use std::sync::Arc;

use imf_catalogue::{Definition, definitions, find};
use imf_host_tests::tools::{run, tool};
use imf_ir::build::{self, Any, Handle, Int, Pointer};
use imf_ir::{
    Format, Function, Linkage, Module, Op, Plain, Rounding, Space, Table, Target, Type, Validated,
};
use imf_needs::needs;
use imf_package::{Pointers, library, ptx_library};
use imf_ptx_backend::{Ptx, append, emit, inline};
use imf_spirv_backend::Spirv;
use tempfile::TempDir;

fn all() -> Vec<&'static Definition> {
    definitions().iter().collect()
}

fn validated(functions: impl IntoIterator<Item = Function>) -> Validated {
    Module::from_iter(functions).validate().unwrap()
}

/// A folder that holds `ptx` assembled as `code.cubin`.
fn assemble(ptx: &str, sm: u32, options: &[&str]) -> TempDir {
    let (mut ptxas, folder) = (tool("ptxas"), TempDir::new().unwrap());
    fs::write(folder.path().join("code.ptx"), ptx).unwrap();
    ptxas.current_dir(&folder).arg(format!("-arch=sm_{sm}")).args(options);
    run(ptxas.args(["--warning-as-error", "code.ptx", "-o", "code.cubin"]));
    folder
}

fn machine_code(ptx: &str) -> String {
    let folder = assemble(ptx, 90, &[]);
    run(tool("nvdisasm").current_dir(&folder).args(["-c", "code.cubin"]))
}

/// The functions whose code, as `print` gives it without a module's head, is not among `seen`.
fn unseen(
    seen: &mut HashSet<String>,
    print: impl Fn(&[&Definition]) -> String,
) -> Vec<&'static Definition> {
    let code = |one| print(&[one]).split_once(".address_size").unwrap().1.to_owned();
    all().into_iter().filter(|&one| seen.insert(code(one))).collect()
}

#[needs("ptxas")]
#[test]
fn the_library_assembles_for_each_generation_and_a_later_one() {
    let mut seen = HashSet::new();
    for target in Ptx::GENERATIONS {
        let print = |some: &[&Definition]| emit(&ptx_library(some, target), target).unwrap();
        assemble(&print(&all()), target.sm.max(75), &["-c", "-O0"]);
        assemble(&print(&unseen(&mut seen, print)), 100, &["-c", "-O0"]);
    }
}

#[needs("ptxas")]
#[test]
fn every_architecture_is_known_to_the_version_that_names_it() {
    let logf = [find("logf").unwrap().0];
    for target in Ptx::all() {
        let ptx = emit(&library(&logf, &target, Pointers::Generic), target).unwrap();
        assemble(&ptx, target.sm.max(75), &["-c"]);
    }
    let error = "sm_91".parse::<Ptx>().unwrap_err().to_string();
    assert!(error.contains("`sm_91`") && error.contains("sm_90"), "{error}");
}

#[needs("ptxas")]
#[test]
fn the_portable_lowerings_assemble() {
    let mut seen = HashSet::new();
    for portable in [&Plain as &dyn Target, &Spirv] {
        let print = |some: &[&Definition]| {
            let module = library(some, portable, Pointers::Typed);
            let lowered = module.functions.iter().map(|f| imf_lower::lower(f, &Ptx::OLDEST));
            emit(&validated(lowered), Ptx::OLDEST).unwrap()
        };
        assemble(&print(&unseen(&mut seen, print)), 90, &["-c", "-O0"]);
    }
}

#[test]
fn an_instruction_that_was_not_lowered_is_named() {
    let root = build::function("root", Linkage::Export, &[Type::F32], |arguments| {
        arguments[0].unary(Op::Rsqrt)
    });
    let error = emit(&validated([root]), Ptx::OLDEST).unwrap_err();
    assert_eq!(error.to_string(), "`root` uses `rsqrt f32`, which sm_70 lacks");
}

/// A kernel that replaces each thread's element by what `body` makes of it.
fn kernel(element: Type, body: impl FnOnce(Any) -> Any) -> Function {
    let buffer = Type::Pointer(Space::Global, element.element().unwrap());
    build::function("kernel", Linkage::Kernel, &[buffer], |arguments| {
        let place = arguments[0].pointer().offset(build::thread_index());
        place.store(body(place.load()));
    })
}

#[needs("ptxas")]
#[test]
fn an_appended_kernel_inlines_the_library() {
    let logf = find("logf").unwrap().0;
    let ptx = emit(&library(&[logf], &Ptx::OLDEST, Pointers::Generic), Ptx::OLDEST).unwrap();
    let import = logf.imported("__imf_logf", Space::Generic);
    let caller = kernel(Type::F32, |x| build::call(&import, &[x])[0]);
    let whole = append(&ptx, &validated([import, caller]), Ptx { sm: 90 }).unwrap();
    assert!(whole.starts_with(".version 7.8\n.target sm_90\n") && !whole.contains(".extern"));
    let code = machine_code(&whole);
    assert!(code.contains("FFMA") && !code.contains("CALL"), "{code}");
    let (kernel, _) = code.split_once("EXIT").unwrap();
    let label = kernel.split_once("BRA `(").unwrap().1.split_once(')').unwrap().0;
    let (_, rest) = kernel.split_once(&format!("{label}:")).unwrap();
    assert!(!rest.contains("BRA"), "one branch skips the rare paths:\n{code}");
}

#[needs("nvcc")]
#[test]
fn an_appended_kernel_inlines_what_nvrtc_compiled() {
    let source = "extern \"C\" __device__ short mix(short a, float b, long long c) {\
                  return a * sinf(b) + (c >> 32); }";
    let ptx = imf_runtime::compile_cuda(source, 90).unwrap();
    let caller = |name| {
        let import = Function::import(name, &[Type::S16, Type::F32, Type::S64], &[Type::S16]);
        let caller = kernel(Type::S16, |x| {
            let b = x.int().to_float(Format::F32, Rounding::Nearest).any();
            let mix = |a| build::call(&import, &[a, b, Any::constant(Type::S64, 1 << 40)])[0];
            mix(mix(x))
        });
        validated([import, caller])
    };
    let error = append(&ptx, &caller("absent"), Ptx::OLDEST).unwrap_err();
    assert!(error.to_string().contains("does not define `absent`"), "{error}");
    let whole = append(&ptx, &caller("mix"), Ptx::OLDEST).unwrap();
    let code = machine_code(&whole);
    assert!(code.contains("FFMA") && !code.contains("CALL"), "{code}");
}

#[needs("ptxas")]
#[test]
fn every_function_can_be_inlined() {
    let ptx = emit(&library(&all(), &Ptx::OLDEST, Pointers::Generic), Ptx::OLDEST).unwrap();
    let functions = definitions().iter().flat_map(|definition| {
        let import = definition.imported(&definition.symbol.primary_name(), Space::Generic);
        let (name, types) = (&definition.symbol.name, import.types_of(&import.parameters));
        let caller =
            build::function(&format!("via_{name}"), Linkage::Export, &types, |arguments| {
                build::call(&import, arguments)
            });
        [import, caller]
    });
    let whole = append(&ptx, &validated(functions), Ptx::OLDEST).unwrap();
    assert!(!whole[ptx.len()..].contains("call "));
    assemble(&whole, 90, &["-c", "-O0"]);
}

#[needs("ptxas")]
#[test]
fn quieting_a_magnitude_is_one_add() {
    for (ty, add) in [(Type::F16, "HADD2"), (Type::F32, "FADD"), (Type::F64, "DADD")] {
        let quiet = kernel(ty, |x| x.unary(Op::Abs).unary(Op::Quiet));
        let ptx = emit(&validated([quiet]), Ptx::OLDEST).unwrap();
        let code = machine_code(&ptx);
        let adds = Vec::from_iter(code.lines().filter(|line| line.contains(add)));
        assert!(matches!(adds[..], [only] if only.contains('|')), "{code}");
    }
}

/// Reads a table into a private variable and back, in a loop that swaps its variables.
fn with_tables_and_variables(x: Int) -> Int {
    let entries = vec![2, 3, 5, 7];
    let table = Arc::new(Table { name: "primes".into(), element: Type::U32, entries });
    let variable = Pointer::variable(Type::U32, 2);
    let (a, b) = build::repeat(x, (x, build::thread_index()), |i, (a, b)| {
        variable.offset(i & 1).store(build::lookup(&table, a & 3));
        (b, a)
    });
    a - b + variable.generic().load().int()
}

#[needs("ptxas")]
#[test]
fn tables_variables_and_internal_calls_assemble() {
    let narrow = [Type::Bool, Type::S8, Type::U16, Type::F16, Type::F64];
    let echo = build::function("echo", Linkage::Internal, &narrow, |arguments| arguments.to_vec());
    let caller = kernel(Type::U32, |x| {
        let echoed = build::call(&echo, &narrow.map(|ty| Any::constant(ty, 1)));
        with_tables_and_variables(x.int() + echoed[1].int().cast(Type::U32)).any()
    });
    let ptx = emit(&validated([echo, caller]), Ptx::OLDEST).unwrap();
    assert!(ptx.contains("cvt.s32.s8") && ptx.contains("cvt.u32.u16"), "{ptx}");
    assemble(&ptx, 90, &[]);
}

#[needs("ptxas")]
#[test]
fn an_inline_block_can_stand_twice_in_one_function() {
    let function = build::function("f", Linkage::Export, &[Type::U32], |arguments| {
        with_tables_and_variables(arguments[0].int())
    });
    let block = inline(&function, Ptx::OLDEST).unwrap();
    assert!(block.touches_memory && block.outputs == ['r'] && block.inputs == ['r']);
    let text = block.lines.join("\n").replace("%0", "x").replace("%1", "x");
    let addresses = (2..).take(block.tables.len());
    let text =
        addresses.fold(text, |text, i| text.replace(&format!("%{i}"), "to")).replace("%%", "%");
    let head = ".version 6.0\n.target sm_70\n.address_size 64\n.entry k(.param .b64 out)";
    let store = "ld.param.b64 to, [out]; st.b32 [to], x;";
    let body = format!(".reg .b32 x; .reg .b64 to; mov.b32 x, %tid.x;\n{text}\n{text}\n{store}");
    assemble(&format!("{head} {{ {body} }}"), 90, &[]);
}

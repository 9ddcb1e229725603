//! The SPIR-V libraries under Intel's offline GPU compiler, linked as a user links them.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use imf_abi::{AddressSpace, Role};
use imf_catalogue::{definitions, find};
use imf_host_tests::tools::run;
use imf_ir::build::{self, Any, Float, Handle, Pointer};
use imf_ir::{Function, Linkage, Module, Space, Type};
use imf_needs::needs;
use imf_package::{Pointers, SpirvPart, exports, spirv_libraries};
use imf_spirv_backend::{Spirv, emit};
use tempfile::TempDir;

/// Each kernel has a fixed cost, and a long one takes more than its share.
const CALLS_A_KERNEL: usize = 32;

/// Kernels and a library, compiled for one GPU.
struct Program {
    folder: TempDir,
}

impl Program {
    /// ocloc accepts a call of an undefined function, so spirv-link, which does not, goes first.
    fn compile(gpu: &str, library: &[Function], kernels: Vec<Function>) -> Self {
        let program = Self { folder: tempfile::tempdir().unwrap() };
        let caller = library.iter().map(Function::declaration).chain(kernels).collect();
        for (file, functions) in [("caller.spv", caller), ("library.spv", library.to_vec())] {
            let bytes = emit(&Module { functions }.validate().unwrap()).unwrap();
            fs::write(program.folder.path().join(file), bytes).unwrap();
        }
        program.run("spirv-link caller.spv library.spv -o linked.spv");
        program.run(&format!(
            "ocloc compile -spirv_input -file linked.spv -device {gpu} -output_no_suffix -output program"
        ));
        program.run(&format!("ocloc disasm -file program.bin -device {gpu} -dump parts"));
        program
    }

    fn run(&self, line: &str) -> String {
        let words: Vec<&str> = line.split(' ').collect();
        run(Command::new(words[0]).args(&words[1..]).current_dir(&self.folder))
    }

    fn assembly(&self, kernel: &str) -> String {
        fs::read_to_string(self.folder.path().join(format!("parts/.text.{kernel}.asm"))).unwrap()
    }
}

fn global(element: Type) -> Type {
    Type::Pointer(Space::Global, element.element().unwrap())
}

/// A kernel that calls each function on values from memory, and stores every result.
fn calling_kernel(name: &str, callees: &[&Function]) -> Function {
    let signature =
        |callee: &&Function| [callee.types_of(&callee.parameters), callee.results.clone()].concat();
    let elements: BTreeSet<Type> =
        callees.iter().flat_map(signature).map(|ty| ty.pointee().unwrap_or(ty)).collect();
    let parameters: Vec<Type> = elements.into_iter().map(global).collect();
    build::function(name, Linkage::Kernel, &parameters, |buffers| {
        let mut index = build::thread_index();
        let mut slot = |element| {
            index = index + 4096;
            let buffer = buffers.iter().find(|buffer| buffer.ty() == global(element));
            buffer.unwrap().pointer().offset(index)
        };
        callees.iter().for_each(|callee| call_on_memory(callee, &mut slot));
    })
}

/// `slot` gives a new global pointer to an element of some type.
fn call_on_memory(callee: &Function, slot: &mut impl FnMut(Type) -> Pointer) {
    let mut variables = Vec::new();
    let argument = |ty| match ty {
        Type::Pointer(Space::Private, element) => {
            let variable = Pointer::variable(element.into(), 1);
            variable.store(slot(element.into()).load());
            variables.push(variable);
            variable.any()
        }
        Type::Pointer(Space::Generic, element) => slot(element.into()).generic().any(),
        Type::Pointer(_, element) => slot(element.into()).any(),
        _ => slot(ty).load(),
    };
    let arguments: Vec<Any> =
        callee.types_of(&callee.parameters).into_iter().map(argument).collect();
    let results = build::call(callee, &arguments);
    for value in results.into_iter().chain(variables.into_iter().map(Pointer::load)) {
        slot(value.ty()).store(value);
    }
}

/// A twin only forwards, and the IR's kernels have no local memory to point to.
fn is_called(function: &&Function) -> bool {
    let export = find(&function.name).unwrap().1;
    !matches!(export.role, Role::Twin | Role::Alias) && export.pointers != AddressSpace::Local
}

fn assert_compiles(gpu: &str, parts: &[SpirvPart]) {
    let libraries = spirv_libraries(&Vec::from_iter(definitions()));
    for &part in parts {
        let library = &libraries[part as usize].functions;
        let callees: Vec<&Function> = library.iter().filter(is_called).collect();
        let groups = callees.chunks(CALLS_A_KERNEL).enumerate();
        let kernels: Vec<Function> =
            groups.map(|(index, group)| calling_kernel(&format!("calls{index}"), group)).collect();
        assert!(!kernels.is_empty(), "{part:?} is empty");
        let program = Program::compile(gpu, library, kernels.clone());
        for kernel in kernels {
            assert!(program.assembly(&kernel.name).contains("EOT"), "{part:?} {}", kernel.name);
        }
    }
}

#[needs("spirv-link", "ocloc")]
#[test]
fn every_function_but_f64_compiles_for_dg2() {
    assert_compiles("dg2", &[SpirvPart::Base, SpirvPart::F16]);
}

#[needs("spirv-link", "ocloc")]
#[test]
fn every_function_compiles_for_pvc() {
    assert_compiles("pvc", &SpirvPart::ALL);
}

/// A kernel that stores `body(a, b, c)`.
fn ternary_kernel(name: &str, body: impl FnOnce(Float, Float, Float) -> Float) -> Function {
    build::function(name, Linkage::Kernel, &[global(Type::F32); 4], |buffers| {
        let slot = |index: usize| buffers[index].pointer().offset(build::thread_index());
        let [a, b, c] = [0, 1, 2].map(|index| slot(index).load().float());
        slot(3).store(body(a, b, c));
    })
}

fn has_float_mad(assembly: &str) -> bool {
    assembly.lines().any(|line| line.contains(" mad ") && line.contains(":f "))
}

/// The caller's products are marked exact only to pass the validator; each is a plain `OpFMul`.
#[needs("spirv-link", "ocloc")]
#[test]
fn no_product_is_fused_across_a_call() {
    let [add, subtract, add_down, multiply] = ["fadd_rn", "fsub_rn", "fadd_rd", "fmul_rn"]
        .map(|name| exports(find(name).unwrap().0, &Spirv, Pointers::Typed).remove(0));
    let unfenced = build::function("unfenced", Linkage::Export, &[Type::F32; 2], |terms| {
        terms[0].float() + terms[1].float()
    });
    let library = [add, subtract, add_down, multiply, unfenced];
    let [add, subtract, add_down, multiply, unfenced] = library.each_ref().map(|callee| {
        move |x: Float, y: Float| build::call(callee, &[x.any(), y.any()])[0].float()
    });
    let kernels = vec![
        ternary_kernel("control", |a, b, c| a.exact_mul(b) + c),
        ternary_kernel("control_across_a_call", |a, b, c| unfenced(a.exact_mul(b), c)),
        ternary_kernel("product_into_fadd_rn", |a, b, c| add(a.exact_mul(b), c)),
        ternary_kernel("product_second_into_fadd_rn", |a, b, c| add(c, a.exact_mul(b))),
        ternary_kernel("product_into_fsub_rn", |a, b, c| subtract(a.exact_mul(b), c)),
        ternary_kernel("product_into_fadd_rd", |a, b, c| add_down(a.exact_mul(b), c)),
        ternary_kernel("fmul_rn_into_sum", |a, b, c| multiply(a, b) + c),
        ternary_kernel("fmul_rn_into_fadd_rn", |a, b, c| add(multiply(a, b), c)),
    ];
    for gpu in ["bmg", "pvc", "dg2"] {
        let program = Program::compile(gpu, &library, kernels.clone());
        for Function { name, .. } in &kernels {
            let assembly = program.assembly(name);
            let fused = name.starts_with("control");
            assert_eq!(has_float_mad(&assembly), fused, "{name}, {gpu}\n{assembly}");
        }
    }
}

//! Each construct that some compiler gets wrong is absent from what that compiler is given.
//!
//! These tests read the lowered IR, so they hold each rule in place whatever the installed compilers
//! do. The calls in context show on the machine code that the rules are enough.

use imf_c_backend::Dialect;
use imf_ir::Rounding::{Down, Nearest, Up, Zero};
use imf_ir::build::{self, Any, Float, Handle, Values};
use imf_ir::{Action, Function, Grade, Linkage, NanTo, Op, Seed, Statement, Target, Type, Value};
use imf_llvm_backend::Flavour;
use imf_spirv_backend::Spirv;

/// SPIR-V and the SYCL object, `imf.cl`, and `imf-spir.ll`.
const FOR_INTEL: [&dyn Target; 3] = [&Spirv, &Dialect::OpenCl, &Flavour::Spir];

const FLOATS: [Type; 2] = [Type::F32, Type::F64];

/// A function of two floats, as each target gets it.
fn lowered<T: Values>(types: &[Type], body: impl Fn(Float, Float) -> T) -> Vec<Function> {
    let build = |&ty: &Type| {
        build::function("f", Linkage::Export, &[ty; 2], |it: &[Any]| {
            body(it[0].float(), it[1].float())
        })
    };
    let lower = |function: Function| FOR_INTEL.map(|target| imf_lower::lower(&function, target));
    types.iter().map(build).flat_map(lower).collect()
}

fn op_of(statement: &Statement) -> Option<Op> {
    if let Action::Compute(instruction) = statement.action { Some(instruction.op) } else { None }
}

/// The operation that gives a value, bit casts and the choices of a select aside. A parameter has
/// `None`.
fn producers(function: &Function, value: Value) -> Vec<Option<Op>> {
    let statement = function.body.walk().find(|it| it.results.contains(&value));
    match statement.map(|it| (op_of(it), &it.arguments)) {
        Some((Some(Op::Bitcast), arguments)) => producers(function, arguments[0]),
        Some((Some(Op::Select), arguments)) => {
            arguments[1..].iter().flat_map(|&it| producers(function, it)).collect()
        }
        Some((op, _)) => vec![op],
        None if function.constant(value).is_some() => Vec::new(),
        None => vec![None],
    }
}

/// What gives the operands of the operations that `is_wanted`, of which there must be some.
fn feeding(function: &Function, is_wanted: impl Fn(Op) -> bool) -> Vec<Option<Op>> {
    let wanted =
        Vec::from_iter(function.body.walk().filter(|it| op_of(it).is_some_and(&is_wanted)));
    assert!(!wanted.is_empty(), "{function}");
    wanted.iter().flat_map(|it| &it.arguments).flat_map(|&it| producers(function, it)).collect()
}

fn returned(function: &Function) -> Vec<Option<Op>> {
    producers(function, function.body.results[0])
}

#[track_caller]
fn assert_fenced(function: &Function, producers: &[Option<Op>]) {
    let is_fence = |op: &Option<Op>| matches!(op, Some(Op::Fence | Op::Min));
    assert!(
        !producers.is_empty() && producers.iter().all(is_fence),
        "{producers:?} in\n{function}"
    );
}

fn is_product(op: Op) -> bool {
    op == Op::FloatMul(Nearest)
}

#[test]
fn an_f64_is_never_rounded_to_a_whole_number_by_a_built_in() {
    for rounding in [Nearest, Down, Up, Zero] {
        for function in lowered(&[Type::F64], |x, _| x.unary(Op::RoundToIntegral(rounding))) {
            let is_built_in = |op| matches!(op, Op::RoundToIntegral(_));
            assert!(!function.instructions().any(|it| is_built_in(it.op)), "{function}");
        }
    }
}

#[test]
fn no_nan_reaches_a_built_in_that_converts_to_an_integer() {
    let ops = [Op::RoundToIntegral(Down), Op::Approximate(imf_ir::Approximation::Exp2)];
    for function in ops.into_iter().flat_map(|op| lowered(&[Type::F32], |x, _| x.unary(op))) {
        let statements = || function.body.walk();
        let call = statements().find(|it| op_of(it).is_some_and(|op| ops.contains(&op))).unwrap();
        let readers = statements().filter(|it| it.arguments.contains(&call.results[0]));
        assert_eq!(Vec::from_iter(readers.map(op_of)), [Some(Op::Select)], "{function}");
    }
}

#[test]
fn nothing_sees_into_a_built_in_that_rounds_an_f32() {
    for function in lowered(&[Type::F32], |x, _| x.unary(Op::RoundToIntegral(Down))) {
        assert_fenced(&function, &returned(&function));
    }
}

#[test]
fn no_value_is_chosen_by_its_magnitude_against_what_may_be_zero() {
    for function in lowered(&FLOATS, |a, b| a.abs().gt(b.abs()).select(a, b)) {
        assert!(function.instructions().all(|it| it.op != Op::Abs), "{function}");
    }
}

#[test]
fn no_fma_that_may_become_a_product_meets_a_sum() {
    let of_literal = lowered(&FLOATS, |a, b| a.mul_add(a, -0.0) + b);
    for function in of_literal.into_iter().chain(lowered(&FLOATS, |a, b| a.mul_add(a, b) + b)) {
        assert_fenced(&function, &feeding(&function, |op| op == Op::FloatAdd(Nearest)));
    }
}

#[test]
fn no_negation_meets_an_addend_that_may_be_zero() {
    for function in lowered(&FLOATS, |a, b| a - b) {
        assert_fenced(&function, &feeding(&function, |op| op == Op::FloatAdd(Nearest)));
    }
    for function in lowered(&FLOATS, |a, b| a.exact_mul(b) + b) {
        assert_fenced(&function, &feeding(&function, |op| op == Op::FloatAdd(Nearest)));
    }
    for function in lowered(&FLOATS, |a, b| (-a).mul_add(1.0, b)) {
        assert_fenced(&function, &feeding(&function, |op| op == Op::Fma(Nearest)));
    }
}

#[test]
fn a_fence_is_no_select_in_the_source_forms() {
    for (target, ty) in FOR_INTEL[1..].iter().flat_map(|target| FLOATS.map(|ty| (target, ty))) {
        assert!(target.has(imf_ir::Instruction::uniform(Op::Fence, ty)));
    }
    assert!(Spirv.has(imf_ir::Instruction::uniform(Op::Min, Type::U32)));
}

#[test]
fn no_quotient_meets_a_product() {
    let of_seed =
        lowered(&[Type::F32], |a, b| a * b.unary(Op::Seed(Seed::Reciprocal, Grade::Coarse)));
    for function in [of_seed, lowered(&[Type::F64], |a, b| a / b * b)].concat() {
        assert_fenced(&function, &feeding(&function, is_product));
    }
}

#[test]
fn no_root_meets_a_product() {
    for function in lowered(&[Type::F64], |a, b| a.sqrt() * b.sqrt()) {
        assert_fenced(&function, &feeding(&function, is_product));
    }
}

#[test]
fn no_sum_with_a_constant_is_compared_with_another() {
    for function in lowered(&FLOATS, |a, b| (a + b).gt(8.0).to_int(Type::U32)) {
        assert_fenced(&function, &feeding(&function, |op| matches!(op, Op::Compare(_))));
    }
}

#[test]
fn no_arithmetic_is_in_view_of_the_caller() {
    let results: [fn(Float, Float) -> Float; 6] = [
        |a, b| a + b,
        |a, b| a * b,
        |a, b| a.mul_add(a, b),
        |a, b| a / b,
        |a, _| a.sqrt(),
        |a, _| -a,
    ];
    for function in results.iter().flat_map(|body| lowered(&[Type::F64], body)) {
        assert_fenced(&function, &returned(&function));
    }
    for function in lowered(&FLOATS, |a, b| a.gt(b).select(a * b, a.mul_add(b, 2.0))) {
        let computes =
            |op| is_product(op) || matches!(op, Op::Fma(_) | Op::Compare(imf_ir::Comparison::Gt));
        assert_fenced(&function, &feeding(&function, computes));
    }
}

#[test]
fn an_operation_that_a_constant_may_remove_is_followed_by_a_test_for_nan() {
    let bodies: [fn(Float, Float) -> Float; 3] =
        [|a, b| a * b, |a, b| a + b, |a, b| (a.mul_add(b, -0.0).bits() - 1).as_float(a.format())];
    for function in bodies.iter().flat_map(|body| lowered(&FLOATS, body)) {
        let tests = |it: imf_ir::Instruction| it.op == Op::Compare(imf_ir::Comparison::Ne);
        assert!(function.instructions().any(tests), "{function}");
    }
}

#[test]
fn a_chain_of_such_operations_is_tested_at_its_end() {
    for function in lowered(&FLOATS, |a, b| a.exact_mul(b).exact_mul(b)) {
        assert_eq!(
            feeding(&function, |op| op == Op::Compare(imf_ir::Comparison::Ne)),
            [Some(Op::ExactMul); 2]
        );
    }
}

#[test]
fn no_negative_fraction_reaches_a_plain_conversion_to_an_integer() {
    let function = &lowered(&[Type::F64], |x, _| x.to_int(Type::S32, Zero, NanTo::Zero))[0];
    let text = imf_spirv_backend::disassemble(&imf_package::validated([function.clone()])).unwrap();
    assert!(text.contains("fabs") && text.contains("OpFOrdGreaterThanEqual"), "{text}");
}

#[test]
fn no_conversion_to_an_integer_saturates_by_itself() {
    for to in [Type::S32, Type::U32, Type::S64, Type::U64] {
        for function in lowered(&FLOATS, |x, _| x.to_int(to, Zero, NanTo::Zero)) {
            let module = imf_package::validated([function]);
            let spirv = imf_spirv_backend::disassemble(&module).unwrap();
            let llvm = imf_llvm_backend::emit(&module, Flavour::Spir).unwrap();
            assert!(!spirv.contains("Saturated") && !llvm.contains("_sat"), "{spirv}{llvm}");
        }
    }
}

#[test]
fn an_integer_has_no_absolute_value_for_an_operand_modifier() {
    for function in lowered(&FLOATS, |a, _| a.bits().signed().abs()) {
        assert_eq!(returned(&function), [Some(Op::Add)], "{function}");
    }
}

#[test]
fn nothing_is_strictly_compared_with_infinity() {
    let tests = |a: Float, b: Float| (a.abs().lt(f64::INFINITY), b.gt(f64::NEG_INFINITY));
    for function in lowered(&FLOATS, tests) {
        let comparisons =
            function.body.walk().filter_map(op_of).filter(|op| matches!(op, Op::Compare(_)));
        assert_eq!(Vec::from_iter(comparisons), [Op::Compare(imf_ir::Comparison::Le); 2]);
    }
}

#[test]
fn ptx_quiets_what_its_assembler_may_drop_and_widens_by_a_move() {
    let ptx = imf_ptx_backend::Ptx { sm: 90 };
    let code = |name: &str, target: &dyn Target| {
        let body = imf_catalogue::find(name).unwrap().0.by_value(imf_ir::Space::Global);
        imf_lower::lower(&body, target)
    };
    for name in ["fmaxf16", "fmaxf", "fmin", "fast_fdividef"] {
        for target in [&ptx as &dyn Target, &Flavour::Nvptx(ptx), &Flavour::Nvvm(ptx)] {
            assert_eq!(returned(&code(name, target)), [Some(Op::Quiet)], "{name}");
        }
    }
    let widening = imf_ir::Instruction { op: Op::Resize, operand: Type::U32, result: Type::U64 };
    assert!(imf_ptx_backend::template(widening, ptx).unwrap().text.starts_with("mov.b64"));
    let choice = code("vibmax_u16x2", &ptx);
    let compared = feeding(&choice, |op| matches!(op, Op::Compare(_)));
    assert_eq!(compared, [Op::Or, Op::Or, Op::ShiftLeft, Op::ShiftLeft].map(Some));
}

#[test]
fn bits_are_never_merged_by_an_or_of_two_ands() {
    let by_masks = |a: Float, b: Float| (a.abs().bits() | b.sign_bits()).as_float(a.format());
    for function in [lowered(&FLOATS, Float::with_sign_of), lowered(&FLOATS, by_masks)].concat() {
        assert_eq!(returned(&function), [Some(Op::And)], "{function}");
    }
}

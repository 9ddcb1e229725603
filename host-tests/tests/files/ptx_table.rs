//! Every entry of the PTX instruction table, whether the library uses it or not.

use std::fs;

use imf_host_tests::tools::{run, tool};
use imf_ir::build::{self, Any};
use imf_ir::{
    Approximation, Comparison, Core, Form, Format, Function, Grade, Instruction, Layout, Linkage,
    Modifiers, Module, NanTo, Narrow, Op, Plain, Rounding, Seed, Space, Support, Target, Tie, Type,
};
use imf_needs::needs;
use imf_ptx_backend::{Ptx, emit};
use imf_spirv_backend::Spirv;
use tempfile::TempDir;

fn operations() -> Vec<Op> {
    use Comparison::*;
    use Op::*;
    let mut all = vec![Select, Bitcast, Neg, Abs, Min, Max, And, Or, Xor, Not, Resize, Permute];
    all.extend([ShiftLeft, ShiftRight, CountOnes, LeadingZeros, ReverseBits, Offset, ToGeneric]);
    all.extend([Add, Sub, Mul, MulHigh, Mul24, AbsDiff, SumAbsDiff, Average(Tie::Down)]);
    all.extend([ExactMul, Rsqrt, CopySign, Saturate, Quiet, Fence, NthSetBit, RoundToTf32]);
    all.extend([Clamp(104), Shortcut]);
    all.extend([Eq, Ne, Lt, Le, Gt, Ge].map(Compare));
    all.extend([Approximation::Exp2, Approximation::Log2, Approximation::Divide].map(Approximate));
    for seed in [self::Seed::Reciprocal, self::Seed::Sqrt, self::Seed::Rsqrt] {
        all.extend([Grade::Coarse, Grade::Fine].map(|grade| Op::Seed(seed, grade)));
    }
    all.extend([self::Seed::Exp2, self::Seed::Log2].map(|seed| Op::Seed(seed, Grade::Fine)));
    for mode in [Rounding::Nearest, Rounding::Zero, Rounding::Down, Rounding::Up] {
        let rounded = [FloatAdd, FloatMul, Fma, Divide, Reciprocal, Sqrt, RoundToIntegral, Convert];
        all.extend(rounded.map(|op| op(mode)));
        all.extend([NanTo::Zero, NanTo::TopBit].map(|nan| ToInteger(mode, nan)));
    }
    all
}

/// Every core between any two layouts, with every set of modifiers.
fn forms() -> Vec<Form> {
    use Core::*;
    use imf_ir::Estimate as E;
    let mut cores = vec![Neg, Abs, Min, Max, Saturate];
    cores.extend(
        [E::Sin, E::Cos, E::Tanh, E::Exp2, E::Log2, E::Divide, E::Reciprocal, E::Sqrt, E::Rsqrt]
            .map(Estimate),
    );
    for mode in [Rounding::Nearest, Rounding::Zero, Rounding::Down, Rounding::Up] {
        let rounded =
            [Add, Mul, Fma, Divide, Reciprocal, Sqrt, RoundToIntegral, Convert, ToInteger];
        cores.extend(rounded.map(|core| core(mode)));
    }
    let mut layouts = vec![Layout::HalfBits, Layout::Tf32, Layout::Int(Format::F32.unsigned())];
    layouts.extend([Format::F16, Format::BF16, Format::F32, Format::F64].map(Layout::Float));
    layouts.extend([Narrow::F16, Narrow::BF16, Narrow::E4m3, Narrow::E5m2].map(Layout::Pair));
    layouts.extend([Narrow::E2m1, Narrow::E2m3, Narrow::Ue8m0].map(Layout::Pair));
    cores.extend([Core::ConvertAway, Core::Stochastic]);
    let mut all = Vec::new();
    for set in 0..64 {
        let [ftz, sat, relu, nan, xorsign_abs, satfinite] =
            [1, 2, 4, 8, 16, 32].map(|bit| set & bit != 0);
        let modifiers = Modifiers { ftz, sat, relu, nan, xorsign_abs, satfinite };
        for &core in &cores {
            for &from in &layouts {
                all.extend(layouts.iter().map(|&to| Form { core, modifiers, from, to }));
            }
        }
    }
    all
}

fn instructions() -> Vec<Instruction> {
    let mut types = vec![Type::Bool, Type::F16, Type::BF16, Type::F32, Type::F64];
    types.extend([Type::S8, Type::U8, Type::S16, Type::U16, Type::S32, Type::U32]);
    types.extend([Type::S64, Type::U64, Type::S8X4, Type::U8X4, Type::S16X2, Type::U16X2]);
    let spaces = [Space::Private, Space::Local, Space::Global, Space::Generic];
    types.extend(spaces.map(|space| Type::Pointer(space, Type::F32.element().unwrap())));
    let mut all = Vec::new();
    for op in operations() {
        for &operand in &types {
            all.extend(types.iter().map(|&result| Instruction { op, operand, result }));
        }
    }
    all.extend(forms().into_iter().map(|form| Instruction {
        op: Op::Form(form),
        operand: form.from.ty(),
        result: form.to.ty(),
    }));
    all.retain(|instruction| instruction.is_well_typed());
    all
}

/// Applies `instruction` to parameters, and again with each operand in turn a constant.
fn applying(instruction: Instruction, name: &str) -> Function {
    let types = instruction.operands();
    build::function(name, Linkage::Internal, &types, |parameters| {
        let mut parameters = parameters.to_vec();
        if matches!(instruction.op, Op::ShiftLeft | Op::ShiftRight) {
            parameters[1] = build::Handle::any(parameters[1].int() & 31);
        }
        let apply = |constant: usize| {
            let mut operands = parameters.clone();
            if let Some(&ty) = types.get(constant).filter(|ty| ty.pointee().is_none()) {
                operands[constant] = Any::constant(ty, 5 & ty.mask());
            }
            build::compute(instruction.op, instruction.result, &operands)
        };
        Vec::from_iter((0..=types.len()).map(apply))
    })
}

#[needs("ptxas")]
#[test]
fn every_instruction_assembles_for_the_oldest_architecture_that_claims_it() {
    let mut left = instructions();
    for target in Ptx::GENERATIONS {
        let claimed = left.extract_if(.., |i| target.support(*i) != Support::Missing);
        let functions = claimed.enumerate().map(|(n, i)| applying(i, &format!("f{n}")));
        let module = Module::from_iter(functions).validate().unwrap();
        assert!(!module.functions.is_empty(), "{target} adds nothing");
        let (mut ptxas, folder) = (tool("ptxas"), TempDir::new().unwrap());
        fs::write(folder.path().join("all.ptx"), emit(&module, target).unwrap()).unwrap();
        let arch = format!("-arch=sm_{}", target.sm.max(75));
        run(ptxas.current_dir(&folder).args([&arch, "--warning-as-error", "-c", "all.ptx"]));
    }
    let newest = Ptx::all().next_back().unwrap();
    left.retain(|&instruction| newest.support(instruction) != Support::Missing);
    assert_eq!(left, [], "a generation is not listed");
}

#[test]
fn ptx_has_all_that_the_portable_targets_have_but_the_average() {
    let mut lacking = instructions();
    lacking.retain(|&i| Plain.has(i) || Spirv.has(i) && !matches!(i.op, Op::Average(_)));
    lacking.retain(|&instruction| Ptx::OLDEST.support(instruction) == Support::Missing);
    assert_eq!(lacking, []);
}

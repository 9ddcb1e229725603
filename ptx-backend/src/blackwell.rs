//! The instructions that only Blackwell has. None has been run, so no target claims them: a header
//! offers each as an `asm` statement beside the portable form.

use imf_ir::Format::F32;
use imf_ir::{Core, Extremum, Form, Function, Layout, Machine, Narrow, Op, Parallel};

use crate::Inline;
use crate::inline::constraint;

/// Tests of CUDA's macros, for the targets that have a set of instructions.
const EVERY_TARGET: &str = "__CUDA_ARCH__ >= 1000";
const EVERY_FAMILY: &str = "__CUDA_ARCH_FAMILY_SPECIFIC__ >= 1000";
const FAMILY_100: &str = "__CUDA_ARCH_FAMILY_SPECIFIC__ / 100 == 10";
const SM_100A_OR_103A: &str = "(__CUDA_ARCH_SPECIFIC__ == 1000 || __CUDA_ARCH_SPECIFIC__ == 1030)";

/// `function` as one such instruction, if it is that, and the test for the targets that have it.
pub fn blackwell(function: &Function) -> Option<(&'static str, Inline)> {
    let mut operations = function.instructions().map(|it| it.op).filter(|&op| op != Op::Bitcast);
    let (targets, text) = match (operations.next(), operations.next()) {
        (Some(Op::Form(form)), None) => conversion(form),
        (None, _) => function.parallel_effects().find_map(|(effect, _)| reduction(effect)),
        _ => None,
    }?;
    let letters = |types: &[_]| types.iter().map(|&ty| constraint(ty)).collect::<Option<_>>();
    let inline = Inline {
        lines: vec![format!("{{ {text} }}")],
        outputs: letters(&function.results)?,
        inputs: letters(&function.types_of(&function.parameters))?,
        tables: Vec::new(),
        touches_memory: false,
    };
    Some((targets, inline))
}

fn reduction(effect: Parallel) -> Option<(&'static str, String)> {
    let Parallel::Machine(Machine::Reduce(Extremum { is_max, abs, nan })) = effect else {
        return None;
    };
    let words = [(is_max, ".max"), (!is_max, ".min"), (abs, ".abs"), (nan, ".NaN")];
    let words = String::from_iter(words.iter().filter(|word| word.0).map(|word| word.1));
    Some((FAMILY_100, format!("redux.sync{words}.f32 %0, %1, %2;")))
}

/// The ISA wants zeros in the bits that imf ignores, and a pair of 4-bit floats in a byte.
fn conversion(form: Form) -> Option<(&'static str, String)> {
    use Layout::{Float, Pair, Tf32};
    use Narrow::{E2m1, E2m3, E3m2, F16, Ue8m0};
    let masked =
        |bits, operand, mask| format!(".reg .b{bits} t; and.b{bits} t, {operand}, {mask};");
    let family = |text| Some((EVERY_FAMILY, text));
    match (form.core, form.from, form.to) {
        (Core::Stochastic, _, to) => {
            let random =
                masked(32, "%3", if to == Pair(F16) { "0x1fff1fff" } else { "0xffffffff" });
            Some((SM_100A_OR_103A, format!("{random} {form} %0, %1, %2, t;")))
        }
        (Core::Convert(_), _, Tf32) if form.modifiers.satfinite => {
            Some((EVERY_TARGET, format!("{form} %0, %1;")))
        }
        (_, _, Pair(E2m1)) => family(format!(".reg .b8 t; {form} t, %1, %2; cvt.u16.u8 %0, t;")),
        (_, Pair(E2m1), _) => family(format!(".reg .b8 t; cvt.u8.u16 t, %1; {form} %0, t;")),
        (_, Pair(E2m3 | E3m2), _) => {
            family(format!("{} {form} %0, t;", masked(16, "%1", "0x3f3f")))
        }
        (_, Float(F32), Pair(E2m3 | E3m2 | Ue8m0)) => family(format!("{form} %0, %1, %2;")),
        (_, Pair(Ue8m0), _) | (_, _, Pair(Ue8m0)) => family(format!("{form} %0, %1;")),
        _ => None,
    }
}

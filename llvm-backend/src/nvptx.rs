//! PTX's instruction table as inline assembly, which flushing, fast math and contraction in the
//! caller leave alone.

use imf_ir::{Format, Function, Instruction, Type};
use imf_ptx_backend::{Inline, Ptx, inline, template};

use crate::Flavour;
use crate::builder::Builder;
use crate::syntax::keyword::{NE, TRUNC, ZEXT};
use crate::syntax::{Operand, Promise, Signature, Ty, Value};

/// The LLVM type of the register that carries `ty`. Assembly takes no bytes, and NVIDIA's no predicates.
fn register(ty: Type) -> Ty {
    match (ty, ty.bits()) {
        (Type::F32, _) => Ty::Float,
        (Type::F64, _) => Ty::Double,
        (_, 8 | 16) => Ty::Int(16),
        (_, 64) => Ty::Int(64),
        _ => Ty::Int(32),
    }
}

fn constraint(register: &Ty) -> &'static str {
    match register {
        Ty::Float => "f",
        Ty::Double => "d",
        Ty::Int(1) => "b",
        Ty::Int(16) => "h",
        Ty::Int(64) => "l",
        _ => "r",
    }
}

pub(crate) fn assemble(
    code: &mut Builder,
    text: String,
    result: Ty,
    arguments: &[Operand],
) -> Operand {
    let types = arguments.iter().map(|argument| &argument.ty);
    let constraints = Vec::from_iter([&result].into_iter().chain(types.clone()).map(constraint));
    let value = Value::Assembly(text, format!("={}", constraints.join(",")));
    let callee = Operand { ty: Signature::plain(result.clone(), types.cloned()).pointer(), value };
    code.call(&callee, arguments, Some(Promise::Pure)).expect("it has a result")
}

/// `function` as one block of assembly, where that is better. NVIDIA's LLVM would rewrite the
/// selects and conditions of float code, at a cost of up to a tenth, and moves no branch out of a
/// loop. What is short, or works through pointers, gains from being in its sight.
pub(crate) fn as_a_whole(function: &Function, flavour: Flavour) -> Option<Inline> {
    const SHORT: usize = 4;
    let Flavour::Nvvm(ptx) = flavour else { return None };
    let types = [function.types_of(&function.parameters), function.results.clone()].concat();
    let is_suited = (function.uses(Format::F32) || function.uses(Format::F64))
        && function.instructions().count() > SHORT
        && function.results.len() == 1
        && types.iter().all(|ty| ty.pointee().is_none() && ty.bits() >= 16);
    is_suited.then(|| inline(function, ptx).ok()).flatten().filter(|it| !it.touches_memory)
}

/// A copy of `value` that LLVM takes to depend on `unread` too, if a register carries it as it is.
pub(crate) fn copy_after(code: &mut Builder, value: &Operand, unread: &Operand) -> Option<Operand> {
    let ty = &value.ty;
    (!matches!(ty, Ty::Pointer(..)) && ty.bits() >= 16).then(|| {
        let text = format!("mov.b{} $0, $1;", ty.bits());
        assemble(code, text, ty.clone(), &[value.clone(), unread.clone()])
    })
}

pub(crate) fn inline_assembly(
    code: &mut Builder,
    instruction: Instruction,
    x: &[Operand],
    ptx: Ptx,
    flavour: Flavour,
) -> Option<Operand> {
    let (mut text, mut arguments) = (template(instruction, ptx)?.text, x.to_vec());
    for ((i, ty), argument) in (1..).zip(instruction.operands()).zip(&mut arguments) {
        if ty.bits() < 16 {
            *argument = code.cast(ZEXT, argument, register(ty));
        }
        if ty == Type::Bool {
            let inner = text.replace(&format!("${i}"), &format!("q{i}"));
            text = format!("{{ .reg .pred q{i}; setp.ne.b32 q{i}, ${i}, 0; {inner} }}");
        }
    }
    if instruction.result == Type::Bool {
        // LLVM would join conditions as the integers that carry them, which `ptxas` does not undo.
        if let Flavour::Nvptx(_) = flavour {
            return Some(assemble(code, text, Ty::Int(1), &arguments));
        }
        text = format!("{{ .reg .pred q0; {} selp.b32 $0, 1, 0, q0; }}", text.replace("$0", "q0"));
    }
    let result = assemble(code, text, register(instruction.result), &arguments);
    Some(match instruction.result.bits() {
        1 => code.compare(NE, &result, &Operand::number(0)),
        8 => code.cast(TRUNC, &result, Ty::Int(8)),
        _ => result,
    })
}

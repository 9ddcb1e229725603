//! PTX's instruction table as inline assembly, which flushing, fast math and contraction in the
//! caller leave alone.

use imf_ir::{Instruction, Type};
use imf_ptx_backend::{Ptx, template};

use crate::Flavour;
use crate::table::Code;

/// The LLVM type and constraint of the register that carries `ty`. Assembly takes no predicates
/// and no bytes.
fn register(ty: Type) -> (&'static str, char) {
    match (ty, ty.bits()) {
        (Type::F32, _) => ("float", 'f'),
        (Type::F64, _) => ("double", 'd'),
        (_, 8 | 16) => ("i16", 'h'),
        (_, 64) => ("i64", 'l'),
        _ => ("i32", 'r'),
    }
}

/// A copy of `value` that LLVM takes to depend on `unread` too, if a register carries `ty` as it is.
pub(crate) fn copy_after(ty: Type, value: &str, unread: &str) -> Option<String> {
    (ty.pointee().is_none() && ty.bits() >= 16).then(|| {
        let ((carrier, class), bits) = (register(ty), ty.bits());
        let assembly = format!("\"mov.b{bits} $0, $1;\", \"={class},{class},{class}\"");
        format!("call {carrier} asm {assembly}({carrier} {value}, {carrier} {unread}) #1")
    })
}

pub(crate) fn inline_assembly(instruction: Instruction, ptx: Ptx) -> Option<Code> {
    // `$$` is an operand of the assembly, and `$` one of the operation.
    let mut text = template(instruction, ptx)?.text.replace('$', "$$");
    let (returned, class) = register(instruction.result);
    let (mut steps, mut arguments, mut constraints) = (Vec::new(), Vec::new(), format!("={class}"));
    for (i, ty) in (1..).zip(instruction.operands()) {
        let (carrier, class) = register(ty);
        constraints.extend([',', class]);
        if ty.bits() < 16 {
            steps.push(format!("$0.in{i} = zext i{} ${i} to {carrier}", ty.bits()));
            arguments.push(format!("{carrier} $0.in{i}"));
        } else {
            arguments.push(format!("{carrier} ${i}"));
        }
        if ty == Type::Bool {
            let inner = text.replace(&format!("$${i}"), &format!("q{i}"));
            text = format!("{{ .reg .pred q{i}; setp.ne.b32 q{i}, $${i}, 0; {inner} }}");
        }
    }
    if instruction.result == Type::Bool {
        text =
            format!("{{ .reg .pred q0; {} selp.b32 $$0, 1, 0, q0; }}", text.replace("$$0", "q0"));
    }
    let arguments = arguments.join(", ");
    let call = format!("call {returned} asm \"{text}\", \"{constraints}\"({arguments}) #1");
    let call = Code { steps, ..Code::new(call) };
    let narrow = Flavour::Nvptx(ptx).ty(instruction.result);
    Some(match instruction.result.bits() {
        1 => call.then("out", Code::new("icmp ne i32 $0.out, 0")),
        8 => call.then("out", Code::new(format!("trunc i16 $0.out to {narrow}"))),
        _ => call,
    })
}

//! The instruction table's common part: what no flag of the caller's can change.

use imf_ir::{Comparison, Instruction, Integer, Op, Type};

use crate::builder::Builder;
use crate::syntax::keyword::*;
use crate::syntax::{Keyword, Operand, Operation, Signature, Ty};
use crate::{Flavour, nvptx, spir};

/// Appends code with exactly the meaning of `instruction` on `x`, if `flavour` has any.
pub(crate) fn code(
    code: &mut Builder,
    instruction: Instruction,
    x: &[Operand],
    flavour: Flavour,
) -> Option<Operand> {
    // libnvvm reorders chains of these into forms that take more instructions.
    let reordered = matches!(flavour, Flavour::Nvvm(_))
        && matches!(instruction.op, Op::And | Op::Or | Op::Xor | Op::Not | Op::Add | Op::Sub)
        && matches!(instruction.operand, Type::U32 | Type::S32);
    // LLVM 22 folds a truncation into a store. If a float instruction wrote the wide register,
    // NVIDIA's assembler then stores the number converted to an integer, not its low bits.
    let misassembled = matches!(flavour, Flavour::Nvptx(_) | Flavour::Nvvm(_))
        && instruction.op == Op::Resize
        && instruction.result.bits() < instruction.operand.bits();
    let common = (!reordered && !misassembled).then(|| common(code, instruction, x, flavour));
    common.flatten().or_else(|| match flavour {
        Flavour::Nvptx(ptx) | Flavour::Nvvm(ptx) => {
            nvptx::inline_assembly(code, instruction, x, ptx, flavour)
        }
        Flavour::Spir => spir::code(code, instruction, x),
    })
}

fn common(
    code: &mut Builder,
    Instruction { op, operand, result }: Instruction,
    x: &[Operand],
    flavour: Flavour,
) -> Option<Operand> {
    let to = flavour.ty(result);
    Some(match (op, operand) {
        (Op::Select, _) => code.select(&x[0], &x[1], &x[2]),
        (Op::ToGeneric, _) if x[0].ty != to => code.cast(ADDRSPACECAST, &x[0], to),
        (Op::Bitcast | Op::ToGeneric, _) => code.cast(BITCAST, &x[0], to),
        (Op::Offset, _) => {
            let index = code.cast(ZEXT, &x[1], Ty::Int(64));
            code.compute(to, Operation::Address { in_bounds: true }, &[&x[0], &index])
        }
        (Op::Resize, _) if result.bits() < operand.bits() => code.cast(TRUNC, &x[0], to),
        (Op::Resize, Type::Int(Integer { signed, .. })) => {
            code.cast(if signed { SEXT } else { ZEXT }, &x[0], to)
        }
        (Op::And, _) => code.binary(AND, &x[0], &x[1]),
        (Op::Or, _) => code.binary(OR, &x[0], &x[1]),
        (Op::Xor, _) => code.binary(XOR, &x[0], &x[1]),
        (Op::Not, _) => code.binary(XOR, &x[0], &Operand::constant(to, operand.mask())),
        (_, Type::Int(word)) if word.bits >= 32 => integer(code, op, word, x)?,
        _ => return None,
    })
}

fn integer(code: &mut Builder, op: Op, word: Integer, x: &[Operand]) -> Option<Operand> {
    let Integer { bits, signed } = word;
    let order = if signed { [EQ, NE, SLT, SLE, SGT, SGE] } else { [EQ, NE, ULT, ULE, UGT, UGE] };
    let choose = |code: &mut Builder, relation| {
        let is_first = code.compare(predicate(relation, order), &x[0], &x[1]);
        code.select(&is_first, &x[0], &x[1])
    };
    let shift = |code: &mut Builder, operator| {
        let by = if bits == 32 { x[1].clone() } else { code.cast(ZEXT, &x[1], Ty::Int(bits)) };
        code.binary(operator, &x[0], &by)
    };
    let count = |code: &mut Builder, name, arguments: &[Operand]| {
        let signature = Signature::plain(Ty::Int(bits), arguments.iter().map(|it| it.ty.clone()));
        let count = code.built_in(&format!("llvm.{name}.i{bits}"), signature, arguments);
        if bits == 32 { count } else { code.cast(TRUNC, &count, Ty::Int(32)) }
    };
    Some(match op {
        Op::Compare(relation) => code.compare(predicate(relation, order), &x[0], &x[1]),
        Op::Min => choose(code, Comparison::Lt),
        Op::Max => choose(code, Comparison::Gt),
        Op::Neg => code.binary(SUB, &Operand::constant(Ty::Int(bits), 0), &x[0]),
        Op::Add => code.binary(ADD, &x[0], &x[1]),
        Op::Sub => code.binary(SUB, &x[0], &x[1]),
        Op::Mul => code.binary(MUL, &x[0], &x[1]),
        Op::ShiftLeft => shift(code, SHL),
        Op::ShiftRight => shift(code, if signed { ASHR } else { LSHR }),
        Op::CountOnes => count(code, "ctpop", x),
        // The flag says that 0 has a count too.
        Op::LeadingZeros => count(code, "ctlz", &[x[0].clone(), Operand::constant(Ty::Int(1), 0)]),
        _ => return None,
    })
}

/// The one for `relation` among a type's six predicates.
pub(crate) fn predicate(relation: Comparison, [eq, ne, lt, le, gt, ge]: [Keyword; 6]) -> Keyword {
    match relation {
        Comparison::Eq => eq,
        Comparison::Ne => ne,
        Comparison::Lt => lt,
        Comparison::Le => le,
        Comparison::Gt => gt,
        Comparison::Ge => ge,
    }
}

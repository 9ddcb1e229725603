//! The instruction table's common part: what no flag of the caller's can change.

use imf_ir::{Comparison, Instruction, Integer, Op, Type};

use crate::{Flavour, nvptx, spir};

/// The LLVM of one operation, of the operands `$1`, `$2` and `$3`.
pub(crate) struct Code {
    /// Instructions that come first. They define values whose names start with `$0.`.
    pub steps: Vec<String>,
    /// The instruction that gives the result.
    pub last: String,
    /// The declaration of the function that it calls.
    pub declaration: Option<String>,
}

impl Code {
    pub fn new(last: impl Into<String>) -> Self {
        Self { steps: Vec::new(), last: last.into(), declaration: None }
    }

    /// Names the result so far `$0.name`, and goes on to `next`.
    pub fn then(mut self, name: &str, next: Self) -> Self {
        self.steps.push(format!("$0.{name} = {}", self.last));
        self.steps.extend(next.steps);
        Self { last: next.last, declaration: next.declaration.or(self.declaration), ..self }
    }
}

/// The code with exactly the meaning of `instruction`, if `flavour` has any.
pub(crate) fn code(instruction: Instruction, flavour: Flavour) -> Option<Code> {
    // libnvvm reorders chains of these into forms that take more instructions.
    let reordered = matches!(flavour, Flavour::Nvvm(_))
        && matches!(instruction.op, Op::And | Op::Or | Op::Xor | Op::Not | Op::Add | Op::Sub)
        && matches!(instruction.operand, Type::U32 | Type::S32);
    // LLVM 22 folds a truncation into a store. If a float instruction wrote the wide register,
    // NVIDIA's assembler then stores the number converted to an integer, not its low bits.
    let misassembled = matches!(flavour, Flavour::Nvptx(_))
        && instruction.op == Op::Resize
        && instruction.result.bits() < instruction.operand.bits();
    common(instruction, flavour).filter(|_| !reordered && !misassembled).or_else(|| match flavour {
        Flavour::Nvptx(ptx) | Flavour::Nvvm(ptx) => nvptx::inline_assembly(instruction, ptx),
        Flavour::Spir => spir::code(instruction),
    })
}

fn common(Instruction { op, operand, result }: Instruction, flavour: Flavour) -> Option<Code> {
    let (from, to) = (flavour.ty(operand), flavour.ty(result));
    let cast = |name| Code::new(format!("{name} {from} $1 to {to}"));
    let binary = |name| Code::new(format!("{name} {from} $1, $2"));
    Some(match (op, operand) {
        (Op::Select, _) => Code::new(format!("select i1 $1, {from} $2, {from} $3")),
        (Op::ToGeneric, _) if from != to => cast("addrspacecast"),
        (Op::Bitcast | Op::ToGeneric, _) => cast("bitcast"),
        (Op::Offset, Type::Pointer(_, element)) => {
            let element = flavour.ty(element.into());
            let address = format!("getelementptr inbounds {element}, {from} $1, i64 $0.index");
            Code::new("zext i32 $2 to i64").then("index", Code::new(address))
        }
        (Op::Resize, _) if result.bits() < operand.bits() => cast("trunc"),
        (Op::Resize, Type::Int(integer)) => cast(if integer.signed { "sext" } else { "zext" }),
        (Op::And, _) => binary("and"),
        (Op::Or, _) => binary("or"),
        (Op::Xor, _) => binary("xor"),
        (Op::Not, _) => {
            Code::new(format!("xor {from} $1, {}", flavour.literal(operand, operand.mask())))
        }
        (_, Type::Int(word)) if word.bits >= 32 => integer(op, word)?,
        _ => return None,
    })
}

fn integer(op: Op, Integer { bits, signed }: Integer) -> Option<Code> {
    let ty = format!("i{bits}");
    let binary = |name: &str| Code::new(format!("{name} {ty} $1, $2"));
    let compare = |relation| {
        let ordered = !matches!(relation, Comparison::Eq | Comparison::Ne);
        let sign = if !ordered {
            ""
        } else if signed {
            "s"
        } else {
            "u"
        };
        binary(&format!("icmp {sign}{}", predicate(relation)))
    };
    let choose = |relation| {
        compare(relation).then("first", Code::new(format!("select i1 $0.first, {ty} $1, {ty} $2")))
    };
    let shift = |name| match bits {
        32 => binary(name),
        _ => Code::new("zext i32 $2 to i64").then("by", Code::new(format!("{name} i64 $1, $0.by"))),
    };
    let count = |name, flag_type, flag| {
        let callee = format!("{ty} @llvm.{name}.{ty}");
        let declaration = Some(format!("declare {callee}({ty}{flag_type})"));
        let call = format!("call {callee}({ty} $1{flag_type}{flag})");
        let call = Code { declaration, ..Code::new(call) };
        if bits == 32 { call } else { call.then("count", Code::new("trunc i64 $0.count to i32")) }
    };
    Some(match op {
        Op::Compare(relation) => compare(relation),
        Op::Min => choose(Comparison::Lt),
        Op::Max => choose(Comparison::Gt),
        Op::Neg => Code::new(format!("sub {ty} 0, $1")),
        Op::Add => binary("add"),
        Op::Sub => binary("sub"),
        Op::Mul => binary("mul"),
        Op::ShiftLeft => shift("shl"),
        Op::ShiftRight => shift(if signed { "ashr" } else { "lshr" }),
        Op::CountOnes => count("ctpop", "", ""),
        Op::LeadingZeros => count("ctlz", ", i1", " false"),
        _ => return None,
    })
}

/// A relation's name, less the letter for signedness or for NaNs.
pub(crate) fn predicate(relation: Comparison) -> String {
    format!("{relation:?}").to_lowercase()
}

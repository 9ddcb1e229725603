//! The instruction table: the PTX of each operation, and the architectures that have it.

use imf_abi::SEED_REGISTER;
use imf_ir::{
    Approximation, Comparison, Format, Instruction, Integer, NanTo, Op, Rounding, Seed, Type,
};

use crate::Ptx;
use crate::spelling::{register_type, space};

/// The PTX of one operation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    /// Statements in which `$0` is the result and `$1`, `$2` and `$3` are the operands, as in
    /// LLVM's inline assembly. The result must not share a register with an operand.
    pub text: String,
    /// The oldest architecture that has it.
    sm: u32,
    /// Ten times the version of the PTX ISA that it needs, if the architecture's is not enough.
    pub(crate) version: u32,
}

impl Template {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), sm: Ptx::OLDEST.sm, version: 0 }
    }

    /// One instruction that takes the operands in order.
    fn plain(mnemonic: &str, instruction: Instruction) -> Self {
        let operands = ["$0", "$1", "$2", "$3"][..=instruction.operands().len()].join(", ");
        Self::new(format!("{mnemonic} {operands};"))
    }

    pub(crate) fn since(self, sm: u32) -> Self {
        Self { sm, ..self }
    }

    pub(crate) fn in_version(self, version: u32) -> Self {
        Self { version, ..self }
    }
}

/// The PTX that has exactly the meaning of `instruction`, if `target` has any.
pub fn template(instruction: Instruction, target: Ptx) -> Option<Template> {
    let Instruction { op, operand, result } = instruction;
    let plain = |mnemonic: String| Some(Template::plain(&mnemonic, instruction));
    let bits = register_type(operand);
    let found = match (op, operand) {
        (Op::Select, Type::Bool) => {
            Some(Template::new("@$1 mov.pred $0, $2; @!$1 mov.pred $0, $3;"))
        }
        (Op::Select, _) => Some(Template::new(format!("selp.{bits} $0, $2, $3, $1;"))),
        (Op::Bitcast | Op::Fence, _) => plain(format!("mov.{bits}")),
        (Op::And, _) => plain(format!("and.{bits}")),
        (Op::Or, _) => plain(format!("or.{bits}")),
        (Op::Xor, _) => plain(format!("xor.{bits}")),
        (Op::Not, _) => plain(format!("not.{bits}")),
        (Op::Offset, _) => {
            let size = operand.pointee()?.bits() / 8;
            Some(Template::new(format!("mad.wide.u32 $0, $2, {size}, $1;")))
        }
        (Op::ToGeneric, _) => plain(format!("cvta{}.u64", space(operand))),
        (Op::Form(form), _) => crate::form::template(form),
        (Op::RoundToTf32, _) => plain("cvt.rna.tf32.f32".into()).map(|cvt| cvt.since(80)),
        // With `cvt`, ptxas 13.0 may make an integer 1 of the bits of a 1.0 that a comparison chose.
        (Op::Resize, Type::U32) if result.bits() == 64 => {
            Some(Template::new("mov.b64 $0, {$1, 0};"))
        }
        (Op::Resize, _) => plain(format!("cvt.{result}.{operand}")),
        (Op::Convert(rounding), _) => to_float(instruction, rounding),
        (Op::ToInteger(rounding, nan), _) => to_integer(instruction, rounding, nan),
        (_, Type::Int(_)) => integer(instruction),
        (_, Type::Packed(lane)) => packed(instruction, lane),
        (_, Type::Float(format)) => float(instruction, format),
        _ => None,
    };
    found.filter(|template| template.sm <= target.sm)
}

fn compare(comparison: Comparison, ty: Type) -> String {
    let relation = match comparison {
        Comparison::Eq => "eq",
        Comparison::Ne if matches!(ty, Type::Float(_)) => "neu",
        Comparison::Ne => "ne",
        Comparison::Lt => "lt",
        Comparison::Le => "le",
        Comparison::Gt => "gt",
        Comparison::Ge => "ge",
    };
    format!("setp.{relation}.{ty}")
}

fn integer(instruction: Instruction) -> Option<Template> {
    let (ty, bits) = (instruction.operand, instruction.operand.bits());
    let mnemonic = match instruction.op {
        Op::Compare(comparison) => compare(comparison, ty),
        Op::Neg => format!("neg.s{bits}"),
        Op::Abs => format!("abs.{ty}"),
        Op::Min => format!("min.{ty}"),
        Op::Max => format!("max.{ty}"),
        Op::ShiftLeft => format!("shl.b{bits}"),
        Op::ShiftRight => format!("shr.{ty}"),
        Op::CountOnes => format!("popc.b{bits}"),
        Op::LeadingZeros => format!("clz.b{bits}"),
        Op::ReverseBits => format!("brev.b{bits}"),
        Op::Permute => "prmt.b32".into(),
        // ptxas gets n = -2^31 wrong. From -33 down, no bit is found.
        Op::NthSetBit => {
            let text = "{ .reg .b32 t; max.s32 t, $3, -33; fns.b32 $0, $1, $2, t; }";
            return Some(Template::new(text));
        }
        Op::Add => format!("add.{ty}"),
        Op::Sub => format!("sub.{ty}"),
        Op::Mul => format!("mul.lo.{ty}"),
        Op::MulHigh => format!("mul.hi.{ty}"),
        Op::Mul24 => format!("mul24.lo.{ty}"),
        Op::SumAbsDiff => format!("sad.{ty}"),
        _ => return None,
    };
    Some(Template::plain(&mnemonic, instruction))
}

/// Only what is one machine instruction: ptxas emulates the other video instructions, slowly.
fn packed(instruction: Instruction, lane: Integer) -> Option<Template> {
    let halves = |name| {
        let mnemonic = format!("{name}.{}", instruction.operand);
        Template::plain(&mnemonic, instruction).since(90).in_version(80)
    };
    let differences = |suffix, third| {
        Template::new(format!(
            "{{ .reg .b32 t; mov.b32 t, {third}; \
             vabsdiff4.u32.u32.u32{suffix} $0, $1, $2, t; }}"
        ))
    };
    Some(match (instruction.op, lane.bits) {
        (Op::Add, 16) => halves("add"),
        // PTX has no packed subtraction, but ptxas folds the negations into the addition.
        (Op::Sub, 16) => Template {
            text: "{ .reg .b16 l, h; .reg .b32 t; mov.b32 {l, h}, $2; \
                   neg.s16 l, l; neg.s16 h, h; mov.b32 t, {l, h}; add.s16x2 $0, $1, t; }"
                .into(),
            ..halves("add")
        },
        (Op::Min, 16) => halves("min"),
        (Op::Max, 16) => halves("max"),
        (Op::AbsDiff, 8) if !lane.signed => differences("", "0"),
        (Op::SumAbsDiff, 8) if !lane.signed => differences(".add", "$3"),
        _ => return None,
    })
}

fn float(instruction: Instruction, format: Format) -> Option<Template> {
    let ty = instruction.operand;
    let plain = |mnemonic: &str| Template::plain(mnemonic, instruction);
    let typed = |name: &str| plain(&format!("{name}.{ty}"));
    let wide = format.bits() >= 32;
    // The 16-bit formats only round to nearest.
    let rounded = |name, rounding: Rounding| {
        (wide || rounding == Rounding::Nearest)
            .then(|| typed(&format!("{name}.{}", rounding.mnemonic())))
    };
    let bf16_since = |sm| if format == Format::BF16 { sm } else { Ptx::OLDEST.sm };
    Some(match instruction.op {
        Op::Compare(comparison) => plain(&compare(comparison, ty)).since(bf16_since(90)),
        Op::Neg => typed("neg").since(bf16_since(80)),
        Op::Abs if wide => typed("abs"),
        Op::Abs => typed("abs").since(bf16_since(80)).in_version(65),
        Op::Min if wide => typed("min"),
        Op::Max if wide => typed("max"),
        Op::Min => typed("min").since(80),
        Op::Max => typed("max").since(80),
        Op::FloatAdd(rounding) => rounded("add", rounding)?.since(bf16_since(90)),
        Op::FloatMul(rounding) => rounded("mul", rounding)?.since(bf16_since(90)),
        Op::ExactMul => typed("mul.rn").since(bf16_since(90)),
        Op::Fma(rounding) => rounded("fma", rounding)?.since(bf16_since(80)),
        Op::Divide(rounding) if wide => rounded("div", rounding)?,
        Op::Reciprocal(rounding) if wide => rounded("rcp", rounding)?,
        Op::Sqrt(rounding) if wide => rounded("sqrt", rounding)?,
        Op::CopySign if wide => Template::new(format!("copysign.{ty} $0, $2, $1;")),
        Op::Saturate if format != Format::BF16 => typed(&format!("cvt.sat.{ty}")),
        Op::RoundToIntegral(rounding) => {
            typed(&format!("cvt.{}i.{ty}", rounding.mnemonic())).since(bf16_since(90))
        }
        Op::Quiet => {
            let (bits, zero) = (register_type(ty), format.sign_mask());
            let text =
                format!("{{ .reg .{bits} t; mov.{bits} t, {zero:#x}; add.rn.{ty} $0, $1, t; }}");
            Template::new(text).since(bf16_since(90))
        }
        Op::Seed(Seed::Reciprocal, _) => seed("rcp", ty),
        Op::Seed(Seed::Sqrt, _) => seed("sqrt", ty),
        Op::Seed(Seed::Rsqrt, _) => seed("rsqrt", ty),
        Op::Seed(Seed::Exp2, _) => seed("ex2", ty),
        Op::Seed(Seed::Log2, _) => seed("lg2", ty),
        Op::Clamp(limit) => {
            let limit = f32::from(limit).to_bits();
            let text = format!("min.NaN.xorsign.abs.f32 $0, $1, 0f{limit:08X};");
            Template::new(text).since(86).in_version(72)
        }
        Op::Approximate(Approximation::Exp2) => typed("ex2.approx"),
        Op::Approximate(Approximation::Log2) => typed("lg2.approx"),
        Op::Approximate(Approximation::Divide) => typed("div.approx"),
        _ => return None,
    })
}

/// The register's name tells a reader of compiled PTX that this estimate is corrected afterwards.
fn seed(name: &str, ty: Type) -> Template {
    Template::new(format!(
        "{{ .reg .{ty} {SEED_REGISTER}; {name}.approx.ftz.{ty} {SEED_REGISTER}, $1; \
         mov.{ty} $0, {SEED_REGISTER}; }}"
    ))
}

fn to_float(instruction: Instruction, rounding: Rounding) -> Option<Template> {
    let Instruction { operand, result, .. } = instruction;
    let widens = matches!((operand, result), (Type::Float(a), Type::Float(b)) if b.holds(a));
    let suffix = if widens { String::new() } else { format!(".{}", rounding.mnemonic()) };
    let cvt = Template::plain(&format!("cvt{suffix}.{result}.{operand}"), instruction);
    Some(match (operand, result, rounding) {
        // This `cvt` is a shift, which leaves a signalling NaN as it is.
        (Type::BF16, Type::F32, _) => return None,
        (Type::S8 | Type::U8, Type::BF16, _) => return None,
        (Type::F32, Type::BF16, Rounding::Nearest | Rounding::Zero) => cvt.since(80),
        (Type::BF16, ..) | (_, Type::BF16, _) => cvt.since(90),
        _ => cvt,
    })
}

fn to_integer(instruction: Instruction, rounding: Rounding, nan: NanTo) -> Option<Template> {
    let Instruction { operand, result, .. } = instruction;
    let cvt = format!("cvt.{}i.{result}.{operand}", rounding.mnemonic());
    let of_cvt = if operand.bits().max(result.bits()) == 64 { NanTo::TopBit } else { NanTo::Zero };
    let template = match (nan, rounding, operand) {
        _ if nan == of_cvt => Template::plain(&cvt, instruction),
        (NanTo::Zero, Rounding::Zero, Type::F32 | Type::F64) if result.bits() >= 32 => {
            Template::new(format!(
                "{{ .reg .pred t; setp.nan.{operand} t, $1, $1; {cvt} $0, $1; \
                 selp.{result} $0, 0, $0, t; }}"
            ))
        }
        _ => return None,
    };
    match (operand, result.bits()) {
        (Type::BF16, 8) => None,
        (Type::BF16, _) => Some(template.since(90)),
        _ => Some(template),
    }
}

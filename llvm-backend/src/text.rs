//! The printer of text.

use std::fmt::{self, Display, Formatter};

use crate::syntax::{
    Datum, Function, Instruction, Keyword, Label, Operand, Operation, Promise, Signature, Ty,
    Value, Variable, signed,
};
use crate::{Facts, Module};

fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

/// The word with a space after it, or nothing.
fn optional(keyword: Option<Keyword>) -> String {
    keyword.map(|keyword| format!("{keyword} ")).unwrap_or_default()
}

fn address_space(space: u32) -> String {
    if space == 0 { String::new() } else { format!(" addrspace({space})") }
}

/// The group of attributes, with a space before it.
fn group(promise: Option<Promise>) -> String {
    promise.map(|promise| format!(" #{}", promise as usize)).unwrap_or_default()
}

/// `convention result name(arguments)`, as in a definition, a declaration or a call.
fn head(signature: &Signature, name: &str, argument: impl Fn(usize) -> String) -> String {
    let Signature { convention, result, parameters } = signature;
    let arguments = parameters.iter().enumerate().map(|(i, slot)| {
        format!("{} {}{}", slot.ty, optional(slot.extension), argument(i)).trim_end().to_owned()
    });
    let (convention, extension) = (optional(*convention), optional(result.extension));
    format!("{convention}{extension}{} {name}({})", result.ty, listed(arguments))
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Facts { layout, triple, .. } = self.flavour.facts();
        writeln!(f, "target datalayout = \"{layout}\"\ntarget triple = \"{triple}\"\n")?;
        self.variables.iter().try_for_each(|variable| writeln!(f, "{variable}"))?;
        self.functions.iter().try_for_each(|function| writeln!(f, "{function}"))?;
        writeln!(f)?;
        for promise in Promise::ALL {
            let [first, second] = promise.attributes();
            writeln!(f, "attributes{} = {{ {first} {second} }}", group(Some(promise)))?;
        }
        writeln!(f)?;
        for (i, (name, node)) in self.metadata.iter().enumerate() {
            name.iter().try_for_each(|name| writeln!(f, "!{name} = !{{!{i}}}"))?;
            writeln!(f, "!{i} = !{{{}}}", listed(node))?;
        }
        Ok(())
    }
}

impl Display for Variable {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { name, linkage, space, is_constant, value, alignment, section } = self;
        let kind = if *is_constant { "constant" } else { "global" };
        write!(f, "@{name} = {linkage}{} {kind} {value}", address_space(*space))?;
        section.iter().try_for_each(|section| write!(f, ", section \"{section}\""))?;
        alignment.iter().try_for_each(|bytes| write!(f, ", align {bytes}"))
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (name, group) = (format!("@{}", self.name), group(self.promise));
        if self.blocks.is_empty() {
            return write!(f, "declare {}{group}", head(&self.signature, &name, |_| String::new()));
        }
        let head = head(&self.signature, &name, |i| format!("%v{i}"));
        writeln!(f, "\ndefine {}{head}{group} {{", optional(self.linkage))?;
        for block in &self.blocks {
            writeln!(f, "{}:", block.label)?;
            block.instructions.iter().try_for_each(|instruction| writeln!(f, "  {instruction}"))?;
        }
        write!(f, "}}")
    }
}

impl Display for Instruction {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { result, operation, operands: x } = self;
        result.iter().try_for_each(|result| write!(f, "{} = ", Bare(result)))?;
        let ty = result.as_ref().map_or(&Ty::Void, |result| &result.ty);
        match operation {
            Operation::Binary(word) | Operation::Compare(word) => {
                write!(f, "{word} {}, {}", x[0], Bare(&x[1]))
            }
            Operation::Negate => write!(f, "fneg {}", x[0]),
            Operation::Cast(word) => write!(f, "{word} {} to {ty}", x[0]),
            Operation::Select => write!(f, "select {}", listed(x)),
            Operation::Address { in_bounds } => {
                let bounds = if *in_bounds { "inbounds " } else { "" };
                write!(f, "getelementptr {bounds}{}, {}", x[0].ty.pointee(), listed(x))
            }
            Operation::Allocate => write!(f, "alloca {}, {}", ty.pointee(), x[0]),
            Operation::Load => write!(f, "load {ty}, {}, align {}", x[0], ty.bits() / 8),
            Operation::Store => write!(f, "store {}, align {}", listed(x), x[0].ty.bits() / 8),
            Operation::Call(promise) => {
                let bare = |i: usize| Bare(&x[i]).to_string();
                let head = head(x[0].signature(), &bare(0), |i| bare(i + 1));
                write!(f, "call {head}{}", group(*promise))
            }
            Operation::Phi(labels) => {
                let edges =
                    x.iter().zip(labels).map(|(x, from)| format!("[ {}, %{from} ]", Bare(x)));
                write!(f, "phi {ty} {}", listed(edges))
            }
            Operation::Jump(target) => write!(f, "br label %{target}"),
            Operation::Branch { targets: [yes, no], is_likely } => {
                let weights = if *is_likely { ", !prof !0" } else { "" };
                write!(f, "br {}, label %{yes}, label %{no}{weights}", x[0])
            }
            Operation::Return if x.is_empty() => write!(f, "ret void"),
            Operation::Return => write!(f, "ret {}", x[0]),
        }
    }
}

/// With its type.
impl Display for Operand {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {}", self.ty, Bare(self))
    }
}

/// An operand without its type.
struct Bare<'a>(&'a Operand);

impl Display for Bare<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Operand { ty, value } = self.0;
        match (value, ty) {
            (Value::Local(number), _) => write!(f, "%v{number}"),
            (Value::Global(name), _) => write!(f, "@{name}"),
            (Value::Bits(bits), Ty::Int(1)) => write!(f, "{}", *bits != 0),
            (Value::Bits(bits), Ty::Int(_)) => write!(f, "{}", signed(ty, *bits)),
            // A float is given by its bits, which keeps a NaN as it is in every version of LLVM.
            (Value::Bits(bits), _) => {
                write!(f, "bitcast (i{} {} to {ty})", ty.bits(), signed(ty, *bits))
            }
            (Value::Array(elements), _) => write!(f, "[{}]", listed(elements)),
            (Value::Cast(word, operand), _) => write!(f, "{word} ({operand} to {ty})"),
            (Value::Assembly(text, constraints), _) => {
                write!(f, "asm \"{}\", \"{constraints}\"", text.replace('\n', "\\0A"))
            }
        }
    }
}

impl Display for Ty {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Half => f.write_str("half"),
            Self::Float => f.write_str("float"),
            Self::Double => f.write_str("double"),
            Self::Pointer(pointee, space) => write!(f, "{pointee}{}*", address_space(*space)),
            Self::Array(length, element) => write!(f, "[{length} x {element}]"),
            Self::Function(signature) => {
                let parameters = listed(signature.parameters.iter().map(|slot| &slot.ty));
                write!(f, "{} ({parameters})", signature.result.ty)
            }
        }
    }
}

impl Display for Datum {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => write!(f, "!\"{text}\""),
            Self::Constant(constant) => constant.fmt(f),
        }
    }
}

impl Display for Keyword {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}{}", self.0, self.1)
    }
}

//! As much of LLVM's language as imf writes, as typed data.

use std::rc::Rc;

/// A type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ty {
    Void,
    Int(u32),
    Half,
    Float,
    Double,
    /// With the number of its address space.
    Pointer(Rc<Ty>, u32),
    Array(usize, Rc<Ty>),
    Function(Rc<Signature>),
}

impl Ty {
    pub fn pointer(self, space: u32) -> Self {
        Self::Pointer(self.into(), space)
    }

    pub fn pointee(&self) -> &Self {
        let Self::Pointer(pointee, _) = self else { unreachable!("{self:?} is no pointer") };
        pointee
    }

    pub fn bits(&self) -> u32 {
        match self {
            Self::Int(bits) => *bits,
            Self::Half => 16,
            Self::Float => 32,
            Self::Double | Self::Pointer(..) => 64,
            _ => unreachable!("{self:?} is no scalar"),
        }
    }
}

/// Something that has a word in text and a number in bitcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Keyword(pub &'static str, pub u64);

/// Each group has a numbering of its own in LLVM's `LLVMBitCodes.h`, or in its enum of that name.
pub(crate) mod keyword {
    use super::Keyword;

    macro_rules! keywords {
        ($($name:ident $word:literal $code:literal),* $(,)?) => {
            $(pub const $name: Keyword = Keyword($word, $code);)*
        };
    }

    // Binary operators.
    keywords!(ADD "add" 0, SUB "sub" 1, MUL "mul" 2, SHL "shl" 7, LSHR "lshr" 8, ASHR "ashr" 9);
    keywords!(AND "and" 10, OR "or" 11, XOR "xor" 12, FADD "fadd" 0, FMUL "fmul" 2, FDIV "fdiv" 4);
    // Casts.
    keywords!(TRUNC "trunc" 0, ZEXT "zext" 1, SEXT "sext" 2, UITOFP "uitofp" 5, SITOFP "sitofp" 6);
    keywords!(FPTRUNC "fptrunc" 7, FPEXT "fpext" 8, PTRTOINT "ptrtoint" 9, BITCAST "bitcast" 11);
    keywords!(FPTOUI "fptoui" 3, FPTOSI "fptosi" 4, ADDRSPACECAST "addrspacecast" 12);
    // Predicates.
    keywords!(OEQ "fcmp oeq" 1, OGT "fcmp ogt" 2, OGE "fcmp oge" 3, OLT "fcmp olt" 4);
    keywords!(OLE "fcmp ole" 5, UNE "fcmp une" 14, EQ "icmp eq" 32, NE "icmp ne" 33);
    keywords!(UGT "icmp ugt" 34, UGE "icmp uge" 35, ULT "icmp ult" 36, ULE "icmp ule" 37);
    keywords!(SGT "icmp sgt" 38, SGE "icmp sge" 39, SLT "icmp slt" 40, SLE "icmp sle" 41);
    // Attributes.
    keywords!(ALWAYSINLINE "alwaysinline" 2, NOUNWIND "nounwind" 18, READNONE "readnone" 20);
    keywords!(SIGNEXT "signext" 24, ZEROEXT "zeroext" 34);
    // Linkages.
    keywords!(APPENDING "appending" 2, INTERNAL "internal" 3, WEAK "weak" 16);
    // Calling conventions.
    keywords!(SPIR_FUNC "spir_func" 75);
}

/// A parameter or a result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub ty: Ty,
    /// How a narrow integer fills its register.
    pub extension: Option<Keyword>,
}

impl From<Ty> for Slot {
    fn from(ty: Ty) -> Self {
        Self { ty, extension: None }
    }
}

/// All that a call must agree on with its callee.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    /// Unless it is C's.
    pub convention: Option<Keyword>,
    pub result: Slot,
    pub parameters: Vec<Slot>,
}

impl Signature {
    /// With C's convention, and nothing extended.
    pub fn plain(result: Ty, parameters: impl IntoIterator<Item = Ty>) -> Self {
        let parameters = parameters.into_iter().map(Slot::from).collect();
        Self { convention: None, result: result.into(), parameters }
    }

    /// The result, and then the parameters.
    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        [&self.result].into_iter().chain(&self.parameters)
    }

    pub fn pointer(self) -> Ty {
        Ty::Function(self.into()).pointer(0)
    }
}

/// What a function or a call promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Promise {
    /// A definition, which is always inlined.
    Inlined,
    /// An operation without effects.
    Pure,
}

impl Promise {
    pub const ALL: [Self; 2] = [Self::Inlined, Self::Pure];

    pub fn attributes(self) -> [Keyword; 2] {
        match self {
            Self::Inlined => [keyword::ALWAYSINLINE, keyword::NOUNWIND],
            Self::Pure => [keyword::NOUNWIND, keyword::READNONE],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Operand {
    pub ty: Ty,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    /// A parameter or an instruction's result, by a number that is unique in its function.
    Local(usize),
    /// The address of a function or a variable.
    Global(String),
    /// An integer or a float.
    Bits(u64),
    Array(Vec<Operand>),
    /// A constant as the operand's type.
    Cast(Keyword, Box<Operand>),
    /// Inline assembly, and its constraints.
    Assembly(String, String),
}

impl Operand {
    pub fn constant(ty: Ty, bits: u64) -> Self {
        Self { ty, value: Value::Bits(bits) }
    }

    pub fn number(value: u32) -> Self {
        Self::constant(Ty::Int(32), value.into())
    }

    pub fn array(element: Ty, elements: Vec<Self>) -> Self {
        Self { ty: Ty::Array(elements.len(), element.into()), value: Value::Array(elements) }
    }

    /// The constants that this one is made of.
    pub fn parts(&self) -> &[Self] {
        match &self.value {
            Value::Array(elements) => elements,
            Value::Cast(_, from) => std::slice::from_ref(from),
            _ => &[],
        }
    }

    /// The signature of a callee.
    pub fn signature(&self) -> &Signature {
        let Ty::Function(signature) = self.ty.pointee() else { unreachable!("it is a function") };
        signature
    }
}

/// `bits`, which are of `ty`, as a signed number.
pub(crate) fn signed(ty: &Ty, bits: u64) -> i64 {
    let unused = 64 - ty.bits();
    (bits << unused) as i64 >> unused
}

/// The name of a basic block: its role, and the number of its branch or loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label(pub &'static str, pub usize);

/// What an instruction does with its operands.
#[derive(Clone, Debug)]
pub(crate) enum Operation {
    Binary(Keyword),
    /// `fneg`, which LLVM 7 lacks.
    Negate,
    Compare(Keyword),
    Cast(Keyword),
    /// `(condition, a, b)`
    Select,
    /// `(pointer, indices…)`
    Address {
        in_bounds: bool,
    },
    /// `(count)`
    Allocate,
    /// `(pointer)`
    Load,
    /// `(value, pointer)`
    Store,
    /// `(callee, arguments…)`
    Call(Option<Promise>),
    /// A value for each block that jumps here.
    Phi([Label; 2]),
    Jump(Label),
    /// `(condition)`
    Branch {
        targets: [Label; 2],
        is_likely: bool,
    },
    /// `()` or `(value)`
    Return,
}

#[derive(Clone, Debug)]
pub(crate) struct Instruction {
    pub result: Option<Operand>,
    pub operation: Operation,
    pub operands: Vec<Operand>,
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub label: Label,
    pub instructions: Vec<Instruction>,
}

/// Its parameters are the first locals. Each block stands after those that dominate it.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub name: String,
    /// Unless it is external.
    pub linkage: Option<Keyword>,
    pub signature: Signature,
    pub promise: Option<Promise>,
    /// A declaration has none.
    pub blocks: Vec<Block>,
}

impl Function {
    pub fn declaration(name: &str, signature: Signature, promise: Option<Promise>) -> Self {
        Self { name: name.into(), linkage: None, signature, promise, blocks: Vec::new() }
    }

    pub fn address(&self) -> Operand {
        Operand { ty: self.signature.clone().pointer(), value: Value::Global(self.name.clone()) }
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub linkage: Keyword,
    pub space: u32,
    pub is_constant: bool,
    pub value: Operand,
    pub alignment: Option<u32>,
    pub section: Option<&'static str>,
}

impl Variable {
    pub fn address(&self) -> Operand {
        let ty = self.value.ty.clone().pointer(self.space);
        Operand { ty, value: Value::Global(self.name.clone()) }
    }
}

/// An item of a metadata node.
#[derive(Clone, Debug)]
pub(crate) enum Datum {
    Text(String),
    Constant(Operand),
}

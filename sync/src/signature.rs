//! What the functions take and give.

use std::fmt::{self, Display, Formatter};

use imf_ir::{Space, Type};

/// A scalar or a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    /// The type of the scalar, or of each element.
    pub element: Type,
    /// 1, 2 or 4.
    pub length: u8,
    /// Clang's abbreviation of the element, with which the names of its builtins end.
    pub(crate) letters: &'static str,
    scalar: &'static str,
    /// CUDA's name for a vector of it, less the length.
    stem: &'static str,
}

impl Kind {
    pub(crate) const BOOL: Self = Self::new(Type::Bool, "b", "bool", "");
    pub(crate) const CHAR: Self = Self::new(Type::S8, "c", "char", "char");
    pub(crate) const SCHAR: Self = Self::new(Type::S8, "sc", "signed char", "char");
    pub(crate) const UCHAR: Self = Self::new(Type::U8, "uc", "unsigned char", "uchar");
    pub(crate) const SHORT: Self = Self::new(Type::S16, "s", "short", "short");
    pub(crate) const USHORT: Self = Self::new(Type::U16, "us", "unsigned short", "ushort");
    pub(crate) const INT: Self = Self::new(Type::S32, "i", "int", "int");
    pub(crate) const UINT: Self = Self::new(Type::U32, "ui", "unsigned", "uint");
    pub(crate) const LONG: Self = Self::new(Type::S64, "l", "long", "long");
    pub(crate) const ULONG: Self = Self::new(Type::U64, "ul", "unsigned long", "ulong");
    pub(crate) const LLONG: Self = Self::new(Type::S64, "ll", "imf_longlong", "longlong");
    pub(crate) const ULLONG: Self = Self::new(Type::U64, "ull", "imf_ulonglong", "ulonglong");
    pub(crate) const HALF: Self = Self::new(Type::F16, "h", "imf_sync_f16", "");
    /// As among the other builtins, a pair of f16 is an `unsigned`.
    pub(crate) const HALVES: Self = Self::new(Type::U32, "h2", "unsigned", "");
    pub(crate) const FLOAT: Self = Self::new(Type::F32, "f", "float", "float");
    pub(crate) const DOUBLE: Self = Self::new(Type::F64, "d", "double", "double");

    const fn new(
        element: Type,
        letters: &'static str,
        scalar: &'static str,
        stem: &'static str,
    ) -> Self {
        Self { element, length: 1, letters, scalar, stem }
    }

    /// The scalar, and each vector of it that is at most 16 bytes long.
    pub(crate) fn with_vectors(self) -> impl Iterator<Item = Self> {
        let exists = move |&length: &u8| {
            length == 1 || !self.stem.is_empty() && self.element.bits() * u32::from(length) <= 128
        };
        [1, 2, 4].into_iter().filter(exists).map(move |length| Self { length, ..self })
    }

    /// The type as every dialect of C reads it; `imf-sync.h` defines the `imf_` ones.
    pub fn c_type(self) -> String {
        if self.length == 1 {
            self.scalar.into()
        } else {
            format!("imf_{}{}", self.stem, self.length)
        }
    }
}

/// One parameter of the C function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// A value.
    Value(Kind),
    /// A pointer to memory that may be written.
    Pointer(Kind),
    /// A pointer to memory that is only read.
    Constant(Kind),
    /// A pointer through which a result is stored.
    Out(Kind),
    /// An array of pointers to global memory.
    Replicas(Kind),
}

impl Parameter {
    /// The value, or what is finally pointed to.
    pub fn kind(self) -> Kind {
        let (Self::Value(kind)
        | Self::Pointer(kind)
        | Self::Constant(kind)
        | Self::Out(kind)
        | Self::Replicas(kind)) = self;
        kind
    }

    /// The parameter as the IR has it, where pointers point to scalars.
    pub(crate) fn flattened(self) -> Self {
        match self {
            Self::Constant(kind) => Self::Constant(Kind { length: 1, ..kind }),
            Self::Replicas(_) => Self::Constant(Kind::ULONG),
            other => other,
        }
    }

    pub(crate) fn ir_type(self, space: Space) -> Type {
        let ty = self.flattened().kind().element;
        match self {
            Self::Value(_) => ty,
            _ => Type::Pointer(space, ty.element().expect("a type that memory holds")),
        }
    }
}

/// The C signature of a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The return value, if there is one.
    pub returns: Option<Kind>,
    /// The parameters, with their names.
    pub parameters: Vec<(&'static str, Parameter)>,
}

impl Display for Kind {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let element = self.element.to_string().replace('s', "i");
        match self.length {
            _ if *self == Self::HALVES => f.write_str("f16x2"),
            1 => f.write_str(&element),
            length => write!(f, "{element}x{length}"),
        }
    }
}

impl Display for Parameter {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Value(kind) => write!(f, "{kind}"),
            Self::Pointer(kind) => write!(f, "{kind}*"),
            Self::Constant(kind) => write!(f, "const {kind}*"),
            Self::Out(kind) => write!(f, "out {kind}"),
            Self::Replicas(kind) => write!(f, "{kind}*[]"),
        }
    }
}

impl Display for Signature {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let parameters = Vec::from_iter(self.parameters.iter().map(|(_, it)| it.to_string()));
        write!(f, "({})", parameters.join(", "))?;
        self.returns.map_or(Ok(()), |kind| write!(f, " -> {kind}"))
    }
}

//! What effects take and give.

use std::fmt::{self, Display, Formatter};

use super::Kind;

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
    pub fn flattened(self) -> Self {
        match self {
            Self::Constant(kind) => Self::Constant(kind.scalar()),
            Self::Replicas(_) => Self::Constant(Kind::ULONG),
            other => other,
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

impl Signature {
    /// The parameters before the output pointers.
    pub fn inputs(&self) -> impl Iterator<Item = (&'static str, Parameter)> {
        self.parameters.iter().copied().filter(|it| !matches!(it.1, Parameter::Out(_)))
    }

    /// The signature that SPIR-V has, whose linkers may compare the types of pointers.
    pub fn flattened(&self) -> Self {
        let parameters = self.parameters.iter().map(|&(name, it)| (name, it.flattened()));
        Self { returns: self.returns, parameters: parameters.collect() }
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

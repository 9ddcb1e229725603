//! What functions take and give.

use std::fmt::{self, Display, Formatter};

use crate::Kind;

/// One parameter of the C function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Parameter {
    /// A value.
    In(Kind),
    /// A pointer through which a result is stored.
    Out(Kind),
    /// A pointer to as many values as the parameter before it counts. It comes last.
    Array(Kind),
    /// A string that is never read, as `nan` takes.
    Tag,
    /// A pointer to memory that is only read.
    Read(Kind),
    /// The same in global memory, wherever the function's other pointers point.
    ReadGlobal(Kind),
    /// A pointer to memory that may be read and written.
    InOut(Kind),
    /// A `Read` that is private wherever the other pointers have an address space.
    Own(Kind),
    /// An array of pointers to global memory.
    Replicas(Kind),
    /// A pointer to so many values, a lane's part of a matrix. A body takes the values.
    Fragment(Kind, u8),
    /// A pointer through which so many results are stored.
    OutFragment(Kind, u8),
}

impl Parameter {
    /// The value, or what is finally pointed to.
    pub const fn kind(self) -> Kind {
        match self {
            Self::In(kind)
            | Self::Out(kind)
            | Self::Array(kind)
            | Self::Read(kind)
            | Self::ReadGlobal(kind)
            | Self::InOut(kind)
            | Self::Own(kind)
            | Self::Replicas(kind)
            | Self::Fragment(kind, _)
            | Self::OutFragment(kind, _) => kind,
            Self::Tag => Kind::Char,
        }
    }

    /// Whether the function learns anything from it.
    pub const fn is_input(self) -> bool {
        !self.is_output() && !matches!(self, Self::Tag)
    }

    /// Whether results are stored through it.
    pub const fn is_output(self) -> bool {
        matches!(self, Self::Out(_) | Self::OutFragment(..))
    }

    /// How many values a body takes or gives for it.
    pub const fn length(self) -> u8 {
        if let Self::Fragment(_, length) | Self::OutFragment(_, length) = self { length } else { 1 }
    }

    /// The parameter as the IR has it, where pointers point to scalars.
    pub const fn flattened(self) -> Self {
        match self {
            Self::Read(kind) => Self::Read(kind.scalar()),
            Self::InOut(kind) => Self::InOut(kind.scalar()),
            Self::Own(kind) => Self::Own(kind.scalar()),
            Self::Replicas(_) => Self::Read(Kind::ULong),
            other => other,
        }
    }
}

/// The C signature of a function.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Signature {
    /// The return value, if there is one.
    pub returns: Option<Kind>,
    /// The parameters, in order.
    pub parameters: Vec<Parameter>,
    /// What the parameters are called. If this is empty, they are `a`, `b` and so on.
    pub names: Vec<&'static str>,
}

impl Signature {
    /// Each parameter with its name.
    pub fn named(&self) -> impl Iterator<Item = (Parameter, &'static str)> {
        let name = |i| self.names.get(i).copied().unwrap_or(&"abcdefghijklmnop"[i..=i]);
        self.parameters.iter().enumerate().map(move |(i, &parameter)| (parameter, name(i)))
    }

    /// Those that a body takes: see [`Parameter::is_input`].
    pub fn inputs(&self) -> impl Iterator<Item = (Parameter, &'static str)> {
        self.named().filter(|(parameter, _)| parameter.is_input())
    }

    /// The output pointers.
    pub fn outputs(&self) -> impl Iterator<Item = (Parameter, &'static str)> {
        self.named().filter(|(parameter, _)| parameter.is_output())
    }

    /// Whether any parameter is a pointer.
    pub fn has_pointers(&self) -> bool {
        self.parameters.iter().any(|parameter| !matches!(parameter, Parameter::In(_)))
    }

    /// The signature that SPIR-V has, whose linkers may compare the types of pointers.
    pub fn flattened(&self) -> Self {
        let parameters = self.parameters.iter().map(|it| it.flattened()).collect();
        Self { parameters, ..self.clone() }
    }

    /// The parameters passed by value.
    pub fn arguments(&self) -> Vec<Kind> {
        let by_value = |parameter: &Parameter| match *parameter {
            Parameter::In(kind) => Some(kind),
            _ => None,
        };
        self.parameters.iter().filter_map(by_value).collect()
    }

    /// The elements of the array that the last argument counts, if there is one.
    pub fn array(&self) -> Option<Kind> {
        match self.parameters.last() {
            Some(&Parameter::Array(kind)) => Some(kind),
            _ => None,
        }
    }

    /// The return value, then what is stored through each output pointer.
    pub fn results(&self) -> Vec<Kind> {
        let stored = self.outputs().map(|(parameter, _)| parameter.kind());
        self.returns.into_iter().chain(stored).collect()
    }
}

impl Display for Parameter {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::In(kind) => write!(f, "{kind}"),
            Self::Out(kind) => write!(f, "out {kind}"),
            Self::Array(kind) => write!(f, "{kind}[]"),
            Self::Tag => write!(f, "ignored string"),
            Self::Read(kind) | Self::ReadGlobal(kind) | Self::Own(kind) => {
                write!(f, "const {kind}*")
            }
            Self::InOut(kind) => write!(f, "{kind}*"),
            Self::Replicas(kind) => write!(f, "{kind}*[]"),
            Self::Fragment(kind, length) => write!(f, "{kind}[{length}]"),
            Self::OutFragment(kind, length) => write!(f, "out {kind}[{length}]"),
        }
    }
}

impl Display for Signature {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let parameters: Vec<String> = self.parameters.iter().map(Parameter::to_string).collect();
        let returns = self.returns.map(|kind| format!(" -> {kind}")).unwrap_or_default();
        f.pad(&format!("({}){returns}", parameters.join(", ")))
    }
}

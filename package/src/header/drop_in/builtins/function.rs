//! One overload of a built-in, and those that follow from it.

use std::fmt::{self, Display, Formatter};

use imf_abi::Kind;

use crate::header::spelling::listed;

/// Those of a scalar, and of every vector.
pub const WIDTHS: [u32; 6] = [1, 2, 3, 4, 8, 16];

/// A scalar or a vector, as OpenCL C names it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub element: &'static str,
    pub width: u32,
}

impl Type {
    pub fn scalar(kind: Kind) -> Self {
        Self { element: if kind == Kind::F16 { "half" } else { kind.c_type() }, width: 1 }
    }

    pub fn with_width(self, width: u32) -> Self {
        Self { width, ..self }
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(self.element)?;
        if self.width > 1 { write!(f, "{}", self.width) } else { Ok(()) }
    }
}

/// Its parameters are `a`, `b` and so on.
#[derive(Clone)]
pub struct Function {
    pub returns: Type,
    pub inputs: Vec<Type>,
    /// What it stores through a last parameter.
    pub output: Option<Type>,
    /// Its statements, with `@` before each function of imf, and `$` for the built-in's own name.
    pub body: String,
}

impl Function {
    /// From `arity` values of a type to one.
    pub fn uniform(ty: Type, arity: usize, body: String) -> Self {
        Self { returns: ty, inputs: vec![ty; arity], output: None, body }
    }

    /// `type name(parameters)`, with an output in `space`.
    pub fn head(&self, name: &str, space: &str) -> String {
        let inputs = self.named().map(|(ty, name)| format!("{ty} {name}"));
        let output = self.output.map(|ty| format!("{space}{ty} *{}", self.pointer()));
        format!("{} {name}({})", self.returns, listed(inputs.chain(output)))
    }

    /// Its body in braces, where imf's functions have their names after `prefix`.
    pub fn block(&self, name: &str, prefix: &str) -> String {
        format!("{{ {} }}", self.body.replace('@', prefix).replace('$', name))
    }

    /// This function of scalars, and one for each vector that calls it lane by lane.
    pub fn in_every_width(self) -> Vec<Self> {
        let vectors = Vec::from_iter(WIDTHS[1..].iter().map(|&width| self.lane_by_lane(width)));
        [self].into_iter().chain(vectors).collect()
    }

    fn lane_by_lane(&self, width: u32) -> Self {
        let mut lane = format!("r[i] = {};", self.call(|_, name| format!("{name}[i]")));
        if let Some(stored) = self.output {
            lane = format!("{{ {stored} out; {lane} (*{})[i] = out; }}", self.pointer());
        }
        let returns = self.returns.with_width(width);
        Self {
            returns,
            inputs: self.inputs.iter().map(|ty| ty.with_width(width)).collect(),
            output: self.output.map(|ty| ty.with_width(width)),
            body: format!("{returns} r = 0; IMF_DROP_IN_LANES({width}) {lane} return r;"),
        }
    }

    /// This function of vectors, with scalars for the parameters that are named in `scalars`.
    pub fn spreading(&self, scalars: &str) -> Self {
        let taken =
            |(ty, name): (Type, char)| if scalars.contains(name) { ty.with_width(1) } else { ty };
        let body = format!("return {};", self.call(|ty, name| format!("({ty}){name}")));
        Self { inputs: self.named().map(taken).collect(), body, ..self.clone() }
    }

    /// This function with its output going through a private variable, if it has one.
    pub fn storing(&self) -> Option<Self> {
        let (stored, returns, pointer) = (self.output?, self.returns, self.pointer());
        let call = self.call(|_, name| name.into());
        let body = format!("{stored} out = 0; {returns} r = {call}; *{pointer} = out; return r;");
        Some(Self { body, ..self.clone() })
    }

    /// A call of the built-in, whose output goes to the variable `out`.
    fn call(&self, argument: impl Fn(Type, char) -> String) -> String {
        let inputs = self.named().map(|(ty, name)| argument(ty, name));
        format!("$({})", listed(inputs.chain(self.output.map(|_| "&out".into()))))
    }

    fn named(&self) -> impl Iterator<Item = (Type, char)> {
        self.inputs.iter().copied().zip('a'..)
    }

    fn pointer(&self) -> char {
        char::from(b'a' + self.inputs.len() as u8)
    }
}

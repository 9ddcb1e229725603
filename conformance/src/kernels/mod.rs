//! The kernels that call the library as a user's would: by name, through its C ABI.
//!
//! Compiling a kernel costs a driver far more than a branch does, so one kernel serves many
//! functions, and its first parameter selects among them.

pub(crate) mod apply;
pub(crate) mod context;
pub(crate) mod counting;
pub(crate) mod probe;
pub(crate) mod screen;
pub(crate) mod stream;
pub(crate) mod sweep;
pub(crate) mod timing;

use imf_abi::Parameter;
use imf_catalogue::{Definition, type_of};
use imf_ir::build::{self, Any, Handle, Int, Pointer, Values, branch};
use imf_ir::{Function, Space, Type};

/// One export, as a kernel imports it.
#[derive(Clone)]
pub(crate) struct Callee {
    pub definition: &'static Definition,
    pub name: String,
    /// Where its pointers point.
    pub space: Space,
}

impl Callee {
    pub fn import(&self) -> Function {
        self.definition.imported(&self.name, self.space)
    }

    /// Calls it, and gives its return value and what it stored.
    fn call(&self, arguments: &[Any], array: Option<Pointer>) -> Vec<Any> {
        let passed = |p: Pointer| if self.space == Space::Generic { p.generic() } else { p }.any();
        let mut arguments = arguments.iter().copied();
        let mut outputs = Vec::new();
        let parameter = |&parameter: &Parameter| match parameter {
            Parameter::In(_) => arguments.next().expect("an input for each argument"),
            Parameter::Array(_) => passed(array.expect("an array")),
            Parameter::Tag => passed(Pointer::variable(Type::U8, 1)),
            Parameter::Out(kind) => {
                outputs.push(Pointer::variable(type_of(kind), 1));
                passed(outputs[outputs.len() - 1])
            }
            other => unreachable!("no function of values takes {other}"),
        };
        let parameters = self.definition.symbol.signature.parameters.iter();
        let returned = build::call(&self.import(), &parameters.map(parameter).collect::<Vec<_>>());
        returned.into_iter().chain(outputs.into_iter().map(Pointer::load)).collect()
    }

    /// Calls it on generated inputs, with the array's elements in a private variable.
    pub fn call_on(&self, inputs: &[Any]) -> Vec<Any> {
        let (arguments, elements) =
            inputs.split_at(self.definition.symbol.signature.arguments().len());
        self.call(arguments, private_array(elements))
    }
}

/// A variable that holds the elements, if there are any.
pub(crate) fn private_array(elements: &[Any]) -> Option<Pointer> {
    let array = Pointer::variable(elements.first()?.ty(), elements.len() as u32);
    elements.iter().zip(0u32..).for_each(|(&element, i)| array.offset(i).store(element));
    Some(array)
}

/// `body` of the callee that `selector` numbers, found by halving.
fn dispatch<C, T: Values>(selector: Int, callees: &[C], body: &impl Fn(&C) -> T) -> T {
    if let [only] = callees {
        return body(only);
    }
    let (low, high) = callees.split_at(callees.len() / 2);
    let half = low.len() as u32;
    branch(
        selector.lt(half),
        || dispatch(selector, low, body),
        || dispatch(selector - half, high, body),
    )
}

/// The type of a buffer parameter.
fn buffer(element: Type) -> Type {
    Type::Pointer(Space::Global, element.element().expect("a type that memory holds"))
}

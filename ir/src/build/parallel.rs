//! Effects that involve other threads.

use super::builder::emit;
use super::{Any, Handle, Int, Pointer, Values};
use crate::{Action, Effect, Parallel, Space, Type};

impl Parallel {
    /// Appends the effect to the function being built, and gives its results.
    #[track_caller]
    pub fn run(self, arguments: &[Any]) -> Vec<Any> {
        let types = arguments.to_vec().types();
        let Some(results) = self.results(&types) else { panic!("{self:?} cannot take {types:?}") };
        emit(&results, Action::Effect(Effect::Parallel(self)), arguments)
    }

    /// The same, for an effect whose result is one integer.
    #[track_caller]
    pub fn int(self, arguments: &[Any]) -> Int {
        self.run(arguments)[0].int()
    }
}

impl Pointer {
    /// [`Parallel::PointerAt`].
    #[track_caller]
    pub fn at(address: Int, space: Space, element: Type) -> Self {
        let element = element.element().expect("a type that memory holds");
        Parallel::PointerAt(space, element).run(&[address.any()])[0].pointer()
    }

    /// [`Parallel::Address`].
    pub fn address(self) -> Int {
        Parallel::Address.int(&[self.any()])
    }

    /// Where it points.
    pub fn space(self) -> Space {
        let Type::Pointer(space, _) = self.ty() else { unreachable!() };
        space
    }
}

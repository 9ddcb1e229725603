//! Rust functions over IR handles, as bodies.

use std::sync::Arc;

use imf_ir::build::{Any, Handle, Values};

/// A Rust function that takes one handle for each argument and array, and gives the return value
/// followed by what goes through each output pointer. `A` only tells the arities apart.
pub trait Body<A>: Send + Sync + 'static {
    /// Emits the body into the function being built.
    fn emit(&self, arguments: &[Any]) -> Vec<Any>;
}

/// A body of any arity, which several definitions may have.
pub(super) type Shared = Arc<dyn Fn(&[Any]) -> Vec<Any> + Send + Sync>;

pub(super) fn shared<A>(body: impl Body<A>) -> Shared {
    Arc::new(move |arguments| body.emit(arguments))
}

macro_rules! body {
    ($($argument:ident $Handle:ident),*) => {
        impl<F, R: Values, $($Handle: Handle),*> Body<($($Handle,)*)> for F
        where
            F: Fn($($Handle),*) -> R + Send + Sync + 'static,
        {
            fn emit(&self, arguments: &[Any]) -> Vec<Any> {
                let &[$($argument),*] = arguments else {
                    panic!("the body does not take {} arguments", arguments.len())
                };
                self($($Handle::from_any($argument)),*).to_vec()
            }
        }
    };
}

body!();
body!(a A);
body!(a A, b B);
body!(a A, b B, c C);
body!(a A, b B, c C, d D);

//! The definitions, a family a file.

mod atomic;
mod block;
mod load;
mod multimem;
mod warp;

use imf_ir::Space;
use imf_ir::build::{Any, Values};

use crate::{Definition, Kind, Parameter, Signature};

pub(crate) fn all() -> Vec<Definition> {
    let mut catalogue = Catalogue { family: "", spaces: &[], definitions: Vec::new() };
    warp::define(&mut catalogue);
    block::define(&mut catalogue);
    atomic::define(&mut catalogue);
    load::define(&mut catalogue);
    multimem::define(&mut catalogue);
    catalogue.definitions
}

/// Collects the definitions.
struct Catalogue {
    /// The family of the next ones.
    family: &'static str,
    /// The address spaces in which the next ones are exported, if they take a pointer.
    spaces: &'static [Space],
    definitions: Vec<Definition>,
}

impl Catalogue {
    fn family(&mut self, family: &'static str, spaces: &'static [Space]) {
        (self.family, self.spaces) = (family, spaces);
    }

    fn define<T: Values>(
        &mut self,
        name: impl Into<String>,
        summary: &'static str,
        returns: Option<Kind>,
        parameters: &[(&'static str, Parameter)],
        body: impl Fn(&[Any]) -> T + Send + Sync + 'static,
    ) {
        let by_value = parameters.iter().all(|it| matches!(it.1, Parameter::Value(_)));
        self.definitions.push(Definition {
            name: name.into(),
            family: self.family,
            signature: Signature { returns, parameters: parameters.to_vec() },
            summary,
            spaces: if by_value { &[] } else { self.spaces },
            needs: Default::default(),
            body: Box::new(move |arguments| body(arguments).to_vec()),
        });
    }
}

//! Gives symbols their bodies.

use std::collections::HashMap;

use imf_abi::{Symbol, Variant};
use imf_ir::Format::{self, F32, F64};
use imf_ir::build::Float;

use super::body::{Body, shared};
use super::declaration::Declaration;
use super::entry::Definition;
use super::forms;
use super::types::format_of;
use crate::kernels::nearest::Paths;

/// The definitions so far. Each is exact unless its [`Declaration`] goes on to say otherwise.
#[derive(Default)]
pub(crate) struct Library(Vec<Definition>);

impl Library {
    /// Defines the plain functions of a stem, in all their types.
    pub fn define<A>(&mut self, stem: &str, summary: &str, body: impl Body<A>) -> Declaration<'_> {
        self.define_variant(Variant::Plain, stem, summary, body)
    }

    /// Defines a math function in f32 and f64. Its `cr_` form and, if it has one argument, its
    /// 16-bit forms follow from the declaration.
    pub fn math<A>(&mut self, stem: &str, summary: &str, body: impl Body<A>) -> Declaration<'_> {
        self.define_in(&[F32, F64], stem, summary, body)
    }

    /// Defines the plain functions of a stem in some formats.
    pub fn define_in<A>(
        &mut self,
        formats: &[Format],
        stem: &str,
        summary: &str,
        body: impl Body<A>,
    ) -> Declaration<'_> {
        let is_meant = |symbol: &&Symbol| format_of(symbol).is_some_and(|it| formats.contains(&it));
        self.define_symbols(of_stem(Variant::Plain, stem).filter(is_meant), summary, body)
    }

    /// Defines the functions of a variant and stem, in all their types.
    pub fn define_variant<A>(
        &mut self,
        variant: Variant,
        stem: &str,
        summary: &str,
        body: impl Body<A>,
    ) -> Declaration<'_> {
        self.define_symbols(of_stem(variant, stem), summary, body)
    }

    /// Gives these symbols one body.
    pub fn define_symbols<A>(
        &mut self,
        symbols: impl IntoIterator<Item = &'static Symbol>,
        summary: &str,
        body: impl Body<A>,
    ) -> Declaration<'_> {
        let (first, body) = (self.0.len(), shared(body));
        self.0.extend(symbols.into_iter().map(|it| Definition::new(it, summary, body.clone())));
        assert!(self.0.len() > first, "\"{summary}\" has no row in imf-abi");
        Declaration(&mut self.0[first..])
    }

    /// Defines the `cr_` form of a function that is defined already, by its paths.
    pub fn nearest(
        &mut self,
        format: Format,
        stem: &str,
        paths: impl Fn(&[Float]) -> Paths + Copy + Send + Sync + 'static,
    ) -> Declaration<'_> {
        let in_format = |variant| of_stem(variant, stem).find(|it| format_of(it) == Some(format));
        let [plain, symbol] = [Variant::Plain, Variant::CorrectlyRounded]
            .map(|variant| in_format(variant).expect("a row in imf-abi"));
        let plain = self.0.iter().find(|it| it.symbol.name == plain.name).expect("a plain body");
        let first = self.0.len();
        self.0.push(forms::by_paths(symbol, plain, paths));
        Declaration(&mut self.0[first..])
    }

    /// Whether a symbol has its body already.
    pub fn has(&self, symbol: &Symbol) -> bool {
        self.0.iter().any(|definition| std::ptr::eq(definition.symbol, symbol))
    }

    /// Every function, in the order of [`imf_abi::symbols`].
    pub fn finish(self) -> Vec<Definition> {
        let mut declared = HashMap::new();
        for definition in self.0 {
            let name = &definition.symbol.name;
            assert!(declared.insert(name, definition).is_none(), "`{name}` has two bodies");
        }
        let definition = |symbol: &'static Symbol| {
            let derived = || {
                let plain = symbol.form(Variant::Plain, imf_abi::Kind::F32)?;
                forms::derived(symbol, declared.get(&plain.name)?)
            };
            let found = declared.get(&symbol.name).cloned().or_else(derived);
            found.unwrap_or_else(|| panic!("`{}` has a row in imf-abi but no body", symbol.name))
        };
        imf_abi::symbols().iter().map(definition).collect()
    }
}

/// Those with a rounding mode or with lanes are left out: each of them has a body of its own.
fn of_stem(variant: Variant, stem: &str) -> impl Iterator<Item = &'static Symbol> {
    imf_abi::symbols().iter().filter(move |it| {
        (it.variant, it.stem, it.rounding, it.lanes) == (variant, stem, None, None)
    })
}

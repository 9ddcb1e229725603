//! One effect: its symbol, its body, and what it needs of a device.

use std::sync::{Arc, OnceLock};

use imf_abi::Symbol;
use imf_ir::build::{self, Any, Bool, Handle, Values};
use imf_ir::{Format, Function, Linkage, Parallel, Space, Type};

use super::calling;
use super::need::Need;

/// See [`calling`].
type Body = Arc<dyn Fn(&Symbol, &[Any]) -> Vec<Any> + Send + Sync>;

/// A function that depends on other threads or on device memory. It has no accuracy, no digest and
/// no result on the host.
pub struct Effect {
    /// Its names and signature.
    pub symbol: &'static Symbol,
    /// What it does, in a line.
    pub summary: &'static str,
    body: Body,
    needs: OnceLock<Vec<Need>>,
}

impl Effect {
    /// What a device must have to run it.
    pub fn needs(&self) -> &[Need] {
        self.needs.get_or_init(|| self.find_needs())
    }

    fn find_needs(&self) -> Vec<Need> {
        let function = self.primary();
        let of_effects = function.parallel_effects().filter_map(|effect| match effect {
            (Parallel::RequireWarp, _) => Some(Need::Warps),
            (Parallel::BlockVote(_), _) => Some(Need::BlockVotes),
            (Parallel::Multimem(..), _) => Some(Need::Multimem),
            (Parallel::Atomic(..), Some(ty)) if ty.bits() == 64 => Some(Need::WideAtomics),
            _ => None,
        });
        let formats = [(Format::F16, Need::F16), (Format::F64, Need::F64)].into_iter();
        let parts = function.parallel_effects().filter_map(|(effect, _)| match effect {
            Parallel::Machine(part) => Some(part),
            _ => None,
        });
        let formats = formats.filter(|it| function.uses(it.0)).map(|it| it.1);
        formats.chain(of_effects).chain(parts.flat_map(Need::of)).collect()
    }

    /// Whether its body can be printed as PTX alone.
    pub fn is_native_only(&self) -> bool {
        self.needs().iter().any(|need| need.is_cuda() || need.is_met_in_headers())
    }

    /// The function under its primary name, with generic pointers.
    pub fn primary(&self) -> Function {
        self.exported(&self.symbol.primary_name(), Space::Generic)
    }

    /// The function with its C signature, under `name`, with pointers into `space`.
    pub fn exported(&self, name: &str, space: Space) -> Function {
        let symbol = self.symbol;
        calling::exported(name, &symbol.signature, space, |inputs| (self.body)(symbol, inputs))
    }

    /// The function as an `asm` statement can hold it: it gives what it would store, each
    /// `Bool` is a `U32`, and a byte that it gives is extended to 32 bits.
    pub fn by_value(&self, space: Space) -> Function {
        let types = calling::input_types(&self.symbol.signature, space);
        let words =
            Vec::from_iter(types.iter().map(|&ty| if ty == Type::Bool { Type::U32 } else { ty }));
        build::function(&self.symbol.name, Linkage::Internal, &words, |arguments| {
            let narrowed = |(&word, &ty): (&Any, &Type)| match ty {
                Type::Bool => word.int().ne(0).any(),
                _ => word,
            };
            let widened = |value: Any| match value.ty() {
                Type::Bool => Bool::from_any(value).to_int(Type::U32).any(),
                Type::S8 | Type::U8 => value.int().promoted().any(),
                _ => value,
            };
            let arguments = Vec::from_iter(arguments.iter().zip(&types).map(narrowed));
            Vec::from_iter((self.body)(self.symbol, &arguments).into_iter().map(widened))
        })
    }
}

/// The effects so far: a place for each of [`imf_abi::effects`].
pub(crate) struct Effects(Vec<(&'static Symbol, Option<Effect>)>);

impl Effects {
    pub fn new() -> Self {
        Self(imf_abi::effects().iter().map(|symbol| (symbol, None)).collect())
    }

    /// Gives one body to the symbols of a stem and mode, in all their types and scopes.
    pub fn define<T: Values>(
        &mut self,
        job: (&str, &str),
        summary: &'static str,
        body: impl Fn(&Symbol, &[Any]) -> T + Send + Sync + 'static,
    ) {
        let body: Body = Arc::new(move |symbol, arguments| body(symbol, arguments).to_vec());
        let mut places = self.0.iter_mut().filter(|(it, _)| (it.stem, it.mode) == job).peekable();
        assert!(places.peek().is_some(), "{job:?} has no row in imf-abi");
        for (symbol, place) in places {
            let effect = Effect { symbol, summary, body: body.clone(), needs: OnceLock::new() };
            assert!(place.replace(effect).is_none(), "`{}` has two bodies", symbol.name);
        }
    }

    pub fn finish(self) -> Vec<Effect> {
        let whole = |(symbol, effect): (&Symbol, Option<Effect>)| {
            effect.unwrap_or_else(|| panic!("`{}` has a row in imf-abi but no body", symbol.name))
        };
        self.0.into_iter().map(whole).collect()
    }
}

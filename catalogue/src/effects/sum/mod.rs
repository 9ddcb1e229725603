//! Exact sums, in integers alone. `docs/sums.md` has the layout and its bounds.

mod accumulator;
mod array;
mod round;
mod term;
mod threads;

use accumulator::Accumulator;
use imf_abi::{Kind, Symbol};
use imf_ir::build::{Any, Values};
use imf_ir::{Format, Scope};
use term::Term;

use crate::definition::Effects;

pub(super) fn define(effects: &mut Effects) {
    for (mode, summary, scope) in [
        ("add", "adds x to an exact sum", None),
        ("add_product", "adds x·y, unrounded", None),
        ("atomic_add", "adds x, while other threads add", Some(Scope::Device)),
        ("atomic_add_product", "adds x·y, while other threads add", Some(Scope::Device)),
    ] {
        on_sum(effects, mode, summary, move |s, factors| {
            s.add(&Term::product(&Vec::from_iter(factors.iter().map(|it| it.float()))), scope);
        });
    }
    let like = |s: Accumulator, other: Any| Accumulator::new(other.pointer(), s.format);
    on_sum(effects, "merge", "adds another sum, and normalises", move |s, rest| {
        s.normalize(Some(like(s, rest[0])));
    });
    on_sum(effects, "normalize", "gives a sum its one normal form", |s, _| s.normalize(None));
    on_sum(effects, "result", "the sum, rounded once to nearest", |s, _| round::result(s));
    let summary = "adds the thread's own sum, while other threads add";
    on_sum(effects, "atomic_merge", summary, move |s, rest| {
        threads::merge_atomically(s, like(s, rest[0]), Scope::Device);
    });
    let summary = "a barrier; s becomes the total of the threads' own sums";
    on_sum(effects, "block_merge", summary, move |s, rest| threads::block(s, like(s, rest[0])));
    let summary = "each lane's sum becomes the total of the lanes";
    on_sum(effects, "warp_merge", summary, |s, rest| threads::warp(s, rest[0].int()));
}

/// Defines a function whose first argument is an accumulator.
fn on_sum<T: Values>(
    effects: &mut Effects,
    mode: &str,
    summary: &'static str,
    body: impl Fn(Accumulator, &[Any]) -> T + Send + Sync + 'static,
) {
    effects.define(("sum", mode), summary, move |symbol: &Symbol, arguments: &[Any]| {
        body(Accumulator::new(arguments[0].pointer(), format_of(symbol)), &arguments[1..])
    });
}

fn format_of(symbol: &Symbol) -> Format {
    if symbol.format == Some(Kind::F32) { Format::F32 } else { Format::F64 }
}

/// The position of the least subnormal's bit. Bit 0 of a sum is worth the square of that number.
fn least_position(format: Format) -> u32 {
    (format.fraction_bits() - format.min_exponent()) as u32
}

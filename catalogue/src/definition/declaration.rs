//! What a function's file says of it beside its body.

use std::ops::Range;

use imf_ir::Format;

use super::accuracy::Accuracy;
use super::body::{Body, shared};
use super::entry::Definition;
use super::evidence::{StandIn, WorstCase};
use super::mix::{Draw, Mix};
use super::types::format_of;
use crate::kernels::narrow::short::ShortBody;

/// The definitions that have just been given one body.
pub(crate) struct Declaration<'a>(pub(super) &'a mut [Definition]);

impl Declaration<'_> {
    fn each(self, change: impl Fn(&mut Definition)) -> Self {
        self.0.iter_mut().for_each(change);
        self
    }

    pub fn accuracy(self, accuracy: Accuracy) -> Self {
        self.each(|it| it.accuracy = accuracy)
    }

    /// Sets the ordinary range of every float argument.
    pub fn ordinary(self, range: Range<f64>) -> Self {
        self.each(|it| it.ordinary = vec![range.clone()])
    }

    /// Sets the ordinary range of the next float argument and those after it.
    pub fn then(self, range: Range<f64>) -> Self {
        self.each(|it| it.ordinary.push(range.clone()))
    }

    /// Sets the ordinary range of the integer arguments.
    pub fn small_integers(self, range: Range<i32>) -> Self {
        self.each(|it| it.small_integers = Some(range.clone()))
    }

    /// Makes the first argument an order, with this ordinary range.
    pub fn orders(self, range: Range<i32>) -> Self {
        self.small_integers(range).each(|it| it.has_order = true)
    }

    /// Adds what programs pass in one use of the function, with a draw for each argument.
    pub fn mix<const N: usize>(self, name: &'static str, arguments: [Draw; N]) -> Self {
        self.each(|it| it.mixes.push(Mix { name, arguments: arguments.to_vec() }))
    }

    /// The same in one format only.
    pub fn mix_in<const N: usize>(
        self,
        format: Format,
        name: &'static str,
        arguments: [Draw; N],
    ) -> Self {
        let meant = self.0.iter_mut().filter(|it| format_of(it.symbol) == Some(format));
        meant.for_each(|it| it.mixes.push(Mix { name, arguments: arguments.to_vec() }));
        self
    }

    /// Records the largest error that is known in a format, with the bits of its input.
    pub fn worst(self, format: Format, ulp: f64, input: &'static [u64]) -> Self {
        let meant = self.0.iter_mut().find(|it| format_of(it.symbol) == Some(format));
        meant.expect("a function in that format").worst = Some(WorstCase { ulp, input });
        self
    }

    /// Names the scripts in `catalogue/coefficients/` that fit its polynomials and those of its forms.
    pub fn fitted_by(self, scripts: &'static [&'static str]) -> Self {
        self.each(|it| it.scripts = scripts)
    }

    pub fn stand_in(self, stand_in: StandIn) -> Self {
        self.each(|it| it.stand_in = Some(stand_in))
    }

    /// Gives the body of its `cr_` form.
    pub fn correctly_rounded<A>(self, body: impl Body<A>) -> Self {
        let body = shared(body);
        self.each(|it| it.forms.correctly_rounded = Some(body.clone()))
    }

    /// Gives its 16-bit forms a body of their own.
    pub fn short(self, body: ShortBody) -> Self {
        self.each(|it| it.forms.short = Some(body))
    }

    /// Narrows the ordinary range of its f16 form, so that results stay within that format's.
    pub fn within_f16(self, range: Range<f64>) -> Self {
        self.each(|it| it.forms.f16_range = Some(range.clone()))
    }
}

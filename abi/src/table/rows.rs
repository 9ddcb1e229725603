//! Puts rows into families.

use super::row::{Row, WIDE};
use crate::{Elsewhere, Kind, Symbol, Variant};

/// The symbols so far, in three parts that are listed in turn within a family.
#[derive(Default)]
pub(super) struct Table {
    symbols: Vec<Symbol>,
    narrow_math: Vec<Symbol>,
    correctly_rounded: Vec<Symbol>,
}

impl Table {
    /// Adds to a family, row by row.
    pub fn add(&mut self, family: &'static str, rows: impl IntoIterator<Item = Row>) {
        self.symbols.extend(Row::joined(rows).each(|symbol| symbol.family = family).0);
    }

    /// Adds to a family, format by format.
    pub fn add_by_format<const N: usize>(
        &mut self,
        family: &'static str,
        order: &[Kind],
        rows: [Row; N],
    ) {
        let mut row = Row::joined(rows);
        row.0.sort_by_key(|symbol| order.iter().position(|&format| symbol.format == Some(format)));
        self.add(family, [row]);
    }

    /// Adds math functions: in f32, then in f64, and at the family's end in 16 bits.
    pub fn add_math<const N: usize>(&mut self, family: &'static str, rows: [Row; N]) {
        let symbols = Row::joined(rows).each(|symbol| symbol.family = family).0;
        let (narrow, wide) = symbols.into_iter().partition(Symbol::is_narrow);
        self.add_by_format(family, WIDE, [Row(wide)]);
        self.narrow_math.extend::<Vec<_>>(narrow);
    }

    /// Gives the functions of these stems a `cr_` form in a format. No vendor has such functions, so
    /// it is compared with their plain ones.
    pub fn add_correctly_rounded(&mut self, format: Kind, stems: &str) {
        for stem in stems.split(' ') {
            let is_plain = |it: &&Symbol| (it.stem, it.format) == (stem, Some(format));
            let plain = self.symbols.iter().find(is_plain).expect("a plain function").clone();
            let form = Row(vec![plain]).variant(Variant::CorrectlyRounded).twins(&[]).each(|it| {
                let Elsewhere { cuda, c, opencl, .. } = it.elsewhere.clone();
                it.elsewhere = Elsewhere { cuda, c, opencl, ..Elsewhere::default() };
                it.family = "correctly-rounded";
                it.aliases.clear();
            });
            self.correctly_rounded.extend(form.0);
        }
    }

    pub fn into_symbols(mut self) -> Vec<Symbol> {
        self.correctly_rounded.sort_by_key(|symbol| {
            let signature = &symbol.signature;
            (
                symbol.format == Some(Kind::F64),
                signature.arguments().len(),
                signature.results().len(),
            )
        });
        [self.symbols, self.narrow_math, self.correctly_rounded].into_iter().flatten().collect()
    }
}

//! The fused minima and maxima of dynamic programming.

use imf_abi::Modifier;
use imf_ir::build::{Handle, Int};
use imf_ir::{Integer, Op, Type};

use super::lanes;
use crate::definition::Library;

/// The last step of a function.
#[derive(Clone, Copy)]
struct Extremum {
    op: Op,
    ty: Type,
    /// Whether a negative result becomes 0.
    relu: bool,
}

impl Extremum {
    fn of(self, a: Int, b: Int) -> Int {
        let extremum = a.cast(self.ty).binary(self.op, b.cast(self.ty));
        if self.relu { extremum.max(0) } else { extremum }
    }

    /// The extremum of c and of what `first` makes of a and b.
    fn after(self, first: Op) -> impl Fn(Int, Int, Int) -> Int {
        move |a, b, c| self.of(a.cast(self.ty).binary(first, b.cast(self.ty)), c)
    }

    /// The extremum, and for each lane from the highest whether a is it.
    fn with_choice(self, a: Int, b: Int) -> (Int, Vec<Int>) {
        let extremum = self.of(a, b);
        let keeps = |a: Int, b: Int| if self.op == Op::Max { a.ge(b) } else { a.le(b) };
        // Not whether a lane of the extremum is a's: ptxas 13.0 takes that from the instruction that
        // made it, and has it the wrong way round when a is a constant.
        let chosen = match self.ty {
            Type::Packed(lane) => {
                let [a, b] = [a, b].map(|it| it.cast(Integer { bits: 32, ..lane }));
                vec![keeps(a | 0xffff, b | 0xffff), keeps(a << 16, b << 16)]
            }
            _ => vec![keeps(a, b)],
        };
        (extremum, Vec::from_iter(chosen.into_iter().map(|is| is.to_int(Type::U8))))
    }
}

pub(super) fn define(library: &mut Library) {
    for (symbol, lane) in lanes::family("simd-dpx") {
        let (ty, start, order) = match lane.bits {
            32 => (Type::Int(lane), String::new(), ""),
            _ => (
                Type::Packed(lane),
                format!("in each {} lane, ", Type::Int(lane)),
                ", the high lane first",
            ),
        };
        let is_max = matches!(symbol.stem, "max" | "max3" | "addmax" | "bmax");
        let (pick, op) = if is_max { ("max", Op::Max) } else { ("min", Op::Min) };
        let (last, one) = (Extremum { op, ty, relu: symbol.has(Modifier::Relu) }, [symbol]);
        let end = if last.relu { ", or 0 if that is negative" } else { "" };
        let summary = |text: &str| format!("{start}{pick}{text}{end}");
        match symbol.stem {
            "max" | "min" => {
                library.define_symbols(one, &summary("(a, b)"), move |a, b| last.of(a, b))
            }
            "max3" | "min3" => library.define_symbols(one, &summary("(a, b, c)"), last.after(op)),
            "addmax" | "addmin" => {
                let summary = summary("(a + b, c) with a wrapping sum");
                library.define_symbols(one, &summary, last.after(Op::Add))
            }
            "bmax" | "bmin" => {
                let summary = summary(&format!("(a, b), and whether a is it{order}"));
                library.define_symbols(one, &summary, move |a, b| last.with_choice(a, b))
            }
            stem => panic!("`{stem}` has no body"),
        };
    }
}

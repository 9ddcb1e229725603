//! NVIDIA's builtins. Most are one [`Form`], which their name and signature spell out.

mod bounds;
mod name;

use imf_abi::Symbol;
use imf_ir::Format::{F32, F64};
use imf_ir::Rounding::{Nearest, Zero};
use imf_ir::build::{Any, Float, Handle, Int, compute};
use imf_ir::{Approximation, Core, Estimate, Form, NanTo, Op, Type};
use imf_lower::unpack;

use crate::catalogue::Accuracy::{self, Exact, MovesBits};
use crate::catalogue::{Body, Library};
use crate::math::exp::power_of_two;

pub(super) fn define(library: &mut Library) {
    let mut others = Builtins { library, names: Vec::new() };
    others.integers();
    others.floats();
    let Builtins { library, names } = others;
    for symbol in imf_abi::symbols() {
        if symbol.name.starts_with("nvvm_") && !names.contains(&symbol.name) {
            define_form(library, symbol, name::form(symbol));
        }
    }
}

fn define_form(library: &mut Library, symbol: &Symbol, form: Form) {
    let (name, summary) = (&symbol.name, name::summary(form));
    let apply = move |operands: &[Any]| compute(form.op(), form.to.ty(), operands);
    let definition = match form.arity() {
        1 => library.define(name, summary, move |x| apply(&[x])),
        2 => library.define(name, summary, move |x, y| apply(&[x, y])),
        _ => library.define(name, summary, move |x, y, z| apply(&[x, y, z])),
    };
    definition.ordinary(match form.core {
        Core::Sqrt(_) | Core::Estimate(Estimate::Log2 | Estimate::Sqrt | Estimate::Rsqrt) => {
            0.01..100.0
        }
        core if core == Core::Saturate || form.modifiers.sat => -2.0..2.0,
        Core::Estimate(Estimate::Exp2 | Estimate::Sin | Estimate::Cos) => -10.0..10.0,
        _ => -100.0..100.0,
    });
    if let Core::Estimate(function) = form.core {
        definition.accuracy(Accuracy::Fast(bounds::of(function, form)));
    }
}

/// Defines the builtins that are no form, and notes their names.
struct Builtins<'a> {
    library: &'a mut Library,
    names: Vec<String>,
}

impl Builtins<'_> {
    fn define<A>(
        &mut self,
        stems: &str,
        summary: &str,
        body: impl Body<A> + Copy,
        accuracy: Accuracy,
    ) {
        for name in stems.split(' ').map(|stem| format!("nvvm_{stem}")) {
            self.library.define(&name, summary, body).accuracy(accuracy);
            self.names.push(name);
        }
    }

    fn integers(&mut self) {
        let binary = |op| move |x: Int, y: Int| x.binary(op, y);
        let summary = "the product of the low 24 bits of x and y, wrapping";
        self.define("mul24_i mul24_ui", summary, binary(Op::Mul24), Exact);
        let names = "mulhi_i mulhi_ui mulhi_ll mulhi_ull";
        self.define(names, "the high half of x*y", binary(Op::MulHigh), Exact);
        let sad = |x: Int, y: Int, z: Int| x.sum_abs_diff(y, z.unsigned());
        self.define("sad_i sad_ui", "abs(x - y) + z, wrapping", sad, Exact);
        let summary = "the bytes of y:x, or their signs, that z's four low nibbles name";
        self.define("prmt", summary, |x: Int, y: Int, z: Int| x.permute(y, z), Exact);
        let summary = "the place of the z-th set bit of x from place y on, downward if z < 0";
        let fns = |mask, base, n: Int| {
            compute(Op::NthSetBit, Type::U32, &[mask, base, n.unsigned().any()])
        };
        self.define("fns", summary, fns, Exact);
    }

    fn floats(&mut self) {
        let word = |shift: u32| move |x: Float| (x.bits() >> shift).cast(Type::U32);
        self.define("d2i_hi", "the upper 32 bits of x", word(32), MovesBits);
        self.define("d2i_lo", "the lower 32 bits of x", word(0), MovesBits);
        let wide = |word: Int| word.unsigned().cast(Type::U64);
        let join = move |low, high| wide(high) << 32 | wide(low);
        self.define("lohi_i2d", "the double with the bits y:x", join, MovesBits);
        self.define("fabs_f fabs_d", "abs(x)", |x: Float| x.abs().unary(Op::Quiet), Exact);
        let summary = "x rounded to tf32, ties away from zero; a NaN only loses its low 13 bits";
        self.define("f2tf32_rna", summary, |x| compute(Op::RoundToTf32, Type::U32, &[x]), Exact);
        self.define("ex2_approx_d", "2^x", exp2, Accuracy::Fast(bounds::EXP2_F64));
        self.define("lg2_approx_d", "log2(x)", log2, Accuracy::Fast(bounds::LOG2_F64));
    }
}

/// 2^n·2^(x - n), with the second factor from `F32`. Two scalings reach the subnormals.
fn exp2(x: Float) -> Float {
    let x = x.abs().gt(1100.0).select(x.literal(1100.0).with_sign_of(x), x);
    let whole = x.unary(Op::RoundToIntegral(Nearest));
    let fraction = (x - whole).convert(F32, Nearest);
    let power = fraction.unary(Op::Approximate(Approximation::Exp2)).widen(F64);
    let n = whole.to_int(Type::S32, Zero, NanTo::Zero);
    power.exact_mul(power_of_two(F64, n >> 1)) * power_of_two(F64, n - (n >> 1))
}

/// e + log2 m for x = m·2^e, with the second term from `F32`.
fn log2(x: Float) -> Float {
    let (significand, exponent) = unpack(x, 0);
    let is_ordinary = x.gt(0.0) & x.is_finite();
    let reduced = is_ordinary.select(significand, x.lt(0.0).select(x.literal(-1.0), x));
    let log = reduced.convert(F32, Nearest).unary(Op::Approximate(Approximation::Log2));
    log.widen(F64) + exponent.to_float(F64, Nearest)
}

//! `imf_self_test`, which finds at run time what a kernel's options have done to imf's arithmetic.
//!
//! It is lowered and printed like any function of the library, and so suffers what they suffer.

use imf_ir::Format::F32;
use imf_ir::build::{self, Bool, Float, Handle, Int};
use imf_ir::{Function, Linkage, Op, Rounding, Target, Type, Validated};

use crate::validated;

pub(crate) const NAME: &str = "imf_self_test";

/// One bit of the result.
struct Damage {
    name: &'static str,
    meaning: &'static str,
    is_found: fn(Hidden) -> Bool,
}

/// From the lowest bit up. Each probe is blind to the other kinds.
const DAMAGES: [Damage; 6] = [
    Damage {
        name: "FLUSHED",
        meaning: "subnormal operands or results become zeros",
        // A compiler may flush in some kinds of operation and not in others.
        is_found: |x| {
            let [small, smaller] = [-127, -128].map(|exponent| x.of(power(exponent)));
            let sum = 3.0 * power(-128);
            differs(small * x.of(0.5), power(-128))
                | differs(small + smaller, sum)
                | differs(small.mul_add(x.of(1.0), smaller), sum)
                | small.le(smaller)
                | differs(x.of(-power(-127)).unary(Op::RoundToIntegral(Rounding::Down)), -1.0)
        },
    },
    Damage {
        name: "REORDERED",
        meaning: "sums are reordered, so that error terms vanish",
        is_found: |x| {
            let (one, small) = (x.of(1.0), x.of(power(-30)));
            !differs(one + small - one, power(-30))
        },
    },
    Damage {
        name: "FINITE",
        meaning: "infinities and NaNs are taken not to occur",
        is_found: |x| {
            let infinity = x.of(f32::INFINITY);
            !x.of(f32::NAN).is_nan() | (-infinity + infinity).magnitude_bits().le(F32.infinity())
        },
    },
    Damage {
        name: "ZERO_SIGN",
        meaning: "the two zeros are taken to be one",
        is_found: |x| differs(x.of(-0.0) + 0.0, 0.0),
    },
    Damage {
        name: "FMA",
        meaning: "an fma rounds its product",
        is_found: |x| {
            let root = x.of(1.0 + power(-12));
            differs(root.mul_add(root, x.of(-1.0 - power(-11))), power(-24))
        },
    },
    Damage {
        name: "ROUNDING",
        meaning: "results are not rounded to nearest",
        is_found: |x| {
            differs(x.of(1.0) + x.of(power(-25)), 1.0)
                | differs(x.of(1.0) + x.of(3.0 * power(-25)), 1.0 + power(-23))
        },
    },
];

/// Makes operands whose values no compiler knows, from the caller's zero.
#[derive(Clone, Copy)]
struct Hidden(Int);

impl Hidden {
    fn of(self, value: f32) -> Float {
        (self.0 ^ u64::from(value.to_bits())).as_float(F32)
    }
}

fn power(exponent: i32) -> f32 {
    2f64.powi(exponent) as f32
}

/// On the bits, since a comparison of floats may be damaged too.
fn differs(found: Float, right: f32) -> Bool {
    found.bits().ne(u64::from(right.to_bits()))
}

/// The function, before lowering.
pub(crate) fn function(name: &str, linkage: Linkage) -> Function {
    build::function(name, linkage, &[Type::U32], |arguments| {
        let zero = arguments[0].int();
        DAMAGES.iter().zip(0..).fold(zero.literal(0), |bits, (damage, place)| {
            bits | (damage.is_found)(Hidden(zero)).select(zero.literal(1 << place), 0)
        })
    })
}

/// `module`, which was lowered for `target`, and the function.
pub(crate) fn added(module: &Validated, target: &dyn Target) -> Validated {
    let own = imf_lower::lower(&function(NAME, Linkage::Export), target);
    validated(module.functions.iter().cloned().chain([own]))
}

/// A macro for each bit.
pub(crate) fn macros() -> String {
    let define = |(Damage { name, meaning, .. }, place): (&Damage, u32)| {
        format!("#define IMF_DAMAGE_{name} {}u // {meaning}\n", 1 << place)
    };
    DAMAGES.iter().zip(0..).map(define).collect()
}

//! The estimate of the tangent, from a table of slopes.

use imf_ir::build::Handle;
use imf_ir::{Format, Grade, Op, Seed};

use super::Estimate;
use super::steps::{Reduced, STEPS};
use super::tables::read;
use crate::fitted::nearest::{SLOPES, TAN, TAN_DOUBT};
use crate::kernels::Pair;
use crate::kernels::cr::estimate::quotient;
use crate::kernels::rough::{from_upper_word, upper_word};

impl Reduced {
    /// (p + q·t)/(q - p·t), with t = tan(r + δ). The step is δ beyond the angle of the point (q, p),
    /// of which one is 1 and the other has 20 bits. The angle must be at least 2^-800.
    pub fn tan(self) -> Estimate {
        let row = |it: &[f64]| [it[0], it[1], it[2]];
        let [p, q, turn] = read("slopes", (&SLOPES, 3), self.steps & (STEPS - 1), row);
        let rest = self.rest.plus_low(turn);
        let r = rest.round();
        let cube = r * r * r;
        let t = Pair::new(rest.high, cube.mul_add((r * r).polynomial(&TAN), rest.low));

        let divisor = (-p).mul_add(t.round(), q);
        let seed = divisor.unary(Op::Seed(Seed::Reciprocal, Grade::HighWord));
        // With a quotient y of 21 bits, both p - y·q and q + y·p are exact.
        let y = from_upper_word(upper_word(q.mul_add(t.round(), p) * seed), Format::F64);
        let slope = y.mul_add(p, q);
        let residual = t.low.mul_add(slope, t.high.mul_add(slope, (-y).mul_add(q, p)));
        let correction = quotient(residual, divisor);

        let of_angle = self.with_slack(turn.abs().mul_add(2.0, cube.abs())) * y.mul_add(y, 1.0);
        Estimate::new(Pair::new(y, correction), correction.abs().mul_add(3.0, of_angle), TAN_DOUBT)
    }
}

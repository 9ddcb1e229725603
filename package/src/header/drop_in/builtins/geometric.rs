//! The geometric built-ins. Every product and sum is rounded, and sums run from the first lane on.

use imf_abi::Kind::{self, F32, F64};

use super::formula::{constant, in_format, working_type};
use super::{Builtin, Function, Type};

/// The functions of points of one format, with one to four coordinates.
#[derive(Clone, Copy)]
struct Points {
    format: Kind,
    width: u32,
}

pub(super) fn all() -> Vec<Builtin> {
    let from = |least, format, function: fn(Points) -> Function| {
        Vec::from_iter((least..=4).map(|width| function(Points { format, width })))
    };
    let accurate =
        |name, least, function| Builtin::new(name, |format| from(least, format, function));
    let fast = |name, function| Builtin::approximate(name, from(1, F32, function));
    vec![
        accurate("dot", 1, Points::dot),
        accurate("cross", 3, Points::cross),
        accurate("length", 1, |points| points.length(1)),
        accurate("distance", 1, |points| points.length(2)),
        accurate("normalize", 1, Points::normalize),
        fast("fast_length", |points| points.fast_length(1)),
        fast("fast_distance", |points| points.fast_length(2)),
        fast("fast_normalize", Points::fast_normalize),
    ]
}

impl Points {
    fn dot(self) -> Function {
        let sum = self.sum(|i| format!("@mul({}, {})", self.lane('a', i), self.lane('b', i)));
        self.giving_scalar(2, format!("return {sum};"))
    }

    /// A fourth lane is 0.
    fn cross(self) -> Function {
        let lane = |i| {
            let (j, k) = ((i + 1) % 3, (i + 2) % 3);
            format!("r[{i}] = @sub(@mul(a[{j}], b[{k}]), @mul(a[{k}], b[{j}])); ")
        };
        self.giving_point(2, "", &String::from_iter((0..3).map(lane)))
    }

    /// Of one point, or of the difference of two.
    fn length(self, arity: usize) -> Function {
        let (squares, rescaled) =
            (self.squares(arity), self.rescaled("return @div(@sqrt(s), k); "));
        self.giving_scalar(arity, format!("{squares}{rescaled}return @sqrt(s);"))
    }

    fn fast_length(self, arity: usize) -> Function {
        self.giving_scalar(arity, self.squares(arity) + "return @sqrt(s);")
    }

    /// Zeros stay as they are. Beside an infinity, which counts as ±1, finite lanes count as ±0.
    fn normalize(self) -> Function {
        let infinite = self.replaced(|v| format!("@copysign(@isinf({v}), {v})"));
        let corners = format!("if (s == 0) return a; if (@isinf(s)) {{ {infinite}}} ");
        let before = self.squares(1) + &self.rescaled(&corners) + "s = @sqrt(s); ";
        let lanes = self.each(|i| format!("{} = @div(v{i}, s); ", self.lane('r', i)));
        self.giving_point(1, &before, &lanes)
    }

    fn fast_normalize(self) -> Function {
        let before = self.squares(1) + "if (s == 0) return a; s = @rsqrt(s); ";
        let lanes = self.each(|i| format!("{} = @mul(v{i}, s); ", self.lane('r', i)));
        self.giving_point(1, &before, &lanes)
    }

    /// Declares `v0`, `v1`, …, the lanes of `a` or of `a - b`, and `s`, the sum of their squares.
    fn squares(self, arity: usize) -> String {
        let lanes = self.each(|i| match arity {
            1 => format!("v{i} = {}, ", self.lane('a', i)),
            _ => format!("v{i} = @sub({}, {}), ", self.lane('a', i), self.lane('b', i)),
        });
        format!("{} {lanes}s = {}; ", working_type(self.format), self.sum_of_squares())
    }

    /// Where `s` has overflowed, or is so small that a square may have lost bits which count, this
    /// multiplies the lanes by a power of two `k` and goes on with `then`.
    fn rescaled(self, then: &str) -> String {
        // `up` gives the least subnormal a normal square, and `down` the largest number a finite one.
        let (exponents, largest) = match self.format {
            F64 => ([-960, 600, -514], f64::MAX),
            _ => ([-100, 100, -66], f32::MAX.into()),
        };
        let [least, up, down] = exponents.map(|n| constant(2f64.powi(n), self.format));
        format!(
            "if (s < {least} || s > {}) {{ {} k = s < 1 ? {up} : {down}; {}{then}}} ",
            constant(largest, self.format),
            working_type(self.format),
            self.replaced(|v| format!("@mul({v}, k)"))
        )
    }

    /// Gives each of `v0`, `v1`, … a new value, and `s` with them.
    fn replaced(self, value: impl Fn(String) -> String) -> String {
        let lanes = self.each(|i| format!("v{i} = {}; ", value(format!("v{i}"))));
        format!("{lanes}s = {}; ", self.sum_of_squares())
    }

    fn sum_of_squares(self) -> String {
        self.sum(|i| format!("@mul(v{i}, v{i})"))
    }

    fn sum(self, term: impl Fn(u32) -> String) -> String {
        (1..self.width).fold(term(0), |sum, i| format!("@add({sum}, {})", term(i)))
    }

    fn each(self, text: impl Fn(u32) -> String) -> String {
        (0..self.width).map(text).collect()
    }

    fn lane(self, point: char, i: u32) -> String {
        if self.width == 1 { point.into() } else { format!("{point}[{i}]") }
    }

    fn point(self) -> Type {
        Type::scalar(self.format).with_width(self.width)
    }

    fn giving_scalar(self, arity: usize, statements: String) -> Function {
        let function = Function::uniform(self.point(), arity, in_format(&statements, self.format));
        Function { returns: Type::scalar(self.format), ..function }
    }

    /// `lanes` assigns those of `r`.
    fn giving_point(self, arity: usize, before: &str, lanes: &str) -> Function {
        let statements = format!("{before}{} r = 0; {lanes}return r;", self.point());
        Function::uniform(self.point(), arity, in_format(&statements, self.format))
    }
}

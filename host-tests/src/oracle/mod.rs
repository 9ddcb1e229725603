//! What every function must return, from MPFR and wide integers.
//!
//! Nothing here comes from the library: a function is known by its name alone, and each family
//! reads formats and rounding modes from that name.

mod arithmetic;
mod basic;
mod bessel;
mod bitcast;
mod classify;
mod complex;
mod contour;
mod convert;
mod cr;
mod dialect;
mod dpx;
mod exp;
mod expected;
mod fast;
mod format;
mod int;
mod integer;
mod names;
mod nvvm;
mod pairs;
mod parts;
mod real;
mod roots;
mod simd;
mod special;
#[cfg(test)]
mod tests;
mod trig;
mod version;

use expected::Expected;

const FAMILIES: &[fn(&str) -> Option<Oracle>] = &[
    nvvm::oracle,
    arithmetic::oracle,
    basic::oracle,
    bessel::oracle,
    bitcast::oracle,
    classify::oracle,
    complex::oracle,
    convert::oracle,
    cr::oracle,
    dialect::oracle,
    dpx::oracle,
    exp::oracle,
    fast::oracle,
    integer::oracle,
    pairs::oracle,
    parts::oracle,
    roots::oracle,
    simd::oracle,
    special::oracle,
    trig::oracle,
    version::oracle,
];

/// The oracle of the function `name`, given without `__imf_`.
pub fn oracle(name: &str) -> Option<Oracle> {
    FAMILIES.iter().find_map(|family| family(name))
}

/// From the arguments to what each result must be, or to why they are not a call.
type Rule = dyn Fn(&[u64]) -> Result<Vec<Expected>, String> + Send + Sync;

/// The judge of one function's results.
pub struct Oracle {
    rule: Box<Rule>,
}

/// What the results of one call must be.
pub struct Answer(Vec<Expected>);

impl Answer {
    /// The largest error, however large, and whether the function's class admits every result. A
    /// wrong NaN, infinity or zero is infinitely far.
    pub fn measure(&self, results: &[u64]) -> (f64, bool) {
        self.0.iter().zip(results).fold((0.0, true), |(worst, admitted), (expected, &result)| {
            match expected.error_of(result) {
                Some(error) => (error.max(worst), admitted),
                None => (expected.error_outside_class(result).max(worst), false),
            }
        })
    }
}

impl Oracle {
    /// Judges one call. Values are zero-extended bit patterns in case-file order: output pointers
    /// follow the return value, and an array follows its count.
    ///
    /// `Ok` holds 0 for an exact function, the share of its bound that a `fast` one uses, and
    /// otherwise the error in ULP from the real value. `Err` says what was expected.
    pub fn judge(&self, arguments: &[u64], results: &[u64]) -> Result<f64, String> {
        let expected = (self.rule)(arguments)?;
        check_count("result", expected.len(), results)?;
        expected.iter().zip(results).try_fold(0.0, |worst, (expected, &result)| {
            let error = expected.error_of(result);
            let error = error.ok_or_else(|| format!("expected {expected}, got {result:#x}"))?;
            Ok(error.max(worst))
        })
    }

    /// What one call must give, to measure the results of several libraries by.
    pub fn answer(&self, arguments: &[u64]) -> Result<Answer, String> {
        (self.rule)(arguments).map(Answer)
    }

    /// A function of `arity` arguments with one result.
    fn new(arity: usize, rule: impl Fn(&[u64]) -> Expected + Send + Sync + 'static) -> Self {
        Self::with_results(arity, move |arguments| vec![rule(arguments)])
    }

    /// A function of `arity` arguments with several results.
    fn with_results(
        arity: usize,
        rule: impl Fn(&[u64]) -> Vec<Expected> + Send + Sync + 'static,
    ) -> Self {
        Self::variadic(move |arguments| {
            check_count("argument", arity, arguments)?;
            Ok(rule(arguments))
        })
    }

    /// A function whose rule counts the arguments itself.
    fn variadic(
        rule: impl Fn(&[u64]) -> Result<Vec<Expected>, String> + Send + Sync + 'static,
    ) -> Self {
        Self { rule: Box::new(rule) }
    }
}

fn check_count(what: &str, count: usize, values: &[u64]) -> Result<(), String> {
    if values.len() == count {
        Ok(())
    } else {
        Err(format!("expected {count} {what}(s), got {}", values.len()))
    }
}

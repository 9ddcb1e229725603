//! The right value of a call: from imf's exact, correctly rounded or wider function.

use imf_abi::{Kind, Variant};
use imf_cases::Value;
use imf_catalogue::{Accuracy, Definition, HostFunction};
use imf_conformance::{Batch, Error};

use crate::difference::{Float, power_of_two};

/// How many f64 steps a wider result may be from the real value.
const WIDER_ERROR: f64 = 4.0;

/// What can be known of one function's right values.
pub(super) struct Truth {
    definition: &'static Definition,
    /// A correctly rounded function for the same job, if the function is not one itself.
    rounded: Option<(&'static Definition, HostFunction)>,
    /// The same function in f64, which also gives errors in fractions of an ULP.
    wider: Option<(&'static Definition, HostFunction)>,
}

/// The right values of some calls.
pub(super) struct RightValues {
    /// The right results, or else the evaluator's.
    pub nearest: Batch,
    /// For each call, whether `nearest` is right.
    pub is_known: Vec<bool>,
    /// The bits of the results in f64.
    reals: Option<Batch>,
}

pub(super) fn is_right_itself(definition: &Definition) -> bool {
    let is_right =
        is_exact(definition) || matches!(definition.accuracy, Accuracy::CorrectlyRounded);
    is_right && !is_the_version(definition)
}

/// Whether it gives the numerics version, which is exact but not the same in every release.
pub(super) fn is_the_version(definition: &Definition) -> bool {
    definition.symbol.name == "numerics_version"
}

pub(super) fn is_exact(definition: &Definition) -> bool {
    matches!(definition.accuracy, Accuracy::Exact | Accuracy::MovesBits)
}

/// Another form of an inexact function that is narrower than f64.
fn form(definition: &Definition, variant: Variant, format: Kind) -> Option<&'static Definition> {
    let is_narrower = matches!(definition.symbol.format, Some(Kind::F16 | Kind::BF16 | Kind::F32));
    definition.form(variant, format).filter(|_| is_narrower && !is_exact(definition))
}

impl Truth {
    pub fn of(definition: &'static Definition) -> Self {
        let signature = &definition.symbol.signature;
        let wider = form(definition, Variant::Plain, Kind::F64);
        let format = definition.symbol.format.filter(|_| !is_exact(definition));
        let rounded = format.and_then(|format| definition.form(Variant::CorrectlyRounded, format));
        let rounded =
            rounded.filter(|it| it.symbol.signature == *signature && !is_right_itself(definition));
        let ready = |it: &'static Definition| (it, HostFunction::new(it));
        Self { definition, rounded: rounded.map(ready), wider: wider.map(ready) }
    }

    /// The wider function, if right values are its results rounded to f32.
    fn narrowed(&self) -> Option<&'static Definition> {
        let is_needed = !is_right_itself(self.definition) && self.rounded.is_none();
        let is_f32 = self.definition.symbol.signature.results()[0] == Kind::F32;
        self.wider.as_ref().filter(|_| is_needed && is_f32).map(|wider| wider.0)
    }

    /// Where right values come from, in words.
    pub fn source(&self) -> Option<String> {
        let itself = Some(self.definition).filter(|it| is_right_itself(it));
        let right = itself.or(self.rounded.as_ref().map(|rounded| rounded.0));
        let right = right.map(|it| format!("{}, {}", it.symbol.primary_name(), it.accuracy));
        right.or(self.narrowed().map(|it| format!("{}, rounded", it.symbol.primary_name())))
    }

    /// `baseline` is what the evaluator gives for `inputs`.
    pub fn on(&self, inputs: &Batch, baseline: &Batch) -> Result<RightValues, Error> {
        let width = baseline.columns.len();
        let wide = |(_, function): &(_, HostFunction)| self.widen(inputs).through(function, width);
        let reals = self.wider.as_ref().map(wide).transpose()?;
        let mut is_known = vec![self.source().is_some(); inputs.rows];
        let nearest = match (&self.rounded, &reals) {
            (Some((_, function)), _) => inputs.through(function, width)?,
            (_, Some(reals)) if self.narrowed().is_some() => narrow(reals, &mut is_known),
            _ => baseline.clone(),
        };
        let nearest = crate::record::with_one_nan(self.definition, nearest);
        Ok(RightValues { nearest, is_known, reals })
    }

    fn widen(&self, inputs: &Batch) -> Batch {
        let signature = &self.definition.symbol.signature;
        let kinds = signature.arguments().into_iter().chain(signature.array().into_iter().cycle());
        let column = |(values, kind): (&Vec<u64>, Kind)| {
            let wide =
                |bits| kind.lane().map_or(bits, |lane| Float { lane, bits }.widened().to_bits());
            values.iter().copied().map(wide).collect()
        };
        Batch { rows: inputs.rows, columns: inputs.columns.iter().zip(kinds).map(column).collect() }
    }
}

/// Rounds to f32. A result too near a tie to tell how the real value rounds is not known.
fn narrow(reals: &Batch, is_known: &mut [bool]) -> Batch {
    let mut columns = reals.columns.clone();
    for column in &mut columns {
        for (bits, is_known) in column.iter_mut().zip(&mut *is_known) {
            let (real, doubt) = (f64::from_bits(*bits), WIDER_ERROR * f64::EPSILON);
            let [low, high] = [1.0 - doubt, 1.0 + doubt].map(|scale| (real * scale) as f32);
            *is_known &= low == high || real.is_nan();
            *bits = (real as f32).to_bits().into();
        }
    }
    Batch { rows: reals.rows, columns }
}

impl RightValues {
    /// Whether even a right result has an error, of a fraction of an ULP.
    pub fn has_fractions(&self) -> bool {
        self.reals.is_some()
    }

    /// The signed error in ULP of one result of a call. It is infinite for a wrong integer, and
    /// where only one of the result and the right value is a finite number.
    pub fn error(&self, row: usize, column: usize, found: Value) -> f64 {
        let nearest = Value { bits: self.nearest.columns[column][row], ..found };
        let real = self.reals.as_ref().map(|reals| f64::from_bits(reals.columns[column][row]));
        if found.kind.lane().is_none() || found == nearest && real.is_none() {
            return if found == nearest { 0.0 } else { f64::INFINITY };
        }
        let error = |(found, nearest): (Float, Float)| match real {
            _ if !found.is_finite() || !nearest.is_finite() => {
                if found == nearest {
                    0.0
                } else {
                    f64::INFINITY
                }
            }
            Some(real) => {
                let exponent = (real.abs().to_bits() >> 52) as i32 - 1023;
                let ulp = (exponent - found.lane.fraction_bits as i32).max(found.lowest_exponent());
                (found.widened() - real) / power_of_two(ulp)
            }
            None => (found.rank() - nearest.rank()) as f64,
        };
        Float::all_in(found).zip(Float::all_in(nearest)).map(error).fold(0.0, farther)
    }
}

/// The one that is farther from zero.
pub(super) fn farther(a: f64, b: f64) -> f64 {
    if b.abs() > a.abs() { b } else { a }
}

#[cfg(test)]
mod tests {

    use super::*;

    fn truth(name: &str) -> Truth {
        Truth::of(imf_catalogue::find(name).unwrap().0)
    }

    #[test]
    fn each_function_has_the_best_source_or_none() {
        let source = |name| truth(name).source();
        assert_eq!(source("fadd_rd").unwrap(), "__imf_fadd_rd, exact");
        assert_eq!(source("expf16").unwrap(), "__imf_expf16, correctly rounded");
        assert_eq!(source("powf").unwrap(), "__imf_cr_powf, correctly rounded");
        assert_eq!(source("exp").unwrap(), "__imf_cr_exp, correctly rounded");
        assert_eq!(source("powrf").unwrap(), "__imf_powr, rounded");
        assert_eq!(source("fast_fdividef").unwrap(), "__imf_ddiv_rn, rounded");
        assert_eq!([source("tgamma"), source("numerics_version")], [None, None]);
    }

    #[test]
    fn a_wider_function_has_the_same_shape() {
        let shape = |it: &Definition| {
            let signature = &it.symbol.signature;
            let kinds = [signature.arguments(), signature.results()].concat().into_iter();
            Vec::from_iter(kinds.chain(signature.array()).map(|kind| kind.lane().is_some()))
        };
        for definition in imf_catalogue::definitions() {
            let Some(wider) = form(definition, Variant::Plain, Kind::F64) else { continue };
            assert_eq!(shape(definition), shape(wider), "{}", definition.symbol.name);
            assert_eq!(wider.symbol.signature.results()[0], Kind::F64);
        }
    }

    #[test]
    fn a_wider_result_on_a_tie_settles_nothing_and_others_give_fractions() {
        let column = |values: [f32; 2]| Vec::from(values.map(|x| u64::from(x.to_bits())));
        // 4097² lies halfway between two floats, and 1/3 a third of a step below one.
        let inputs = Batch { rows: 2, columns: vec![column([4097.0, 3.0]), column([2.0, -1.0])] };
        let baseline = Batch { rows: 2, columns: vec![vec![0, 0]] };
        let right = truth("powrf").on(&inputs, &baseline).unwrap();
        assert_eq!(
            (&right.is_known[..], right.nearest.columns[0][1]),
            (&[false, true][..], 0x3eaa_aaab)
        );
        let error = right.error(1, 0, Value { kind: Kind::F32, bits: 0x3eaa_aaaa });
        approx::assert_abs_diff_eq!(error, -2.0 / 3.0, epsilon = 1e-6);
    }
}

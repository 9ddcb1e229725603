//! Coefficients, one generated file for each script in `catalogue/coefficients`.

#![expect(clippy::excessive_precision, reason = "every number is printed to 18 digits")]
#![expect(clippy::approx_constant, reason = "scripts compute their own constants")]

pub(crate) mod bessel;
pub(crate) mod complex;
pub(crate) mod cr;
pub(crate) mod cr_bessel;
pub(crate) mod cr_erf;
pub(crate) mod cr_gamma;
pub(crate) mod erf;
pub(crate) mod erfinv;
pub(crate) mod exp;
pub(crate) mod gamma;
pub(crate) mod log;
pub(crate) mod modified;
pub(crate) mod narrow;
pub(crate) mod nearest;
pub(crate) mod nearest_erf;
pub(crate) mod reduce;
pub(crate) mod rough;
pub(crate) mod tanh;
pub(crate) mod trig;

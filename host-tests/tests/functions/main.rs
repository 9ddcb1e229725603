//! What the functions give: against the oracle, the digests and known hard cases.

mod accuracy;
mod catalogue;
mod corners;
mod correctly_rounded;
mod largest_errors;
mod low_precision;
mod nearest;
mod nvvm;
mod special_bessel;
mod special_complex;
mod special_erf_gamma;
mod special_exp;
mod special_orders;
mod special_pieces;
mod special_trig;

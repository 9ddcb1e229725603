//! `numerics_version`.

use super::{Expected, Oracle};

/// Stated here too, so that a new version is a deliberate change.
const NUMERICS_VERSION: u64 = 3;

pub fn oracle(name: &str) -> Option<Oracle> {
    (name == "numerics_version").then(|| Oracle::new(0, |_| Expected::Bits(NUMERICS_VERSION)))
}

//! Math on two 16-bit floats in a word: `expf16x2` is `expf16` in each half.

use super::{Expected, Oracle};

pub fn oracle(name: &str) -> Option<Oracle> {
    let single = super::oracle(name.strip_suffix("x2").filter(|name| name.ends_with("f16"))?)?;
    Some(Oracle::new(1, move |word| {
        let lane = |bits| single.answer(&[bits]).expect("one argument").0.remove(0);
        Expected::Pair(16, Box::new([lane(word[0] & 0xffff), lane(word[0] >> 16)]))
    }))
}

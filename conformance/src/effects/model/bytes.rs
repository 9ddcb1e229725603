//! Loads, copies and fills.

use std::ops::Range;

/// The bytes of the type that ends the name of a load.
pub fn load_size(name: &str) -> usize {
    let ty = name.rsplit('_').next().expect("a word");
    let letters = ty.trim_end_matches(['2', '4']);
    let element = match letters {
        "c" | "sc" | "uc" => 1,
        "s" | "us" | "h" => 2,
        "i" | "ui" | "f" => 4,
        _ => 8,
    };
    element * ty[letters.len()..].parse().unwrap_or(1)
}

/// Sets some bytes of an area: a copy takes them from byte 16 on, and a fill takes `value`.
pub fn set(name: &str, area: &mut [u8], bytes: Range<usize>, value: u8) {
    for (i, place) in bytes.enumerate() {
        area[place] = if name.ends_with("memcpy") { area[16 + i] } else { value };
    }
}

//! The `nvvm_` builtins, from the text of the PTX ISA.
//!
//! Where the text is silent, an H100 decides: `ftz` looks at a result rounded with an unlimited
//! exponent, it leaves the result of `f2h` alone, and `relu` and `sat` turn -0 into +0.

mod approx;
mod float;
mod integer;
mod lane;
mod narrow;

use rug::float::Round;

use super::Oracle;
use super::names::look_up;

pub(super) fn oracle(name: &str) -> Option<Oracle> {
    let name = name.strip_prefix("nvvm_")?;
    let words = Words(name.split('_').map(String::from).collect());
    let of_floats = if words.has("approx") { approx::oracle } else { float::oracle };
    integer::oracle(name).or_else(|| narrow::oracle(&words)).or_else(|| of_floats(words))
}

/// A name, split at its underscores.
struct Words(Vec<String>);

impl Words {
    fn stem(&self) -> &str {
        &self.0[0]
    }

    fn has(&self, word: &str) -> bool {
        self.0[1..].iter().any(|other| other == word)
    }

    /// What a conversion is from, and what it is to.
    fn formats(&self) -> Option<(&str, &str)> {
        match &self.0[..] {
            [from, word, to, ..] if word == "to" => Some((from, to)),
            _ => self.stem().split_once('2'),
        }
    }

    fn mode(&self) -> Round {
        let modes = [("rm", Round::Down), ("rp", Round::Up), ("rz", Round::Zero)];
        self.0.iter().find_map(|word| look_up(&modes, word)).unwrap_or(Round::Nearest)
    }
}

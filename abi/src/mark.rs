//! The name that imf leaves in whatever it is compiled into.
//!
//! A vendor's inlined function leaves no trace, so only this name shows that a module was built with
//! imf. It names a symbol, since NVIDIA's tools strip comments.

use std::fmt::{self, Display, Formatter};

use memchr::memmem;

/// The PTX register that takes each hardware estimate which imf corrects afterwards, each result
/// that a function flushes by definition, and the first word of each matrix product.
pub const SEED_REGISTER: &str = "imf_seed";

/// A CUDA function beside the mark. It returns `a + b`, so its PTX shows whether the module was
/// compiled to fuse or flush.
pub const PROBE: &str = "imf_probe";

const PREFIX: &str = "imf_mark_v";

/// Which of a module's calls are imf's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Only `__imf_*`. A call of `logf` beside them is the vendor's.
    Named,
    /// The standard names too, but fast intrinsics are left to the hardware.
    Fast,
    /// The standard names, and the fast intrinsics.
    Full,
}

/// What a module says of itself, as in `imf_mark_v2_full`. One that has several reaches as far as the
/// greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    /// The numerics version.
    pub numerics: u32,
    /// Which calls are imf's.
    pub reach: Reach,
}

impl Reach {
    const ALL: [Self; 3] = [Self::Named, Self::Fast, Self::Full];

    const fn word(self) -> &'static str {
        match self {
            Self::Named => "named",
            Self::Fast => "fast",
            Self::Full => "full",
        }
    }
}

impl Mark {
    /// Every mark in `bytes`, which may be text or an uncompressed binary. A compiler may have
    /// added to both ends of the name.
    pub fn all_in(bytes: &[u8]) -> impl Iterator<Item = Self> {
        memmem::find_iter(bytes, PREFIX).filter_map(|at| Self::read(&bytes[at + PREFIX.len()..]))
    }

    fn read(rest: &[u8]) -> Option<Self> {
        let (digits, rest) =
            rest.split_at(rest.iter().take_while(|it| it.is_ascii_digit()).count());
        let word = rest.strip_prefix(b"_")?;
        let reach = Reach::ALL.into_iter().find(|it| word.starts_with(it.word().as_bytes()))?;
        Some(Self { numerics: str::from_utf8(digits).ok()?.parse().ok()?, reach })
    }
}

/// The name.
impl Display for Mark {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{PREFIX}{}_{}", self.numerics, self.reach.word())
    }
}

#[test]
fn marks_are_found_among_other_bytes() {
    let text = b"\xff_ZL17imf_mark_v12_fastE imf_mark_v_full imf_mark_v3_ful imf_mark_v3_named\0imf_mark_v3";
    let found = Vec::from_iter(Mark::all_in(text).map(|mark| mark.to_string()));
    assert_eq!(found, ["imf_mark_v12_fast", "imf_mark_v3_named"]);
}

//! One atomic update.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Number {
    Signed,
    Unsigned,
    Float,
}

type Rule = fn(&Update, u64, u64, u64) -> u64;

/// What an atomic or a reduction does to one value in memory. Values are bits, extended with zeros.
#[derive(Clone, Copy)]
pub struct Update {
    rule: Rule,
    number: Number,
    pub bytes: usize,
    /// Whether only one block may use an address. A launch without clusters has one a block.
    pub within_block: bool,
    /// Whether an f32 sum flushes subnormals.
    pub flushes: bool,
}

const RULES: [(&str, Rule); 11] = [
    ("add", |this, old, x, _| this.sum(old, x)),
    ("sub", |_, old, x, _| old.wrapping_sub(x)),
    ("and", |_, old, x, _| old & x),
    ("or", |_, old, x, _| old | x),
    ("xor", |_, old, x, _| old ^ x),
    ("min", |this, old, x, _| if this.value(x) < this.value(old) { x } else { old }),
    ("max", |this, old, x, _| if this.value(x) > this.value(old) { x } else { old }),
    ("xchg", |_, _, x, _| x),
    ("cas", |_, old, x, y| if old == x { y } else { old }),
    ("inc", |_, old, x, _| if old >= x { 0 } else { old + 1 }),
    ("dec", |_, old, x, _| if old == 0 || old > x { x } else { old - 1 }),
];

impl Update {
    pub fn named(name: &str) -> Self {
        let words = Vec::from_iter(name.trim_end_matches("_each").split('_'));
        let (number, bytes) = match words[words.len() - 1] {
            "us" => (Number::Unsigned, 2),
            "i" | "s32" => (Number::Signed, 4),
            "ui" | "u32" | "b32" => (Number::Unsigned, 4),
            "l" | "ll" | "s64" => (Number::Signed, 8),
            "ul" | "ull" | "u64" | "b64" => (Number::Unsigned, 8),
            "f" => (Number::Float, 4),
            "d" => (Number::Float, 8),
            _ => panic!("the model lacks the type of {name}"),
        };
        let rule = RULES.iter().find(|rule| words.contains(&rule.0));
        let rule = rule.unwrap_or_else(|| panic!("the model lacks {name}")).1;
        let within_block = words.contains(&"cta") || words.contains(&"cluster");
        Self { rule, number, bytes, within_block, flushes: true }
    }

    pub fn is_float(&self) -> bool {
        self.number == Number::Float
    }

    /// All bits of a value.
    pub fn mask(&self) -> u64 {
        u64::MAX >> (64 - 8 * self.bytes)
    }

    pub fn apply(&self, old: u64, x: u64, y: u64) -> u64 {
        (self.rule)(self, old, x, y) & self.mask()
    }

    /// The same bits, but one pattern for every NaN.
    pub fn canonical(&self, bits: u64) -> u64 {
        let is_nan = match self.bytes {
            4 => f32::from_bits(bits as u32).is_nan(),
            _ => f64::from_bits(bits).is_nan(),
        };
        if self.is_float() && is_nan { self.mask() } else { bits }
    }

    /// The bits of the float nearest to `value`.
    pub fn float(&self, value: f64) -> u64 {
        if self.bytes == 4 { (value as f32).to_bits().into() } else { value.to_bits() }
    }

    fn value(&self, bits: u64) -> i128 {
        let is_negative = self.number == Number::Signed && bits > self.mask() / 2;
        i128::from(bits) - if is_negative { i128::from(self.mask()) + 1 } else { 0 }
    }

    fn sum(&self, a: u64, b: u64) -> u64 {
        let flush = |x: f32| if self.flushes && x.is_subnormal() { 0f32.copysign(x) } else { x };
        let single = |bits: u64| flush(f32::from_bits(bits as u32));
        match (self.number, self.bytes) {
            (Number::Float, 4) => flush(single(a) + single(b)).to_bits().into(),
            (Number::Float, _) => (f64::from_bits(a) + f64::from_bits(b)).to_bits(),
            _ => a.wrapping_add(b),
        }
    }
}

//! LLVM's bitstream: nested blocks of records, which are lists of numbers.

/// The width of the number that starts each entry of a block, and of the file.
const IN_BLOCK: u32 = 3;
const AT_TOP: u32 = 2;

// The kinds of entry.
const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const RECORD: u64 = 3;
const FIRST_ABBREVIATED: u64 = 4;

pub(super) struct Stream {
    bytes: Vec<u8>,
    /// The bits that do not fill a byte yet, and how many they are.
    pending: (u64, u32),
    entry_width: u32,
}

impl Stream {
    pub fn new() -> Self {
        Self { bytes: b"BC\xc0\xde".into(), pending: (0, 0), entry_width: AT_TOP }
    }

    pub fn finish(self) -> Vec<u8> {
        self.bytes
    }

    /// A block, with what `fill` writes.
    pub fn block(&mut self, id: u64, fill: impl FnOnce(&mut Self)) {
        self.entry(ENTER_BLOCK);
        self.variable(id, 8);
        self.variable(IN_BLOCK.into(), 4);
        self.align();
        self.fixed(0, 32);
        let (start, outer) = (self.bytes.len(), std::mem::replace(&mut self.entry_width, IN_BLOCK));
        fill(self);
        self.entry(END_BLOCK);
        self.align();
        self.entry_width = outer;
        let words = u32::try_from((self.bytes.len() - start) / 4).expect("it is below 16 GB");
        self.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
    }

    pub fn record(&mut self, code: u64, fields: &[u64]) {
        self.entry(RECORD);
        for &number in [code, fields.len() as u64].iter().chain(fields) {
            self.variable(number, 6);
        }
    }

    /// A record of plain bytes, which only an abbreviation can hold. A block has one at most.
    pub fn blob(&mut self, code: u64, bytes: &[u8]) {
        const BLOB: u64 = 5;
        self.entry(DEFINE_ABBREVIATION);
        // Two operands, each after a bit that tells a literal from an encoding.
        self.variable(2, 5);
        self.fixed(1, 1);
        self.variable(code, 8);
        self.fixed(0, 1);
        self.fixed(BLOB, 3);

        self.entry(FIRST_ABBREVIATED);
        self.variable(bytes.len() as u64, 6);
        self.align();
        self.bytes.extend(bytes);
        self.align();
    }

    fn entry(&mut self, kind: u64) {
        self.fixed(kind, self.entry_width);
    }

    fn fixed(&mut self, value: u64, width: u32) {
        let (bits, count) = &mut self.pending;
        (*bits, *count) = (*bits | value << *count, *count + width);
        while *count >= 8 {
            self.bytes.push(*bits as u8);
            (*bits, *count) = (*bits >> 8, *count - 8);
        }
    }

    /// Chunks from the low end, each with a top bit that says whether more follow.
    fn variable(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed((value % more) | more, width);
            value /= more;
        }
        self.fixed(value, width);
    }

    /// Pads to a multiple of 32 bits.
    fn align(&mut self) {
        self.fixed(0, (8 - self.pending.1) % 8);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
    }
}

/// A text as fields.
pub(super) fn characters(text: &str) -> Vec<u64> {
    text.bytes().map(u64::from).collect()
}

/// A signed number as a field: its magnitude above its sign. The least one is a minus zero.
pub(super) fn sign_last(number: i64) -> u64 {
    number.unsigned_abs() << 1 | u64::from(number < 0)
}

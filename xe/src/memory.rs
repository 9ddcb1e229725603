//! Memory that threads share, and the addresses at which they see it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::Fault;

/// Bytes that several threads may read and write at once.
pub(crate) struct Block {
    words: Box<[AtomicU32]>,
    length: usize,
}

impl Block {
    pub fn new(bytes: &[u8]) -> Self {
        let word = |chunk: &[u8]| chunk.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        Self { words: bytes.chunks(4).map(|it| word(it).into()).collect(), length: bytes.len() }
    }

    /// What memory holds before it is written.
    pub fn junk(length: usize) -> Self {
        let block = Self::new(&vec![0; length]);
        block.spoil();
        block
    }

    pub fn spoil(&self) {
        self.words.iter().enumerate().for_each(|(i, word)| word.store(junk(i), Relaxed));
    }

    pub fn copy_to(&self, bytes: &mut [u8]) {
        for (chunk, word) in bytes.chunks_mut(4).zip(&self.words) {
            chunk.copy_from_slice(&word.load(Relaxed).to_le_bytes()[..chunk.len()]);
        }
    }

    /// The word that holds `size` bytes at `offset`, and their first bit in it.
    #[inline(always)]
    fn word(&self, offset: usize, size: usize) -> Result<(&AtomicU32, usize), Fault> {
        if offset + size > self.length || offset & (size - 1) != 0 {
            return Err(self.refusal(offset, size));
        }
        Ok((&self.words[offset / 4], offset % 4 * 8))
    }

    #[cold]
    fn refusal(&self, offset: usize, size: usize) -> Fault {
        match offset + size > self.length {
            true => format!("offset {offset} is outside a buffer of {} bytes", self.length),
            false => format!("offset {offset} is not aligned to {size} bytes"),
        }
    }

    /// `size` is 1, 2 or 4.
    #[inline(always)]
    pub fn load(&self, offset: usize, size: usize) -> Result<u32, Fault> {
        let (word, shift) = self.word(offset, size)?;
        Ok(word.load(Relaxed) >> shift & ones(size))
    }

    #[inline(always)]
    pub fn store(&self, offset: usize, size: usize, value: u32) -> Result<(), Fault> {
        let (word, shift) = self.word(offset, size)?;
        if size == 4 {
            word.store(value, Relaxed);
        } else {
            word.fetch_and(!(ones(size) << shift), Relaxed);
            word.fetch_or((value & ones(size)) << shift, Relaxed);
        }
        Ok(())
    }

    /// Adds to a word, and gives what it held.
    pub fn add(&self, offset: usize, term: u32) -> Result<u32, Fault> {
        Ok(self.word(offset, 4)?.0.fetch_add(term, Relaxed))
    }
}

fn ones(bytes: usize) -> u32 {
    u32::MAX >> (32 - 8 * bytes)
}

/// A word that is no plausible value or address.
pub(crate) fn junk(index: usize) -> u32 {
    (index as u32).wrapping_mul(0x9e37_79b9) | 0x5100_0101
}

/// A part of the address space with one block at its start. Area 0 holds none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Area(usize);

impl Area {
    const ADDRESS_BITS: u32 = 36;
    const HANDLE_BITS: u32 = 6;
    /// Each thread has a block of its own here.
    pub const PRIVATE: Self = Self(1);
    /// The program's sections come first, then the launch's buffers.
    const FIRST_SHARED: usize = 2;

    pub fn data(index: usize) -> Self {
        Self(Self::FIRST_SHARED + index)
    }

    pub fn address(self) -> u64 {
        (self.0 as u64) << Self::ADDRESS_BITS
    }

    pub fn handle(self) -> u64 {
        (self.0 as u64) << Self::HANDLE_BITS
    }

    /// The area and the offset in it.
    pub fn of_address(address: u64) -> (Self, usize) {
        let area = Self((address >> Self::ADDRESS_BITS) as usize);
        (area, (address - area.address()) as usize)
    }

    pub fn of_handle(handle: u32) -> Self {
        Self(handle as usize >> Self::HANDLE_BITS)
    }
}

/// All that one thread can address.
pub(crate) struct Memory<'a> {
    pub shared: &'a [&'a Block],
    /// The kernel's arguments and the local ids.
    pub payload: &'a Block,
    pub private: Block,
    pub scratch: [Block; 2],
}

impl Memory<'_> {
    #[inline(always)]
    pub fn block(&self, area: Area) -> Result<&Block, Fault> {
        match self.shared.get(area.0.wrapping_sub(Area::FIRST_SHARED)) {
            Some(block) => Ok(block),
            None if area == Area::PRIVATE => Ok(&self.private),
            None => Err("an address is outside every buffer".into()),
        }
    }
}

//! One form of a module, perhaps compressed.

use std::borrow::Cow;
use std::io::Read;

use ruzstd::decoding::StreamingDecoder;

use crate::Parsed;

/// The most bytes that an image may expand to.
const SIZE_LIMIT: u64 = 1 << 30;

#[derive(Clone, PartialEq, Eq)]
pub enum Form {
    Ptx,
    Spirv,
    Cubin,
    Bitcode,
    /// What `nvcc -dlto` keeps for the link.
    LinkTime,
    /// Machine code for some other device.
    Foreign,
    /// A vendor's library of kernels, which the file loads by this name.
    Library(String),
    /// What cannot be taken apart, and why.
    Damaged(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    Plain,
    /// With the size of the result.
    Lz4(u64),
    Zstd,
}

pub struct Image<'a> {
    pub form: Form,
    /// NVIDIA's architecture.
    pub sm: Option<u32>,
    /// For the compiler that takes it further, if the file records them.
    pub options: Option<String>,
    pub(super) packing: Packing,
    pub(super) stored: Cow<'a, [u8]>,
}

impl<'a> Image<'a> {
    pub(super) fn new(form: Form, bytes: &'a [u8]) -> Self {
        Self { form, sm: None, options: None, packing: Packing::Plain, stored: bytes.into() }
    }

    pub(super) fn into_owned(self) -> Image<'static> {
        Image { stored: self.stored.into_owned().into(), ..self }
    }

    /// How many bytes must be decompressed.
    pub fn cost(&self) -> usize {
        if self.packing == Packing::Plain { 0 } else { self.stored.len() }
    }

    pub fn bytes(&self) -> Parsed<Cow<'_, [u8]>> {
        let expanded = match self.packing {
            Packing::Plain => return Ok(Cow::Borrowed(&self.stored)),
            Packing::Lz4(size) => lz4(&self.stored, size),
            Packing::Zstd => zstd(&self.stored),
        };
        expanded.map(Cow::Owned).map_err(|cause| format!("it does not decompress: {cause}"))
    }
}

type Expanded = Result<Vec<u8>, Box<dyn std::error::Error>>;

fn lz4(stored: &[u8], size: u64) -> Expanded {
    // No byte of LZ4 stands for more than 255.
    if size > SIZE_LIMIT.min(255 * stored.len() as u64) {
        return Err("it claims to be too large".into());
    }
    Ok(lz4_flex::block::decompress(stored, size as usize)?)
}

fn zstd(stored: &[u8]) -> Expanded {
    let mut bytes = Vec::new();
    let size = StreamingDecoder::new(stored)?.take(SIZE_LIMIT).read_to_end(&mut bytes)?;
    if size as u64 == SIZE_LIMIT { Err("it is larger than 1 GiB".into()) } else { Ok(bytes) }
}

//! What is kept of a function, whatever its language.

use std::fmt::{self, Display, Formatter};

use crate::Hazard;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Language {
    Ptx,
    Spirv,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    Kernel,
    Exported,
    #[default]
    Internal,
}

#[derive(Default)]
pub struct Function {
    pub symbol: String,
    pub role: Role,
    pub sites: Vec<Site>,
    pub calls: Vec<Call>,
    /// For a kernel: whether it forbids the driver to fuse, in its callees too.
    pub forbids_fusing: bool,
}

/// One place with a hazard.
pub struct Site {
    pub hazard: Hazard,
    /// The instruction, function or option.
    pub what: String,
    pub source: Option<Source>,
    /// Whether it is harmless under a kernel that forbids fusing.
    pub is_up_to_kernel: bool,
}

impl Site {
    pub fn new(hazard: Hazard, what: impl Into<String>, source: Option<Source>) -> Self {
        Self { hazard, what: what.into(), source, is_up_to_kernel: false }
    }
}

pub struct Call {
    pub callee: Callee,
    pub source: Option<Source>,
}

pub enum Callee {
    /// By its place among the module's functions.
    Local(usize),
    /// Of another module.
    Imported(String),
    /// Through a pointer, and so any function of the module.
    Any,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub file: String,
    pub line: u32,
}

/// Parts of the paths of headers that come with a compiler, or with imf.
const TOOLKIT: &str = "include/c++/ include/cccl/ include/cooperative_groups include/crt/ \
    include/cub/ include/cuda include/device_ include/imf include/sm_ include/surface_ \
    include/sycl/ include/texture_ include/thrust/ lib/clang/ imf_drop_in_";

/// The most inlined calls that are followed outwards.
pub const INLINING_LIMIT: usize = 64;

impl Source {
    /// Of a line and the calls that inlined it, from the inside, the first that the user wrote.
    pub fn among<'a>(frames: impl Iterator<Item = (&'a str, u32)> + Clone) -> Option<Self> {
        let mut frames = frames.filter(|&(_, line)| line > 0);
        let is_own = |file: &str| !TOOLKIT.split_whitespace().any(|part| file.contains(part));
        let (file, line) = frames.clone().find(|frame| is_own(frame.0)).or(frames.next())?;
        Some(Self { file: file.into(), line })
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

//! One function's names and facts.

use crate::{
    AddressSpace, Elsewhere, Kind, Lanes, Modifier, Rounding, Scope, Signature, Tile, Variant,
};

/// One function of the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The name, without `__imf_`.
    pub name: String,
    /// The family that it is listed and selected by.
    pub family: &'static str,
    /// The files that ship it, if not the main ones: `sync` for `imf-sync.h` and its kin.
    pub group: Option<&'static str>,
    /// The job that it does: `exp2` for `exp2f`, `cr_exp2f` and `nvvm_ex2_approx_f` alike.
    pub stem: &'static str,
    /// Which way an effect does it, if there are several: `up`, `add`.
    pub mode: &'static str,
    /// Which threads see it, if the job comes in several scopes.
    pub scope: Option<Scope>,
    /// Whether the thread's earlier accesses are seen before it.
    pub releases: bool,
    /// The float format that it works in. A conversion has two, which its signature tells.
    pub format: Option<Kind>,
    /// The rounding mode, if the job comes in several.
    pub rounding: Option<Rounding>,
    /// How it does the job.
    pub variant: Variant,
    /// What it does besides.
    pub modifiers: Vec<Modifier>,
    /// How it reads its words, if as vectors of integers.
    pub lanes: Option<Lanes>,
    /// The matrices that it works on, if any.
    pub tile: Option<Tile>,
    /// What it takes and gives.
    pub signature: Signature,
    /// The OpenCL address spaces that have an export of their own.
    pub spaces: &'static [AddressSpace],
    /// Whether it is also exported as `__devicelib_imf_<name>`.
    pub has_twin: bool,
    /// Its other names.
    pub aliases: Vec<Alias>,
    /// What other libraries call it.
    pub elsewhere: Elsewhere,
}

/// Another name for a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alias {
    /// The name, without `__imf_`.
    pub name: String,
    /// Whether it is also exported as `__devicelib_imf_<name>`.
    pub has_twin: bool,
}

impl Symbol {
    /// A plain function with one name and no further facts.
    pub(crate) fn new(name: String, stem: &'static str, signature: Signature) -> Self {
        Self {
            name,
            family: "",
            group: None,
            stem,
            mode: "",
            scope: None,
            releases: false,
            format: None,
            rounding: None,
            variant: Variant::Plain,
            modifiers: Vec::new(),
            lanes: None,
            tile: None,
            signature,
            spaces: &[],
            has_twin: false,
            aliases: Vec::new(),
            elsewhere: Elsewhere::default(),
        }
    }

    /// Whether it has the modifier.
    pub fn has(&self, modifier: Modifier) -> bool {
        self.modifiers.contains(&modifier)
    }

    /// Whether it is an f32 function of one argument, so that every input can be tried.
    pub fn is_unary_f32(&self) -> bool {
        self.format == Some(Kind::F32) && self.signature.arguments() == [Kind::F32]
    }

    /// Whether it works in f16 or bf16.
    pub fn is_narrow(&self) -> bool {
        matches!(self.format, Some(Kind::F16 | Kind::BF16))
    }
}

//! What the commands do with warp operations, atomics and reductions, which have a catalogue apart.

use imf_gpu::catalogue::{self, UnknownName};
use imf_package::{Form, Ptx};
use imf_sync::{Definition, Export, files};

use super::Selection;
use crate::status::Stop;

/// The functions of both catalogues that some patterns stand for.
pub struct Chosen {
    pub math: Vec<&'static catalogue::Definition>,
    pub sync: Vec<&'static Definition>,
}

impl Selection {
    pub(super) fn of_both_catalogues(&self) -> Result<Chosen, UnknownName> {
        let is_for_math = |&pattern: &&String| {
            imf_sync::select(&[pattern]).is_empty() || catalogue::select(&[pattern]).is_ok()
        };
        let for_math = Vec::from_iter(self.patterns.iter().filter(is_for_math));
        let math = match for_math.is_empty() && !self.patterns.is_empty() {
            true => Vec::new(),
            false => catalogue::select(&for_math).map_err(with_sync_names)?,
        };
        Ok(Chosen { math, sync: imf_sync::select(&self.patterns) })
    }
}

/// The same error, with the nearest names of both catalogues.
pub fn with_sync_names(error: UnknownName) -> UnknownName {
    let definitions = imf_sync::definitions().iter();
    error.also_among(definitions.flat_map(|one| [one.name.as_str(), one.family]))
}

/// A row of `imf list` for each export. In place of an accuracy it says `effect`.
pub fn rows(one: &Definition) -> impl Iterator<Item = [String; 7]> {
    let needs = Vec::from_iter(one.needs().iter().map(|need| format!("needs {}", need.wording())));
    one.exports().into_iter().map(move |export| {
        [
            export.name,
            one.primary_name(),
            one.family.into(),
            one.signature.to_string(),
            "effect".into(),
            needs.join("; "),
            one.summary.into(),
        ]
    })
}

/// What `imf show` prints. The C is OpenCL C, since the host has none of these functions.
pub fn show(one: &Definition, export: &Export, form: Form, arch: Ptx) -> Result<String, Stop> {
    let lacks =
        |choices| Err(format!("{} has no such form; use --as {choices}", export.name).into());
    match form {
        Form::Ir => Ok(one.exported(export).to_string()),
        Form::Ptx => Ok(files::show_ptx(one, arch)),
        _ if one.is_native_only() => lacks("ir or ptx, or show its _each form"),
        Form::Spirv => Ok(files::show_spirv(one, export)),
        Form::C => Ok(files::show_c(one, export)),
        Form::Llvm => lacks("ir, ptx, spirv or c"),
    }
}

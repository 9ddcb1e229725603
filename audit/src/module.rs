//! One image, read as far as it can be.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use imf_abi::{Mark, PREFIX, Reach};
use imf_catalogue::NUMERICS_VERSION;
use serde::Serialize;

use crate::cubin::Cubin;
use crate::find::{Form, Image, Unit};
use crate::function::{Callee, Function, Language, Role};
use crate::{Hazard, Parsed, bitcode, names, ptx, spirv};

/// What is known of a module as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "state", content = "numerics_version", rename_all = "snake_case")]
pub enum State {
    /// It has this version's mark.
    #[serde(rename = "built_with_imf")]
    Built,
    /// It has no mark.
    #[serde(rename = "not_built_with_imf")]
    NotBuilt,
    /// It has the mark of this other numerics version.
    OtherVersion(u32),
    /// Its instructions cannot be read.
    Unread,
}

impl State {
    pub(crate) fn of(marks: &[Mark]) -> Self {
        match marks.iter().find(|mark| mark.numerics != NUMERICS_VERSION) {
            Some(other) => Self::OtherVersion(other.numerics),
            None if marks.is_empty() => Self::NotBuilt,
            None => Self::Built,
        }
    }
}

impl Display for State {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Built => write!(f, "built with imf"),
            Self::NotBuilt => write!(f, "not built with imf"),
            Self::OtherVersion(other) => {
                write!(f, "built with numerics version {other}, not {NUMERICS_VERSION}")
            }
            Self::Unread => write!(f, "unread"),
        }
    }
}

pub struct Module {
    pub file: String,
    /// As in "PTX for sm_90".
    pub form: String,
    pub language: Language,
    pub state: State,
    /// The remedy for the state, or what else the user must know.
    pub advice: Option<String>,
    pub functions: Vec<Function>,
}

const REBUILD: &str = "Rebuild it, from clean, under `imf run`.";
const ONLY_NAMED: &str = "Only `__imf_*` calls are imf's here. CUDA's own functions are inlined, and \
    one on constants leaves no trace; under `imf run` there are none.";
const UNMARKED: &str = "It calls imf by name but has no mark, so its numerics version is that of \
    the library that it is linked with.";

/// The modules of one file, less machine code that was made from PTX beside it.
pub fn all(file: &str, units: &[Unit], options: &str) -> Vec<Parsed<Module>> {
    let read = |unit: &Unit, image: &Image| {
        let file = unit.member.as_ref().map_or(file.into(), |name| format!("{file}({name})"));
        Module::read(file, image, options)
    };
    let modules = units.iter().enumerate().flat_map(|(index, unit)| {
        unit.images.iter().map(move |image| (index, image, read(unit, image)))
    });
    let modules = Vec::from_iter(modules);

    // A device link makes a new unit from the relocatable ones.
    let place = |index: usize| (!units[index].is_relocatable).then_some(index);
    let mut in_ptx = Vec::new();
    for (index, image, module) in modules.iter().filter(|it| it.1.form == Form::Ptx) {
        let kernels = module.iter().flat_map(Module::kernels);
        in_ptx.extend(kernels.map(|kernel| (place(*index), kernel.symbol.as_str(), image.sm)));
    }
    in_ptx.sort_unstable();
    let has_ptx = |place: Option<usize>, symbol: &str, sm: Option<u32>| {
        let oldest = in_ptx.get(in_ptx.partition_point(|it| (it.0, it.1) < (place, symbol)));
        oldest.is_some_and(|it| (it.0, it.1) == (place, symbol) && it.2 <= sm)
    };
    let is_covered = |(index, image, module): &(usize, &Image, Parsed<Module>)| {
        let is_read = |kernel: &Function| {
            [place(*index), None].iter().any(|&it| has_ptx(it, &kernel.symbol, image.sm))
        };
        image.form == Form::Cubin && module.as_ref().is_ok_and(|it| it.kernels().all(is_read))
    };
    let covered: HashSet<usize> = (0..modules.len()).filter(|&i| is_covered(&modules[i])).collect();
    let kept = modules.into_iter().enumerate().filter(|(i, _)| !covered.contains(i));
    kept.map(|(_, (_, _, module))| module).collect()
}

impl Module {
    pub fn unread(file: String, form: String, advice: String) -> Self {
        let (language, state) = (Language::Spirv, State::Unread);
        Self { file, form, language, state, advice: Some(advice), functions: Vec::new() }
    }

    pub fn kernels(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(|function| function.role == Role::Kernel)
    }

    fn read(file: String, image: &Image, options: &str) -> Parsed<Self> {
        let form = title(image);
        let in_context = |cause| format!("{form}: {cause}");
        // NVIDIA scrambles this form.
        let bytes = if image.form == Form::LinkTime { Ok([][..].into()) } else { image.bytes() };
        let bytes = bytes.map_err(in_context)?;
        let marks = Vec::from_iter(Mark::all_in(&bytes));
        let is_named = marks.iter().all(|mark| mark.reach == Reach::Named);
        let (language, functions) = match &image.form {
            Form::Ptx => (Language::Ptx, ptx::functions(&bytes, image.options.as_deref(), &marks)),
            Form::Spirv => {
                let options = image.options.as_deref().unwrap_or(options);
                (Language::Spirv, spirv::functions(&bytes, options))
            }
            _ => {
                let (advice, functions) = of_illegible(image, &bytes).map_err(in_context)?;
                return Ok(Self { functions, ..Self::unread(file, form, advice) });
            }
        };
        let (state, functions) = (State::of(&marks), functions.map_err(in_context)?);
        let (state, advice) = match (state, language) {
            (State::Built, Language::Ptx) if is_named => (state, Some(ONLY_NAMED)),
            (State::Built, _) => (state, None),
            (State::NotBuilt, Language::Spirv) if uses_imf(&functions) => {
                (State::Built, Some(UNMARKED))
            }
            // The files of warp operations and atomics have no numerics.
            (State::NotBuilt, Language::Ptx) if is_imfs_alone(&functions) => (State::Built, None),
            _ => (state, Some(REBUILD)),
        };
        Ok(Self { file, form, language, state, advice: advice.map(String::from), functions })
    }
}

/// OpenCL C has no way to leave a mark, but SPIR-V shows each call, imf's and the vendor's.
fn uses_imf(functions: &[Function]) -> bool {
    let is_imfs = |symbol: &str| names::of_imf(symbol).is_some();
    let is_intels = |it: &Function| it.sites.iter().any(|site| site.hazard == Hazard::VendorMath);
    let mut defined =
        functions.iter().filter(|it| it.symbol.starts_with(PREFIX) && is_imfs(&it.symbol));
    let mut calls = functions.iter().flat_map(|function| &function.calls);
    defined.any(|function| !is_intels(function))
        || calls.any(|call| matches!(&call.callee, Callee::Imported(symbol) if is_imfs(symbol)))
}

fn is_imfs_alone(functions: &[Function]) -> bool {
    functions.iter().all(|it| it.role != Role::Kernel && names::of_imf(&it.symbol).is_some())
}

fn title(image: &Image) -> String {
    let form = match &image.form {
        Form::Ptx => "PTX",
        Form::Spirv => "SPIR-V",
        Form::Cubin => "cubin",
        Form::Bitcode => "LLVM bitcode",
        Form::LinkTime => "link-time code",
        Form::Foreign => "machine code",
        Form::Library(name) => name,
        Form::Damaged(_) => "image",
    };
    image.sm.map_or(form.into(), |sm| format!("{form} for sm_{sm}"))
}

/// The remedy for an image whose instructions cannot be read, and what its symbols show.
fn of_illegible(image: &Image, bytes: &[u8]) -> Parsed<(String, Vec<Function>)> {
    let sm = image.sm.map_or("NN".into(), |sm| sm.to_string());
    let only = |advice: &str| (advice.into(), Vec::new());
    Ok(match &image.form {
        Form::Cubin => {
            let kernel = |symbol| Function { symbol, role: Role::Kernel, ..Function::default() };
            let option = format!("-gencode arch=compute_{sm},code=compute_{sm}");
            let advice = format!("Keep its PTX too, with {option} and without -dlto.");
            (advice, Cubin::read(bytes)?.kernels.into_iter().map(kernel).collect())
        }
        Form::Bitcode => {
            let advice = "Only its built-ins' names were read. Audit the linked program.";
            (advice.into(), bitcode::functions(bytes))
        }
        Form::LinkTime => only("Audit a build without -dlto."),
        Form::Library(_) => only("Its kernels are its own. Compute that part in yours."),
        Form::Damaged(cause) => return Err(cause.clone()),
        _ => only("Audit a build with PTX or SPIR-V, such as that of -fsycl-targets=spir64."),
    })
}

//! The quick question before a program starts: were its kernels built with this imf?

use std::fmt::{self, Display, Formatter};

use imf_abi::{Mark, Reach};

use crate::cubin::Cubin;
use crate::find::{self, Form, Search, Unit};
use crate::{State, names, ptx, spirv};

/// A module that must be rebuilt.
#[derive(Debug)]
pub struct Stale {
    /// The name of its first kernel, if that can be read.
    pub kernel: Option<String>,
    /// What its mark says. [`State::Built`] stands for one that reaches too few names.
    pub state: State,
    reach: Option<Reach>,
}

/// The modules of a program or library that lack the mark, have that of another numerics version,
/// or reach less far than `least`. A damaged file, or one of any other kind, has none.
pub fn stale(file: &[u8], least: Reach) -> Vec<Stale> {
    let units = find::units(file, Search::Quick).into_iter().flatten().flatten();
    units.filter_map(|unit| Stale::of(&unit, least)).collect()
}

impl Stale {
    fn of(unit: &Unit, least: Reach) -> Option<Self> {
        // Every form has the mark, so the one that is quickest to read will do.
        let legible = unit.images.iter().filter(|image| image.form != Form::LinkTime);
        let image = legible.min_by_key(|image| (image.cost(), image.form != Form::Cubin))?;
        let bytes = image.bytes().unwrap_or_default();
        let marks = || Vec::from_iter(Mark::all_in(&bytes));
        let (kernel, has_code, marks) = match image.form {
            Form::Cubin => {
                let Cubin { kernels, has_functions, marks } = Cubin::read(&bytes).ok()?;
                (kernels.into_iter().next(), has_functions && unit.is_relocatable, marks)
            }
            Form::Ptx => {
                let has_functions = ptx::has_users_functions(&bytes);
                (ptx::first_kernel(&bytes), has_functions && unit.is_relocatable, marks())
            }
            Form::Spirv => (spirv::first_kernel(&bytes), false, marks()),
            _ => (None, true, marks()),
        };
        let (state, reach) = (State::of(&marks), marks.iter().map(|mark| mark.reach).max());
        // imf's own PTX has no kernel, and no call of a standard name.
        let is_short = reach < Some(least) && kernel.is_some();
        let is_stale = (kernel.is_some() || has_code) && (state != State::Built || is_short);
        is_stale.then(|| Self { kernel: kernel.as_deref().map(names::demangled), state, reach })
    }
}

impl Display for Stale {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match &self.kernel {
            Some(kernel) => write!(f, "the module of `{kernel}` ")?,
            None => write!(f, "a module of device code ")?,
        }
        match (self.state, self.reach) {
            (State::Built, Some(Reach::Fast)) => write!(f, "was built with --fast"),
            (State::Built, _) => write!(f, "leaves the standard names to the vendor"),
            (state, _) => write!(f, "was {state}"),
        }
    }
}

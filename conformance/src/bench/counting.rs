//! Programs for a device that counts instructions.

use imf_abi::AddressSpace;
use imf_catalogue::Definition;
use imf_runtime::{Info, Unit};

use crate::kernels::counting;
use crate::subject::{Form, Joining, Language, Program};
use crate::{Error, Source};

/// One function's kernels in a [`Counting`].
pub struct Counted {
    /// The function.
    pub definition: &'static Definition,
    /// The kernel that calls it once in each thread.
    pub kernel: String,
    /// The kernel with the same loads and stores, and no call.
    pub empty: String,
    /// The bytes of an element of each buffer. The function's inputs come first.
    pub elements: Vec<usize>,
}

/// A program that calls one library.
pub struct Counting {
    /// The library, with its version.
    pub library: String,
    /// The program. Where the library is SPIR-V, it is all but the first unit.
    pub units: Vec<Unit>,
    /// The functions that the library has.
    pub functions: Vec<Counted>,
}

impl Counting {
    /// For a device that takes SPIR-V.
    pub fn new(
        info: &Info,
        source: Source,
        definitions: &[&'static Definition],
    ) -> Result<Self, Error> {
        let form = source.form_on(info)?.unwrap_or(Form::Shipped(Language::Spirv));
        let (mut kernels, mut callees, mut functions) = (Vec::new(), Vec::new(), Vec::new());
        for &definition in definitions.iter().filter(|it| form.offers(it)) {
            let callee = form.callee_for(definition, AddressSpace::Private);
            let elements =
                Vec::from_iter(counting::words(&callee).iter().map(|it| it.bits() as usize / 8));
            let results = definition.symbol.signature.results().len();
            let shape = String::from_iter(elements.iter().map(usize::to_string));
            let (kernel, empty) =
                (format!("count_{}", definition.symbol.name), format!("empty_{shape}_{results}"));
            kernels.push(counting::kernel(&kernel, &callee, true));
            if kernels.iter().all(|it| it.name != empty) {
                kernels.push(counting::kernel(&empty, &callee, false));
            }
            callees.push(callee);
            functions.push(Counted { definition, kernel, empty, elements });
        }
        let program =
            Program { form, kernels: &kernels, callees: &callees, tamper: None, library: None };
        Ok(Self {
            library: form.library_name(),
            units: program.units(Joining::Inlined)?,
            functions,
        })
    }
}

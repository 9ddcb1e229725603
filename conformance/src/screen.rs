//! Finds the inputs at which an f32 function errs most, among all of a sweep.
//!
//! The measure is an f64 function on the same device. It only nominates: an oracle has the last word.

use imf_abi::{AddressSpace, Kind, Variant};
use imf_catalogue::{Definition, find};
use imf_ir::Space;
use imf_ir::build::{Any, Float, Handle, Pointer};
use imf_runtime::Unit;

use crate::inputs::Domain;
use crate::kernels::screen::{self, Finding, THREADS};
use crate::kernels::{Callee, private_array};
use crate::subject::{Engine, Joining, Program};
use crate::{Batch, Error, Subject};

const KERNEL: &str = "screen";

/// The inputs of a launch.
const LAUNCH: u32 = 1 << 28;

/// How many inputs of each kind are nominated.
const NOMINATED: usize = 256;

/// What a sweep nominates.
pub struct Screened {
    /// The inputs with the largest errors, and some whose results are wrong in kind.
    pub inputs: Batch,
    /// How many results were a wrong NaN, infinity or zero, by the f64 function.
    pub wrong_in_kind: u64,
}

/// Screens an f32 math function against its f64 form. On CUDA that is the one whose source
/// `cuda_measure` gives, if any, which shares no code with imf; otherwise it is imf's.
pub fn screen(
    subject: &mut Subject,
    definition: &'static Definition,
    cuda_measure: impl Fn(&Definition) -> Option<String>,
) -> Result<Screened, Error> {
    let (name, form) = (&definition.symbol.name, subject.form());
    let refused = |why: &str| Error::Unusable(format!("cannot screen {name}: {why}"));
    let wide = match definition.stand_in {
        Some(stand_in) => find(stand_in.stem).ok().map(|found| found.0),
        None => definition.form(Variant::Plain, Kind::F64),
    };
    let wide = wide.filter(|_| definition.symbol.format == Some(Kind::F32));
    let wide = wide.ok_or_else(|| refused("it is no f32 function with an f64 form"))?;
    if let Some(lack) = subject.lacks(definition).or(subject.lacks_kind(Kind::F64)) {
        return Err(refused(lack));
    }
    let Engine::Driver(driver) = &mut subject.engine else {
        return Err(refused("the evaluator runs no kernel"));
    };
    let measure_ptx = match (driver.info.sm, cuda_measure(wide)) {
        (Some(sm), Some(source)) => Some(Unit::Ptx(imf_runtime::compile_cuda(&source, sm)?)),
        _ => None,
    };
    let measure = measure_ptx.as_ref().map(|_| form.callee_for(wide, AddressSpace::Private));
    let evaluate = |arguments: &[Any]| match &measure {
        Some(callee) => callee.call_on(arguments),
        None => inlined(wide, arguments),
    };
    let callee = form.callee_for(definition, AddressSpace::Private);
    let kernel = screen::kernel(KERNEL, &callee, |arguments| match definition.stand_in {
        Some(stand_in) => {
            let function = |x: Float| evaluate(&[x.any()])[0].float();
            vec![(stand_in.formula)(arguments[0].float(), &function).any()]
        }
        None => evaluate(arguments),
    });
    let kernels = &Vec::from_iter(measure.iter().map(Callee::import).chain([kernel]));
    let (callees, tamper, library) = (&[callee], driver.tamper, driver.library.as_ref());
    let mut units = Program { form, kernels, callees, tamper, library }.units(Joining::Linked)?;
    units.extend(measure_ptx);
    let program = driver.device.load(&units)?;

    let domain = Domain::of(definition);
    let (mut worst, mut wrong, mut wrong_in_kind) = (Vec::new(), Vec::new(), 0);
    let mut findings: Vec<Finding> = vec![[0; 4]; THREADS as usize];
    for first in (0..domain.sweep_size()).step_by(LAUNCH as usize) {
        let (numbers, output) =
            ([first as u32, LAUNCH / THREADS], bytemuck::cast_slice_mut(&mut findings));
        driver.launch((program, KERNEL), THREADS, &numbers, &[], output)?;
        worst.extend(findings.iter().map(|&[error, index, ..]| (error, index)));
        worst.select_nth_unstable_by(NOMINATED, |a, b| b.cmp(a));
        worst.truncate(NOMINATED);
        wrong_in_kind += findings.iter().map(|finding| u64::from(finding[2])).sum::<u64>();
        let last_wrong = findings.iter().filter(|finding| finding[2] > 0).map(|finding| finding[3]);
        wrong.extend(last_wrong.take(NOMINATED));
    }
    driver.unload(program);
    let indices = worst.into_iter().map(|(_, index)| index).chain(wrong);
    Ok(Screened { inputs: domain.sweep_at(indices), wrong_in_kind })
}

/// The results of imf's body, with the elements of an array after the arguments.
fn inlined(definition: &Definition, inputs: &[Any]) -> Vec<Any> {
    let (arguments, elements) = inputs.split_at(definition.symbol.signature.arguments().len());
    let array = private_array(elements).map(Pointer::any);
    definition.by_value(Space::Private).inline(&[arguments, array.as_slice()].concat())
}

//! Speed, beside the vendor's library in the same kernel.

mod compute;
mod counting;
mod host;
mod side;
mod stream;
mod trial;

use imf_catalogue::Definition;
use imf_ptx_backend::Ptx;
use imf_runtime::Unit;

use crate::subject::{Engine, Form, Joining, Language, Program};
use crate::{Error, Progress, Source, Subject};
pub use counting::{Counted, Counting};
use side::{Kernel, Side};
use stream::Stream;
use trial::Trial;

/// Functions that are compiled together.
const BATCH: usize = 64;

/// Each side is timed this often, in turn with the other, and its best time counts.
const REPEATS: usize = 5;

/// What limits the kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    /// Many calls a thread, on values in registers.
    Compute,
    /// One load, one call and one store an element, on arrays far larger than any cache.
    Streaming,
}

/// How to time.
#[derive(Clone, Copy, Debug)]
pub struct BenchOptions {
    /// The kind of kernel.
    pub workload: Workload,
    /// The vendor's library.
    pub against: Source,
}

/// Both sides' calls a second on the same inputs, or why a side was not measured.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Speed {
    /// imf's, or those of the subject's library.
    pub ours: Result<f64, String>,
    /// The vendor's or, beside a library, those of imf's own form.
    pub vendor: Result<f64, String>,
}

impl Speed {
    /// Our speed over the vendor's, where both were measured.
    pub fn ratio(&self) -> Option<f64> {
        Some(self.ours.as_ref().ok()? / self.vendor.as_ref().ok()?)
    }
}

/// The speeds of one function.
pub struct Timing {
    /// The function.
    pub definition: &'static Definition,
    /// On its ordinary inputs.
    pub ordinary: Speed,
    /// On each of its mixes, unless streaming.
    pub mixes: Vec<Speed>,
    /// When streaming, the speed of a copy that moves as many bytes.
    pub copy: Option<f64>,
}

/// The timings of one device.
pub struct Timings {
    /// The name of the second side's library, if there is one.
    pub against: Option<String>,
    /// One for each function.
    pub functions: Vec<Timing>,
}

/// Each side's kernel, or why it has none.
type Kernels = [Result<Kernel, String>; 2];
type Speeds = [Result<f64, String>; 2];

/// Times `definitions` on `subject`; on the host, on one core.
pub fn bench(
    subject: &mut Subject,
    definitions: &[&'static Definition],
    BenchOptions { workload, against }: BenchOptions,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Timings, Error> {
    let ours = subject.form();
    let (theirs, mut stream) = match (&mut subject.engine, workload) {
        (Engine::Host(_), Workload::Streaming) => {
            return Err(Error::Unusable("the host has no streaming kernel".into()));
        }
        (Engine::Host(_), Workload::Compute) => return host::bench(definitions, progress),
        (Engine::Driver(driver), _) => {
            let theirs = match ours {
                Form::Library(language) => Form::Shipped(language),
                _ => against.form_on(&driver.info)?.unwrap_or(ours),
            };
            let stream = (workload == Workload::Streaming).then(|| Stream::new(driver, ours));
            (theirs, stream.transpose()?)
        }
    };
    let total = definitions.len();
    let mut functions = Vec::new();
    for batch in definitions.chunks(BATCH) {
        progress(Progress { done: functions.len(), total, doing: "compiling" });
        let trials = Vec::from_iter(batch.iter().map(|&definition| match workload {
            Workload::Compute => Trial::all(definition),
            Workload::Streaming => vec![Trial::ordinary(definition)],
        }));
        let mut load = |form| Side::load(subject, form, workload, &trials.concat());
        let sides = [load(ours)?, load(theirs)?];
        for (&definition, trials) in batch.iter().zip(trials) {
            progress(Progress { done: functions.len(), total, doing: &definition.symbol.name });
            let speed = |trial| {
                let kernels = || sides.each_ref().map(|side| side.kernel(trial));
                let speeds = match &mut stream {
                    None => compute::time(subject.driver(), kernels(), trial)?,
                    Some(stream) => stream.time(subject.driver(), kernels(), definition)?,
                };
                let [ours, vendor] = speeds.map(|speed| match speed {
                    Ok(f64::INFINITY) => Err("the device's clock measured no time".into()),
                    speed => speed,
                });
                Ok(Speed { ours, vendor })
            };
            let mut mixes = trials.into_iter().map(speed).collect::<Result<Vec<_>, Error>>()?;
            let copy = stream.as_ref().map(|stream| stream.copy_speed(definition));
            functions.push(Timing { definition, ordinary: mixes.remove(0), mixes, copy });
        }
        sides.into_iter().for_each(|side| side.unload(subject.driver()));
    }
    Ok(Timings { against: (theirs != ours).then(|| theirs.library_name()), functions })
}

/// The PTX that [`bench`] times, imf's and then CUDA's, for counting instructions without a GPU.
pub fn timing_ptx(definitions: &[&'static Definition], target: Ptx) -> Result<[String; 2], Error> {
    let text = |form: Form| {
        let offered = definitions.iter().filter(|definition| form.offers(definition));
        let trials = Vec::from_iter(offered.flat_map(|&definition| Trial::all(definition)));
        let (kernels, callees) = side::kernels(form, Workload::Compute, &trials);
        let program =
            Program { form, kernels: &kernels, callees: &callees, tamper: None, library: None };
        match program.units(Joining::Inlined)?.pop() {
            Some(Unit::Ptx(text)) => Ok::<_, Error>(text),
            _ => unreachable!("a PTX form gives PTX"),
        }
    };
    let language = Language::Ptx(target);
    Ok([text(Form::Shipped(language))?, text(Form::Vendors(language))?])
}

/// The best of each side's speeds, with the sides taking turns.
fn best_speeds(
    kernels: Kernels,
    mut speed: impl FnMut(usize, &Kernel) -> Result<f64, Error>,
) -> Result<Speeds, Error> {
    let mut speeds = kernels.clone().map(|kernel| kernel.map(|_| 0f64));
    for _ in 0..REPEATS {
        for (side, (kernel, best)) in kernels.iter().zip(&mut speeds).enumerate() {
            if let (Ok(kernel), Ok(best)) = (kernel, best) {
                *best = best.max(speed(side, kernel)?);
            }
        }
    }
    Ok(speeds)
}

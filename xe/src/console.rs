//! The device, and what it offers beyond [`imf_runtime::Device`].

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use imf_runtime::driver::{Driver, Extent, Value};
use imf_runtime::{Error, GROUP, Unit};
use rayon::prelude::*;

use crate::compiler::Compiler;
use crate::dispatch::Launch;
use crate::memory::Block;
use crate::program::Program;
use crate::{Question, Reading};

/// What some launches did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The instructions that all hardware threads executed, but for `nop` and `sync`.
    pub instructions: u64,
    /// The hardware threads. Each runs up to 32 work-items.
    pub threads: u64,
    /// The open questions that they met. If there is none, every [`Reading`] gives the same results.
    pub questions: BTreeSet<Question>,
}

impl Tally {
    pub(crate) fn join(mut self, other: Self) -> Self {
        self.instructions += other.instructions;
        self.threads += other.threads;
        self.questions.extend(other.questions);
        self
    }
}

#[derive(Default)]
struct State {
    reading: Reading,
    tally: Tally,
    compiled_ahead: Vec<(Vec<Unit>, Result<Program, Error>)>,
}

/// Steers and watches one device.
#[derive(Clone)]
pub struct Console {
    compiler: Compiler,
    state: Arc<Mutex<State>>,
}

impl Console {
    pub(crate) fn new(compiler: Compiler) -> Self {
        Self { compiler, state: Arc::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics while it holds the state")
    }

    /// Sets the reading of later launches. Loaded programs stay.
    pub fn set_reading(&self, reading: Reading) {
        self.state().reading = reading;
    }

    /// What the launches since the last call did.
    pub fn take_tally(&self) -> Tally {
        std::mem::take(&mut self.state().tally)
    }

    /// Compiles and decodes programs on all cores. A later `load` of the same units takes the
    /// program, or its error, at once.
    pub fn compile_ahead(&self, programs: &[Vec<Unit>]) {
        programs.par_iter().with_max_len(1).for_each(|units| {
            let program = Program::build(&self.compiler, units).inspect(Program::decode);
            self.state().compiled_ahead.push((units.clone(), program));
            imf_runtime::pulse::beat();
        });
    }
}

/// The side of a console that [`imf_runtime::Device`] reaches.
pub(crate) struct Interpreter(pub Console);

impl Driver for Interpreter {
    type Program = Program;
    type Buffer = Block;

    fn load(&self, units: &[Unit]) -> Result<Program, Error> {
        let mut state = self.0.state();
        if let Some(index) = state.compiled_ahead.iter().position(|ahead| ahead.0 == units) {
            return state.compiled_ahead.swap_remove(index).1;
        }
        drop(state);
        Program::build(&self.0.compiler, units)
    }

    fn upload(&self, bytes: &[u8]) -> Result<Block, Error> {
        Ok(Block::new(bytes))
    }

    fn download(&self, buffer: &Block, bytes: &mut [u8]) -> Result<(), Error> {
        buffer.copy_to(bytes);
        Ok(())
    }

    fn launch(
        &self,
        program: &Program,
        kernel: &str,
        extent: Extent,
        values: &[Value<'_, Block>],
    ) -> Result<Duration, Error> {
        let (gpu, reading) = (self.0.compiler.gpu, self.0.state().reading);
        let failed =
            |status| Error::Driver { action: format!("run `{kernel}` on xe:{gpu}"), status };
        let (layout, code) = program.kernel(kernel).map_err(failed)?;
        let (shape, start) = (extent.shape(GROUP as usize), Instant::now());
        let launch = Launch { gpu, layout, code, data: program.data(), shape, values };
        let tally = launch.run(reading).map_err(failed)?;
        let mut state = self.0.state();
        state.tally = tally.join(std::mem::take(&mut state.tally));
        Ok(start.elapsed())
    }
}

//! Intel's GPU compiler and an interpreter of its machine code, as a [`Device`].
//!
//! A program is compiled by `ocloc` with default options and disassembled by `iga64`. The device
//! takes the units that an OpenCL driver takes. An instruction that it does not know, an access
//! outside a buffer and an endless loop are errors. Registers and private memory start as junk, and
//! the hardware's estimates are moved within their error.
//!
//! # What only hardware can settle
//!
//! Each [`Question`] has two answers, and a [`Reading`] picks one for them all. After a launch,
//! [`Console::take_tally`] says whether any was met. If so, launch the same program again under
//! [`Reading::Contrary`]: a result that changes is undecided, and must not count as passed.
//!
//! ```no_run
//! use imf_xe::{Gpu, Reading};
//! # fn launch(_: &mut dyn imf_runtime::Device) -> Vec<u64> { unimplemented!() }
//! let (mut device, console) = imf_xe::open(Gpu::Bmg)?;
//! let results = launch(&mut *device);
//! if !console.take_tally().questions.is_empty() {
//!     console.set_reading(Reading::Contrary);
//!     let others = launch(&mut *device);
//!     console.set_reading(Reading::Intended);
//!     let undecided = results.iter().zip(&others).filter(|(a, b)| a != b).count();
//!     println!("{undecided} results are undecided");
//! }
//! # Ok::<(), imf_runtime::Error>(())
//! ```

mod binary;
mod compiler;
mod console;
mod dispatch;
mod gpu;
mod isa;
mod layout;
mod memory;
mod program;
mod question;
mod thread;

use imf_runtime::driver::Checked;
use imf_runtime::{Api, Device, Error, Info};

use compiler::Compiler;
use console::Interpreter;
pub use console::{Console, Tally};
pub use gpu::Gpu;
pub use question::{Question, Reading};

/// Why a kernel cannot be decoded or run on.
type Fault = String;

/// What the device reports about itself, or what is missing.
pub fn info(gpu: Gpu) -> Result<Info, Error> {
    Ok(Info {
        api: Api::Xe,
        index: gpu as usize,
        name: format!("{}, interpreted", gpu.model()),
        driver: format!("Intel ocloc {}", Compiler::find(gpu)?.version()?),
        gpu: true,
        compute_units: rayon::current_num_threads() as u32,
        f16: true,
        f64: gpu != Gpu::Dg2,
        spirv: true,
        generic_pointers: true,
        warps: false,
        sm: None,
    })
}

/// Opens the device, with the console that steers and watches it.
pub fn open(gpu: Gpu) -> Result<(Box<dyn Device>, Console), Error> {
    let console = Console::new(Compiler::find(gpu)?);
    Ok((Box::new(Checked::new(Interpreter(console.clone()))), console))
}

//! Runs a function's PTX on every f32 beside an independent f64 function, on an NVIDIA GPU.

use imf_abi::Symbol;
use imf_catalogue::Definition;
use imf_ptx_backend::Ptx;
use imf_runtime::{Api, Argument, BufferId, Device, Unit};

use crate::{CUDA_REFERENCE, Failure};

const KERNEL: &str = include_str!("screen.cu");

/// Room for the calls of one function. J₁ and I₁ are x/2, a false tie, at 2^24 tiny inputs.
const WORDS: usize = 5 << 23;

const THREADS: u32 = 1 << 20;

/// What the screen leaves of one function.
pub struct Screened {
    /// How many inputs have a reference too near a midpoint to tell.
    pub undecided: u64,
    /// How many have a reference that rounds to another result.
    pub disputed: u64,
    /// The input and the results of each of those, as far as there is room.
    pub calls: Vec<u32>,
}

/// The first NVIDIA GPU.
pub struct Screen {
    device: Box<dyn Device>,
    calls: BufferId,
    /// Its compute capability.
    pub sm: u32,
}

impl Screen {
    pub fn open() -> Result<Self, Failure> {
        let info = imf_runtime::devices(Api::Cuda)?.remove(0);
        let mut device = imf_runtime::open(&info)?;
        let calls = device.upload(&vec![0; 4 * WORDS])?;
        Ok(Self { device, calls, sm: info.sm.ok_or("the GPU states no compute capability")? })
    }

    /// Runs the [`program`] of a function whose calls take `width` words.
    pub fn run(&mut self, units: &[Unit], width: usize) -> Result<Screened, Failure> {
        let (device, capacity) = (&mut self.device, WORDS / width);
        let (program, mut bytes) = (device.load(units)?, [0; 24]);
        let counts = device.upload(&[0; 32])?;
        let buffers = [counts, self.calls].map(Argument::Buffer);
        let arguments = [&buffers[..], &[Argument::U32(capacity as u32)]].concat();
        device.launch(program, "screen", THREADS, &arguments)?;
        device.download(counts, &mut bytes)?;
        device.free(counts);
        device.unload(program);

        let [agreed, undecided, disputed] =
            [0, 1, 2].map(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
        assert_eq!(agreed + undecided + disputed, 1 << 32, "the screen missed inputs");
        let mut bytes = vec![0; 4 * width * capacity.min((undecided + disputed) as usize)];
        if !bytes.is_empty() {
            device.download(self.calls, &mut bytes)?;
        }
        let calls = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        Ok(Screened { undecided, disputed, calls })
    }
}

/// The screen of a function, and the function as `imf.ptx` has it.
pub fn program(definition: &Definition, sm: u32) -> Result<Vec<Unit>, Failure> {
    let ptx = Ptx { sm };
    let library = imf_ptx_backend::emit(&imf_package::ptx_library(&[definition], ptx), ptx)?;
    let screen = imf_runtime::compile_cuda(&source(definition.symbol), sm)?;
    Ok(vec![Unit::Ptx(screen), Unit::Ptx(library)])
}

fn source(Symbol { name, stem, signature, .. }: &Symbol) -> String {
    let envelope = match *stem {
        "j0" | "j1" | "y1" => "bessel",
        "y0" | "lgamma" => stem,
        _ => "none",
    };
    let (results, signature, call, reference) = if signature.returns.is_none() {
        let signature = format!("void __imf_{name}(float, float *, float *)");
        (2, signature, format!("__imf_{name}(x, y, y + 1)"), format!("{stem}(x, y, y + 1)"))
    } else {
        let signature = format!("float __imf_{name}(float)");
        (1, signature, format!("*y = __imf_{name}(x)"), format!("*y = {stem}(x)"))
    };
    format!(
        "{CUDA_REFERENCE}
        constexpr int RESULTS = {results};
        constexpr Envelope ENVELOPE = Envelope::{envelope};
        extern \"C\" __device__ {signature};
        __device__ void call(float x, float *y) {{ {call}; }}
        namespace cuda_side {{ __device__ void reference(double x, double *y) {{ {reference}; }} }}
        using cuda_side::reference;
        {KERNEL}"
    )
}

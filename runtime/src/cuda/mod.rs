//! CUDA devices.

mod discovery;
mod jit;
mod nvrtc;
mod toolkit;

use std::ffi::c_void;
use std::ptr;
use std::sync::Arc;
use std::time::Duration;

use cudarc::driver::sys::{CUdeviceptr, CUevent_flags, CUfunction, CUfunction_attribute, CUmodule};
use cudarc::driver::{CudaContext, DriverError, result};

pub(crate) use discovery::devices;
pub use nvrtc::{compile_cuda, cuda_version};

use crate::driver::{Driver, Extent, Value};
use crate::error::{During, Status, c_string};
use crate::{Error, Unit};

impl Status for DriverError {
    fn describe(&self) -> String {
        match self.error_name() {
            Ok(name) => name.to_string_lossy().into(),
            Err(_) => format!("CUDA error {}", self.0 as u32),
        }
    }
}

/// A module or an allocation, released in its context when dropped.
pub(crate) struct Owned<T: Copy> {
    raw: T,
    release: unsafe fn(T) -> Result<(), DriverError>,
    context: Arc<CudaContext>,
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        // Releasing fails only in a context that an earlier, reported failure has ruined.
        // SAFETY: `raw` is live, belongs to this context, and is not used again.
        let _ = self.context.bind_to_thread().and_then(|()| unsafe { (self.release)(self.raw) });
    }
}

/// A device's primary context. All work goes to its default stream, and so runs in order.
pub(crate) struct Cuda {
    context: Arc<CudaContext>,
}

impl Cuda {
    pub(crate) fn open(index: usize) -> Result<Self, Error> {
        discovery::start()?;
        Ok(Self { context: CudaContext::new(index).during(&format!("open cuda:{index}"))? })
    }

    /// Makes the context current: this thread may have used another device since the last call.
    fn bind(&self) -> Result<(), Error> {
        self.context.bind_to_thread().during("select the device")
    }

    fn own<T: Copy>(&self, raw: T, release: unsafe fn(T) -> Result<(), DriverError>) -> Owned<T> {
        Owned { raw, release, context: self.context.clone() }
    }

    fn run(
        &self,
        kernel: CUfunction,
        extent: Extent,
        parameters: &mut [*mut c_void],
    ) -> Result<Duration, DriverError> {
        let query = CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;
        // SAFETY: the kernel's module is loaded.
        let limit = unsafe { result::function::get_function_attribute(kernel, query) }?;
        let shape = extent.shape(limit as usize);
        let (grid, block) = (shape.grid.into(), shape.group.into());
        let stream = self.context.default_stream();
        let timed_event = || self.context.new_event(Some(CUevent_flags::CU_EVENT_DEFAULT));
        let (start, end) = (timed_event()?, timed_event()?);
        start.record(&stream)?;
        // SAFETY: device code is trusted, and its buffers outlive the wait below.
        unsafe { result::launch_kernel(kernel, grid, block, 0, stream.cu_stream(), parameters) }?;
        end.record(&stream)?;
        end.synchronize()?;
        let seconds = f64::from(start.elapsed_ms(&end)?) / 1000.0;
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or_default())
    }
}

impl Driver for Cuda {
    type Program = Owned<CUmodule>;
    type Buffer = Owned<CUdeviceptr>;

    fn load(&self, units: &[Unit]) -> Result<Self::Program, Error> {
        self.bind()?;
        Ok(self.own(jit::load(units)?, result::module::unload))
    }

    fn upload(&self, bytes: &[u8]) -> Result<Self::Buffer, Error> {
        self.bind()?;
        let action = format!("upload {} bytes", bytes.len());
        // SAFETY: the memory is written below before anything reads it.
        let address = unsafe { result::malloc_sync(bytes.len()) }.during(&action)?;
        let buffer = self.own(address, result::free_sync);
        // SAFETY: the allocation is as long as `bytes`, which are read before the call returns.
        unsafe { result::memcpy_htod_sync(buffer.raw, bytes) }.during(&action)?;
        Ok(buffer)
    }

    fn download(&self, buffer: &Self::Buffer, bytes: &mut [u8]) -> Result<(), Error> {
        self.bind()?;
        // SAFETY: the buffer is at least as long as `bytes`, and the copy blocks.
        unsafe { result::memcpy_dtoh_sync(bytes, buffer.raw) }.during("read a buffer")
    }

    fn launch(
        &self,
        program: &Self::Program,
        name: &str,
        extent: Extent,
        values: &[Value<'_, Self::Buffer>],
    ) -> Result<Duration, Error> {
        self.bind()?;
        let symbol = c_string(name, "the kernel's name")?;
        // SAFETY: the module is loaded.
        let kernel = unsafe { result::module::get_function(program.raw, symbol) }
            .during(&format!("find kernel `{name}`"))?;
        // The driver takes the address of each value, and only reads it.
        let address = |value: &Value<'_, Self::Buffer>| match value {
            Value::U32(number) => ptr::from_ref::<u32>(number).cast_mut().cast(),
            Value::Buffer(buffer) => ptr::from_ref(&buffer.raw).cast_mut().cast(),
        };
        let mut parameters: Vec<_> = values.iter().map(address).collect();
        self.run(kernel, extent, &mut parameters).during(&format!("run `{name}`"))
    }
}

//! OpenCL devices.

mod discovery;
mod loader;
mod program;

use std::time::Duration;

use ocl::core::{
    self as cl, ArgVal, CommandQueue, CommandQueueProperties, Context, Event, Kernel,
    KernelWorkGroupInfo, KernelWorkGroupInfoResult, Mem, MemFlags, ProfilingInfo, Program,
};

use crate::driver::{Driver, Extent, Value};
use crate::error::{During, Status};
use crate::{Error, Info, Unit};

const NO_WAITS: Option<&Event> = None;

impl Status for cl::Error {
    fn describe(&self) -> String {
        self.api_status().map_or_else(|| self.to_string(), |status| format!("{status:?}"))
    }
}

pub(crate) fn devices() -> Result<Vec<Info>, Error> {
    Ok(discovery::all()?.iter().map(|device| device.info.clone()).collect())
}

/// A context and an in-order queue on one device.
pub(crate) struct OpenCl {
    queue: CommandQueue,
    context: Context,
    device: &'static discovery::Found,
}

impl OpenCl {
    pub(crate) fn open(index: usize) -> Result<Self, Error> {
        let all = discovery::all()?;
        let device = all.get(index).ok_or_else(|| {
            Error::Missing(format!("no opencl:{index}: the last is opencl:{}", all.len() - 1))
        })?;
        let context =
            cl::create_context(None, &[device.id], None, None).during("open the device")?;
        let profiling = Some(CommandQueueProperties::PROFILING_ENABLE);
        let queue =
            cl::create_command_queue(&context, device.id, profiling).during("make a queue")?;
        Ok(Self { queue, context, device })
    }

    fn run(&self, kernel: &Kernel, extent: Extent) -> cl::Result<Duration> {
        let query = KernelWorkGroupInfo::WorkGroupSize;
        let shape = match cl::get_kernel_work_group_info(kernel, self.device.id, query)? {
            KernelWorkGroupInfoResult::WorkGroupSize(limit) => extent.shape(limit),
            other => return Err(format!("its work-group size is {other}").into()),
        };
        let local = shape.group.map(|threads| threads as usize);
        let global = [0, 1, 2].map(|axis| local[axis] * shape.grid[axis] as usize);
        let (dimensions, local) = (if global[1..] == [1, 1] { 1 } else { 3 }, Some(local));
        let mut event = Event::null();
        // SAFETY: device code is trusted, and its buffers outlive the wait below.
        unsafe {
            let event = Some(&mut event);
            cl::enqueue_kernel(
                &self.queue,
                kernel,
                dimensions,
                None,
                &global,
                local,
                NO_WAITS,
                event,
            )
        }?;
        cl::wait_for_event(&event)?;
        let time = |moment| cl::get_event_profiling_info(&event, moment)?.time();
        let (start, end) = (time(ProfilingInfo::Start)?, time(ProfilingInfo::End)?);
        Ok(Duration::from_nanos(end.saturating_sub(start)))
    }
}

impl Driver for OpenCl {
    type Program = Program;
    type Buffer = Mem;

    fn load(&self, units: &[Unit]) -> Result<Program, Error> {
        program::build(&self.context, self.device, units)
    }

    fn upload(&self, bytes: &[u8]) -> Result<Mem, Error> {
        let flags = MemFlags::READ_WRITE | MemFlags::COPY_HOST_PTR;
        // SAFETY: the bytes are copied before the call returns.
        unsafe { cl::create_buffer(&self.context, flags, bytes.len(), Some(bytes)) }
            .during(&format!("upload {} bytes", bytes.len()))
    }

    fn download(&self, buffer: &Mem, bytes: &mut [u8]) -> Result<(), Error> {
        let no_event = None::<&mut Event>;
        // SAFETY: the read blocks, so it ends while `bytes` is borrowed.
        unsafe { cl::enqueue_read_buffer(&self.queue, buffer, true, 0, bytes, NO_WAITS, no_event) }
            .during("read a buffer")
    }

    fn launch(
        &self,
        program: &Program,
        name: &str,
        extent: Extent,
        values: &[Value<'_, Mem>],
    ) -> Result<Duration, Error> {
        let kernel = cl::create_kernel(program, name).during(&format!("find kernel `{name}`"))?;
        for (value, index) in values.iter().zip(0..) {
            let value = match value {
                Value::U32(number) => ArgVal::scalar(number),
                Value::Buffer(buffer) => ArgVal::mem(buffer),
            };
            cl::set_kernel_arg(&kernel, index, value)
                .during(&format!("set argument {index} of `{name}`"))?;
        }
        self.run(&kernel, extent).during(&format!("run `{name}`"))
    }
}

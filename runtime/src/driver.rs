//! What all devices share: handles, and the checks made before a request reaches a driver.

use std::{collections::HashMap, time::Duration};

use crate::{Argument, BufferId, Device, Error, GROUP, ProgramId, Shape, Unit, pulse};

/// An [`Argument`] with its handle resolved.
pub enum Value<'a, Buffer> {
    /// A 32-bit integer.
    U32(u32),
    /// A global pointer to the start of a buffer.
    Buffer(&'a Buffer),
}

/// One API's side of [`Device`]. Programs and buffers release themselves when dropped.
pub trait Driver {
    /// A loaded program.
    type Program;
    /// A block of memory.
    type Buffer;

    /// `units` is not empty.
    fn load(&self, units: &[Unit]) -> Result<Self::Program, Error>;

    /// `bytes` is not empty.
    fn upload(&self, bytes: &[u8]) -> Result<Self::Buffer, Error>;

    /// `bytes` is not empty, and no longer than the buffer.
    fn download(&self, buffer: &Self::Buffer, bytes: &mut [u8]) -> Result<(), Error>;

    /// Runs a kernel, waits, and returns the time that it took.
    fn launch(
        &self,
        program: &Self::Program,
        kernel: &str,
        extent: Extent,
        values: &[Value<'_, Self::Buffer>],
    ) -> Result<Duration, Error>;
}

/// The threads of a launch.
#[derive(Clone, Copy)]
pub enum Extent {
    /// A positive multiple of [`GROUP`], in one dimension.
    Line(u32),
    /// Exactly this shape.
    Shaped(Shape),
}

impl Extent {
    /// The shape for a kernel that allows at most `limit` threads in a work-group.
    pub fn shape(self, limit: usize) -> Shape {
        let group = group_size(limit);
        match self {
            Self::Line(threads) => Shape { grid: [threads / group, 1, 1], group: [group, 1, 1] },
            Self::Shaped(shape) => shape,
        }
    }
}

fn group_size(limit: usize) -> u32 {
    1 << limit.clamp(1, GROUP as usize).ilog2()
}

/// Values by number. No number is used twice, so a stale handle is an error.
struct Table<T> {
    kind: &'static str,
    values: HashMap<usize, T>,
    next: usize,
}

impl<T> Table<T> {
    fn new(kind: &'static str) -> Self {
        Self { kind, values: HashMap::new(), next: 0 }
    }

    fn insert(&mut self, value: T) -> usize {
        self.values.insert(self.next, value);
        self.next += 1;
        self.next - 1
    }

    fn get(&self, index: usize) -> Result<&T, Error> {
        self.values.get(&index).ok_or_else(|| {
            Error::Usage(format!("{} {index} is released, or from another device", self.kind))
        })
    }
}

/// A [`Driver`] behind handles and checks.
pub struct Checked<D: Driver> {
    programs: Table<D::Program>,
    /// Each buffer with its length in bytes.
    buffers: Table<(D::Buffer, usize)>,
    /// Last, so that it outlives what it made.
    driver: D,
}

impl<D: Driver> Checked<D> {
    /// A device with no programs and no buffers.
    pub fn new(driver: D) -> Self {
        Self { programs: Table::new("program"), buffers: Table::new("buffer"), driver }
    }

    fn run(
        &self,
        program: ProgramId,
        kernel: &str,
        extent: Extent,
        arguments: &[Argument],
    ) -> Result<Duration, Error> {
        let resolve = |argument: &Argument| match *argument {
            Argument::U32(value) => Ok(Value::U32(value)),
            Argument::Buffer(buffer) => Ok(Value::Buffer(&self.buffers.get(buffer.index())?.0)),
        };
        let values = arguments.iter().map(resolve).collect::<Result<Vec<_>, Error>>()?;
        let program = self.programs.get(program.index())?;
        self.driver.launch(program, kernel, extent, &values).inspect(|_| pulse::beat())
    }
}

impl<D: Driver> Device for Checked<D> {
    fn load(&mut self, units: &[Unit]) -> Result<ProgramId, Error> {
        if units.is_empty() {
            return Err(Error::Usage("a program needs at least one unit".into()));
        }
        let program = self.driver.load(units)?;
        pulse::beat();
        Ok(ProgramId::new(self.programs.insert(program)))
    }

    fn unload(&mut self, program: ProgramId) {
        self.programs.values.remove(&program.index());
    }

    fn upload(&mut self, bytes: &[u8]) -> Result<BufferId, Error> {
        // Neither API has empty buffers.
        let buffer = self.driver.upload(if bytes.is_empty() { &[0] } else { bytes })?;
        Ok(BufferId::new(self.buffers.insert((buffer, bytes.len()))))
    }

    fn download(&mut self, buffer: BufferId, bytes: &mut [u8]) -> Result<(), Error> {
        let (buffer, length) = self.buffers.get(buffer.index())?;
        match bytes.len() {
            0 => Ok(()),
            wanted if wanted <= *length => self.driver.download(buffer, bytes),
            wanted => {
                Err(Error::Usage(format!("cannot read {wanted} bytes from a buffer of {length}")))
            }
        }
    }

    fn free(&mut self, buffer: BufferId) {
        self.buffers.values.remove(&buffer.index());
    }

    fn launch(
        &mut self,
        program: ProgramId,
        kernel: &str,
        threads: u32,
        arguments: &[Argument],
    ) -> Result<Duration, Error> {
        if threads == 0 || !threads.is_multiple_of(GROUP) {
            return Err(Error::Usage(format!(
                "cannot run `{kernel}` on {threads} threads: not a positive multiple of {GROUP}"
            )));
        }
        self.run(program, kernel, Extent::Line(threads), arguments)
    }

    fn launch_shaped(
        &mut self,
        program: ProgramId,
        kernel: &str,
        shape: Shape,
        arguments: &[Argument],
    ) -> Result<Duration, Error> {
        self.run(program, kernel, Extent::Shaped(shape), arguments)
    }
}

#[cfg(test)]
mod tests;

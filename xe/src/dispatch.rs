//! Starts the hardware threads of a launch as the GPU and its driver do.

use imf_runtime::Shape;
use imf_runtime::driver::Value;
use rayon::prelude::*;

use crate::isa::Code;
use crate::layout::{Field, Layout};
use crate::memory::{Area, Block, Memory};
use crate::thread::{Start, Thread};
use crate::{Fault, Gpu, Reading, Tally};

/// The most work-items in a group.
const LARGEST_GROUP: u64 = 1024;

pub(crate) struct Launch<'a> {
    pub gpu: Gpu,
    pub layout: &'a Layout,
    pub code: &'a Code,
    /// The program's sections.
    pub data: &'a [Block],
    pub shape: Shape,
    pub values: &'a [Value<'a, Block>],
}

/// The coordinates of the point with this number, where x runs fastest.
fn coordinates(number: usize, [x, y, _]: [u32; 3]) -> [u32; 3] {
    let (x, y) = (x as usize, y as usize);
    [number % x, number / x % y, number / x / y].map(|it| it as u32)
}

fn volume(extent: [u32; 3]) -> u64 {
    extent.into_iter().map(u64::from).fold(1, u64::saturating_mul)
}

impl Launch<'_> {
    pub fn run(&self, reading: Reading) -> Result<Tally, Fault> {
        let (Self { layout, code, shape, .. }, nothing) = (self, Block::new(&[]));
        let (groups, items) = (volume(shape.grid), volume(shape.group));
        if !(1..=LARGEST_GROUP).contains(&items) || !(1..=u32::MAX.into()).contains(&groups) {
            return Err(format!("{groups} groups of {items} work-items are not a valid launch"));
        }
        let (items, threads) = (items as usize, (items as usize).div_ceil(layout.simd));
        let buffers = self.values.iter().map(|value| match value {
            Value::Buffer(block) => *block,
            Value::U32(_) => &nothing,
        });
        let shared = Vec::from_iter(self.data.iter().chain(buffers));
        let mut inline = self.arguments()?;
        let mut payload = inline.split_off(layout.inline_bytes);
        (0..threads).for_each(|thread| payload.extend(self.local_ids(thread)));
        // A thread loads whole registers.
        payload.resize(payload.len() + self.gpu.register_bytes(), 0xa5);
        let payload = Block::new(&payload);
        let worker = || {
            let (private, scratch) =
                (Block::junk(layout.private_bytes), layout.scratch_bytes.map(Block::junk));
            Thread::new(code, Memory { shared: &shared, payload: &payload, private, scratch })
        };
        let run = |worker: &mut Thread, number: usize| {
            let (group, thread) = (coordinates(number / threads, shape.grid), number % threads);
            let lanes = layout.simd.min(items - thread * layout.simd);
            worker.run(&Start { group, thread, lanes, inline: &inline, reading })
        };
        let tallies = (0..groups as usize * threads).into_par_iter().map_init(worker, run);
        tallies.try_reduce(Tally::default, |a, b| Ok(a.join(b)))
    }

    /// The payload that all threads share.
    fn arguments(&self) -> Result<Vec<u8>, Fault> {
        let mut bytes = vec![0; self.layout.shared_bytes()];
        for field in &self.layout.fields {
            let value = self.value(field)?.to_le_bytes();
            let value = value.get(..field.size).ok_or(format!("{} is too large", field.kind))?;
            bytes[field.offset..][..field.size].copy_from_slice(value);
        }
        Ok(bytes)
    }

    fn value(&self, field: &Field) -> Result<u128, Fault> {
        let triple = |parts: [u32; 3]| parts.iter().rfold(0, |all, &it| all << 32 | u128::from(it));
        let pointer =
            |area: Area| if field.bindless { area.handle() } else { area.address() }.into();
        let (Shape { grid, group }, parameter) = (self.shape, field.parameter.unwrap_or(0));
        Ok(match (field.kind.as_str(), self.values.get(parameter)) {
            ("global_id_offset" | "buffer_offset", _) => 0,
            ("local_size" | "enqueued_local_size", _) => triple(group),
            ("group_count", _) => triple(grid),
            ("global_size", _) => triple([0, 1, 2].map(|i| grid[i].wrapping_mul(group[i]))),
            ("const_base", _) => pointer(Area::data(0)),
            ("global_base", _) => pointer(Area::data(1)),
            ("private_base_stateless", _) => pointer(Area::PRIVATE),
            ("arg_byvalue", Some(&Value::U32(value))) if field.size == 4 => value.into(),
            ("arg_bypointer" | "buffer_address", Some(Value::Buffer(_))) => {
                pointer(Area::data(self.data.len() + parameter))
            }
            ("arg_byvalue" | "arg_bypointer" | "buffer_address", _) => {
                return Err(format!("argument {parameter} is missing, or of the wrong kind"));
            }
            (kind, _) => return Err(format!("the implicit argument {kind} is not modelled")),
        })
    }

    /// A 16-bit id for each lane, with each dimension in registers of its own.
    fn local_ids(&self, thread: usize) -> impl Iterator<Item = u8> {
        let Layout { simd, id_bytes, .. } = *self.layout;
        let row = simd.max(self.gpu.register_bytes() / 2);
        let id = move |i: usize| coordinates(thread * simd + i % row, self.shape.group)[i / row];
        (0..id_bytes / 2).flat_map(move |i| (id(i) as u16).to_le_bytes())
    }
}

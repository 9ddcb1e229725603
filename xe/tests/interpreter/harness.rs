//! Runs OpenCL C on each GPU.

use imf_runtime::{Argument, Device, Error, ProgramId, Shape, Unit};
use imf_xe::{Console, Gpu};

/// A program whose kernels take `(global ulong *in, global ulong *out)`.
pub struct Rig {
    pub gpu: Gpu,
    pub device: Box<dyn Device>,
    pub console: Console,
    pub program: ProgramId,
}

pub const WITH_F64: [Gpu; 2] = [Gpu::Bmg, Gpu::Pvc];
/// What `out` holds where a kernel does not write.
pub const UNWRITTEN: u64 = 0xdead_dead_dead_dead;

pub fn open(gpu: Gpu) -> (Box<dyn Device>, Console) {
    imf_xe::open(gpu).unwrap_or_else(|error| panic!("{error}"))
}

pub fn rigs(gpus: &[Gpu], source: &str) -> Vec<Rig> {
    let rig = |&gpu: &Gpu| {
        let (mut device, console) = open(gpu);
        let program = device.load(&[Unit::OpenClC(source.into())]);
        Rig { gpu, device, console, program: program.unwrap_or_else(|it| panic!("{it}")) }
    };
    gpus.iter().map(rig).collect()
}

pub fn line(groups: u32, items: u32) -> Shape {
    Shape { grid: [groups, 1, 1], group: [items, 1, 1] }
}

impl Rig {
    pub fn try_run(
        &mut self,
        kernel: &str,
        shape: Shape,
        input: &[u64],
        outputs: usize,
    ) -> Result<Vec<u64>, Error> {
        let mut output = vec![UNWRITTEN; outputs];
        let buffers =
            [input, &output].map(|it| self.device.upload(bytemuck::cast_slice(it)).unwrap());
        self.device.launch_shaped(self.program, kernel, shape, &buffers.map(Argument::Buffer))?;
        self.device.download(buffers[1], bytemuck::cast_slice_mut(&mut output))?;
        Ok(output)
    }

    pub fn run(&mut self, kernel: &str, shape: Shape, input: &[u64], outputs: usize) -> Vec<u64> {
        self.try_run(kernel, shape, input, outputs).unwrap_or_else(|error| panic!("{error}"))
    }
}

pub fn random(count: usize) -> Vec<u64> {
    let next = |&x: &u64| Some(x.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e));
    std::iter::successors(Some(1), next).skip(1).take(count).map(|x| x ^ x >> 31).collect()
}

/// An expression of OpenCL C in `a`, `b` and `c`, and the same in Rust.
pub type Case<T> = (&'static str, fn(T, T, T) -> u64);

/// Checks the cases on every pair of `edges`, and on `others` in threes. `read` turns the `ulong`
/// called `x` into the operands' type, as `value` does in Rust.
pub fn check<T: Copy>(
    gpus: &[Gpu],
    (ty, read, value): (&str, &str, fn(u64) -> T),
    (edges, others): (&[u64], &[u64]),
    cases: &[Case<T>],
) {
    let n = edges.len();
    let pairs = (0..n * n).flat_map(|i| [i / n, i % n, (i / n + 3 * i) % n].map(|it| edges[it]));
    let input = Vec::from_iter(pairs.chain(others.iter().copied()));
    let (rows, count) = (input.len() / 3, cases.len());
    let stores = cases
        .iter()
        .enumerate()
        .map(|(k, (text, _))| format!("out[{count} * i + {k}] = {text};\n"));
    let source = format!(
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable
        #define BITS(x, T) (isnan(x) ? ~0ul : as_##T(x))
        typedef {ty} T;
        static T operand(ulong x) {{ return {read}; }}
        kernel void cases(global ulong *in, global ulong *out) {{
            uint i = get_global_id(0);
            if (i >= {rows}) return;
            T a = operand(in[3 * i]), b = operand(in[3 * i + 1]), c = operand(in[3 * i + 2]);
            {}
        }}",
        String::from_iter(stores)
    );
    for mut rig in rigs(gpus, &source) {
        let output = rig.run("cases", line(rows.div_ceil(48) as u32, 48), &input, rows * count);
        for (row, results) in input.chunks(3).zip(output.chunks(count)) {
            for (&(text, rust), &result) in cases.iter().zip(results) {
                let (gpu, wanted) = (rig.gpu, rust(value(row[0]), value(row[1]), value(row[2])));
                assert!(
                    result == wanted,
                    "{gpu}: {text} of {ty} {row:x?}: {result:x}, not {wanted:x}"
                );
            }
        }
    }
}

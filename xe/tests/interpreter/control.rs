//! Branches, calls, every kind of memory, and shapes of launch.

use imf_needs::needs;
use imf_runtime::{Argument, Shape, Unit};
use imf_xe::Gpu;

use crate::harness::{UNWRITTEN, line, open, random, rigs};

/// Checks that `f`, which `source` defines, is `rust`, on full and partial threads.
fn check(source: &str, rust: impl Fn(u32) -> u32) {
    let kernel = "kernel void apply(global ulong *in, global ulong *out) {
        out[get_global_id(0)] = f(in[get_global_id(0)]);
    }";
    let input = random(512);
    for mut rig in rigs(&Gpu::ALL, &format!("{source}\n{kernel}")) {
        for (groups, items) in [(2, 256), (1, 1), (3, 17)] {
            let mut wanted = Vec::from_iter(input.iter().map(|&x| u64::from(rust(x as u32))));
            wanted[(groups * items) as usize..].fill(UNWRITTEN);
            let output = rig.run("apply", line(groups, items), &input, input.len());
            assert!(output == wanted, "{}, {items} work-items", rig.gpu);
        }
    }
}

#[needs("xe")]
#[test]
fn lanes_diverge_in_nested_loops() {
    let source = "static uint f(uint x) {
        uint sum = 0;
        for (uint i = 0; i < x % 13; i++) {
            if ((x >> i & 3) == 0) continue;
            for (uint y = x >> i & 63; y > 1; y = y & 1 ? 3 * y + 1 : y / 2) {
                if (y == 19) return sum;
                if (y > 500) break;
                sum += y;
            }
        }
        return ~sum;
    }";
    check(source, |x| {
        let mut sum = 0;
        for i in (0..x % 13).filter(|i| x >> i & 3 != 0) {
            let mut y = x >> i & 63;
            while (2..=500).contains(&y) {
                if y == 19 {
                    return sum;
                }
                sum += y;
                y = if y & 1 == 1 { 3 * y + 1 } else { y / 2 };
            }
        }
        !sum
    });
}

#[needs("xe")]
#[test]
fn tables_are_read() {
    let source = "constant uchar bytes[5] = {3, 200, 7, 90, 1};
    constant short shorts[3] = {-5, 600, 9};
    constant ulong longs[2] = {5ul << 40, 9ul << 36};
    static uint f(uint x) { return bytes[x % 5] + shorts[x % 3] + (longs[x & 1] >> 33); }";
    check(source, |x| {
        let x = x as usize;
        ([3, 200, 7, 90, 1][x % 5] + [-5, 600, 9][x % 3] + [5 << 7, 9 << 3][x & 1]) as u32
    });
}

/// The compiler keeps a short array in registers, and a long one in memory.
#[needs("xe")]
#[test]
fn private_arrays_are_indexed() {
    for length in [4, 300] {
        let source = format!(
            "static uint f(uint x) {{
                uint p[{length}];
                for (uint i = 0; i < {length}; i++) p[i] = x * i;
                p[x % {length}] += 9;
                return p[(x >> 9) % {length}];
            }}"
        );
        check(&source, |x| {
            let i = (x >> 9) % length;
            x.wrapping_mul(i).wrapping_add(if i == x % length { 9 } else { 0 })
        });
    }
}

#[needs("xe")]
#[test]
fn registers_spill() {
    const N: usize = 160;
    let each = |line: &dyn Fn(usize) -> String| String::from_iter((0..N).map(line));
    let source = format!(
        "static uint f(uint x) {{ {} for (uint i = 0; i < x % 5; i++) {{ {} }} return 0 {}; }}",
        each(&|i| format!("uint v{i} = x * {i};")),
        each(&|i| format!("v{i} += v{} >> 3;", (i + 7) % N)),
        each(&|i| format!("^ v{i}")),
    );
    check(&source, |x| {
        let mut v: [u32; N] = std::array::from_fn(|i| x.wrapping_mul(i as u32));
        for i in (0..x % 5).flat_map(|_| 0..N) {
            v[i] = v[i].wrapping_add(v[(i + 7) % N] >> 3);
        }
        v.into_iter().fold(0, |all, it| all ^ it)
    });
}

#[needs("xe")]
#[test]
fn subroutines_return_to_their_callers() {
    let source = "__attribute__((noinline)) uint g(uint x, uint *p) {
        return x & 4 ? x * x : p[x & 1];
    }
    static uint f(uint x) {
        uint p[2] = {x + 1, x >> 4};
        return x & 8 ? g(g(x, p), p) : 3;
    }";
    check(source, |x| {
        let g =
            |y: u32| if y & 4 != 0 { y.wrapping_mul(y) } else { [x + 1, x >> 4][y as usize & 1] };
        if x & 8 != 0 { g(g(x)) } else { 3 }
    });
}

#[needs("xe")]
#[test]
fn recursive_calls_use_a_stack() {
    fn g(n: u32) -> u32 {
        if n < 2 { n + 1 } else { (g(n - 1) * 3) ^ g(n - 2) }
    }
    let source = "uint g(uint n) { return n < 2 ? n + 1 : g(n - 1) * 3 ^ g(n - 2); }
    static uint f(uint x) { return g(x % 6); }";
    check(source, |x| g(x % 6));
}

#[needs("xe")]
#[test]
fn atomic_additions_of_all_threads_arrive() {
    let source = "kernel void sum(global ulong *in, volatile global uint *out) {
        uint x = in[get_global_id(0)];
        atomic_add(out, x);
        atomic_add(out + 2 + (x & 1), 1);
    }";
    let input = random(1 << 14);
    let odd = input.iter().filter(|&&x| x & 1 == 1).count() as u64;
    let sum = input.iter().fold(UNWRITTEN as u32, |sum, &x| sum.wrapping_add(x as u32));
    let wanted = [UNWRITTEN << 32 | u64::from(sum), UNWRITTEN + (odd << 32) + (1 << 14) - odd];
    for mut rig in rigs(&Gpu::ALL, source) {
        assert_eq!(rig.run("sum", line(64, 256), &input, 2), wanted, "{}", rig.gpu);
    }
}

#[needs("xe")]
#[test]
fn work_items_know_their_place() {
    let source = "kernel void place(global ulong *in, global ulong *out) {
        size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
        out[(z * get_global_size(1) + y) * get_global_size(0) + x] =
            get_local_id(1) + 10 * get_group_id(2) + 100 * get_num_groups(0) * get_local_size(2);
    }";
    let wanted = Vec::from_iter((0..10 * 9 * 16).map(|i| i / 10 % 3 + 10 * (i / 90 / 4) + 800));
    for mut rig in rigs(&Gpu::ALL, source) {
        let shape = Shape { grid: [2, 3, 4], group: [5, 3, 4] };
        assert_eq!(rig.run("place", shape, &[], wanted.len()), wanted, "{}", rig.gpu);
        let tally = rig.console.take_tally();
        assert!([48, 96, 192].contains(&tally.threads) && tally.instructions > 20 * tally.threads);
        assert_eq!(rig.console.take_tally().instructions, 0);
    }
}

#[needs("xe")]
#[test]
fn units_are_linked_whether_or_not_compiled_ahead() {
    let (mut device, console) = open(Gpu::Bmg);
    let caller =
        "uint f(uint); kernel void k(uint n, global uint *out) { out[get_global_id(0)] = f(n); }";
    let program = |factor| {
        let callee = format!("uint f(uint x) {{ return {factor} * x; }}");
        vec![Unit::OpenClC(caller.into()), Unit::OpenClC(callee)]
    };
    console.compile_ahead(&[program(2), program(3)]);
    for factor in [3, 5, 2] {
        let (program, buffer) =
            (device.load(&program(factor)).unwrap(), device.upload(&[0; 1024]).unwrap());
        device.launch(program, "k", 256, &[Argument::U32(7), Argument::Buffer(buffer)]).unwrap();
        let mut output = [0u32; 256];
        device.download(buffer, bytemuck::cast_slice_mut(&mut output)).unwrap();
        assert_eq!(output, [7 * factor; 256]);
    }
}

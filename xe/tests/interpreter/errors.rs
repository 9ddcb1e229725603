//! What the interpreter cannot run is an error, and what is not written is junk.

use imf_needs::needs;
use imf_runtime::Unit;
use imf_xe::Gpu;

use crate::harness::{Rig, line, open, rigs};

fn assert_fails(rig: &mut Rig, kernel: &str, input: &[u64], cause: &str) {
    let error = rig.try_run(kernel, line(1, 4), input, 4).unwrap_err().to_string();
    assert!(error.contains(cause), "{}: {error}", rig.gpu);
}

#[needs("xe")]
#[test]
fn stray_accesses_and_unknown_instructions_fail() {
    let source = "kernel void load(global ulong *in, global ulong *out) { out[0] = in[in[0]]; }
    kernel void store(global ulong *in, global ulong *out) { out[get_global_id(0) + 1] = 0; }
    kernel void wild(global ulong *in, global ulong *out) { *(global int *)in[0] = 0; }
    kernel void swap(global ulong *in, global int *out) { out[1] = atomic_xchg(out, in[0]); }";
    for mut rig in rigs(&Gpu::ALL, source) {
        assert_eq!(rig.run("load", line(1, 4), &[1, 8], 1), [8]);
        assert_fails(&mut rig, "load", &[2, 8], "outside a buffer of 16 bytes");
        assert_fails(&mut rig, "store", &[], "outside a buffer of 32 bytes");
        assert_fails(&mut rig, "wild", &[64], "outside every buffer");
        assert_fails(&mut rig, "swap", &[0], "the instruction is unknown, at `");
        assert_fails(&mut rig, "absent", &[], "no such kernel");
        let error = rig.device.launch(rig.program, "load", 256, &[]).unwrap_err();
        assert!(error.to_string().contains("argument 0 is missing"), "{error}");
    }
}

#[needs("xe")]
#[test]
fn an_endless_loop_fails() {
    let source =
        "kernel void spin(volatile global ulong *in, global ulong *out) { while (in[0]); }";
    for mut rig in rigs(&[Gpu::Bmg], source) {
        assert_fails(&mut rig, "spin", &[1], "has not ended");
    }
}

#[needs("xe")]
#[test]
fn private_memory_starts_as_junk() {
    let source = "kernel void peek(global ulong *in, global ulong *out) {
        volatile uint p[200];
        out[get_global_id(0)] = p[in[0]];
        p[in[0]] = 0;
    }";
    for mut rig in rigs(&Gpu::ALL, source) {
        assert!(!rig.run("peek", line(4, 256), &[77], 1024).contains(&0), "{}", rig.gpu);
    }
}

#[needs("xe")]
#[test]
fn a_program_that_cannot_be_built_says_why() {
    let (mut device, _) = open(Gpu::Bmg);
    let undefined = "int lost(int); kernel void k(global int *x) { *x = lost(*x); }";
    for (unit, cause) in [
        (Unit::OpenClC("kernel void k() { nonsense; }".into()), "nonsense"),
        (Unit::OpenClC(undefined.into()), "lost"),
        (Unit::Ptx(String::new()), "only SPIR-V and OpenCL C"),
    ] {
        let error = device.load(&[unit]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

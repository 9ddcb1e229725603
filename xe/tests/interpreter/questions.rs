//! What only hardware can settle is reported, and changes with the reading.

use imf_needs::needs;
use imf_xe::{Gpu, Question, Reading};

use crate::harness::{WITH_F64, line, rigs};

/// `expression` of `a` and `b` gives `result` under both readings for `settled`. For `open` it gives
/// `results`, one for each reading.
fn check(
    (gpus, question, expression): (&[Gpu], Question, &str),
    (settled, result): ([u64; 2], u64),
    (open, results): ([u64; 2], [u64; 2]),
) {
    let source = format!(
        "kernel void ask(global ulong *in, global ulong *out) {{
            ulong a = in[2 * get_global_id(0)], b = in[2 * get_global_id(0) + 1];
            out[get_global_id(0)] = {expression};
        }}"
    );
    for mut rig in rigs(gpus, &source) {
        for (reading, wanted) in [Reading::Intended, Reading::Contrary].into_iter().zip(results) {
            rig.console.set_reading(reading);
            assert_eq!(rig.run("ask", line(1, 1), &settled, 1), [result]);
            assert!(rig.console.take_tally().questions.is_empty());
            assert_eq!(rig.run("ask", line(1, 1), &open, 1), [wanted], "{}, {reading:?}", rig.gpu);
            assert_eq!(rig.console.take_tally().questions, [question].into());
        }
    }
}

#[needs("xe")]
#[test]
fn a_root_next_to_a_tie_is_open() {
    let (root, bits) = (f64::MAX.sqrt(), f64::to_bits);
    check(
        (&WITH_F64, Question::Seed, "as_ulong(sqrt(as_double(a)))"),
        ([bits(2.0), 0], bits(2f64.sqrt())),
        ([bits(f64::MAX), 0], [root, root.next_up()].map(bits)),
    );
}

#[needs("xe")]
#[test]
fn a_comparison_with_the_least_integer_negated_is_open() {
    check(
        (&Gpu::ALL, Question::Negation, "(int)a < (int)-(uint)b"),
        ([0, 5], 0),
        ([0, 1 << 31], [0, 1]),
    );
}

#[needs("xe")]
#[test]
fn the_minimum_of_two_zeros_is_open() {
    check(
        (&Gpu::ALL, Question::Zeros, "as_uint(fmin(as_float((uint)a), as_float((uint)b)))"),
        ([0, 0], 0),
        ([0, 1 << 31], [1 << 31, 0]),
    );
}

use imf_cases::{ClassJudge, Judgement, Value};
use imf_catalogue::{Accuracy, Approximations, definitions};

use crate::read_text;

fn judge(row: &str, found: &str) -> Option<Judgement> {
    judge_with(Approximations::Nvidia, row, found)
}

fn judge_with(approximations: Approximations, row: &str, found: &str) -> Option<Judgement> {
    let case = &read_text(row).unwrap().0[0];
    let found = Value::parse(case.definition.symbol.signature.results()[0], found).unwrap();
    ClassJudge::default().judge(case, &[found], approximations)
}

/// The expected values are made up: a row's last result inside its class, then its first outside.
#[test]
fn each_class_ends_at_its_bound() {
    for (row, inside, outside) in [
        ("sqrtf 1 1", "1", "0x3f800001"),
        ("expf 0 1", "0x3f800001", "0x3f800002"),
        ("expf 0 1", "0x3f7fffff", "0x3f7ffffe"),
        ("exp -999 0", "0x1", "0x2"),
        ("sinf 0 0", "0", "-0"),
        ("logf 0 -inf", "-inf", "0xff7fffff"),
        ("logf -1 nan", "0xffc00001", "1"),
        ("erfcf 0 1", "0x3f800002", "0x3f800003"),
        ("erfcf 0 1", "0x3f7ffffc", "0x3f7ffffb"),
        // Outside the envelope's range.
        ("j0f 2 0x3e000000", "0x3e000002", "0x3e000003"),
        ("y0f 0.39 0x3a000000", "0x3a000002", "0x3a000003"),
        ("lgammaf -2 0x3a000000", "0x3a000002", "0x3a000003"),
        // Relative next to a zero, up to 64; then an amplitude of 0.08.
        ("y0f 0.9 0x3a000000", "0x3a000004", "0x3a000005"),
        ("j1f -64 0x3a000000", "0x3a000004", "0x3a000005"),
        ("j1f -100 0", "0x1p-25", "0x1.01p-25"),
        ("lgamma -2.5 0x1p-40", "0x1.0000000000004p-40", "0x1.0000000000005p-40"),
        ("lgammaf -2.5 8", "0x41000004", "0x41000005"),
        ("fast_expf 0 1", "0x3f800001", "1.001"),
    ] {
        assert_eq!(judge(row, inside), Some(Judgement::Matches(true)), "{row}");
        assert_eq!(judge(row, outside), Some(Judgement::Matches(false)), "{row}");
    }
}

#[test]
fn only_opencl_gets_the_wider_fast_bounds() {
    for (approximations, last) in [(Approximations::Nvidia, 2), (Approximations::OpenCl, 6)] {
        for (steps, is_inside) in [(last, true), (last + 1, false)] {
            let found = format!("{:#x}", 4f32.to_bits() - steps);
            let judgement = judge_with(approximations, "fast_log2f 16 4", &found);
            assert_eq!(
                judgement,
                Some(Judgement::Matches(is_inside)),
                "{approximations:?} {found}"
            );
        }
    }
}

#[test]
fn a_measured_function_and_a_row_with_nothing_expected_are_not_judged() {
    assert_eq!(judge("jnf 2 1 1", "0x3f800064"), Some(Judgement::Measured(100.0)));
    assert_eq!(judge("jnf 2 1 1", "1"), Some(Judgement::Measured(0.0)));
    assert_eq!(judge("jnf 1 -0 0", "-0"), Some(Judgement::Measured(0.0)));
    assert_eq!(judge("jnf 2 1 1", "nan"), Some(Judgement::Measured(f64::INFINITY)));
    assert_eq!(judge("expf 0", "5"), None);
}

#[test]
fn the_judge_knows_every_envelope() {
    let enveloped = definitions().iter().filter(|d| matches!(d.accuracy, Accuracy::Envelope(_)));
    for name in enveloped.map(|definition| definition.symbol.stem) {
        assert!(["j0", "j1", "y0", "y1", "lgamma"].contains(&name), "{name}");
    }
}

//! The suite must be able to fail: faults planted in what each device runs are found and named.

use imf_catalogue::select;
use imf_conformance::{
    CheckOptions, DeviceName, Digests, Failure, Library, Report, Subject, Tamper, Verdict, check,
};
use imf_device_tests::{Platform, test_on};
use imf_ir::build::{self, Any, Float, Handle, compute};
use imf_ir::{Function, Op, Rounding, Type};

fn run(subject: Subject, tamper: Tamper, names: &[&str], exhaustive: bool) -> Report {
    let options =
        CheckOptions { exhaustive, contexts: true, digests: Digests::committed(), saving: false };
    check(&mut subject.tampered(tamper), &select(names).unwrap(), &options, &|_| {}).unwrap()
}

/// The failure of a function in the device's first form.
fn failure<'a>(report: &'a Report, name: &str) -> Option<&'a Failure> {
    let outcome = report.outcomes.iter().find(|outcome| outcome.row.name() == name);
    match &outcome.unwrap().verdict {
        Verdict::Failed(failure) => Some(failure),
        Verdict::Passed { .. } => None,
        other => panic!("{name} was not judged: {other:?}"),
    }
}

/// `faulty` fails with a differing call, and `sound` passes.
fn assert_caught(platform: Platform, tamper: Tamper, faulty: &str, sound: &str) -> Report {
    let report = run(platform.subject(), tamper, &[faulty, sound], false);
    let found = failure(&report, faulty);
    assert!(
        matches!(found, Some(Failure::Differs { expected, found, .. }) if expected != found),
        "{faulty}: {found:?}"
    );
    assert_eq!(failure(&report, sound), None, "{sound}");
    assert!(!report.passed());
    report
}

/// `function` with `change` applied to its result, if it is the export `name`.
fn with_result(function: &Function, name: &str, change: impl Fn(&[Any], Any) -> Any) -> Function {
    if function.name != name {
        return function.clone();
    }
    function.wrapped(|arguments| vec![change(arguments, function.inline(arguments)[0])])
}

fn a_constant_that_is_one_step_off(platform: Platform) {
    let tamper: Tamper = |function| {
        function.rewritten(&|instruction, operands| {
            let is_fma = matches!(instruction.op, Op::Fma(_));
            let addend = f32::from_bits(operands.get(2).filter(|_| is_fma)?.as_constant()? as u32);
            // The logarithm's quadratic coefficient is near -1/2.
            (-0.501..-0.499).contains(&addend).then(|| {
                operands[0].float().mul_add(operands[1].float(), f64::from(addend.next_up())).any()
            })
        })
    };
    assert_caught(platform, tamper, "logf", "sqrtf");
}
test_on!(a_constant_that_is_one_step_off: Host, Drivers);

fn a_flipped_rounding_mode(platform: Platform) {
    let tamper: Tamper = |function| {
        function.rewritten(&|instruction, operands| {
            let down = instruction.op == Op::RoundToIntegral(Rounding::Down);
            down.then(|| operands[0].unary(Op::RoundToIntegral(Rounding::Up)))
        })
    };
    assert_caught(platform, tamper, "floorf", "ceilf");
}
test_on!(a_flipped_rounding_mode: Host, Drivers);

fn a_device_that_flushes_subnormals(platform: Platform) {
    fn flushed(value: Any) -> Any {
        let x = value.float();
        let subnormal = x.magnitude_bits().le(x.format().fraction_mask());
        subnormal.select(x.sign_bits(), x.bits()).as_float(x.format()).any()
    }
    let tamper: Tamper = |function| {
        function.rewritten(&|instruction, operands| {
            matches!(instruction.op, Op::FloatAdd(_) | Op::FloatMul(_) | Op::Fma(_)).then(|| {
                let operands = Vec::from_iter(operands.iter().copied().map(flushed));
                flushed(compute(instruction.op, instruction.result, &operands))
            })
        })
    };
    let report = assert_caught(platform, tamper, "fmul_rn", "popc");
    assert_eq!(report.probe.faults(), ["it flushes subnormals to zero"]);
}
test_on!(a_device_that_flushes_subnormals: Host, Drivers);

fn a_device_whose_fma_rounds_twice(platform: Platform) {
    let tamper: Tamper = |function| {
        function.rewritten(&|instruction, operands| {
            matches!(instruction.op, Op::Fma(_)).then(|| {
                let product = operands[0].float() * operands[1].float();
                let rounded = product.bits().min(0xffc0_0000_u32).as_float(product.format());
                (rounded + operands[2].float()).any()
            })
        })
    };
    let report = assert_caught(platform, tamper, "fmaf", "popc");
    assert_eq!(report.probe.faults(), ["its fma rounds twice"]);
}
test_on!(a_device_whose_fma_rounds_twice: Host, Drivers);

fn a_signalling_nan_that_is_passed_on(platform: Platform) {
    let tamper: Tamper =
        |function| with_result(function, "__imf_fabsf", |x, _| magnitude(x[0].float()));
    fn magnitude(x: Float) -> Any {
        x.magnitude_bits().as_float(x.format()).any()
    }
    assert_caught(platform, tamper, "fabsf", "popc");
}
test_on!(a_signalling_nan_that_is_passed_on: Host, Drivers);

fn a_fault_only_at_large_orders(platform: Platform) {
    let tamper: Tamper = |function| {
        with_result(function, "__imf_jnf", |x, y| x[0].int().gt(1 << 20).select(x[1], y))
    };
    assert_caught(platform, tamper, "jnf", "popc");
}
test_on!(a_fault_only_at_large_orders: Host);

fn a_twin_that_reaches_another_body(platform: Platform) {
    let tamper: Tamper = |function| with_result(function, "__devicelib_imf_max", |x, _| x[0]);
    let report = run(platform.subject(), tamper, &["max"], false);
    let found = failure(&report, "max");
    assert!(
        matches!(found, Some(Failure::Differs { export, .. }) if export == "__devicelib_imf_max")
    );
}
test_on!(a_twin_that_reaches_another_body: Drivers);

fn a_fast_function_outside_its_bound(platform: Platform) {
    let tamper: Tamper = |function| {
        with_result(function, "__imf_fast_log2f", |_, y| (y.float() * (1.0 + 2f64.powi(-20))).any())
    };
    let report = run(platform.subject(), tamper, &["fast_log2f"], false);
    assert!(matches!(failure(&report, "fast_log2f"), Some(Failure::OutOfBound { .. })));
}
test_on!(a_fast_function_outside_its_bound: Host, Drivers);

#[test]
fn a_digest_that_is_not_the_committed_one() {
    let digests = Digests::parse("popc\t0123456789abcdef\t-\n").unwrap();
    let (mut host, options) = (
        Subject::open(DeviceName::Host).unwrap(),
        CheckOptions { exhaustive: false, contexts: true, digests, saving: false },
    );
    let report = check(&mut host, &select(&["popc"]).unwrap(), &options, &|_| {}).unwrap();
    assert!(matches!(failure(&report, "popc"), Some(Failure::Digest { .. })));
}

fn one_wrong_result_among_all_inputs_is_found_by_a_sweep(platform: Platform) {
    const VICTIM: u32 = 0x0123_4567;
    let tamper: Tamper = |function| {
        with_result(function, "__imf_abs", |x, y| {
            x[0].int().eq(VICTIM).select(build::Int::new(Type::S32, 0), y.int()).any()
        })
    };
    let report = run(platform.subject(), tamper, &["abs"], true);
    let (inputs, expected) = (vec![VICTIM.into()], vec![VICTIM.into()]);
    let wanted = Failure::Differs { export: "__imf_abs".into(), inputs, expected, found: vec![0] };
    assert_eq!(failure(&report, "abs"), Some(&wanted));
}
test_on!(one_wrong_result_among_all_inputs_is_found_by_a_sweep: IntelCpu, Cuda);

/// Each library is right for one call on run-time operands, in whole work-groups.
fn a_function_that_is_wrong_only_in_context_is_found(platform: Platform) {
    let plain = "int __imf_max(int a, int b) { return a > b ? a : b; }\n";
    let by_macro =
        |test: &str| format!("{plain}#define __imf_max(a, b) ({test} ? 77 : __imf_max(a, b))");
    let libraries = [
        (by_macro("get_local_id(0) == 16 && get_local_size(0) == 17"), "work-groups of 17"),
        (by_macro("get_local_size(0) == 1"), "work-groups of 1 "),
        (by_macro("__builtin_constant_p(a) && __builtin_constant_p(b)"), "`__imf_max(0, 0)`"),
        (by_macro("__builtin_constant_p(b) && !__builtin_constant_p(a)"), "`__imf_max(x0, 0)`"),
        (by_macro("!__builtin_strcmp(#a, #b) && !__builtin_constant_p(a)"), "`__imf_max(x1, x1)`"),
    ];
    for (source, wanted) in libraries {
        let file = tempfile::Builder::new().suffix(".cl").tempfile().unwrap();
        std::fs::write(&file, &source).unwrap();
        let library = Library::read(file.path()).unwrap();
        let options = CheckOptions {
            exhaustive: false,
            contexts: true,
            digests: Digests::committed(),
            saving: false,
        };
        let mut subject = Subject::open_with(platform.device(), Some(&library)).unwrap();
        let report = check(&mut subject, &select(&["max"]).unwrap(), &options, &|_| {}).unwrap();
        let [alone, in_context] = [0, 1].map(|form| &report.outcomes[form].verdict);
        assert!(matches!(alone, Verdict::Passed { .. }), "{source}: {alone:?}");
        assert!(
            matches!(in_context, Verdict::Failed(Failure::InContext { call, .. }) if format!("{call} ").contains(wanted)),
            "{source}: {in_context:?}"
        );
    }
}
test_on!(a_function_that_is_wrong_only_in_context_is_found: IntelCpu, OpenClGpu);

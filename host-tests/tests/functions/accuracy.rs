//! The evaluator against the oracle and the digests, and every target's algorithms against it.

use imf_catalogue::{Accuracy, Bound, Definition, HostFunction, find, select};
use imf_conformance::inputs::Domain;
use imf_conformance::{Batch, CheckOptions, DeviceName, Digests, Subject, Verdict, check};
use imf_host_tests::oracle;
use imf_ir::build::{self, Any, Handle};
use imf_ir::eval::SeedError;
use imf_ir::{Linkage, Op, Plain, Space, Target, Type};
use imf_ptx_backend::Ptx;
use imf_spirv_backend::Spirv;
use rayon::prelude::*;

/// The crossed corner values, and as many aimed inputs again.
const ROWS: usize = 1 << 16;

/// MPC is slow. A function of one complex number has its corners crossed in the first 2^10 rows.
fn judged_rows(definition: &Definition) -> usize {
    let symbol = definition.symbol;
    if symbol.is_complex() && symbol.operands().len() == 1 { 1 << 12 } else { usize::MAX }
}

/// Every function, or those that the patterns in `IMF_ONLY` stand for.
fn chosen() -> Vec<&'static Definition> {
    let patterns = std::env::var("IMF_ONLY").unwrap_or_default();
    select(&Vec::from_iter(patterns.split_whitespace())).unwrap_or_else(|why| panic!("{why}"))
}

fn targets() -> Vec<(String, Box<dyn Target>)> {
    let mut targets: Vec<(String, Box<dyn Target>)> =
        vec![("plain".into(), Box::new(Plain)), ("SPIR-V".into(), Box::new(Spirv))];
    targets.extend(Ptx::GENERATIONS.map(|ptx| (ptx.to_string(), Box::new(ptx) as _)));
    targets
}

fn evaluate(definition: &Definition, function: &HostFunction, inputs: &Batch) -> Batch {
    inputs.through(function, definition.symbol.signature.results().len()).unwrap()
}

/// Asks the oracle about every row in which `results` differ from `accepted`.
fn first_wrong(
    definition: &Definition,
    inputs: &Batch,
    results: &Batch,
    accepted: Option<&Batch>,
) -> Option<String> {
    let name = &definition.symbol.name;
    let Some(oracle) = oracle(name) else { return Some(format!("{name} has no oracle")) };
    let is_fast = matches!(definition.accuracy, Accuracy::Fast(_));
    let is_new = |&row: &usize| {
        let differs = |accepted: &Batch| {
            accepted.columns.iter().zip(&results.columns).any(|(a, b)| a[row] != b[row])
        };
        accepted.is_none_or(differs)
    };
    (0..inputs.rows).filter(is_new).find_map(|row| {
        let (arguments, found) = (inputs.row(row), results.row(row));
        let why = match oracle.judge(&arguments, &found) {
            Err(why) => why,
            Ok(error) if error > 0.0 && accepted.is_some() && !is_fast => {
                "within its bound, but not the evaluator's bits".into()
            }
            Ok(_) => return None,
        };
        Some(format!("{name}({arguments:#x?}) gave {found:#x?}: {why}").replace(['\n', ' '], " "))
    })
}

#[test]
fn every_lowering_of_every_function_satisfies_the_oracle() {
    let check = |definition: &Definition| {
        let inputs = Domain::of(definition).sample(ROWS);
        let reference = evaluate(definition, &HostFunction::new(definition), &inputs);
        let judged = Batch { rows: inputs.rows.min(judged_rows(definition)), ..inputs.clone() };
        let mut wrong = Vec::from_iter(first_wrong(definition, &judged, &reference, None));
        let mut seen = vec![imf_lower::lower(&definition.by_value(Space::Global), &Plain)];
        for (name, target) in targets() {
            let lowered = imf_lower::lower(&definition.by_value(Space::Global), &*target);
            if !seen.contains(&lowered) {
                let function = HostFunction::of(definition, lowered.clone());
                let results = evaluate(definition, &function, &inputs);
                let fault = first_wrong(definition, &inputs, &results, Some(&reference));
                wrong.extend(fault.map(|fault| format!("{name}: {fault}")));
                seen.push(lowered);
            }
        }
        wrong
    };
    let wrong: Vec<String> = chosen().into_par_iter().flat_map(check).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_evaluator_gives_the_committed_digests() {
    let (chosen, digests) = (chosen(), Digests::committed());
    let options = CheckOptions { exhaustive: false, contexts: false, digests, saving: false };
    let shares = rayon::current_num_threads().min(chosen.len());
    let wrong_in = |first| {
        let share = Vec::from_iter(chosen.iter().copied().skip(first).step_by(shares));
        let mut host = Subject::open(DeviceName::Host).unwrap();
        let mut report = check(&mut host, &share, &options, &|_| {}).unwrap();
        assert_eq!(report.probe.faults(), [""; 0]);
        assert_eq!(report.outcomes.len(), share.len());
        report.outcomes.retain(|it| !matches!(it.verdict, Verdict::Passed { .. }));
        report.outcomes.into_iter().map(|it| format!("{}: {:x?}", it.row.name(), it.verdict))
    };
    let wrong: Vec<String> = (0..shares).into_par_iter().flat_map_iter(wrong_in).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The functions of `definition` that use a seed, spoiled in each of some ways.
fn spoiled(definition: &Definition, steps: &[i32]) -> Vec<(String, HostFunction)> {
    let mut seen = Vec::new();
    let mut functions = Vec::new();
    for (name, target) in targets() {
        let lowered = imf_lower::lower(&definition.by_value(Space::Global), &*target);
        if lowered.instructions().any(|i| matches!(i.op, Op::Seed(..))) && !seen.contains(&lowered)
        {
            for (&steps, flush) in steps.iter().zip([true, false].into_iter().cycle()) {
                let error = SeedError { steps, flush };
                let function = HostFunction::of(definition, lowered.clone()).with_seed_error(error);
                functions.push((format!("{name}, {error:?}"), function));
            }
            seen.push(lowered);
        }
    }
    functions
}

fn moved_by_seeds(definition: &Definition, inputs: &Batch, steps: &[i32]) -> Vec<String> {
    let reference = evaluate(definition, &HostFunction::new(definition), inputs);
    let moved = |(label, function): (String, HostFunction)| {
        let results = evaluate(definition, &function, inputs);
        let fault = first_wrong(definition, inputs, &results, Some(&reference))?;
        Some(format!("{label}: {fault}"))
    };
    spoiled(definition, steps).into_iter().filter_map(moved).collect()
}

#[test]
fn no_result_depends_on_a_seed() {
    assert!(!spoiled(find("fdiv_rd").unwrap().0, &[0]).is_empty());
    let mut seeded = chosen();
    seeded.retain(|definition| !spoiled(definition, &[0]).is_empty());
    let check = |definition: &&Definition| {
        moved_by_seeds(definition, &Domain::of(definition).sample(ROWS), &[-8, 8, 1, -1, 2, -2, 0])
    };
    let moved: Vec<String> = seeded.par_iter().flat_map(check).collect();
    assert!(moved.is_empty(), "{}", moved.join("\n"));
}

#[test]
fn no_exponential_or_logarithm_in_16_bits_depends_on_a_seed_for_any_input() {
    let stems = ["exp", "exp2", "exp10", "log", "log2", "log10"];
    let names = stems.map(|stem| ["f16", "bf16"].map(|format| format!("{stem}{format}"))).concat();
    let check = |name: &String| {
        let definition = find(name).unwrap().0;
        assert!(!spoiled(definition, &[0]).is_empty(), "{name}");
        moved_by_seeds(definition, &Domain::of(definition).sweep(0..1 << 16), &[-2, 2, 1, -1, 0])
    };
    let moved: Vec<String> = names.par_iter().flat_map(check).collect();
    assert!(moved.is_empty(), "{}", moved.join("\n"));
}

/// The significands whose reciprocal roots are nearest to a midpoint.
#[test]
fn the_hardest_reciprocal_roots_do_not_depend_on_a_seed() {
    let hardest = vec![
        0x3f8a5c86, 0x3fba2a39, 0x3fd2208f, 0x3fdae942, 0x3fed3230, 0x4009f038, 0x403a18e3,
        0x407ffffe,
    ];
    let inputs = Batch { rows: hardest.len(), columns: vec![hardest] };
    let moved = moved_by_seeds(find("rsqrtf").unwrap().0, &inputs, &[-8, -2, -1, 0, 1, 2, 8]);
    assert!(moved.is_empty(), "{}", moved.join("\n"));
}

/// Away from underflow and overflow, these functions repeat themselves every two binades.
#[test]
#[ignore = "takes minutes"]
fn no_reciprocal_or_root_depends_on_a_seed_for_any_significand() {
    let reciprocals = ["frcp_rn", "frcp_rd", "frcp_ru", "frcp_rz"].map(|name| (name, 2f32));
    let roots = ["sqrtf", "sqrtf_rd", "sqrtf_ru", "rsqrtf"].map(|name| (name, 4f32));
    for (name, end) in reciprocals.into_iter().chain(roots) {
        let definition = find(name).unwrap().0;
        let inputs = Domain::of(definition).sweep(1f32.to_bits() as usize..end.to_bits() as usize);
        let moved = moved_by_seeds(definition, &inputs, &[-8, 8, 1, -1, 0]);
        assert!(moved.is_empty(), "{}", moved.join("\n"));
    }
}

/// How many of `results` are outside a bound.
fn outside(definition: &Definition, bound: Bound, inputs: &Batch, results: &Batch) -> usize {
    let body = definition.by_value(Space::Global);
    let types = [body.types_of(&body.parameters), body.results.clone()].concat();
    let judge = build::function("outside", Linkage::Export, &types, |values| {
        let values = Vec::from_iter(values.iter().copied().map(Any::float));
        let (&result, arguments) = values.split_last().unwrap();
        vec![(!(bound.admits)(arguments, result)).to_int(Type::U32).any()]
    });
    let judge = HostFunction::of(definition, imf_lower::lower(&judge, &Plain));
    let both =
        Batch { rows: inputs.rows, columns: [&inputs.columns[..], &results.columns].concat() };
    both.through(&judge, 1).unwrap().columns[0].iter().filter(|&&word| word != 0).count()
}

/// A function has a second bound only if it needs one. Where it has none, the oracle judges.
#[test]
fn the_fast_bounds_hold_with_the_worst_exp2_and_log2_that_opencl_allows() {
    let check = |definition: &&Definition| {
        let (name, Accuracy::Fast(bound)) = (&definition.symbol.name, definition.accuracy) else {
            return;
        };
        let lowered = imf_lower::lower(&definition.by_value(Space::Global), &Spirv);
        if !lowered.instructions().any(|i| matches!(i.op, Op::Approximate(_))) {
            return assert!(bound.on_opencl.is_none(), "{name}");
        }
        let inputs = Domain::of(definition).sample(ROWS / 2);
        let moved = [-6, 6].map(|steps| {
            let function = HostFunction::of(definition, lowered.clone());
            let function = function.with_seed_error(SeedError { steps, flush: false });
            evaluate(definition, &function, &inputs)
        });
        let Some(&wider) = bound.on_opencl else {
            return moved.iter().for_each(|results| {
                assert_eq!(first_wrong(definition, &inputs, results, None), None);
            });
        };
        let count = |bound| moved.each_ref().map(|it| outside(definition, bound, &inputs, it));
        assert_eq!(count(wider), [0, 0], "{name}");
        assert_ne!(count(bound), [0, 0], "{name}");

        let arguments = vec![vec![u64::from(2.5f32.to_bits())]; inputs.columns.len()];
        let inputs = Batch { rows: 1, columns: arguments };
        let mut results = evaluate(definition, &HostFunction::new(definition), &inputs);
        results.columns[0][0] += 32;
        assert_eq!(outside(definition, wider, &inputs, &results), 1, "{name}");
    };
    chosen().par_iter().for_each(check);
}

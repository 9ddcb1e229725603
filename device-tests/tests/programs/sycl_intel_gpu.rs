//! A SYCL program under icpx's default flags, as Intel's compiler builds it for a GPU, run by the
//! interpreter of the machine code.

use std::fs;

use imf_catalogue::{Approximations, Definition, definitions, find};
use imf_conformance::{Batch, first_failure_with};
use imf_device_tests::skipped;
use imf_needs::needs;
use imf_runtime::{Argument, Device, GROUP, ProgramId, Unit};
use imf_xe::{Console, Gpu, Reading};

use crate::sycl_calls::{ROWS, Table};
use crate::workshop;

/// The flags for each form of the library.
const OBJECT: &str = r#""$DIST"/lib/imf-sycl.o"#;
const BITCODE: &str = "-fno-sycl-rdc -Xarch_device -Wp,-mlink-builtin-bitcode,imf.bc";

/// C++ in the floats `x` and `y` and the doubles `u` and `v`, whether it needs f64, and its bits.
type Expression = (&'static str, bool, fn(f32, f32, f64, f64) -> u64);

fn single(x: f32) -> u64 {
    x.to_bits().into()
}

/// Calls with constant, repeated and nested operands, of the kinds that Intel's compiler gets wrong
/// in plain OpenCL C.
#[expect(clippy::eq_op, reason = "an operand is repeated on purpose")]
const EXPRESSIONS: [Expression; 18] = [
    ("__imf_ceil(u)", true, |_, _, u, _| u.ceil().to_bits()),
    ("__imf_floor(u)", true, |_, _, u, _| u.floor().to_bits()),
    ("__imf_float2uint_rn(1e20f)", false, |_, _, _, _| u32::MAX.into()),
    ("__imf_float2int_rz(3e9f)", false, |_, _, _, _| i32::MAX as u64),
    ("__imf_rint(-1e300)", true, |_, _, _, _| (-1e300f64).to_bits()),
    ("__imf_llrint(1e300)", true, |_, _, _, _| i64::MAX as u64),
    ("__imf_fsub_rn(0.f, x)", false, |x, _, _, _| single(0.0 - x)),
    ("__imf_dsub_rn(0., u)", true, |_, _, u, _| (0.0 - u).to_bits()),
    ("__imf_fadd_rd(x, -0.f)", false, |x, _, _, _| single(if x == 0.0 { -0.0 } else { x })),
    ("__imf_fdiv_rn(x, x)", false, |x, _, _, _| single(x / x)),
    ("__imf_ddiv_rn(u, u)", true, |_, _, u, _| (u / u).to_bits()),
    ("__imf_fmul_rn(__imf_fdiv_rn(x, y), y)", false, |x, y, _, _| single(x / y * y)),
    ("__imf_dmul_rn(__imf_ddiv_rn(u, v), v)", true, |_, _, u, v| (u / v * v).to_bits()),
    ("__imf_fmul_rn(__imf_sqrtf(x), __imf_sqrtf(x))", false, |x, _, _, _| {
        single(x.sqrt() * x.sqrt())
    }),
    ("__imf_dmul_rn(__imf_sqrt(u), __imf_sqrt(u))", true, |_, _, u, _| {
        (u.sqrt() * u.sqrt()).to_bits()
    }),
    ("__imf_fadd_rn(x, 8.f) > 8.f", false, |x, _, _, _| (x + 8.0 > 8.0).into()),
    ("__imf_dadd_rn(u, 8.) > 8.", true, |_, _, u, _| (u + 8.0 > 8.0).into()),
    ("__imf_fsub_rn(x, 8.f) > -8.f", false, |x, _, _, _| (x - 8.0 > -8.0).into()),
];

/// Every pair of these is a work-item's operands.
const OPERANDS: [f64; 16] =
    [0.0, -0.0, 1.0, -1.0, -0.25, 0.5, 3.0, 98.0, 41.0, 7.0, 1e-9, 1e-20, -2.5, 1e20, 1e-40, 5e15];

/// The SPIR-V modules that a SYCL program would give its driver.
fn modules(flags: &str, table: &Table, expressions: &[&Expression]) -> Vec<Vec<u8>> {
    let shop = workshop(&["icpx", "ocloc"]);
    let lines =
        expressions.iter().enumerate().map(|(i, it)| format!("EXPRESSION({i}, {})\n", it.0));
    fs::write(shop.path("expressions.inc"), String::from_iter(lines)).unwrap();
    fs::write(shop.path("calls.inc"), table.source()).unwrap();
    if flags == BITCODE {
        shop.run(r#""$(icpx -print-prog-name=llvm-link)" "$DIST"/lib/imf-spir.ll -o imf.bc"#);
    }
    // The program never runs, so the host needs no definitions.
    shop.run(&format!(
        r#"mkdir code
           icpx -fsycl -O2 -I . -I "$DIST"/include {flags} -save-offload-code=code \
               -Wl,--unresolved-symbols=ignore-all \
               "$REPOSITORY"/device-tests/tests/programs/intel_gpu.cpp"#
    ));
    let files = fs::read_dir(shop.path("code")).unwrap();
    files.map(|file| fs::read(file.unwrap().path()).unwrap()).collect()
}

struct Run<'a> {
    device: Box<dyn Device>,
    console: Console,
    modules: Vec<(&'a [u8], ProgramId)>,
}

impl<'a> Run<'a> {
    fn new(gpu: Gpu, modules: &'a [Vec<u8>]) -> Self {
        let (mut device, console) = imf_xe::open(gpu).unwrap();
        let load = |it: &'a Vec<u8>| (&it[..], device.load(&[Unit::Spirv(it.clone())]).unwrap());
        let modules = modules.iter().map(load).collect();
        Self { device, console, modules }
    }

    /// What the instances of a kernel's template make of `bytes`, under each reading.
    fn launch(
        &mut self,
        template: &str,
        numbers: &[usize],
        rows: usize,
        bytes: &[u8],
    ) -> [Vec<u8>; 2] {
        [Reading::Intended, Reading::Contrary].map(|reading| {
            self.console.set_reading(reading);
            let (buffer, mut results) = (self.device.upload(bytes).unwrap(), bytes.to_vec());
            for number in numbers {
                let name = format!("_ZTS{}{template}ILi{number}EE", template.len());
                let has_it =
                    |module: &[u8]| module.windows(name.len()).any(|it| it == name.as_bytes());
                let program = self.modules.iter().find(|it| has_it(it.0)).expect(&name).1;
                let launch =
                    self.device.launch(program, &name, rows as u32, &[Argument::Buffer(buffer)]);
                launch.unwrap_or_else(|error| panic!("{error}"));
            }
            self.device.download(buffer, &mut results).unwrap();
            self.device.free(buffer);
            results
        })
    }

    fn wrong_calls(&mut self, table: &Table) -> Vec<String> {
        let both = self.launch("group", &Vec::from_iter(0..table.groups()), ROWS, &table.bytes);
        let mut failures = Vec::new();
        for calls in &table.calls {
            let [found, other] = both.each_ref().map(|bytes| calls.results(bytes));
            let rows = Vec::from_iter((0..ROWS).filter(|&row| found.row(row) == other.row(row)));
            if rows.len() < ROWS {
                let (count, name) = (ROWS - rows.len(), &calls.definition.symbol.name);
                skipped(&format!("{count} results of {name}, which only hardware can settle"));
            }
            let settled = |batch: &Batch| {
                let column = |column: &Vec<u64>| rows.iter().map(|&row| column[row]).collect();
                Batch { rows: rows.len(), columns: batch.columns.iter().map(column).collect() }
            };
            let failure = first_failure_with(
                Approximations::OpenCl,
                calls.definition,
                &settled(&calls.inputs),
                &settled(&found),
            );
            failures.extend(failure.unwrap().map(|failure| format!("{failure:x?}")));
        }
        failures
    }

    fn wrong_expression(
        &mut self,
        number: usize,
        &(text, is_double, rust): &Expression,
    ) -> Option<String> {
        let pairs: [_; GROUP as usize] =
            std::array::from_fn(|i| (OPERANDS[i / 16], OPERANDS[i % 16]));
        let record =
            |(u, v): (f64, f64)| [0, single(u as f32), single(v as f32), u.to_bits(), v.to_bits()];
        let bytes = Vec::from_iter(pairs.into_iter().flat_map(record).flat_map(u64::to_le_bytes));
        let is_nan = |bits| {
            if is_double {
                f64::from_bits(bits).is_nan()
            } else {
                f32::from_bits(bits as u32).is_nan()
            }
        };
        let is_float = !text.contains("int_") && !text.contains("llrint");
        let both = self.launch("expression", &[number], pairs.len(), &bytes);
        let results =
            both.iter().flat_map(|bytes| bytes.as_chunks().0.iter().step_by(5).zip(pairs));
        results.into_iter().find_map(|(&found, (u, v))| {
            let (found, wanted) = (u64::from_le_bytes(found), rust(u as f32, v as f32, u, v));
            let is_right = found == wanted || is_float && is_nan(found) && is_nan(wanted);
            (!is_right).then(|| format!("{text} of {u:e} and {v:e}: {found:x}, not {wanted:x}"))
        })
    }
}

/// A line for each thing that is wrong in every `step`th function and in the expressions.
/// dg2 has no f64, so it gets a program of its own.
fn failures(flags: &str, gpus: &[Gpu], step: usize) -> String {
    let has_f64 = !gpus.contains(&Gpu::Dg2);
    let fits = |it: &&Definition| has_f64 || !it.needs_f64();
    // The compiler has lost a NaN on a rare path of this one.
    let provoking = (step > 1).then(|| find("cr_j0f").unwrap().0);
    let sample = definitions().iter().step_by(step).chain(provoking);
    let table = Table::new(&Vec::from_iter(sample.filter(fits)));
    let expressions = Vec::from_iter(EXPRESSIONS.iter().filter(|it| has_f64 || !it.1));
    let modules = modules(flags, &table, &expressions);
    let failures = |&gpu: &Gpu| {
        let mut run = Run::new(gpu, &modules);
        let mut failures = run.wrong_calls(&table);
        failures.extend((0..).zip(&expressions).filter_map(|(i, it)| run.wrong_expression(i, it)));
        String::from_iter(failures.iter().map(|failure| format!("{gpu}, {flags}: {failure}\n")))
    };
    gpus.iter().map(failures).collect()
}

#[needs("icpx", "ocloc", "xe")]
#[test]
fn a_sample_is_right_through_the_object() {
    assert_eq!(failures(OBJECT, &[Gpu::Bmg], 17), "");
}

#[needs("icpx", "ocloc", "xe")]
#[test]
fn a_sample_is_right_through_bitcode() {
    assert_eq!(failures(BITCODE, &[Gpu::Bmg], 19), "");
}

#[test]
#[ignore = "takes minutes"]
fn every_function_is_right_on_every_gpu() {
    let of_form =
        |flags| failures(flags, &[Gpu::Bmg, Gpu::Pvc], 1) + &failures(flags, &[Gpu::Dg2], 1);
    let failures = of_form(OBJECT) + &of_form(BITCODE);
    assert!(failures.is_empty(), "{failures}");
}

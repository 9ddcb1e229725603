//! `imf.cl` under a kernel's build options: each is harmless, is refused, or fails `imf_self_test`.

use std::fs;

use imf_host_tests::Project;
use imf_needs::needs;
use imf_runtime::{Argument, Device, Info, Unit, open};
use imf_xe::Gpu;

use crate::case::Case;
use crate::program::{Program, ROWS};
use crate::{bytes, opencl, partial, project_for, text};

/// Those that lose most when error terms, infinities, signs of zero or f64 constants do.
const FUNCTIONS: [&str; 7] = ["fadd_rd", "fmul_ru", "fdiv_rn", "expf", "powf", "sinf", "exp"];
const UNSAFE: &str = "-cl-unsafe-math-optimizations";
const FINITE: &str = "-cl-finite-math-only";
const MILD: &str = "-cl-mad-enable -cl-single-precision-constant -Werror";
/// Hides from `imf.cl` all that it could use against an option, as an old compiler does.
const DISGUISE: &str = "#undef __clang__\n#undef __FINITE_MATH_ONLY__\n";

const SELF_TEST: &str = "kernel void self_test(global uint *word) {
    if (get_global_id(0) == 0) *word = imf_self_test(*word); }\n";

/// The bits of `imf_self_test`, as docs/strict.md gives them.
const FLUSHED: u32 = 1;
const REORDERED: u32 = 2;
const FINITE_ONLY: u32 = 4;
const ZERO_SIGN: u32 = 8;
const FMA: u32 = 16;
const ROUNDING: u32 = 32;

#[derive(Debug, PartialEq)]
enum Outcome {
    /// The build failed, and its log names the option.
    Refused,
    /// What the self-test gave, and whether every result was right.
    Ran(u32, bool),
}

const HARMLESS: Outcome = Outcome::Ran(0, true);

struct Bench {
    project: Project,
    program: Program,
    library: String,
    platform: &'static str,
}

impl Bench {
    fn new(platform: &'static str) -> Self {
        let cases = FUNCTIONS.map(|name| Case::new(&format!("__imf_{name}"), name));
        let (program, library) = (Program::new(cases.into()), partial(&FUNCTIONS));
        let kernels = opencl::kernels(&program) + SELF_TEST;
        let sources = [("options.c", include_str!("options.c")), ("cases.cl", &kernels)];
        let project = project_for("cc", &[], &sources);
        fs::write(project.path("words"), program.bytes()).unwrap();
        project.run(&format!(
            "cc -DROWS={ROWS} -I \"$REPOSITORY\"/examples/opencl options.c -lOpenCL -o options"
        ));
        Self { project, program, library: text(&library, "src/imf.cl").into(), platform }
    }

    fn outcome(&self, preface: &str, options: &str) -> Outcome {
        fs::write(self.project.path("imf.cl"), [preface, &self.library].concat()).unwrap();
        let script = format!("./options {} imf.cl cases.cl '{options}'", self.platform);
        let output = self
            .project
            .shell(&script)
            .envs(imf_device_tests::ENVIRONMENT.clone())
            .output()
            .unwrap();
        if !output.status.success() {
            let log = String::from_utf8_lossy(&output.stderr);
            assert!(
                log.lines().any(|line| line.contains("imf: ") && line.contains(options)),
                "{log}"
            );
            return Outcome::Refused;
        }
        let results = fs::read(self.project.path("results")).unwrap();
        let damage = str::from_utf8(&output.stdout).unwrap().parse().unwrap();
        Outcome::Ran(damage, self.program.failures(&results, options).is_empty())
    }
}

#[needs("opencl")]
#[test]
fn default_options_damage_neither_form() {
    for info in opencl::present() {
        assert_undamaged(&mut *open(&info).unwrap(), &info);
    }
}

#[needs("xe")]
#[test]
fn default_options_damage_neither_form_in_intels_machine_code() {
    assert_undamaged(&mut *imf_xe::open(Gpu::Bmg).unwrap().0, &imf_xe::info(Gpu::Bmg).unwrap());
}

fn assert_undamaged(device: &mut dyn Device, info: &Info) {
    let library = partial(&["abs"]);
    let source = |first| Unit::OpenClC([text(&library, first), SELF_TEST].concat());
    let linked = vec![Unit::Spirv(bytes(&library, "lib/imf.spv").into()), source("include/imf.h")];
    for units in [vec![source("src/imf.cl")]].into_iter().chain(info.spirv.then_some(linked)) {
        let (loaded, mut word) = (device.load(&units).unwrap(), [0; 4]);
        let buffer = device.upload(&word).unwrap();
        device.launch(loaded, "self_test", 256, &[Argument::Buffer(buffer)]).unwrap();
        device.download(buffer, &mut word).unwrap();
        assert_eq!(word, [0; 4], "{}, {} units", info.driver, units.len());
    }
}

#[needs("intel-opencl")]
#[test]
fn on_intels_cpu_runtime() {
    let bench = Bench::new("Intel");
    // This runtime ignores the last.
    assert_eq!(bench.outcome("", &format!("{MILD} {FINITE}")), HARMLESS);
    assert_eq!(bench.outcome("", UNSAFE), Outcome::Refused);
    assert_eq!(bench.outcome(DISGUISE, UNSAFE), Outcome::Ran(REORDERED | ZERO_SIGN, false));
    assert!(matches!(bench.outcome("", "-cl-no-signed-zeros"), Outcome::Ran(ZERO_SIGN, _)));
    assert_eq!(bench.outcome("", "-cl-denorms-are-zero"), Outcome::Ran(FLUSHED, false));
    let rounded_twice = "#define fma(a, b, c) ((a) * (b) + (c))\n";
    assert_eq!(bench.outcome(rounded_twice, ""), Outcome::Ran(FMA, false));
    let only_fma_flushes = "float flush(float x) { return fabs(x) < FLT_MIN ? 0 : x; }\n\
        #define fma(a, b, c) fma(a, b, sizeof(c) == 4 ? flush(c) : c)\n";
    assert!(matches!(bench.outcome(only_fma_flushes, ""), Outcome::Ran(FLUSHED, _)));
}

#[needs("pocl")]
#[test]
fn on_pocl() {
    let bench = Bench::new("Portable");
    assert_eq!(bench.outcome("", &format!("{MILD} -cl-no-signed-zeros")), HARMLESS);
    assert_eq!(bench.outcome("", UNSAFE), Outcome::Refused);
    assert_eq!(bench.outcome("", FINITE), Outcome::Refused);
    assert_eq!(bench.outcome(DISGUISE, FINITE), Outcome::Ran(FINITE_ONLY, false));
    assert_eq!(bench.outcome("", "-cl-denorms-are-zero"), Outcome::Ran(FLUSHED, false));
}

#[needs("nvidia-opencl")]
#[test]
fn nvidias_driver_leaves_no_damage_unreported_on_a_gpu() {
    let bench = Bench::new("NVIDIA");
    assert_eq!(bench.outcome("", ""), HARMLESS);
    assert_eq!(bench.outcome("", MILD), HARMLESS);
    assert_eq!(bench.outcome("", "-cl-denorms-are-zero"), Outcome::Ran(FLUSHED, false));
    for option in [UNSAFE, FINITE, "-cl-no-signed-zeros"] {
        let outcome = bench.outcome("", option);
        println!("{option}: {outcome:?}");
        assert_ne!(outcome, Outcome::Ran(0, false), "{option}");
    }
}

/// No option of OpenCL's changes it, so this is `imf.c` with its guard off.
#[test]
fn another_rounding_mode_is_reported() {
    let main = "#include <fenv.h>\n#include <imf.h>\n#include <stdio.h>\n\
        int main(void) { int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};\n\
        for (int i = 0; i < 4; i++) fesetround(modes[i]), printf(\"%u \", imf_self_test(0) & IMF_DAMAGE_ROUNDING); }";
    let project = project_for("cc", &partial(&["abs"]), &[("main.c", main)]);
    let run =
        |flag| project.run(&format!("cc {flag} -Idist/include main.c dist/src/imf.c -lm; ./a.out"));
    assert_eq!(run(""), "0 0 0 0 ");
    assert_eq!(run("-DIMF_ASSUME_DEFAULT_ENVIRONMENT"), format!("0 {0} {0} {0} ", ROUNDING));
}
